"""All that must survive an upgrade. Either release runs it, so it imports neither."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

_KEYS = ("version", "current", "turn_points", "dice_to_roll", "winner", "can_redo")
_THROW_KEYS = ("entry", "dice", "whole", "count", "kept", "points", "farkle", "source", "keep_source", "picture")
_TURN_KEYS = (
    *("number", "entry", "player", "seat", "outcome", "points", "as_total", "inherited", "stakes", "taken_back"),
    *("penalty", "total", "end_source"),
)


def observed(
    game: Any,
    play: Callable[..., Any],
    state_json: Callable[..., Any],
    turns_json: Callable[..., Any],
    write_record: Callable[..., str],
) -> dict[str, Any]:
    def digest() -> str:
        state = state_json(game) | {"version": version}  # an undo takes more entries in some releases than in others
        if not any(seat.banks or seat.total for seat in game.state.seats):
            state["winner"] = None  # 5953fe3 wrongly named one for a game that was ended before anyone had scored
        turns = [
            [[turn[key] for key in _TURN_KEYS], [[throw[key] for key in _THROW_KEYS] for throw in turn["throws"]]]
            for turn in turns_json(game)
        ]
        players = [(player["name"], player["total"], player["needs"]) for player in state["players"]]
        conflicts = [(each["entry"], each["move"]) for each in state["conflicts"]]
        shown = [[state[key] for key in _KEYS], players, conflicts, turns, write_record(game)]
        return hashlib.sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()[:8]

    version = game.version
    totals = [player["total"] for player in state_json(game)["players"]]
    game = replace(game, watch=type(game.watch)())  # an undo could let a waiting throw through
    steps = [digest()]
    for verb in ("redo", "undo"):
        while state_json(game)[f"can_{verb}"]:
            game = play(game, verb)
            steps.append(digest())
    return {"totals": totals, "steps": " ".join(steps)}
