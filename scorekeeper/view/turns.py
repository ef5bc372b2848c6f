"""The score sheet: turns and their throws, with the ids that corrections need."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from scorekeeper.game.fold import with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Farkle, GameMove, Move, Score, dice_of
from scorekeeper.game.notation import move_text
from scorekeeper.game.playback import Played
from scorekeeper.game.state import State, Turn, TurnThrow, first_throw_counts
from scorekeeper.messages import Message, say
from scorekeeper.rules.dice import dice_words, positions_of
from scorekeeper.view.colours import colours_of
from scorekeeper.view.play_events import adjustment_words


def rounds_of(game: Game) -> list[int]:
    """The round of each row, from 1, and then that of the turn that is due or under way."""
    rounds, number, last = [], 1, -1
    due = None if game.state.turn.begun or game.state.over else game.state.turn.seat
    for state, place in (*((each.before, each.row.place) for each in game.played), (game.state, due)):
        if place is not None and place in (order := state.round_order):
            number, last = number + (order.index(place) <= last), order.index(place)
        rounds.append(number)
    return rounds


def sheet_json(game: Game) -> dict[str, Any]:
    state, colours = game.state, colours_of(game)
    seats = (*(state.seats[number] for number in state.round_order), *(seat for seat in state.seats if seat.removed))
    return {
        "version": game.version,
        "players": [
            {"seat": s.number, "name": s.name, "total": s.total, "colour": colours[s.number], "left": s.removed}
            for s in seats
        ],
        "turns": turns_json(game),
        "adjustments": adjustments_json(game),
        "round": rounds_of(game)[-1],
    }


def turns_json(game: Game, last: int | None = None) -> list[dict[str, Any]]:
    state, rounds = with_best_keep(game.state), rounds_of(game)  # as the felt shows it
    count = state.turns_finished + state.turn.begun
    rows = (at for at in reversed(range(len(game.played))) if game.played[at].turn)
    # The state's own turns, since a later farkle can have taken one back.
    newest_first = islice(zip(rows, game.state.turns_newest_first(), strict=False), last)
    return [
        {"number": count - back, "round": rounds[at], **_turn_json(state, game.played[at], turn)}
        for back, (at, turn) in enumerate(newest_first)
    ][::-1]


def _turn_json(state: State, played: Played, turn: Turn) -> dict[str, Any]:
    seat, rules, before = state.seats[turn.seat], played.before.rules, played.before.past
    return {
        "id": played.row.id,
        "entry": turn.start.entry if turn.start else None,
        "player": seat.name,
        "seat": seat.number,
        "outcome": turn.outcome,
        "points": turn.points,
        "points_with_best": state.turn.points if turn.outcome == "open" else turn.points,
        "as_total": turn.as_total,
        "left": turn.dice_left,
        "inherited": turn.inherited,
        "stakes": turn.stakes,
        "high_stakes": rules.high_stakes != "off",
        "on_offer": before.turn.banked if before and before.turn.seat != turn.seat else 0,
        "taken_back": turn.taken_back,
        "penalty": turn.penalty,
        "total": seat.total if turn.outcome == "open" else turn.total,
        "first_throw_counts": first_throw_counts(rules, turn),
        "farkled_later": any(line.move == Farkle(later=True) for line in played.row.lines),
        "given_to": None if turn.given_to is None else state.seats[turn.given_to].name,
        "end_source": turn.end.source if turn.end else None,
        "has_conflict": bool(played.conflicts),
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


def adjustments_json(game: Game) -> list[dict[str, Any]]:
    """Changes of rule, points outside any turn and an early end, each with the number of turns before it."""
    return [
        {
            "entry": step.origin.entry,
            "turn": played.row.id,
            "round": number,
            "after": step.before.turns_finished,
            "text": adjustment_words(step.move, game.state),
        }
        for played, number in zip(game.played, rounds_of(game), strict=False)
        for step in played.steps
        if isinstance(step.move, GameMove)
    ]


def conflicts_json(game: Game) -> Iterator[dict[str, Any]]:
    """What people entered, or the camera saw, that a correction has left uncounted."""
    seats = game.state.seats
    for played in game.played:
        for conflict in (each for each in played.conflicts if not each.line.is_inferred):
            seat, move = played.row.seat, conflict.line.move
            yield {
                "entry": conflict.line.origin.entry,
                "turn": played.row.id,
                "is_on_the_sheet": bool(played.turn),
                "move": move_text(move, seats),
                "text": _not_counted(move, seats[seat].name if seat is not None and seat < len(seats) else ""),
                "reason": conflict.error.message,
            }


def _not_counted(move: Move, name: str) -> Message:
    if not name:
        return say("A change to the game or its players no longer fits, and is not counted.")
    if isinstance(move, Score):
        return say("{name}’s {points} are not counted.", name=name, points=move.points)
    if dice := dice_of(move):
        return say("{name}’s {dice} are not counted.", name=name, dice=dice_words(dice))
    return say("Part of {name}’s turn is not counted.", name=name)
