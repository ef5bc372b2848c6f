"""How long the coach takes to solve and to advise, and how its computer opponents fare against each other."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.coach_matches import MATCHES
from benchmarks.played_games import played_game
from scorekeeper.autoplay.computers import choose, next_move
from scorekeeper.autoplay.virtual_dice import VirtualDice
from scorekeeper.coach.duel import Duel, has_exact_chances, simplified, solve_duel
from scorekeeper.coach.duel_cache import DuelCache
from scorekeeper.coach.tables import chase_table, points_table
from scorekeeper.coach.wording import advice_json
from scorekeeper.commands.play import play
from scorekeeper.game.game import new_game
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.service import Service

GAMES = 2000


def _seconds(action: Callable[[], object]) -> float:
    begun = time.perf_counter()
    action()
    return time.perf_counter() - begun


def _turn_tables(rules: Rules) -> None:
    points_table(rules)
    chase_table(rules, 0)


def _advice_times(rules: Rules, players: int, duel: Duel) -> str:
    names = ["Ann", "Bo", "Cy"][:players]
    states = [step.before for seed in range(5) for step in played_game(rules, names, seed).steps]
    times = [1000 * _seconds(partial(advice_json, state, duel)) for state in states]
    return f"{median(times):.1f} ms, {quantiles(times, n=100)[-1]:.0f} ms at p99, {max(times):.0f} ms at most"


def _moves_while_solving(rules: Rules) -> str:
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        game, duels = service.create_game(rules, ["Ann", "Bo"]).id, DuelCache(Path(folder))
        times = []
        while duels.if_ready(rules) is None:
            times.append(1000 * _seconds(partial(service.play, game, "farkle")))
            time.sleep(0.1)
    return f"{median(times):.1f} ms, {max(times):.0f} ms at most, of {len(times)}"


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
    figures = {}
    for name, (rules, players) in {"Classic, two players": (PRESETS["classic"], 2), **MATCHES}.items():
        tables, begun = _seconds(partial(_turn_tables, rules)), time.perf_counter()
        duel = solve_duel(simplified(rules), is_exact=players == 2 and has_exact_chances(rules))
        solving = f"Solved in {tables + time.perf_counter() - begun:.1f} s"
        figures[name] = f"{solving}. Advice {_advice_times(rules, players, duel)}"
    figures["A move while Boxed is being solved"] = _moves_while_solving(PRESETS["boxed"])
    classic = solve_duel(PRESETS["classic"])
    for strength, rival in (("coach", "steady"), ("steady", "easy")):
        share = _share_won(strength, rival, classic)
        figures[f"Classic games won by {strength} against {rival}"] = f"{share:.0%} of {GAMES:,}"
    return figures
