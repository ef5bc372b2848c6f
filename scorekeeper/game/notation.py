"""A move's text, as records and pages use it."""

import re
from collections.abc import Sequence
from typing import assert_never, get_args

from scorekeeper.errors import BadInput, IllegalMove
from scorekeeper.game import moves
from scorekeeper.game.moves import GameMove, Move, SeatMove, TurnMove
from scorekeeper.game.state import WAYS_TO_PLAY, Seat, State
from scorekeeper.limits import MAX_TURN_POINTS
from scorekeeper.messages import Series, say
from scorekeeper.rules.dice import ALL_DICE, dice_text, parse_dice
from scorekeeper.rules.options import OPTIONS, read_option
from scorekeeper.words import (
    name_key,
    names_text,
    parse_names,
    parse_number,
    parse_signed_number,
    quoted,
    split_outside_quotes,
    split_verb,
)

_WITH_DICE: dict[str, type[moves.Roll | moves.Keep | moves.Kept]] = {
    kind.verb(): kind for kind in (moves.Roll, moves.Keep, moves.Kept)
}
_BARE: dict[str, Move] = {
    move.verb(): move for move in (moves.Bank(), moves.Farkle(), moves.Stakes(), moves.Pass(), moves.Skip())
}
_ABOUT_A_SEAT: dict[str, type[moves.Return | moves.Remove | moves.GiveTurn | moves.Away | moves.Back]] = {
    kind.verb(): kind for kind in (moves.Return, moves.Remove, moves.GiveTurn, moves.Away, moves.Back)
}
_NAMES_TAKEN = {"rename": (2,), "plays": (2,), "add": (1, 2), "begin": (1, 2)}

TURN_VERBS, SEAT_VERBS, GAME_VERBS = (
    tuple(kind.verb() for kind in get_args(kinds)) for kinds in (TurnMove, SeatMove, GameMove)
)


NAMING_VERBS = (*SEAT_VERBS, "extra", "adjust", "result")


def find_seat(seats: Sequence[Seat], name: str) -> Seat | None:
    return next((seat for seat in seats if name_key(seat.name) == name_key(name)), None)


def seat_number(seats: Sequence[Seat], name: str) -> int:
    seat = find_seat(seats, name) or find_seat(seats, re.sub(r"\s*#[0-9]+$", "", name))  # which may be a comment
    if seat is None:
        raise IllegalMove(say("Nobody in this game is called {name}", name=name))
    return seat.number


def parse_move(text: str, state: State) -> Move:
    (verb, rest), seats = split_verb(text), state.seats
    if verb in _WITH_DICE:
        return _WITH_DICE[verb](parse_dice(rest))
    if verb == "score":
        return _parse_score(rest, state.rules.dice)
    if verb == "dice":
        return moves.DiceLeft(_dice_count(rest))
    if (verb, rest.lower()) == ("farkle", "later"):
        return moves.Farkle(later=True)
    if verb == "stakes" and split_verb(rest)[0] == "left":
        return moves.Stakes(_dice_count(split_verb(rest)[1]))
    if verb in _BARE:
        if rest:
            raise BadInput(f"{verb} takes nothing after it, but has {quoted(rest)}")
        return _BARE[verb]
    if verb in GAME_VERBS:
        return _parse_game_move(verb, rest, seats)
    if verb in (*SEAT_VERBS, "extra"):
        return _parse_seat_move(verb, parse_names(rest), seats)
    raise BadInput(f"{quoted(verb)} is not a move: try roll, keep, kept, bank, farkle, stakes, score or undo")


def _parse_score(text: str, all_dice: int) -> Move:
    match re.split(r",?\s+(left)\s+", re.sub(r"\s*(points|pts)\b", "", text.lower())):
        case [points] if points and not re.search(r"\s[a-z]", points):
            return moves.Score(parse_number(points))
        case [points, "left", count]:
            # None left is hot dice, which leaves them all.
            left = all_dice if count == "0" else _dice_count(count)
            return moves.Score(parse_number(points), left)
    raise BadInput("Write a turn's total like score 350, or score 600 left 2")


def _dice_count(text: str) -> int:
    count = parse_number(text)
    if not 1 <= count <= ALL_DICE:
        raise BadInput(f"The dice left must be from 1 to 6, not {count}")
    return count


def parse_setting(text: str) -> tuple[str, int | str]:
    """Such as `target 3000`, `three pairs = 750` or `High Stakes: on`."""
    words = re.sub("[=:_-](?!\\d)|[=:]", " ", text).lower().split()
    size = next((size for size in (4, 3, 2) if "_".join(words[:size]) in OPTIONS), 1)
    return read_option("_".join(words[:size]), " ".join(words[size:]))


