"""python -m benchmarks.fitting [FOLDER...]"""

import json
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np

from benchmarks.fitting.examples import example_of, made_up_example
from benchmarks.fitting.lessons import Lesson, lessons_of
from benchmarks.fitting.newton import fitted, honesty
from benchmarks.hands_free.films import draw_film
from scorekeeper.referee import features

_FILM_WORTH = 2.0
_DRAWN_WORTH, _MADE_UP_WORTH = 0.4, 0.2  # the project's own games are many, and all moved by one program
_SPREAD = 1.0  # by which the games may move a weight from its prior


def _fit_referee(lessons: Sequence[tuple[Lesson, float]]) -> None:
    table = json.loads(features.WEIGHTS_FILE.read_text(encoding="utf-8"))
    priors = np.array([each["prior"] for each in table.values()], float)
    weights = fitted([lesson for lesson, _ in lessons], [worth for _, worth in lessons], priors, _SPREAD)
    features.WEIGHTS.update(zip(table, weights.round(2).tolist(), strict=True))
    rows = (f'  "{name}": {json.dumps(each | {"weight": features.WEIGHTS[name]})}' for name, each in table.items())
    features.WEIGHTS_FILE.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--drawn", default=0, help="How many films of the project's own to draw and fit to as well.")
@click.option("--made-up", default=60, help="How many games of made-up readings to fit the referee to as well.")
@click.option("--rounds", default=3, help="Each follows every game with the weights of the round before.")
@click.option("--run-ups", is_flag=True, help="Spend the first round on training the run-up network.")
@click.option("--cache", type=click.Path(path_type=Path), default="build/fitting", help="Empty it if vision/ changes.")
def fit(folders: Sequence[Path], drawn: int, made_up: int, rounds: int, run_ups: bool, cache: Path) -> None:
    """Fit the weights to the films (NAME.mp4 with NAME.txt) and recordings (.zip) in FOLDERS, and write them."""
    cache.mkdir(parents=True, exist_ok=True)
    files = sorted(file for folder in folders for file in folder.iterdir() if file.suffix in (".mp4", ".zip"))
    examples = [example_of(file, cache, _FILM_WORTH) for file in files]
    examples += [example_of(draw_film(seed, cache), cache, _DRAWN_WORTH) for seed in range(1, drawn + 1)]
    examples += [made_up_example(seed, _MADE_UP_WORTH) for seed in range(1, made_up + 1)]
    throws = sum(len(each.throws) for each in examples)
    earlier: list[tuple[Lesson, float]] = []
    for number in range(1, rounds + 1):
        followed = list(map(lessons_of, examples))
        lessons = [(lesson, each.worth) for each, (own, _) in zip(examples, followed, strict=True) for lesson in own]
        click.echo(
            f"Round {number}: a true story for {sum(len(story.told) for _, story in followed)} of {throws} throws"
        )
        for band, count, right in honesty([each for each, _ in lessons], np.array(list(features.WEIGHTS.values()))):
            click.echo(f"  {band} sure: right {right} times of {count}")
        if number == 1 and run_ups:
            from benchmarks.fitting.run_ups import retrained  # PyTorch is needed for nothing else

            examples = retrained(examples, [story for _, story in followed])
        else:  # the round before shows the stories that these weights have already ruled out
            _fit_referee([(lesson, worth / (1 + bool(earlier))) for lesson, worth in earlier + lessons])
            earlier = lessons


if __name__ == "__main__":
    fit()
