"""The legal ways in which a game can come to a throw of so many dice, each with the cost of people playing so."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.game.fold import apply, bank_refusal, keeps_of, with_best_keep, with_keep
from scorekeeper.game.log import BEGINS_TURN, IN_TURN, NEW_TURN, NO_CLUES, Clues, Conclusions
from scorekeeper.game.moves import Bank, DiceLeft, Keep, Pass, Stakes
from scorekeeper.game.state import State
from scorekeeper.game.turn_order import leader
from scorekeeper.referee import costs
from scorekeeper.rules.dice import Dice


class Way(NamedTuple):
    cost: float
    conclusions: Conclusions
    state: State  # as the dice are thrown
    kept: Dice = ()  # the dice that are then not in the throw
    clues: Clues = NO_CLUES  # from which a correction can draw the same conclusions again

    @property
    def is_playable(self) -> bool:
        return self.state.winner is None and self.state.player.throws_real_dice


def ways(state: State, count: int) -> list[Way]:
    if state.winner is not None:
        return []
    if not state.turn.begun:
        return list(_at_the_start(Way(0.0, (), state), count))
    found, best_bank = [], None
    for way in _keeps(state):
        now = way.state
        banking = 0.0 if bank_refusal(now) else _chance_of_banking(now)
        if now.turn.dice_left == count:
            found.append(way._replace(cost=way.cost - math.log(1 - banking), kept=kept_since_six(now)))
        if banking and (best_bank is None or (state.rules.high_stakes != "off" and now.turn.dice_left == count)):
            modest = costs.LESSER_KEEP if best_bank else costs.NOT_THE_BEST_OF_THAT_MANY
            cost = way.cost + modest * bool(way.cost) - math.log(banking)
            banked = Way(cost, (*way.conclusions, Bank()), apply(now, Bank()), clues=way.clues)
            found += [each for each in _at_the_start(banked, count) if not best_bank or Stakes() in each.conclusions]
            best_bank = best_bank or banked
    if best_bank is None and (
        (state.turn.throws and state.rules.hot_dice != "must") or state.turn.points < state.least_bank
    ):
        hot = with_best_keep(state).turn.dice_left == state.rules.dice
        cost = costs.GIVES_UP_HOT_DICE if hot else costs.GIVES_UP
        found += _at_the_start(Way(cost, (Pass(),), apply(state, Pass()), clues=BEGINS_TURN), count)
    return found


def miscounts(state: State, count: int) -> Iterator[Way]:
    """A die was hidden, or the wrong number was thrown: by the same player, or by the next."""
    starts = [next(_keeps(state))._replace(clues=IN_TURN if state.turn.begun else NO_CLUES)]
    starts += [way for way in ways(state, state.rules.dice) if way.state.turns_finished > state.turns_finished][:1]
    for way in starts if state.winner is None else ():
        due = way.state.turn.dice_left
        if due != count <= state.rules.dice and way.is_playable:
            turn = NEW_TURN if way.state.turns_finished > state.turns_finished else way.clues.turn
            cost = costs.WRONG_COUNT + way.cost + abs(due - count) - 1
            forced = DiceLeft(count)
            yield Way(
                cost,
                (*way.conclusions, forced),
                apply(way.state, forced),
                kept_since_six(way.state),
                Clues(turn, forced=True),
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
        yield Way(cost, (Keep(keep.dice),), with_keep(state, keep), clues=Clues(aside=keep.dice) if odd else NO_CLUES)


def _at_the_start(way: Way, count: int) -> Iterator[Way]:
    offer, all_dice = way.state.offer, way.state.rules.dice
    looked_like_hot_dice = way.conclusions and way.state.past and way.state.past.turn.dice_left == all_dice
    if count == all_dice:
        clues = BEGINS_TURN if looked_like_hot_dice else way.clues
        yield way._replace(cost=way.cost - math.log(1 - costs.TAKES_STAKES * bool(offer)), clues=clues)
    if offer and offer.dice == count and way.is_playable:
        state = apply(way.state, Stakes())
        clues = Clues(NEW_TURN if way.conclusions else "", aside=way.clues.aside, may_take_stakes=True)
        yield Way(
            way.cost - math.log(costs.TAKES_STAKES), (*way.conclusions, Stakes()), state, kept_since_six(state), clues
        )


def _chance_of_banking(state: State) -> float:
    turn = state.turn
    if state.player.total + turn.points >= state.rules.target and (not state.ending or state.rules.ends_at_once):
        return costs.MOST_BANKING
    if state.ending and state.player.total + turn.points <= leader(state).total:
        return costs.LEAST_BANKING  # it would only lose
    share = turn.points**2 / (turn.points**2 + costs.BANKS_FROM[turn.dice_left - 1] ** 2)
    least, most = (
        costs.BANKS_HOT_DICE if turn.dice_left == state.rules.dice else (costs.LEAST_BANKING, costs.MOST_BANKING)
    )
    return min(max(share, least), most)