def _parse_game_move(verb: str, text: str, seats: Sequence[Seat]) -> Move:
    if verb == "change":
        return moves.Change(*parse_setting(text))
    if verb == "end":
        if text.lower() not in ("", "round"):
            raise BadInput(f"Write end, or end round, not end {quoted(text)}")
        return moves.End(after_round=bool(text))
    text, shared = re.subn(r"(?<=\d),?\s+shared$", "", text, flags=re.IGNORECASE) if verb == "result" else (text, 0)
    name, *rest = split_outside_quotes(text, ",")
    numbers = ",".join(rest).replace(", ", " ").split() if verb == "result" else [",".join(rest).strip()]
    if not rest or not numbers:
        raise BadInput(f"Write it like {'adjust Bo, 500' if verb == 'adjust' else 'result Bo, 3100 5200'}")
    seat, points = seat_number(seats, parse_names(name)[0]), tuple(map(parse_signed_number, numbers))
    if max(map(abs, points)) > MAX_TURN_POINTS:
        raise BadInput(say("Points are at most {most}", most=MAX_TURN_POINTS))
    return moves.Adjust(seat, points[0]) if verb == "adjust" else moves.Result(seat, points, bool(shared))


def _parse_seat_move(verb: str, names: list[str], seats: Sequence[Seat]) -> Move:
    if verb == "order":
        return moves.Order(tuple(seat_number(seats, name) for name in names))
    if len(names) not in _NAMES_TAKEN.get(verb, (1,)):
        example = {"rename": "Ann, Anna", "plays": "Ann, virtual"}.get(verb, "Ann")
        raise BadInput(f"Write it like {verb} {example}. A name with a comma goes in double quotes")
    if verb == "add":
        returning = find_seat(seats, names[0])
        partner = seat_number(seats, names[1]) if names[1:] else None
        return moves.Add(seat=returning.number) if returning else moves.Add(names[0], partner=partner)
    seat = seat_number(seats, names[0])
    if verb in ("begin", "extra"):
        return moves.Begin(seat, seat_number(seats, names[-1]) if verb == "begin" else None)
    if verb == "rename":
        taken = find_seat(seats, names[1])
        if taken and taken.number != seat:
            raise IllegalMove(say("Someone in this game is already called {name}", name=taken.name))
        return moves.Rename(seat, names[1])
    if verb == "plays":
        return moves.Plays(seat, way_to_play(names[1]))
    return _ABOUT_A_SEAT[verb](seat)


def way_to_play(word: str) -> str:
    if word.lower() not in WAYS_TO_PLAY:
        raise BadInput(f"A seat plays as {Series(WAYS_TO_PLAY, 'or')}, not {quoted(word)}")
    return word.lower()


def move_text(move: Move, seats: Sequence[Seat]) -> str:
    verb = "extra" if isinstance(move, moves.Begin) and move.place is None else move.verb()
    return f"{verb} {_after_verb(move, seats)}".strip()


def _after_verb(move: Move, seats: Sequence[Seat]) -> str:
    def name(number: int) -> str:
        return seats[number].name if number < len(seats) else f"Seat {number + 1}"

    match move:
        case moves.Roll() | moves.Keep() | moves.Kept():
            return dice_text(move.dice)
        case moves.Farkle(later):
            return "later" * later
        case moves.Stakes(count):
            return f"left {count}" if count else ""
        case moves.Bank() | moves.Pass() | moves.Skip():
            return ""
        case moves.Score(points, left):
            return f"{points} left {left}" if left else str(points)
        case moves.DiceLeft(count):
            return str(count)
        case moves.Begin(seat, place):
            return names_text(map(name, [seat] if place is None or place == seat else [seat, place]))
        case moves.Add():
            partner = [] if move.partner is None else [name(move.partner)]
            return names_text([move.name if move.seat is None else name(move.seat), *partner])
        case moves.Return() | moves.Remove() | moves.GiveTurn() | moves.Away() | moves.Back():
            return names_text([name(move.seat)])
        case moves.Rename(seat, word) | moves.Plays(seat, word):
            return names_text([name(seat), word])
        case moves.Change(option, value):
            return f"{option} {value}"
        case moves.Adjust(seat, points):
            return f"{names_text([name(seat)])}, {points}"
        case moves.End(after_round):
            return "round" * after_round
        case moves.Result(seat, totals, shared):
            return f"{names_text([name(seat)])}, {' '.join(map(str, totals))}{' shared' * shared}"
        case moves.Order(order):
            return names_text(map(name, order))
    assert_never(move)
