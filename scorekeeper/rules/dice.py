"""Dice, and how they are written: `4`, or `4r` when the pips are red."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Self

from scorekeeper.errors import BadInput
from scorekeeper.messages import Series, say
from scorekeeper.words import quoted

ALL_DICE = 6


class Die(str):
    """A die is its own text, so dice sort by value, and go into messages and JSON as they are."""

    value: int
    red: bool

    def __new__(cls, value: int, red: bool = False) -> Self:
        die = super().__new__(cls, f"{value}{'r' * red}")
        die.value, die.red = value, red
        return die

    def __reduce__(self) -> tuple[type["Die"], tuple[int, bool]]:
        return Die, (self.value, self.red)


Dice = tuple[Die, ...]

_BY_TEXT = {str(die): die for value in range(1, 7) for die in (Die(value), Die(value, True))}
_PLAIN = {die: Die(die.value) for die in _BY_TEXT.values()}


def parse_die(text: str) -> Die:
    try:
        return _BY_TEXT[text.lower()]
    except KeyError:
        hint = "put a space between dice" if re.fullmatch(r"([1-6][rR]?){2,6}", text) else "write 1 to 6, or 4r for red"
        raise BadInput(f"{quoted(text)} is not a die: {hint}") from None


def parse_dice(text: str) -> Dice:
    words = text.replace(",", " ").split()
    if not words:
        raise BadInput("No dice are given: write them like 1 5r 3")
    dice = tuple(parse_die(word) for word in words[: ALL_DICE + 1])
    if len(words) > ALL_DICE:
        raise BadInput(f"There are only six dice, not {len(words)}")
    return dice


def dice_text(dice: Iterable[Die]) -> str:
    return " ".join(dice)


def dice_words(dice: Iterable[Die]) -> str:
    """For reading out: "1, red 5, 3"."""
    return Series((say("red {face}", face=die.value) if die.red else str(die.value) for die in dice), ",")


def without_red(dice: Iterable[Die]) -> Dice:
    return tuple(_PLAIN[die] for die in dice)


def red_twice(dice: Iterable[Die]) -> int | None:
    """A value that shows red on two dice, which no spicy set can do."""
    reds = [die.value for die in dice if die.red]
    return next((value for value in reds if reds.count(value) > 1), None)


def are_among(some: Iterable[Die], dice: Iterable[Die]) -> bool:
    return not without(some, dice)


def without(dice: Iterable[Die], some: Iterable[Die]) -> Dice:
    return tuple((Counter(dice) - Counter(some)).elements())


def positions_of(some: Iterable[Die], dice: Dice) -> list[int]:
    """Where `some` lie in `dice`, taking the first of equal dice."""
    wanted = list(some)
    positions = []
    for position, die in enumerate(dice):
        if die in wanted:
            wanted.remove(die)
            positions.append(position)
    return positions
