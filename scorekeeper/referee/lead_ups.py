"""The keeps, banks and stakes that can lead up to a throw of so many dice, each with the cost of people playing so."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.game.fold import apply, bank_refusal, keeps_of, with_best_keep, with_keep
from scorekeeper.game.moves import Bank, DiceLeft, Keep, Pass, Stakes
from scorekeeper.game.sighting import Conclusions
from scorekeeper.game.state import State
from scorekeeper.game.turn_order import leader
from scorekeeper.referee import costs
from scorekeeper.referee.features import FREE, Cost, cost_of
from scorekeeper.rules.dice import Dice


class LeadUp(NamedTuple):
    cost: Cost
    conclusions: Conclusions
    state: State  # as the dice are thrown
    kept: Dice = ()  # the dice that are then not in the throw
    odd_keep: bool = False  # not the best of that many dice

    @property
    def is_playable(self) -> bool:
        return not self.state.over and self.state.player.throws_real_dice


def _of_choosing(chance: float) -> Cost:
    return cost_of(unlikely_choice=-math.log(chance))


def lead_ups(state: State, count: int, takes_six: bool = False) -> list[LeadUp]:
    if state.over:
        return []
    if not state.turn.begun:
        return list(_at_the_start(LeadUp(FREE, (), state), count, takes_six))
    found, can_bank = list[LeadUp](), False
    for keep in _keeps(state):
        now = keep.state
        banking = 0.0 if bank_refusal(now) else chance_of_banking(now)
        if now.turn.dice_left == count:
            found.append(keep._replace(cost=keep.cost + _of_choosing(1 - banking), kept=kept_since_six(now)))
        # People bank the best keep, unless it is the dice that another leaves which the next player takes over.
        if banking and (not can_bank or (state.rules.high_stakes != "off" and now.turn.dice_left == count)):
            cost = keep.cost + _of_choosing(banking) + cost_of(banked_a_lesser_keep=keep.cost != FREE)
            banked = LeadUp(cost, (*keep.conclusions, Bank()), apply(now, Bank()), odd_keep=keep.odd_keep)
            starts = _at_the_start(banked, count, takes_six)
            found += [each for each in starts if not can_bank or Stakes() in each.conclusions]
            can_bank = True
    if not can_bank and (
        (state.turn.throws and state.rules.hot_dice != "must") or state.turn.points < state.least_bank
    ):
        cost = cost_of(gave_up=1, gave_up_hot_dice=with_best_keep(state).turn.dice_left == state.rules.dice)
        found += _at_the_start(LeadUp(cost, (Pass(),), apply(state, Pass())), count, takes_six)
    return found


def to_the_next_turn(state: State) -> list[LeadUp]:
    """The likeliest way to end the open turn, if there is one."""
    return [each for each in lead_ups(state, state.rules.dice) if each.state.turns_finished > state.turns_finished][:1]


def to_toying(state: State, count: int) -> list[LeadUp]:
    """The open turn was the game's last, and somebody toys with some of the dice before the table has said so."""
    endings = (each for each in to_the_next_turn(state) if each.state.over) if count < state.rules.dice else ()
    return [each._replace(cost=each.cost + cost_of(idle_throw_of_some=1, idle_throw_at_once=1)) for each in endings]


def miscounts(state: State, count: int) -> Iterator[LeadUp]:
    """A die was never seen, or the wrong number was thrown: by the same player, or by the next."""
    for start in () if state.over else (next(_keeps(state)), *to_the_next_turn(state)):
        due, forced = start.state.turn.dice_left, DiceLeft(count)
        if due != count <= state.rules.dice and start.is_playable:
            cost = start.cost + cost_of(wrong_count=1, wrong_count_by=abs(due - count) - 1)
            yield LeadUp(cost, (*start.conclusions, forced), apply(start.state, forced), kept_since_six(start.state))


def kept_since_six(state: State) -> Dice:
    """The dice that are out of play: those kept since all six were last thrown, through High Stakes too."""
    kept: Dice = ()
    for turn in state.turns_newest_first() if state.turn.dice_left < state.rules.dice else ():
        for throw in reversed(turn.throws):
            kept += throw.kept
            if throw.count == state.rules.dice:
                return kept
        if not turn.stakes:
            break
    return kept


def _keeps(state: State) -> Iterator[LeadUp]:
    """Best first."""
    if state.open_throw is None:
        yield LeadUp(FREE, (), state)
        return
    best_of_size: dict[int, int] = {}
    for place, keep in enumerate(keeps_of(state)):
        odd = keep.points < best_of_size.setdefault(len(keep.dice), keep.points)
        cost = cost_of(lesser_keep=bool(place), not_the_best_of_that_many=odd)
        yield LeadUp(cost, (Keep(keep.dice),), with_keep(state, keep), odd_keep=odd)


def _at_the_start(before: LeadUp, count: int, takes_six: bool) -> Iterator[LeadUp]:
    offer, all_dice = before.state.offer, before.state.rules.dice
    is_offered = offer is not None and offer.dice == count and before.is_playable
    if count == all_dice and not (is_offered and takes_six):
        yield before._replace(cost=before.cost + _of_choosing(1 - costs.TAKES_STAKES * bool(offer and not is_offered)))
    elif is_offered:
        state, cost = apply(before.state, Stakes()), _of_choosing(costs.TAKES_STAKES if count < all_dice else 1)
        yield LeadUp(before.cost + cost, (*before.conclusions, Stakes()), state, kept_since_six(state), before.odd_keep)


def chance_of_banking(state: State) -> float:
    turn = state.turn
    total = state.total_of(state.player) + turn.points
    if total >= state.rules.target and (not state.ending or state.rules.ends_at_once):
        return costs.MOST_BANKING
    if state.ending and total <= state.total_of(leader(state)):
        return costs.LEAST_BANKING  # it would only lose
    share = turn.points**2 / (turn.points**2 + costs.BANKS_FROM[turn.dice_left - 1] ** 2)
    least, most = (
        costs.BANKS_HOT_DICE if turn.dice_left == state.rules.dice else (costs.LEAST_BANKING, costs.MOST_BANKING)
    )
    return min(max(share, least), most)
