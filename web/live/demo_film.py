"""The demo's camera: an endless drawn film, in which each game on the table gets played."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count, repeat

import numpy as np

from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.game import Game
from scorekeeper.referee.referee import is_watching
from scorekeeper.service import Service
from vision.arrays import Picture
from vision.capture.sources import Frame
from vision.drawing.film import Film
from vision.drawing.habits import Act, Habits, Quirk
from vision.drawing.stage import kitchen
from web.live.camera import TableCamera
from web.live.demo_players import acts_for

DIE_EDGE = 48  # pixels: large enough to read on the table page
RATE = 15  # frames a second
LEAD_IN = 2 * RATE  # frames of empty table, while the page opens
HABITS = Habits(
    "aside", 2.5, "hand", frozenset({Quirk.PASS, Quirk.SORT, Quirk.FUMBLE, Quirk.HOVER, Quirk.RETHINK}), 0.2
)
READING_TIME = 3 * RATE  # frames for which a question stays up


class DemoFilm:
    """Only pictures leave it. A question takes its own best guess, never the drawn players' word."""

    def __init__(self, service: Service, camera: TableCamera, seed: int) -> None:
        self._service, self._store, self._camera = service, service.store, camera
        self._seeds = count(seed)
        self._setting = replace(kitchen(np.random.default_rng(seed)), edge=DIE_EDGE)
        self._question, self._shown_for = 0, 0

    def __iter__(self) -> Iterator[Frame]:
        for number, picture in enumerate(self._pictures()):
            yield number / RATE, picture

    def _pictures(self) -> Iterator[Picture]:
        _, empty_table = next(iter(Film([], 0, self._setting)))
        played = None  # a game that was scored wrongly, and so has no winner, must not be given a second game's throws
        while True:
            yield from repeat(empty_table, LEAD_IN)
            game = self._store.current_game()
            if game and is_watching(game) and game.id != played:
                yield from self._play(game)
                played = game.id if self._still_on(game) else None

    def _play(self, start: Game) -> Iterator[Picture]:
        seed, throws = next(self._seeds), 0
        this_throw: list[Picture] = []

        def acts() -> Iterator[Act]:
            nonlocal throws
            for act in acts_for(start, seed):
                del this_throw[:-1]
                throws = _throws(self._store.game(start.id, deleted=True))
                yield act

        for _, picture in Film(acts(), seed, self._setting, HABITS, RATE):
            this_throw.append(picture)
            while self._is_paused(start):
                while self._is_paused(start):
                    yield picture
                # Dice that land during a pause are not scored, so the players throw them again.
                if (game := self._still_on(start)) and _throws(game) == throws:
                    self._camera.camera.forget()
                    yield from this_throw[:1] * RATE + this_throw
            if (game := self._still_on(start)) is None:
                return
            self._settle(game)
            yield picture
        # No throw follows the last bank, so the table counts down to it.
        while (game := self._still_on(start)) and (game.questions or game.watch.bank_at):
            self._settle(game)
            yield picture

    def _still_on(self, start: Game) -> Game | None:
        game = self._store.current_game()
        return game if game and game.id == start.id and game.status in ("playing", "paused") else None

    def _is_paused(self, start: Game) -> bool:
        game = self._still_on(start)
        return game is not None and "paused" in (game.status, self._camera.news["state"])

    def _settle(self, game: Game) -> None:
        asked = game.questions[0].id if game.questions else 0
        self._question, self._shown_for = asked, self._shown_for + 1 if asked == self._question else 0
        if asked and self._shown_for >= READING_TIME:
            with suppress(ScorekeeperError):  # somebody watching got there first
                self._service.play(game.id, f"answer {asked} 1", source="inferred")


def _throws(game: Game) -> int:
    return sum(len(turn.throws) for turn in game.state.turns)
