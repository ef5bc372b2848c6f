"""Plays the games and counts what went wrong."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context

import cv2
import numpy as np

from benchmarks.hands_free import readings
from benchmarks.hands_free.films import film_of
from benchmarks.hands_free.player import answer_to
from benchmarks.hands_free.script import Scene, script, start
from benchmarks.hands_free.throws import throws_of
from scorekeeper.commands.play import play
from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.moves import Bank
from scorekeeper.game.question import Question
from scorekeeper.referee.costs import ASK_AFTER_SECONDS
from scorekeeper.referee.referee import see, stop
from scorekeeper.rules.dice import ALL_DICE
from vision.drawing.habits import Act, random_habits
from vision.drawing.play import Play
from vision.reader.reader import Reader
from vision.tracking.change import Change
from vision.tracking.pipeline import Pipeline
from web.live.sightings import sighting_of

# Nothing is tuned on these seeds.
MADE_UP_SEEDS, DRAWN_SEEDS = range(2240, 2440), range(3000, 3020)
_DRAWN_TARGET = 3000
_HANDLED_AFTER = 1.0  # seconds after a throw was first touched, from when dice that turn up are no part of it


class Table:
    """One game, in which nobody puts right what they are not asked about."""

    def __init__(self, seed: int, target: int = 10_000) -> None:
        self.game = start(seed, target)
        self.counts: Counter[str] = Counter(games=1)
        self._seed, self.habits = seed, random_habits(np.random.default_rng(seed))
        self._scenes: list[Scene] = []
        self._rests: list[tuple[float, float]] = []
        self._t = 0.0
        self._begun_at: list[float] = []  # of each scene
        self._asked_about: set[int] = set()

    def made_up(self) -> Iterator[tuple[float, Change | None]]:
        camera = readings.MadeUpCamera(self._seed)
        poses = Play(self._acts(), self._seed, readings.SIZE, readings.EDGE, self.habits, readings.RATE)
        self._rests = poses.rests
        for frame, pose in enumerate(poses):
            yield frame / readings.RATE, camera.see(frame / readings.RATE, pose)

    def drawn(self) -> Iterator[tuple[float, Change | None]]:
        cv2.setNumThreads(1)  # each core has a game of its own
        pipeline, film = Pipeline(Reader()), film_of(self._acts(), self._seed)
        self._rests = film.play.rests
        for t, frame in film:
            yield t, pipeline.see(t, frame) if pipeline.wants(t) else None

    def play(self, changes: Iterable[tuple[float, Change | None]]) -> Counter[str]:
        now = 0.0
        for t, change in changes:
            self._t, now = t, self.game.started_at + t
            if change:
                self.game = see(self.game, sighting_of(change), now=now)
            self._answer(now)
        self._finish(now)
        final = self._scenes[-1].after.state
        right = [seat.total for seat in self.game.state.seats] == [seat.total for seat in final.seats]
        self.counts.update(
            right=right and self.game.state.winner == final.winner, throws=len(self._scenes), turns=final.turns_finished
        )
        offers = (step.after.offer for step in self._scenes[-1].after.steps if isinstance(step.move, Bank))
        self.counts["offers of six"] = sum(offer.dice == ALL_DICE for offer in offers if offer)
        self.counts["silent"] = not (self.counts["right"] or self._was_asked_about_its_error())
        return self.counts

    def _finish(self, now: float) -> None:
        """No camera can see a game's last bank, so that tap is free. A last farkle that it missed costs one."""
        farkled = self._scenes[-1].thrown.status == "finished"
        if farkled:
            now += ASK_AFTER_SECONDS
            self.game = stop(self.game, now)
            self._answer(now)
        if self.game.status == "playing":
            self.counts["taps"] += farkled
            with suppress(ScorekeeperError):
                self.game = play(self.game, "farkle" if farkled else "bank", now=now)
        self._answer(now)

    def _acts(self) -> Iterator[Act]:
        for scene in script(self.game, self._seed, self.habits):
            self._scenes.append(scene)
            self._begun_at.append(self._t)
            yield scene.act

    def _answer(self, now: float) -> None:
        """Not while a throw is still landing."""
        if not self.game.questions or len(self._rests) < len(self._scenes):
            return
        question = self.game.questions[0]
        number, was_thrown = self._scene_of(question)
        answer = answer_to(question, self._scenes[number].thrown if was_thrown else None)
        self._asked_about.add(number)
        self.counts.update({"questions": 1, "taps": 3 if answer.startswith("dice") else 1})
        for given in (answer, "1", "no"):  # an answer is refused if an earlier mistake has made it illegal
            with suppress(ScorekeeperError):
                self.game = play(self.game, f"answer {question.id} {given}", now=now)
                self._answer(now)
                return

    def _scene_of(self, question: Question) -> tuple[int, bool]:
        """The one in which its dice were seen, and whether they were that scene's throw."""
        t = question.time - self.game.started_at
        number = max(bisect_right(self._begun_at, t) - 1, 0)
        return number, t < self._rests[number][1] + _HANDLED_AFTER

    def _was_asked_about_its_error(self) -> bool:
        """About the first throw after which the scores parted from the truth, or one beside it."""
        told, true = throws_of(self.game), throws_of(self._scenes[-1].after)
        parted = (at for at, (one, real) in enumerate(zip(told, true, strict=False)) if one.standing != real.standing)
        wrong = next(parted, min(len(told), len(true))) - 1
        return any(abs(number - wrong) <= 1 for number in self._asked_about)


def play_made_up(seed: int) -> Counter[str]:
    table = Table(seed)
    return table.play(table.made_up())


def play_drawn(seed: int) -> Counter[str]:
    table = Table(seed, _DRAWN_TARGET)
    return table.play(table.drawn())


def run(made_up: Iterable[int] = MADE_UP_SEEDS, drawn: Iterable[int] = DRAWN_SEEDS) -> dict[str, str]:
    figures = {}
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as cores:
        for name, job, seeds in (("Made-up readings", play_made_up, made_up), ("Drawn frames", play_drawn, drawn)):
            if total := sum(cores.map(job, seeds), Counter[str]()):
                figures[f"{name}: right final scores"] = f"{total['right']} of {total['games']}"
                figures[f"{name}: questions"] = f"{total['questions']} in {total['throws']:,} throws"
                figures[f"{name}: High Stakes offers of six dice"] = str(total["offers of six"])
                figures[f"{name}: wrong, with no question about it"] = str(total["silent"])
                figures[f"{name}: taps a turn"] = f"{total['taps'] / total['turns']:.3f}"
    return figures
