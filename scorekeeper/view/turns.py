"""The score sheet: turns and their throws, with the entry ids that corrections need."""

from itertools import islice
from typing import Any

from scorekeeper.game.fold import with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.moves import GameMove
from scorekeeper.game.notation import move_text
from scorekeeper.game.state import State, Turn, TurnThrow, first_throw_counts
from scorekeeper.rules.dice import positions_of
from scorekeeper.view.events import bend_words


def turns_json(game: Game, last: int | None = None) -> list[dict[str, Any]]:
    state = with_best_keep(game.state)  # as the felt shows it
    count = state.turns_finished + state.turn.begun
    newest_first = enumerate(islice(game.state.turns_newest_first(), last))
    return [_turn_json(state, turn, count - back) for back, turn in newest_first][::-1]


def _turn_json(state: State, turn: Turn, number: int) -> dict[str, Any]:
    seat = state.seats[turn.seat]
    return {
        "number": number,
        "entry": turn.start.entry if turn.start else None,
        "player": seat.name,
        "seat": seat.number,
        "outcome": turn.outcome,
        "points": turn.points,
        "points_with_best": state.turn.points if turn.outcome == "open" else turn.points,
        "as_total": turn.as_total,
        "inherited": turn.inherited,
        "stakes": turn.stakes,
        "taken_back": turn.taken_back,
        "penalty": turn.penalty,
        "total": seat.total if turn.outcome == "open" else turn.total,
        "first_throw_counts": first_throw_counts(state.rules, turn),
        "given_to": None if turn.given_to is None else state.seats[turn.given_to].name,
        "end_source": turn.end.source if turn.end else None,
        "throws": [throw_json(throw) for throw in turn.throws],
    }


def throw_json(throw: TurnThrow) -> dict[str, Any]:
    return {
        "entry": throw.origin.entry,
        "dice": [str(die) for die in throw.dice],
        "whole": throw.whole,
        "count": throw.count,
        "kept": [str(die) for die in throw.kept],
        "kept_positions": positions_of(throw.kept, throw.dice),
        "points": throw.points,
        "explanation": throw.explanation,
        "farkle": throw.farkle,
        "source": throw.origin.source,
        "keep_source": throw.keep_origin.source if throw.keep_origin else None,
        "picture": throw.origin.picture or None,
    }


def bends_json(game: Game) -> list[dict[str, Any]]:
    """Changes of rule, points outside any turn and an early end, each with the number of turns before it."""
    return [
        {"entry": step.origin.entry, "after": step.before.turns_finished, "text": bend_words(step.move, game.state)}
        for step in game.steps
        if isinstance(step.move, GameMove)
    ]


def conflicts_json(game: Game) -> list[dict[str, Any]]:
    return [
        {"entry": origin.entry, "move": move_text(move, game.state.seats), "reason": str(played.conflict)}
        for played in game.conflicts
        for origin, move, *_ in [played.slot]
        if move
    ]
