"""History's pages, start-up and a move, with 10,000 whole games stored and with 10."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from itertools import count, cycle
from pathlib import Path
from statistics import median

from benchmarks.client import call, open_stream
from benchmarks.played_games import played_game
from benchmarks.serving import served
from scorekeeper.game.game import random_id
from scorekeeper.rules.presets import rules_named
from scorekeeper.service import Service
from scorekeeper.storage.backups import back_up
from scorekeeper.storage.games import insert_from_elsewhere

FEW, MANY = 10, 10_000
RIVALS = ("Bo", "Cy", "Di", "Ed", "Flo")
TRIES = 7
MOVES = 200


def fill(folder: Path, games: int) -> tuple[str, list[str]]:
    """Ann plays in every game, and nine in ten are classic. Gives her id, and those of some Spicy games."""
    with Service(folder) as service, service.store.transaction() as connection:
        models = []
        for seed in range(FEW):
            players = ["Ann", *(RIVALS * 2)[seed % 5 :][: 1 + seed % 3]]
            game = played_game(rules_named("spicy" if seed == 2 else "classic"), players, seed)
            models.append(insert_from_elsewhere(connection, game))
        for number, model in zip(range(FEW, games), cycle(models)):
            insert_from_elsewhere(
                connection, replace(model, id=random_id(), started_at=model.started_at - 3600 * number)
            )
        spicy = connection.execute("SELECT id FROM games WHERE preset = 'spicy' LIMIT ?", (TRIES,)).fetchall()
    return models[0].first_seats[0].person, [game_id for (game_id,) in spicy]


def _get(port: int, path: str) -> None:
    with open_stream(port, path) as page:
        page.read()
        assert page.status == 200, path


@contextmanager
def _table_with(games: int) -> Iterator[dict[str, Callable[[], object]]]:
    """Serves this many games, and gives the things to time."""
    with tempfile.TemporaryDirectory() as name, ExitStack() as servers:
        folder = Path(name) / "data"
        ann, spicy = fill(folder, games)
        back_up(folder)  # a history that grew game by game has one, so start-up does not set about making it
        spare = shutil.copytree(folder, Path(name) / "spare")  # a folder takes one server at a time
        port = servers.enter_context(served(folder))[1]
        game_id = call(port, "/api/games", {"rules": "spicy", "players": ["Ann", "Bo"]})[1]["id"]
        moves, versions = cycle(("roll 1 2 3 3 4 6", "bank")), count()
        each_game = cycle(spicy)  # others each time, since the last few opened are kept in memory

        def move() -> None:
            body = {"move": next(moves), "version": next(versions), "key": random_id()}
            assert call(port, f"/api/games/{game_id}/moves", body)[0] == 200

        def start_up() -> None:
            with served(spare) as (_, second_port):
                _get(second_port, "/new")

        yield {
            "The list of games": partial(_get, port, "/history"),
            "The list's last page, by player": partial(_get, port, f"/history?player={ann}&page={games}"),
            "A Spicy game's page": lambda: _get(port, f"/history/games/{next(each_game)}"),
            "A player's page": partial(_get, port, f"/players/{ann}"),
            "The standings": partial(_get, port, "/players"),
            "The standings of one year": partial(_get, port, "/players?period=year&sort=average"),
            "A move": move,
            "Start-up": start_up,
        }


def _ms(action: Callable[[], object]) -> float:
    begun = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - begun)


def run() -> dict[str, str]:
    figures = {}
    with _table_with(FEW) as few, _table_with(MANY) as many:
        for name in many:
            # Turn about, so that whatever else the machine is doing falls on both.
            pairs = [(_ms(few[name]), _ms(many[name])) for _ in range(MOVES if name == "A move" else TRIES)]
            with_few, with_many = map(median, zip(*pairs, strict=True))
            figures[f"{name}, with {MANY:,} games"] = f"{with_many:,.1f} ms ({with_few:,.1f} ms with {FEW})"
    return figures
