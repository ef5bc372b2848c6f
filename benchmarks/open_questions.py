"""What a throw and a tap cost in a long game whose questions nobody answers, beside their cost in a new game."""

import math
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import fmean

from msgspec import structs

from benchmarks.hands_free.script import script, start
from scorekeeper.game.game import Game
from scorekeeper.game.sighting import SightedDie, Sighting
from scorekeeper.rules.dice import parse_die
from scorekeeper.service import Service
from vision.drawing.habits import Habits

_SEEDS, _TARGET = (0, 1, 3, 7), 1_000_000
_LONG, _QUESTIONS, _TIMED = 300, 10, 12  # throws before, questions left open, and throws timed
_SECONDS_A_THROW = 8.0


def _sightings(seed: int) -> Iterator[Sighting]:
    """Made up: each throw is seen to roll, and kept dice stay where they fell."""
    chance, tracks = random.Random(seed), count(1)
    kept: tuple[SightedDie, ...] = ()
    left: tuple[SightedDie, ...] = ()
    for number, scene in enumerate(script(start(seed, _TARGET), seed, Habits()), start=1):
        thrown = tuple(
            SightedDie(parse_die(face), margin=12, track=next(tracks), place=(chance.uniform(0, 16), 1.5 * row))
            for row, face in enumerate(scene.act.dice)
        )
        yield Sighting((*kept, *thrown), left, scene.act.side * math.pi / 2, 1.0, t=number * _SECONDS_A_THROW)
        table = (*kept, *thrown)
        kept = (*kept, *(structs.replace(thrown[at], stayed=True) for at in scene.act.keep)) if scene.act.keep else ()
        left = tuple(structs.replace(each, age=3) for each in table if each.track not in {die.track for die in kept})


def _in_doubt(sighting: Sighting) -> Sighting:
    """Its last die may as well be a 1 or a 5."""
    *others, last = sighting.dice
    doubtful = structs.replace(last, runner_up=5 if last.die.value == 1 else 1, margin=0.5)
    return structs.replace(sighting, dice=(*others, doubtful))


def _ms(service: Service, change: Callable[[], Game]) -> float:
    """Of processor time, with storing the change and working out what screens are told."""
    before = time.process_time()
    service.view(change())
    return (time.process_time() - before) * 1000


def _costs(seed: int, throws_before: int, questions: int) -> tuple[float, float]:
    """Of a throw and of a tap."""
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        blank, sightings = start(seed, _TARGET), _sightings(seed)
        game = service.create_game(blank.rules, [seat.name for seat in blank.first_seats])
        for sighting in islice(sightings, throws_before):
            game = service.see(game.id, sighting)
        while len(game.questions) < questions:
            game = service.see(game.id, _in_doubt(next(sightings)))
        throws = [_ms(service, partial(service.see, game.id, each)) for each in islice(sightings, _TIMED)]
        taps = [_ms(service, partial(service.play, game.id, tap)) for tap in ("skip", "undo") * 2]
        assert len(service.store.game(game.id).questions) >= questions - 2  # later play may settle the latest
    return fmean(throws), fmean(taps)


def run() -> dict[str, str]:
    new, late = zip(*((_costs(seed, 0, 0), _costs(seed, _LONG, _QUESTIONS)) for seed in _SEEDS), strict=True)
    figures = {}
    for at, what in enumerate(("A throw", "A tap")):
        was, now = (fmean(each[at] for each in costs) for costs in (new, late))
        figures[what] = f"{was:.1f} ms in a new game, {now:.1f} ms with ten questions open after 300 throws"
    return figures
