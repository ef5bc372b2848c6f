"""python -m benchmarks.fitting [FOLDER...]"""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from benchmarks.fitting.examples import Example, example_of, made_up_example
from benchmarks.fitting.lessons import Lesson, lessons_of
from benchmarks.fitting.newton import fitted, honesty
from benchmarks.hands_free.films import draw_film
from benchmarks.hands_free.throws import throws_of
from scorekeeper.game.sighting import Story
from scorekeeper.referee import features
from vision.tracking import arrival
from vision.tracking.change import Change
from web.live.sightings import sighting_of

_FILM_WORTH = 0.4  # of a lesson, since a doubt is a lesson again at each of the next few sightings
_OWN_WORTH = 0.2  # of the project's own games, which are all moved by one program
_SEEN_TO_LAND = 0.35  # seconds: a thrown die whose place was hidden for longer says nothing of how tumbling looks
_TUMBLE_PRIORS, _TUMBLE_SPREAD = arrival.Signs(-1.5, 1, 1, -1, 1, 1, 1, 1, 1), 0.5


def _with_new_odds(change: Change) -> Change:
    dice = (replace(die, tumbled=arrival.tumbled(die.signs)) if die.signs else die for die in change.dice)
    return replace(change, dice=tuple(dice))


def _fit_tumbles(examples: Sequence[Example], true_stories: Sequence[Story]) -> None:
    """Each new die is a lesson with two stories: that it was thrown, and that it was not."""
    lessons, worths = [], []
    for example, story in zip(examples, true_stories, strict=True):
        thrown = {die.track for told in story.told for die in told.fallen}
        followed = example.changes[: story.told[-1].sighting] if story.told else []
        for die in (die for change in followed for die in change.arrived if die.signs and die.presence > 0):
            if (was_thrown := die.track in thrown) and die.hidden > _SEEN_TO_LAND:
                continue
            lessons.append(Lesson(-np.outer([1, 0], die.signs), np.array([was_thrown, not was_thrown])))
            worths.append(example.worth / _FILM_WORTH)
    priors = np.array(_TUMBLE_PRIORS, float)
    weights = fitted(lessons, worths, priors, np.full_like(priors, _TUMBLE_SPREAD))
    arrival.WEIGHTS.update(zip(arrival.Signs._fields, weights.round(2).tolist(), strict=True))
    arrival.WEIGHTS_FILE.write_text(json.dumps(arrival.WEIGHTS, indent=2) + "\n", encoding="utf-8")


def _fit_referee(lessons: Sequence[tuple[Lesson, float]]) -> None:
    table = json.loads(features.WEIGHTS_FILE.read_text(encoding="utf-8"))
    priors, spreads = (np.array([each[key] for each in table.values()], float) for key in ("prior", "spread"))
    weights = fitted([lesson for lesson, _ in lessons], [worth for _, worth in lessons], priors, spreads)
    features.WEIGHTS.update(zip(table, weights.round(2).tolist(), strict=True))
    rows = (f'  "{name}": {json.dumps(each | {"weight": features.WEIGHTS[name]})}' for name, each in table.items())
    features.WEIGHTS_FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--drawn", default=0, help="How many films of the project's own to draw and fit to as well.")
@click.option("--made-up", default=60, help="How many games of made-up readings to fit the referee to as well.")
@click.option("--rounds", default=3, help="Each follows every game with the weights of the round before.")
@click.option("--tumbles", is_flag=True, help="Spend the first round on the tracker's odds of a tumble.")
@click.option("--cache", type=click.Path(path_type=Path), default="build/fitting", help="Empty it if vision/ changes.")
def fit(folders: Sequence[Path], drawn: int, made_up: int, rounds: int, tumbles: bool, cache: Path) -> None:
    """Fit the weights to the films (NAME.mp4 with NAME.txt) and recordings (.zip) in FOLDERS, and write them."""
    cache.mkdir(parents=True, exist_ok=True)
    files = sorted(file for folder in folders for file in folder.iterdir() if file.suffix in (".mp4", ".zip"))
    examples = [example_of(file, cache, _FILM_WORTH) for file in files]
    examples += [example_of(draw_film(seed, cache), cache, _OWN_WORTH) for seed in range(1, drawn + 1)]
    with_pixels = len(examples)
    examples += [made_up_example(seed, cache, _OWN_WORTH) for seed in range(1, made_up + 1)]
    throws = sum(len(throws_of(each.truth)) - len(throws_of(each.start)) for each in examples)
    earlier: list[tuple[Lesson, float]] = []
    for number in range(1, rounds + 1):
        followed = [
            lessons_of(each.start, each.truth, (sighting_of(_with_new_odds(change)) for change in each.changes))
            for each in examples
        ]
        lessons = [(lesson, each.worth) for each, (own, _) in zip(examples, followed, strict=True) for lesson in own]
        click.echo(
            f"Round {number}: a true story for {sum(len(story.told) for _, story in followed)} of {throws} throws"
        )
        for band, count, right in honesty([each for each, _ in lessons], np.array(list(features.WEIGHTS.values()))):
            click.echo(f"  {band} sure: right {right} times of {count}")
        if number == 1 and tumbles:
            _fit_tumbles(examples[:with_pixels], [story for _, story in followed[:with_pixels]])
        else:  # the round before shows the stories that these weights have already ruled out
            _fit_referee([(lesson, worth / (1 + bool(earlier))) for lesson, worth in earlier + lessons])
            earlier = lessons


if __name__ == "__main__":
    fit()
