"""What a turn is played for: everything about the game that stays the same until the turn ends."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.coach.tables import MAX_SOLVED_POINTS
from scorekeeper.game.fold import penalty_paid
from scorekeeper.game.state import Seat, State
from scorekeeper.game.turn_order import seats_after
from scorekeeper.rules.options import POINT_STEP, Rules


@dataclass(frozen=True)
class Situation:
    rules: Rules
    total: int  # in a team game, each total is a whole team's
    rivals: tuple[int, ...]  # their totals, in order of play
    answering: int  # how many of them would still have a turn, if this one began or continued a last round
    is_ending: bool
    least_bank: int
    farkle_cost: int
    first_farkle_cost: int  # on top of that
    to_lead: int | None  # in a last round or playoff: the least bank that takes the lead
    to_win: int | None  # the least bank that ends the game with a win

    def may_bank(self, points: int, dice: int) -> bool:
        must_throw = dice == self.rules.dice and self.rules.hot_dice == "must"
        return points >= self.least_bank and not must_throw and not self.is_over(points)

    @property
    def most_bank(self) -> int | None:
        return self.rules.target - self.total if self.rules.must_hit_target else None

    def is_over(self, points: int) -> bool:
        return self.most_bank is not None and points > self.most_bank


def situation_of(state: State) -> Situation:
    rules, player = state.rules, state.player
    total = state.total_of(player)

    def rival_sides(seats: Iterable[int]) -> list[tuple[Seat, ...]]:
        sides = dict.fromkeys(state.team_of(state.seats[number]) for number in seats)
        return [side for side in sides if player not in side]

    to_come = state.to_play[1:] if state.ending else state.order[state.order.index(player.number) + 1 :]
    later = rival_sides(to_come)
    rivals = tuple(state.total_of(side[0]) for side in rival_sides((*to_come, *seats_after(state, player.number))))
    goes_round = rules.finish == "until_unbeaten" and state.ending == "last_round"
    answering = len(later) if not goes_round and (state.ending or rules.finish == "equal_turns") else len(rivals)
    least_bank, behind = max(state.least_bank, POINT_STEP), max(rivals, default=total - 1) - total
    to_lead = max(least_bank, behind + POINT_STEP) if state.ending and 0 <= behind < MAX_SOLVED_POINTS else None
    to_target = max(least_bank, rules.target - total)
    if state.ending:
        ways = [to_lead] * (not answering) + [to_target] * rules.ends_at_once
    else:
        ways = [to_target if rules.ends_at_once else max(to_target, behind + POINT_STEP)] * (
            rules.ends_at_once or not answering
        )
    cost = penalty_paid(rules, total, rules.three_farkles if player.farkles == 2 else 0)
    return Situation(
        rules=rules,
        total=total,
        rivals=rivals,
        answering=answering,
        is_ending=bool(state.ending),
        least_bank=least_bank,
        farkle_cost=cost,
        first_farkle_cost=penalty_paid(rules, total - cost, rules.first_farkle),
        to_lead=to_lead,
        to_win=min(filter(None, ways), default=None),
    )
