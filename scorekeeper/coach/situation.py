"""What a turn is played for: everything about the game that stays the same until the turn ends."""

from dataclasses import dataclass

from scorekeeper.coach.tables import MAX_SOLVED_POINTS
from scorekeeper.game.state import State
from scorekeeper.rules.dice import ALL_DICE
from scorekeeper.rules.options import POINT_STEP, Rules


@dataclass(frozen=True)
class Situation:
    rules: Rules
    total: int
    only_rival_total: int | None
    least_bank: int
    farkle_cost: int
    to_lead: int | None  # in a last round or playoff: the least bank that takes the lead
    to_win: int | None  # the least bank that ends the game with a win

    def may_bank(self, points: int, dice: int) -> bool:
        return points >= self.least_bank and not (dice == ALL_DICE and self.rules.hot_dice == "must")


def situation_of(state: State) -> Situation:
    rules, player = state.rules, state.player
    rivals = [seat for seat in state.playing if seat.number != player.number]
    least_bank = max(state.least_bank, POINT_STEP)
    to_lead = to_win = None
    if state.ending:
        behind = max((rival.total - player.total for rival in rivals), default=-1)
        if 0 <= behind < MAX_SOLVED_POINTS:
            to_lead = max(least_bank, behind + POINT_STEP)
            to_win = to_lead if len(state.to_play) == 1 else None
    elif rules.finish == "at_once" or not rivals or (rules.finish == "equal_turns" and player == state.playing[-1]):
        to_win = max(least_bank, rules.target - player.total)
    return Situation(
        rules=rules,
        total=player.total,
        only_rival_total=rivals[0].total if len(rivals) == 1 else None,
        least_bank=least_bank,
        farkle_cost=rules.three_farkles if player.farkles == 2 else 0,
        to_lead=to_lead,
        to_win=to_win,
    )
