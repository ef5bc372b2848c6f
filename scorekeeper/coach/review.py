"""A game split into luck and decisions.

Each throw moves a player's prospects by luck, and each choice gives away whatever it is worth less than the best.
Prospects are winning chances where those are solved, and otherwise the points that the turn can expect.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from scorekeeper.coach.advice import Choice, Coach
from scorekeeper.coach.duel import Duel
from scorekeeper.coach.outcomes import Hand, hand_after
from scorekeeper.coach.situation import situation_of
from scorekeeper.game.game import Game
from scorekeeper.game.moves import GameMove, TurnMove
from scorekeeper.game.state import Origin, State, Turn, TurnThrow
from scorekeeper.game.turn_order import rivals_of
from scorekeeper.rules.dice import Dice

COSTLIEST = 3
_NOT_THE_PLAYERS = ("stand-in",)
_TOO_SMALL = 1e-9


@dataclass(frozen=True)
class Slip:
    turn_number: int
    throw: Dice
    made: Choice
    better: Choice
    cost: float
    cost_is_chance: bool


@dataclass
class PlayerReview:
    """`par + luck + decisions + unjudged` is the result: points from the player's turns, or their swing in chances."""

    seat: int
    par: float = 0.0
    luck: float = 0.0
    decisions: float = 0.0
    unjudged: float = 0.0  # totals, inferred keeps, the stand-in's choices, and points given up to chase a win
    choices: int = 0
    slips: list[Slip] = field(default_factory=list)


@dataclass(frozen=True)
class Review:
    in_chances: bool
    first_player_chance: float | None
    players: list[PlayerReview]

    @property
    def has_anything(self) -> bool:
        return any(player.choices or player.luck for player in self.players)


def review(game: Game, duel: Duel | None = None) -> Review:
    turns = list(_finished_turns(game))
    is_bent = any(isinstance(step.move, GameMove) for step in game.steps)
    if (
        not (duel and duel.is_exact)
        or is_bent
        or len(game.state.seats) != 2
        or not rivals_of(game.start, game.start.player)
        or any(len(start.order) != 2 for _, _, start in turns)
    ):
        duel = None
    players = [PlayerReview(seat.number) for seat in game.state.seats]
    for number, turn, start in turns:
        _TurnReview(number, turn, start, duel, players[turn.seat]).run()
    for player in players:
        # A whole game is worth about its target, which puts lost chances and lost points on one scale.
        player.slips.sort(key=lambda slip: -slip.cost * (game.rules.target if slip.cost_is_chance else 1))
        del player.slips[COSTLIEST:]
    return Review(duel is not None, float(duel.wins[0, 0]) if duel else None, players)


def _finished_turns(game: Game) -> Iterator[tuple[int, Turn, State]]:
    turns = game.state.turns
    steps = (step for step in reversed(game.steps) if isinstance(step.move, TurnMove))
    starts = {step.before.turns_finished: step.before for step in steps}
    for index, turn in enumerate(turns):
        if turn.outcome not in ("open", "skip") and index in starts:
            yield index + 1, turn, starts[index]


class _TurnReview:
    def __init__(self, number: int, turn: Turn, start: State, duel: Duel | None, player: PlayerReview) -> None:
        self.number, self.turn, self.offer, self.player = number, turn, start.offer, player
        self.coach = Coach(situation_of(start), duel)
        self.prospects = 0.0

    def run(self) -> None:
        turn, coach = self.turn, self.coach
        choices = coach.at_start(self.offer)
        self.prospects = self._worth(choices[0])
        self.player.par += 0.0 if coach.aim == "win" else self.prospects
        opening = next(choice for choice in choices if (choice.action == "stakes") == turn.stakes)
        self._decide(choices, opening, (), turn.start)
        points = turn.inherited
        for index, throw in enumerate(turn.throws):
            if not throw.kept:
                break
            self._review_throw(points, throw, turn.throws[index + 1 : index + 2])
            points += throw.points
        if turn.taken_back:
            self.player.luck -= turn.points  # on the next player's dice
        ending = coach.banking(turn.points, Hand(turn.dice_left or 1)) if turn.outcome == "bank" else coach.giving_up()
        result = self._worth(ending) - turn.penalty
        if turn.outcome == "farkle" and self._farkle_was_seen():
            self.player.luck += result - self.prospects
        else:
            self.player.unjudged += result - self.prospects

    def _farkle_was_seen(self) -> bool:
        """A bare `farkle` may stand for a whole turn of throws that nobody entered."""
        throws = self.turn.throws
        return bool(throws[-1].farkle or throws[-1].kept) if throws else self.turn.stakes

    def _review_throw(self, points: int, throw: TurnThrow, following: tuple[TurnThrow, ...]) -> None:
        turn, coach = self.turn, self.coach
        hand = hand_after(coach.situation.rules, Hand(throw.count, throw.kept_set), throw.kept)
        with_keep = coach.after_keep(points + throw.points, hand, throw.kept)
        choices = coach.for_throw(points, throw.dice, throw.kept_set) if throw.whole else with_keep
        self.player.luck += self._move_to(choices[0])
        if not throw.keep_origin or throw.keep_origin.source in ("inferred", "camera", *_NOT_THE_PLAYERS):
            choices = with_keep
            self.player.unjudged += self._move_to(choices[0])
        action = "throw" if following or turn.outcome == "farkle" else turn.outcome
        giving_up = coach.giving_up(throw.kept, points + throw.points, hand.dice)
        made = next((choice for choice in with_keep if choice.action == action), giving_up)
        self._decide(choices, made, throw.dice, following[0].origin if following else turn.end)

    def _decide(self, choices: list[Choice], made: Choice, throw: Dice, origin: Origin | None) -> None:
        best, change = choices[0], self._move_to(made)
        if (origin and origin.source in _NOT_THE_PLAYERS) or choices == [made]:
            self.player.unjudged += change
            return
        self.player.choices += 1
        in_chances = self.coach.aim == "win"
        if not in_chances and (made.wins or best.wins or self._is_chasing(made, best)):
            self.player.unjudged += change
            cost, in_chances = self._chance_lost(made, best), True
        else:
            self.player.decisions += change
            cost = -change
        if cost > _TOO_SMALL:
            if made.keep == best.keep:
                made, best = replace(made, keep=()), replace(best, keep=())
            self.player.slips.append(Slip(self.number, throw, made, best, cost, in_chances))

    def _is_chasing(self, made: Choice, best: Choice) -> bool:
        to_lead = self.coach.situation.to_lead
        return to_lead is not None and min(made.points, best.points) < to_lead

    @staticmethod
    def _chance_lost(made: Choice, best: Choice) -> float:
        if best.chance is not None and made.chance is not None:
            return best.chance - made.chance
        return 0.0 if made.wins else made.farkle_chance  # a sure win was put at risk

    def _worth(self, choice: Choice) -> float:
        return choice.chance or 0.0 if self.coach.aim == "win" else choice.expected_points

    def _move_to(self, choice: Choice) -> float:
        before, self.prospects = self.prospects, self._worth(choice)
        return self.prospects - before
