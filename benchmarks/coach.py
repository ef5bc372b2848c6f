"""How long the coach takes to solve and to advise, and how its computer opponents fare against each other."""

import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median, quantiles

from benchmarks.played_games import played_game
from scorekeeper.autoplay.computers import choose, next_move
from scorekeeper.autoplay.virtual_dice import VirtualDice
from scorekeeper.coach.duel import MAX_DUEL_TARGET, Duel, solve_duel
from scorekeeper.coach.tables import chase_table, points_table
from scorekeeper.coach.wording import advice_json
from scorekeeper.commands.play import play
from scorekeeper.game.game import new_game
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import PRESETS

GAMES = 2000


def _seconds(action: Callable[[], object]) -> float:
    begun = time.perf_counter()
    action()
    return time.perf_counter() - begun


def _turn_tables(rules: Rules) -> None:
    points_table(rules)
    chase_table(rules, 0)


def _advice_times(rules: Rules, duel: Duel | None) -> str:
    states = [step.before for seed in range(5) for step in played_game(rules, ["Ann", "Bo"], seed).steps]
    times = [1000 * _seconds(partial(advice_json, state, duel)) for state in states]
    return f"{median(times):.2f} ms (99th percentile {quantiles(times, n=100)[-1]:.2f} ms)"


def _share_won(strength: str, rival: str, duel: Duel) -> float:
    """Each starts half of the games."""
    dice, wins = VirtualDice(Random(0)), 0
    for number in range(GAMES):
        game, own_seat = new_game(duel.rules, ["Ann", "Bo"]), number % 2
        while game.state.winner is None:
            up = strength if game.state.turn.seat == own_seat else rival
            game = play(game, next_move(game.state, choose(game.state, up, duel), dice))
        wins += game.state.winner == own_seat
    return wins / GAMES


def run() -> dict[str, str]:
    classic, spicy = PRESETS["classic"], PRESETS["spicy"]
    figures = {
        f"Turn tables, {name}": f"{_seconds(partial(_turn_tables, PRESETS[name])):.2f} s"
        for name in ("classic", "spicy")
    }
    for target in (classic.target, MAX_DUEL_TARGET):
        rules, begun = classic.with_options({"target": target}), time.perf_counter()
        duel = solve_duel(rules)
        figures[f"Winning chances, classic to {target:,}"] = f"{time.perf_counter() - begun:.1f} s"
        figures[f"Advice, classic to {target:,}"] = _advice_times(rules, duel)
        if rules == classic:
            for strength, rival in (("coach", "steady"), ("steady", "easy")):
                share = _share_won(strength, rival, duel)
                figures[f"Classic games won by {strength} against {rival}"] = f"{share:.0%} of {GAMES:,}"
    return figures | {"Advice, spicy": _advice_times(spicy, None)}
