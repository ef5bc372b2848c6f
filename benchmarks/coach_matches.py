"""The coach that plays for the win, against the same coach playing for points and, in a last round, for the lead.

Each deal of the dice is played once from every seat, and the standard error is taken over deals.
"""

from functools import lru_cache
from random import Random
from statistics import fmean, stdev

from scorekeeper.coach import prospects
from scorekeeper.coach.advice import Coach
from scorekeeper.coach.duel import Duel, has_exact_chances, simplified, solve_duel
from scorekeeper.coach.situation import situation_of
from scorekeeper.game.fold import apply
from scorekeeper.game.game import seats_for
from scorekeeper.game.moves import Farkle, Score, Stakes
from scorekeeper.game.state import State, first_state
from scorekeeper.rules.dice import Die, positions_of
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import rules_named

GAMES = 20_000
FIRST_SEED = 1_000_000  # tuning uses those below
MATCHES = {
    "Boxed, two players": (rules_named("boxed"), 2),
    "Spicy, two players": (rules_named("spicy"), 2),
    "Spicy with High Stakes, two players": (rules_named("spicy", {"high_stakes": "on"}), 2),
    "Classic, three players": (rules_named("classic"), 3),
}
_FACES = {red: [Die(value, value == red) for value in range(1, 7)] for red in range(7)}


def _turn(state: State, coach: Coach, chance: Random, in_hand: list[int]) -> tuple[State, list[int]]:
    """Each die is known by the value of its red face, or by 0. Gives the dice that are left, too."""
    rules, points, is_first = state.rules, 0, True
    every_die = [red * rules.counts_red for red in range(1, rules.dice + 1)]
    if state.offer and coach.at_start(state.offer)[0].action == "stakes":
        points, state = state.offer.points, apply(state, Stakes())
    else:
        in_hand = every_die
    while True:
        faces = [chance.randrange(6) for _ in every_die]  # as many each time, so that later throws stay in step
        throw = tuple(_FACES[red][face] for red, face in zip(in_hand, faces, strict=False))
        if not (choices := coach.for_throw(points, throw)):
            return apply(state, Farkle(later=not is_first)), every_die
        kept, points, is_first = positions_of(choices[0].keep, throw), choices[0].points, False
        in_hand = [red for place, red in enumerate(in_hand) if place not in kept] or every_die
        if choices[0].action != "throw":
            return apply(state, Score(points * (choices[0].action == "bank"), len(in_hand))), in_hand


def _wins(rules: Rules, players: int, own_seat: int, duel: Duel, seed: int) -> bool:
    state, in_hand = first_state(rules, seats_for(list("ABCDEF")[:players])), list[int]()
    while state.winner is None:
        coach = Coach(situation_of(state), duel if state.turn.seat == own_seat else None)
        state, in_hand = _turn(state, coach, Random(seed * 10_000 + state.turns_finished), in_hand)
    return state.winner == own_seat


def match(rules: Rules, players: int, games: int = GAMES, first_seed: int = FIRST_SEED) -> tuple[float, float]:
    """The share of games won, and its standard error."""
    duel = solve_duel(simplified(rules), is_exact=players == 2 and has_exact_chances(rules))
    seeds = range(first_seed, first_seed - (-games // players))
    shares = [fmean(_wins(rules, players, seat, duel, seed) for seat in range(players)) for seed in seeds]
    return fmean(shares), stdev(shares) / len(shares) ** 0.5


def run(names: tuple[str, ...] = tuple(MATCHES), games: int = GAMES, first_seed: int = FIRST_SEED) -> dict[str, str]:
    prospects._solve = lru_cache(maxsize=100_000)(prospects._solve.__wrapped__)  # the same tables, solved less often
    figures = {}
    for name in names:
        rules, players = MATCHES[name]
        share, error = match(rules, players, games, first_seed)
        figures[name] = f"{share:.2%} of games, where even is {1 / players:.2%}; standard error {error:.2%}"
    return figures
