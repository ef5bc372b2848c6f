"""Dice for a seat that has none."""

import secrets
from collections import Counter
from collections.abc import Iterable
from itertools import permutations
from random import Random

from scorekeeper.dice import ALL_DICE, Dice, Die

_SECURE = secrets.SystemRandom()
_RED_FACES = frozenset(range(1, ALL_DICE + 1))


class VirtualDice:
    """The six spicy dice, one by one: each is known by the value of its red face.

    A game's log says what was kept, not which die it was. So the dice in hand are drawn afresh from exactly those
    that could be left, given every throw and keep since all six were picked up. That has the same odds as
    following each die, and it still works after an undo, a restart, or a turn begun with real dice.
    """

    def __init__(self, chance: Random = _SECURE) -> None:
        self._chance = chance

    def throw(self, count: int, *, with_red: bool, earlier: Iterable[tuple[Dice, Dice]] = ()) -> Dice:
        """`earlier` holds what was kept and what was seen left over, for each throw since all six were in hand."""
        if not with_red:
            return tuple(Die(self._chance.randint(1, 6)) for _ in range(count))
        dice = self._in_hand(count, list(earlier))
        return tuple(Die(value, value == red_face) for red_face in dice for value in [self._chance.randint(1, 6)])

    def _in_hand(self, count: int, earlier: list[tuple[Dice, Dice]]) -> list[int]:
        hands = {_RED_FACES: 1}
        for kept, left in earlier:
            hands = _after_keep(hands, kept, left)
        hands = {hand: ways for hand, ways in hands.items() if len(hand) == count}
        if not hands:  # nothing is known, or what was entered cannot have happened
            return self._chance.sample(sorted(_RED_FACES), count)
        hand = self._chance.choices(list(hands), list(hands.values()))[0]
        return self._chance.sample(sorted(hand), count)


def _after_keep(hands: dict[frozenset[int], int], kept: Dice, left: Dice) -> dict[frozenset[int], int]:
    """Each set of dice that may be left, with the number of ways in which that can have come about."""
    after: Counter[frozenset[int]] = Counter()
    shown = kept + left
    for hand, ways in hands.items():
        for dice in permutations(hand):
            if all(die.red == (die.value == red_face) for die, red_face in zip(shown, dice, strict=False)):
                after[frozenset(dice[len(kept) :])] += ways
    return after
