"""All that must survive an upgrade. Either release runs it, so it imports neither."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

_KEYS = ("version", "players", "current", "turn_points", "dice_to_roll", "winner", "conflicts", "undo", "can_redo")
_TURN_KEYS = (
    *("number", "entry", "player", "seat", "outcome", "points", "as_total", "inherited", "stakes", "taken_back"),
    *("penalty", "total", "end_source", "throws"),
)


def observed(
    game: Any,
    play: Callable[..., Any],
    state_json: Callable[..., Any],
    turns_json: Callable[..., Any],
    write_record: Callable[..., str],
) -> dict[str, Any]:
    def digest() -> str:
        state = state_json(game)
        turns = [{key: turn[key] for key in _TURN_KEYS} for turn in turns_json(game)]
        shown = [[state[key] for key in _KEYS], turns, write_record(game)]
        return hashlib.sha256(json.dumps(shown, sort_keys=True).encode()).hexdigest()[:8]

    totals = [player["total"] for player in state_json(game)["players"]]
    # The release calls a waiting throw's dice `seen`.
    waiting = [
        [[str(die.die) for die in (each.seen if hasattr(each, "seen") else each.arrived)], each.picture]
        for each in game.waiting
    ]
    game = replace(game, watch=type(game.watch)())  # an undo could let a waiting throw through
    steps = [digest()]
    for verb in ("redo", "undo"):
        while state_json(game)[f"can_{verb}"]:
            game = play(game, verb)
            steps.append(digest())
    return {"totals": totals, "waiting": waiting, "steps": " ".join(steps)}
