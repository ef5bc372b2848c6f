"""The choices in a position, best first, each with what it is worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from scorekeeper.coach.duel import Duel, DuelTurn
from scorekeeper.coach.outcomes import dice_after, outcomes_of
from scorekeeper.coach.situation import Situation, situation_of
from scorekeeper.coach.tables import ChaseTable, chase_table, points_table
from scorekeeper.game.state import Offer, State
from scorekeeper.rules.dice import ALL_DICE, Dice
from scorekeeper.rules.scoring import legal_keeps

Action = Literal["throw", "bank", "pass", "stakes"]
Aim = Literal["points", "win", "lead"]


@dataclass(frozen=True)
class Choice:
    action: Action
    keep: Dice  # empty when there is nothing to keep from
    points: int  # the turn's, after the keep
    dice: int  # left to throw
    farkle_chance: float  # of the throw that this choice leads to
    expected_points: float  # of the whole turn, if it is played for points from here on
    chance: float | None  # of the aim, unless that is points
    wins: bool = False


class Coach:
    """Advice for one turn. The aim is to `win` the game, to take the `lead` in a last round, or `points`."""

    def __init__(self, situation: Situation, duel: Duel | None = None) -> None:
        rules, rival_total = situation.rules, situation.only_rival_total
        self.situation = situation
        self.aim: Aim = "points"
        self._points = points_table(rules, situation.least_bank, situation.farkle_cost)
        self._farkle_chances = outcomes_of(rules).farkle
        self._chances: DuelTurn | ChaseTable | None = None
        # A player who has been removed and has come back may hold any total.
        if duel and rival_total is not None and max(situation.total, rival_total) < rules.target:
            self.aim, self._chances = "win", duel.turn(situation.total, rival_total)
        elif situation.to_lead is not None:
            self.aim, self._chances = "lead", chase_table(rules, situation.to_lead)

    def at_start(self, offer: Offer | None) -> list[Choice]:
        stakes = [self._throwing("stakes", (), offer.points, offer.dice)] if offer else []
        return self._ranked([self._throwing("throw", (), 0, ALL_DICE), *stakes])

    def for_throw(self, points: int, throw: Dice) -> list[Choice]:
        """Empty for a farkle."""
        return self._ranked(
            choice
            for keep in legal_keeps(self.situation.rules, throw)
            for choice in self._ways_on(keep.dice, points + keep.points, dice_after(len(throw), len(keep.dice)))
        )

    def after_keep(self, points: int, dice: int, keep: Dice = ()) -> list[Choice]:
        return self._ranked(self._ways_on(keep, points, dice))

    def throwing(self, points: int, dice: int) -> Choice:
        return self._throwing("throw", (), points, dice)

    def giving_up(self, keep: Dice = (), points: int = 0, dice: int = ALL_DICE) -> Choice:
        return Choice("pass", keep, points, dice, 0.0, 0.0, self._chances.farkle() if self._chances else None)

    def banking(self, points: int, dice: int = ALL_DICE, keep: Dice = ()) -> Choice:
        wins = self.situation.to_win is not None and points >= self.situation.to_win
        chance = self._chances.bank(points) if self._chances else None
        return Choice("bank", keep, points, dice, 0.0, points, chance, wins)

    def _throwing(self, action: Action, keep: Dice, points: int, dice: int) -> Choice:
        chance = self._chances.throw(points, dice) if self._chances else None
        farkle_chance = float(self._farkle_chances[dice - 1])
        return Choice(action, keep, points, dice, farkle_chance, self._points.throw(points, dice), chance)

    def _ways_on(self, keep: Dice, points: int, dice: int) -> Iterable[Choice]:
        if self.situation.may_bank(points, dice):
            yield self.banking(points, dice, keep)
        elif self.situation.farkle_cost:
            yield self.giving_up(keep, points, dice)
        yield self._throwing("throw", keep, points, dice)

    def _ranked(self, choices: Iterable[Choice]) -> list[Choice]:
        return sorted(choices, key=self._merit, reverse=True)

    def _merit(self, choice: Choice) -> tuple[bool, float, float]:
        to_lead = self.situation.to_lead
        chance = choice.chance or 0.0
        if self.aim == "lead" and to_lead and self.situation.to_win is None and choice.points >= to_lead:
            chance = float(choice.action != "pass")  # others have a turn to come, so a bare lead is not the end
        return choice.wins, float(f"{chance:.10g}"), choice.expected_points


def advise(state: State, duel: Duel | None = None, *, keep_may_change: bool = False) -> tuple[Coach, list[Choice]]:
    """For the player who is up, in a game that is not over."""
    coach, turn = Coach(situation_of(state), duel), state.turn
    if not turn.begun:
        return coach, coach.at_start(state.offer)
    if not turn.throws:
        return coach, [coach.throwing(turn.points, turn.dice_left)]
    throw = turn.throws[-1]
    if state.open_throw or (keep_may_change and throw.whole):
        return coach, coach.for_throw(turn.points - throw.points, throw.dice)
    return coach, coach.after_keep(turn.points, turn.dice_left)
