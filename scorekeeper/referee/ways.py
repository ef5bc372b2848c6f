"""The legal ways in which a game can come to a throw of so many dice, each with the cost of people playing so."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.game.fold import apply, bank_refusal, keeps_of, with_best_keep, with_keep
from scorekeeper.game.moves import Bank, DiceLeft, Keep, Pass, Stakes
from scorekeeper.game.sighting import Conclusions
from scorekeeper.game.state import State
from scorekeeper.game.turn_order import leader
from scorekeeper.referee import costs
from scorekeeper.rules.dice import Dice


class Way(NamedTuple):
    cost: float
    conclusions: Conclusions
    state: State  # as the dice are thrown
    kept: Dice = ()  # the dice that are then not in the throw
    odd_keep: bool = False  # not the best of that many dice

    @property
    def is_playable(self) -> bool:
        return not self.state.over and self.state.player.throws_real_dice


def ways(state: State, count: int, takes_six: bool = False) -> list[Way]:
    if state.over:
        return []
    if not state.turn.begun:
        return list(_at_the_start(Way(0.0, (), state), count, takes_six))
    found, best_bank = [], None
    for way in _keeps(state):
        now = way.state
        banking = 0.0 if bank_refusal(now) else _chance_of_banking(now)
        if now.turn.dice_left == count:
            found.append(way._replace(cost=way.cost - math.log(1 - banking), kept=kept_since_six(now)))
        if banking and (best_bank is None or (state.rules.high_stakes != "off" and now.turn.dice_left == count)):
            modest = costs.LESSER_KEEP if best_bank else costs.NOT_THE_BEST_OF_THAT_MANY
            cost = way.cost + modest * bool(way.cost) - math.log(banking)
            banked = Way(cost, (*way.conclusions, Bank()), apply(now, Bank()), odd_keep=way.odd_keep)
            found += [
                each
                for each in _at_the_start(banked, count, takes_six)
                if not best_bank or Stakes() in each.conclusions
            ]
            best_bank = best_bank or banked
    if best_bank is None and (
        (state.turn.throws and state.rules.hot_dice != "must") or state.turn.points < state.least_bank
    ):
        hot = with_best_keep(state).turn.dice_left == state.rules.dice
        cost = costs.GIVES_UP_HOT_DICE if hot else costs.GIVES_UP
        found += _at_the_start(Way(cost, (Pass(),), apply(state, Pass())), count, takes_six)
    return found


def miscounts(state: State, count: int) -> Iterator[Way]:
    """A die was hidden, or the wrong number was thrown: by the same player, or by the next."""
    starts = [next(_keeps(state))]
    starts += [way for way in ways(state, state.rules.dice) if way.state.turns_finished > state.turns_finished][:1]
    for way in () if state.over else starts:
        due = way.state.turn.dice_left
        if due != count <= state.rules.dice and way.is_playable:
            cost = costs.WRONG_COUNT + way.cost + abs(due - count) - 1
            forced = DiceLeft(count)
            yield Way(
                cost,
                (*way.conclusions, forced),
                apply(way.state, forced),
                kept_since_six(way.state),
            )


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


def _keeps(state: State) -> Iterator[Way]:
    """Best first."""
    if state.open_throw is None:
        yield Way(0.0, (), state)
        return
    best_of_size: dict[int, int] = {}
    for place, keep in enumerate(keeps_of(state)):
        odd = keep.points < best_of_size.setdefault(len(keep.dice), keep.points)
        cost = costs.LESSER_KEEP * bool(place) + costs.NOT_THE_BEST_OF_THAT_MANY * odd
        yield Way(cost, (Keep(keep.dice),), with_keep(state, keep), odd_keep=odd)


def _at_the_start(way: Way, count: int, takes_six: bool) -> Iterator[Way]:
    offer, all_dice = way.state.offer, way.state.rules.dice
    is_offered = offer is not None and offer.dice == count and way.is_playable
    if count == all_dice and not (is_offered and takes_six):
        yield way._replace(cost=way.cost - math.log(1 - costs.TAKES_STAKES * bool(offer and not is_offered)))
    elif is_offered:
        state, cost = apply(way.state, Stakes()), way.cost - math.log(costs.TAKES_STAKES) * (count < all_dice)
        yield Way(cost, (*way.conclusions, Stakes()), state, kept_since_six(state), way.odd_keep)


def _chance_of_banking(state: State) -> float:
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
