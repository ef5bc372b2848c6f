"""The `demo` command."""

import math
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from scorekeeper.cli.common import rules_from, set_option
from scorekeeper.formats.records import write_record
from scorekeeper.game.game import new_game
from scorekeeper.rules.options import Rules
from scorekeeper.service import Service
from web.cli.serve import network_options, run_table
from web.parts import Parts

PLAYERS = ("Ann", "Bo")
NOTICE = "Demo: a drawn game, scored from its pictures. Questions take their best guess."


@click.command()
@click.option(
    "--speed", type=click.FloatRange(0.25, 20), default=1.0, metavar="X", help="Play the film X times as fast."
)
@click.option("--seed", type=click.IntRange(0), default=2, metavar="N", help="Another number gives another game.")
@click.option(
    "--drawn",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write the record of the first drawn game here, to compare with the table's.",
)
@set_option
@network_options
def demo(
    speed: float,
    seed: int,
    drawn: Path | None,
    sets: Sequence[str],
    host: str,
    port: int | None,
    allowed_names: Sequence[str],
    no_browser: bool,
) -> None:
    """Watch a drawn game of Spicy Farkle being scored. It needs no camera, and nothing is kept.

    The film is read just as a webcam is. The game is to 5,000: for a shorter one, add --set target=1000.
    """
    if math.isnan(speed):
        raise click.BadParameter("nan is not a number.", param_hint="'--speed'")
    rules = rules_from("spicy", ["target=5000", *sets])
    if drawn:
        _write_drawn_game(drawn, rules, seed)

    def roll_film(parts: Parts) -> None:
        from web.live.demo_film import DemoFilm  # OpenCV is slow to load, and the page comes first

        click.echo(NOTICE)
        parts.camera.use_film(DemoFilm(parts.service, parts.camera, seed), speed, NOTICE)

    with TemporaryDirectory(prefix="farklecam-demo-", ignore_cleanup_errors=True) as scratch:
        with Service(Path(scratch)) as service:  # before the page opens, so that it opens on the game
            service.create_game(rules, PLAYERS)
        run_table(Path(scratch), roll_film, host, port, allowed_names, no_browser)


def _write_drawn_game(file: Path, rules: Rules, seed: int) -> None:
    from web.live.demo_players import drawn_game

    try:
        file.write_bytes(write_record(drawn_game(new_game(rules, PLAYERS), seed)).encode())
    except OSError as error:
        raise click.FileError(str(file), error.strerror) from None
