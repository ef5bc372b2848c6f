"""Drawn evenings, in frames, through the running server. Nobody taps or answers once the first game has been started.

The wall clock is made to follow the film's, so an evening takes only as long as drawing and reading it.
"""

import math
import threading
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.client import call
from benchmarks.evenings.script import PLAYERS, Evening, evening
from benchmarks.hands_free.films import film_of, habits_of, rate_of
from vision.arrays import Picture
from vision.capture.sources import Frame
from vision.drawing.habits import Act
from web.cli.serve import serving

SEEDS = range(9100, 9120)  # nothing is tuned on these
_LAST_PAUSE = 40.0

Result = tuple[str | None, dict[str, int]]  # the winner, and the totals


class Outcome(NamedTuple):
    in_history: list[Result]
    drawn: list[Result]
    questions: int
    throws: int


def frames_of(drawn: Evening, seed: int) -> Iterator[Frame]:
    """In a pause the table lies still."""
    pauses, rate = list[float](), rate_of(seed)

    def acts() -> Iterator[Act]:
        for pause, act in drawn.acts:
            pauses.append(pause)
            yield act

    def pictures() -> Iterator[Picture]:
        last = None
        for _, picture in film_of(acts(), seed):
            if pauses and last is not None:
                yield from [last] * round(pauses.pop() * rate)
            yield (last := picture)
        yield from [picture] * round(_LAST_PAUSE * rate)

    return ((number / rate, picture) for number, picture in enumerate(pictures()))


def results_of(drawn: Evening) -> list[Result]:
    states = (game.state for game in drawn.games)
    return [(state.seats[state.winners[0]].name, {seat.name: seat.total for seat in state.seats}) for state in states]


def played(seed: int) -> Outcome:
    drawn, ended = evening(seed, habits_of(seed)), threading.Event()
    started = now = time.time()

    def film() -> Iterator[Frame]:
        nonlocal now
        try:
            for t, picture in frames_of(drawn, seed):
                if int(now) != int(now := started + t):  # the table's own looks at the clock are too few at this speed
                    table.service.play_unattended(table.table.phones_at)
                yield t, picture
        finally:
            ended.set()

    with (
        TemporaryDirectory() as folder,
        patch("time.time", lambda: now),
        serving(Path(folder), "127.0.0.1", 0, []) as table,
    ):
        port, rules = table.site.port, drawn.games[0].rules
        options = {"target": rules.target, "high_stakes": rules.high_stakes}
        call(port, "/api/games", {"rules": rules.preset, "players": PLAYERS, "options": options})
        table.camera.use_film(film(), math.inf, "")
        ended.wait()
        listed = sorted(call(port, "/api/games")[1]["games"], key=lambda game: game["started_at"])
        asked = sum(len(entry.asked) for game in listed for entry in table.store.game(game["id"]).entries)
    found = [(game["winner"], {each["name"]: each["total"] for each in game["players"]}) for game in listed]
    return Outcome(found, results_of(drawn), asked, drawn.throws)


def figures(outcomes: dict[int, Outcome]) -> dict[str, str]:
    each = list(outcomes.values())
    wrong = [str(seed) for seed, outcome in outcomes.items() if outcome.in_history != outcome.drawn]
    winners = sum([name for name, _ in one.in_history] == [name for name, _ in one.drawn] for one in each)
    games = sum(result in one.in_history for one in each for result in one.drawn)
    questions, throws = sum(one.questions for one in each), sum(one.throws for one in each)
    return {
        "Just the three games, with the right winners and totals": f"{len(each) - len(wrong)} of {len(each)}",
        "Just the three games, with the right winners": f"{winners} of {len(each)}",
        "Games with the right winner and totals": f"{games} of {sum(len(one.drawn) for one in each)}",
        "Questions in 100 throws": f"{100 * questions / throws:.1f} ({questions} in {throws:,})",
        "Seeds that were wrong": ", ".join(wrong) or "None",
    }


def run(seeds: Iterable[int] = SEEDS) -> dict[str, str]:
    return figures({seed: played(seed) for seed in seeds})
