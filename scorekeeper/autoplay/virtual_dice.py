"""Dice for a seat that has none."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import permutations
from random import Random

from scorekeeper.errors import IllegalMove
from scorekeeper.game.fold import with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.log import CHANGES, UndoStack
from scorekeeper.game.moves import Roll
from scorekeeper.game.sheet import lines_in
from scorekeeper.game.state import NOT_REAL_DICE, State
from scorekeeper.rules.dice import ALL_DICE, Dice, Die, dice_text, positions_of

_SECURE = secrets.SystemRandom()
_RED_FACES = frozenset(range(1, ALL_DICE + 1))


class VirtualDice:
    """The six spicy dice, one by one: each is known by the value of its red face.

    A game's log says what was kept, not which die it was. So the dice in hand are drawn afresh from exactly those
    that could be left, given every throw and keep since all six were picked up. That has the same odds as
    following each die, and it still works after an undo, a restart, or a turn begun with real dice.
    """

    def __init__(self, chance: Random = _SECURE, undone: Iterable[Dice] = ()) -> None:
        """A throw of as many dice as one that was `undone` falls the same way again."""
        self._chance, self._undone = chance, {len(dice): dice for dice in undone}

    def throw(self, count: int, *, with_red: bool, earlier: Iterable[tuple[Dice, Dice]] = ()) -> Dice:
        """`earlier` holds what was kept and what was seen left over, for each throw since all six were in hand."""
        if count in self._undone:
            return self._undone[count]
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


def undone_throws(game: Game) -> list[Dice]:
    """The virtual throws that were made at this point of the game, and then undone."""
    standing = UndoStack[int]()  # after each change, how many virtual throws stand
    thrown: dict[int, list[Dice]] = defaultdict(list)
    for entry in game.entries:
        if entry.action in ("undo", "redo"):
            with suppress(IllegalMove):
                standing.step(entry.action)
        elif entry.action in CHANGES and not entry.joined:
            standing.add(standing.done[-1] if standing.done else 0)
        if entry.action == "move" and entry.source in NOT_REAL_DICE and standing.done:
            for move in (line.move for edit in entry.edits for line in lines_in(edit)):
                if isinstance(move, Roll):
                    thrown[standing.done[-1]].append(move.dice)
                    standing.done[-1] += 1
    return thrown[standing.done[-1] if standing.done else 0]


def virtual_throw(state: State, dice: VirtualDice) -> str:
    """A throw that still waits for its keep gets the best one first, which is the one that the table shows."""
    if state.open_throw:
        state = with_best_keep(state)
        return f"keep {dice_text(state.turn.throws[-1].kept)}; {virtual_throw(state, dice)}"
    thrown = dice.throw(state.turn.dice_left, with_red=state.rules.counts_red, earlier=_since_all_six(state))
    return f"roll {dice_text(thrown)}"


def _since_all_six(state: State) -> list[tuple[Dice, Dice]]:
    """What was kept and left from each throw that led to the dice now in hand, through High Stakes too."""
    earlier: list[tuple[Dice, Dice]] = []
    if state.turn.dice_left == ALL_DICE or not state.rules.counts_red:
        return earlier
    for turn in state.turns_newest_first():
        for throw in reversed(turn.throws):
            kept = positions_of(throw.kept, throw.dice)
            earlier.insert(0, (throw.kept, tuple(die for place, die in enumerate(throw.dice) if place not in kept)))
            if throw.count == ALL_DICE:
                return earlier
        if turn.as_total or not turn.stakes:
            break
    return []
