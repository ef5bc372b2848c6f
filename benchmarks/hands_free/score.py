"""Plays the games and counts what went wrong."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import cv2
import numpy as np

from benchmarks.hands_free.player import answer_truthfully
from benchmarks.hands_free.script import Scene, script
from scorekeeper.commands.play import play
from scorekeeper.game.game import Game, new_game
from scorekeeper.referee.from_camera import sighting_of
from scorekeeper.referee.referee import see
from scorekeeper.rules.presets import rules_named
from vision.drawing.film import Act, Film, Habits
from vision.drawing.stage import random_setting
from vision.reader.reader import Reader
from vision.reader.seen import Throw
from vision.tracking.pipeline import Pipeline

SEEDS = range(1000, 1020)  # thresholds are tuned on seeds below 1000
_SIZE = (640, 400)


class Table:
    """One game. After a silent error the score is put right, so that each error is counted once."""

    def __init__(self, seed: int, reader: Reader) -> None:
        rules = rules_named("spicy", {"target": 10_000}) if seed % 2 else rules_named("classic", {})
        self.game: Game = new_game(rules, ["Ann", "Bo"])
        self.counts: Counter[str] = Counter(games=1)
        self.pipeline = Pipeline(reader)
        self._habits = Habits(("left", "aside", "away")[seed % 3], thinking=1.1, mishaps=0.15)
        setting = random_setting(np.random.default_rng(seed), _SIZE)
        self.film = Film(self._acts(script(self.game, seed)), seed, setting, self._habits, (10, 15, 15, 30)[seed % 4])

    def play(self, on_frame: Callable[[float, Throw | None], None] = lambda t, throw: None) -> Counter[str]:
        for t, frame in self.film:
            throw = self.pipeline.see(t, frame)
            on_frame(t, throw)
            if throw:
                self.game = see(self.game, sighting_of(throw))
        self.counts["right"] = self.counts["silent errors"] == 0
        return self.counts

    def _acts(self, scenes: Iterable[Scene]) -> Iterator[Act]:
        for scene in scenes:
            yield scene.act
            self.counts["throws"] += 1
            self.settle(scene)

    def settle(self, scene: Scene) -> None:
        truth = scene.after or scene.thrown
        answered = answer_truthfully(self.game, truth, self.counts)
        self.counts["silent errors"] += answered is None
        self.game = answered or truth
        if scene.odd_keep and self._habits.kept_dice == "away":  # which dice a closed hand took, no camera can see
            self.game = play(self.game, f"keep {scene.odd_keep}")
            self.counts["taps"] += 1
        if scene.after:
            self.counts["turns"] = scene.after.state.turns_finished


def _play(seed: int) -> Counter[str]:
    cv2.setNumThreads(1)  # each core has a game of its own
    return Table(seed, Reader()).play()


def run(seeds: Iterable[int] = SEEDS) -> dict[str, str]:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as cores:
        games = list(cores.map(_play, seeds))
    total, asked = sum(games, Counter[str]()), sorted((game["questions"] for game in games), reverse=True)
    return {
        "Drawn games with the right final score": f"{total['right']} of {total['games']}",
        "Silent errors": f"{total['silent errors']} in {total['throws']} throws",
        "Questions, without hot dice and the game's end": f"{total['questions']} in {total['throws']} throws",
        "Those questions, game by game": ", ".join(map(str, asked)),
        "Taps per turn": f"{total['taps'] / total['turns']:.2f}",
    }
