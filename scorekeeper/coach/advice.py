"""The choices in a position, best first, each with what it is worth."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from scorekeeper.coach.duel import Duel
from scorekeeper.coach.outcomes import Hand, hand_after
from scorekeeper.coach.prospects import Prospects, can_see_ahead
from scorekeeper.coach.situation import Situation, situation_of
from scorekeeper.coach.tables import ChaseTable, chase_table, points_table
from scorekeeper.game.state import Offer, State
from scorekeeper.rules.dice import ALL_DICE, Dice
from scorekeeper.rules.options import POINT_STEP
from scorekeeper.rules.scoring import KeptSet, legal_keeps, wins_outright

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
        rules = situation.rules
        self.situation, self.is_exact = situation, bool(duel and duel.is_exact)
        self.aim: Aim = "points"
        self._points = points_table(rules, situation.least_bank, situation.farkle_cost, situation.most_bank)
        self.chances: Prospects | ChaseTable | None = None
        has_the_last_word = situation.to_lead is not None and situation.to_lead == situation.to_win
        if duel and can_see_ahead(situation) and not has_the_last_word:
            self.aim, self.chances = "win", Prospects(situation, duel)
        elif situation.to_lead is not None:
            self.aim = "win" if duel and has_the_last_word else "lead"
            self.chances = chase_table(rules, situation.to_lead)

    def at_start(self, offer: Offer | None) -> list[Choice]:
        stakes = [self.first_throw("stakes", offer.points, offer.dice)] if offer else []
        return self._ranked([self.first_throw("throw", 0, self.situation.rules.dice), *stakes])

    def first_throw(self, action: Action, points: int, dice: int) -> Choice:
        """A farkle on it may cost more than a later one, to this player or the one before."""
        situation, choice = self.situation, self.throwing(points, Hand(dice), action=action)
        extra, chance = situation.first_farkle_cost, choice.chance
        if isinstance(self.chances, Prospects) and chance is not None:
            taken_back = points * (situation.rules.high_stakes == "on")
            first, later = (
                self.chances.farkle(situation.farkle_cost + extra, taken_back),
                self.chances.farkle(situation.farkle_cost),
            )
            chance += choice.farkle_chance * (first - later)
        return replace(choice, chance=chance, expected_points=choice.expected_points - choice.farkle_chance * extra)

    def for_throw(self, points: int, throw: Dice, kept_set: KeptSet | None = None) -> list[Choice]:
        """Empty for a farkle. A keep that passes an exact target is left out, unless they all do."""
        rules, hand = self.situation.rules, Hand(len(throw), kept_set)
        keeps = legal_keeps(rules, throw, kept_set)
        within = [
            each
            for each in keeps
            if not self.situation.is_over(points + each.points) or wins_outright(rules, each.dice)
        ]
        return self._ranked(
            choice
            for keep in within or keeps
            for choice in self._ways_on(keep.dice, points + keep.points, hand_after(rules, hand, keep.dice))
        )

    def after_keep(self, points: int, hand: Hand, keep: Dice = ()) -> list[Choice]:
        return self._ranked(self._ways_on(keep, points, hand))

    def throwing(self, points: int, hand: Hand, keep: Dice = (), action: Action = "throw") -> Choice:
        chance, outcomes = self.chances.throw(points, hand) if self.chances else None, self._points.outcomes
        farkle_chance = float(outcomes.farkle[outcomes.place(hand)])
        return Choice(action, keep, points, hand.dice, farkle_chance, self._points.throw(points, hand), chance)

    def giving_up(self, keep: Dice = (), points: int = 0, dice: int = ALL_DICE) -> Choice:
        return Choice("pass", keep, points, dice, 0.0, 0.0, self.chances.farkle() if self.chances else None)

    def banking(self, points: int, hand: Hand, keep: Dice = ()) -> Choice:
        to_win = self.situation.to_win
        wins = (to_win is not None and points >= to_win) or wins_outright(self.situation.rules, keep)
        chance = (1.0 if wins else self.chances.bank(points, hand)) if self.chances else None
        return Choice("bank", keep, points, hand.dice, 0.0, points, chance, wins)

    def _ways_on(self, keep: Dice, points: int, hand: Hand) -> Iterable[Choice]:
        situation = self.situation
        if wins_outright(situation.rules, keep):
            yield self.banking(points, hand, keep)
            return
        # Throwing on from an exact target can only pass it.
        may_throw = not situation.is_over(points + POINT_STEP)
        if situation.may_bank(points, hand.dice):
            yield self.banking(points, hand, keep)
        elif situation.farkle_cost or not may_throw:
            yield self.giving_up(keep, points, hand.dice)
        if may_throw:
            yield self.throwing(points, hand, keep)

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
        return coach, [coach.first_throw("throw", turn.points, turn.dice_left)]
    throw = turn.throws[-1]
    if state.open_throw or (keep_may_change and throw.whole):
        return coach, coach.for_throw(turn.points - throw.points, throw.dice, throw.kept_set)
    return coach, coach.after_keep(turn.points, Hand(turn.dice_left, state.kept_set))
