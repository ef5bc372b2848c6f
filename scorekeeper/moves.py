"""A move as data, and as the text that records and pages use."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorekeeper.dice import ALL_DICE, Dice, dice_text, parse_dice
from scorekeeper.errors import BadInput, IllegalMove
from scorekeeper.state import WAYS_TO_PLAY, Seat
from scorekeeper.words import clean_name, listed, name_key, parse_number, quoted

TURN_VERBS = ("roll", "keep", "kept", "bank", "farkle", "stakes", "score", "pass", "skip", "dice")
SEAT_VERBS = ("add", "remove", "rename", "order", "turn", "away", "back", "plays")

NEW_TURN, SAME_TURN = "new", "same"

_QUOTED_OR_PLAIN_NAME = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*|“([^“”]*)”\s*|([^,"]*))(,|$)')


@dataclass(frozen=True, slots=True)
class Move:
    verb: str
    dice: Dice = ()
    points: int = 0
    count: int = 0  # the dice left, for `score` and `dice`
    seat: int | None = None  # whom a seat move is about; on a move of a turn, who a person said made it
    seats: tuple[int, ...] = ()
    name: str = ""
    person: str = ""
    plays: str = ""
    # The rest guide inference.
    turn: str = ""  # NEW_TURN or SAME_TURN where a person settled it
    aside: Dice = ()  # dice of the throw before that were seen set aside
    may_take_stakes: bool = False
    forced: bool = False  # a person vouched for this number of dice


def split_verb(text: str) -> tuple[str, str]:
    verb, rest, *_ = (*text.split(maxsplit=1), "", "")
    return verb.lower(), rest.strip()


def split_outside_quotes(text: str, separator: str) -> list[str]:
    pieces, start, in_quotes = [], 0, False
    for mark in re.finditer(f'["{separator}]', text):
        if mark.group() == '"':
            in_quotes = not in_quotes
        elif not in_quotes:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    return [*pieces, text[start:]]


def parse_names(text: str) -> list[str]:
    """Names with commas between them, quoted as in CSV."""
    names, position = [], 0
    while match := _QUOTED_OR_PLAIN_NAME.match(text, position):
        in_quotes, in_curly_quotes, plain, comma = match.groups(default="")
        names.append(clean_name(in_quotes.replace('""', '"') or in_curly_quotes or plain))
        if not comma:
            return names
        position = match.end()
    raise BadInput('A name with a comma or quote goes in double quotes, with its own quotes doubled: "Bo ""B"", Jr"')


def names_text(names: Iterable[str]) -> str:
    return ", ".join('"{}"'.format(name.replace('"', '""')) if re.search('[,#";“”]', name) else name for name in names)


def find_seat(seats: Sequence[Seat], name: str) -> Seat | None:
    return next((seat for seat in seats if name_key(seat.name) == name_key(name)), None)


def seat_number(seats: Sequence[Seat], name: str) -> int:
    seat = find_seat(seats, name)
    if seat is None:
        raise IllegalMove(f"Nobody in this game is called {name}")
    return seat.number


def parse_move(text: str, seats: Sequence[Seat]) -> Move:
    verb, rest = split_verb(text)
    if verb in ("roll", "keep", "kept"):
        return Move(verb, parse_dice(rest))
    if verb == "score":
        return _parse_score(rest)
    if verb == "dice":
        return Move(verb, count=_dice_count(rest))
    if verb in TURN_VERBS:
        if rest:
            raise BadInput(f"{verb} takes nothing after it, but has {quoted(rest)}")
        return Move(verb)
    if verb in SEAT_VERBS:
        return _parse_seat_move(verb, parse_names(rest), seats)
    raise BadInput(f"{quoted(verb)} is not a move: try roll, keep, kept, bank, farkle, stakes, score or undo")


def _parse_score(text: str) -> Move:
    match text.lower().split():
        case [points]:
            return Move("score", points=parse_number(points))
        case [points, "left", count]:
            # None left is hot dice, which leaves all six.
            left = ALL_DICE if count == "0" else _dice_count(count)
            return Move("score", points=parse_number(points.removesuffix(",")), count=left)
    raise BadInput("Write a turn's total like score 350, or score 600 left 2")


def _dice_count(text: str) -> int:
    count = parse_number(text)
    if not 1 <= count <= ALL_DICE:
        raise BadInput(f"The dice left must be from 1 to 6, not {count}")
    return count


def _parse_seat_move(verb: str, names: list[str], seats: Sequence[Seat]) -> Move:
    if verb == "order":
        return Move(verb, seats=tuple(seat_number(seats, name) for name in names))
    if len(names) != (2 if verb in ("rename", "plays") else 1):
        example = {"rename": "Ann, Anna", "plays": "Ann, virtual"}.get(verb, "Ann")
        raise BadInput(f"Write it like {verb} {example}. A name with a comma goes in double quotes")
    if verb == "add":
        returning = find_seat(seats, names[0])
        return Move(verb, seat=returning.number) if returning else Move(verb, name=names[0])
    seat = seat_number(seats, names[0])
    if verb == "rename":
        taken = find_seat(seats, names[1])
        if taken and taken.number != seat:
            raise IllegalMove(f"Someone in this game is already called {taken.name}")
        return Move(verb, seat=seat, name=names[1])
    if verb == "plays":
        return Move(verb, seat=seat, plays=way_to_play(names[1]))
    return Move(verb, seat=seat)


def way_to_play(word: object) -> str:
    if not isinstance(word, str) or word.lower() not in WAYS_TO_PLAY:
        raise BadInput(f"A seat plays as {listed(WAYS_TO_PLAY, 'or')}, not {quoted(word)}")
    return word.lower()


def move_text(move: Move, seats: Sequence[Seat]) -> str:
    def name(number: int) -> str:
        return seats[number].name if number < len(seats) else f"Seat {number + 1}"

    if move.verb in SEAT_VERBS:
        numbers = move.seats if move.seat is None else (move.seat,)
        return f"{move.verb} {names_text([*map(name, numbers), *filter(None, (move.name, move.plays))])}"
    if move.verb == "score":
        return f"score {move.points}" + (f" left {move.count}" if move.count else "")
    if move.verb == "dice":
        return f"dice {move.count}"
    return f"{move.verb} {dice_text(move.dice)}".strip()
