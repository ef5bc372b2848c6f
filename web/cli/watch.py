"""The `watch` command: a video's throws, or the game that they make."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress

import click

from scorekeeper.cli.common import json_option, rules_from, set_option
from scorekeeper.formats.records import write_record
from scorekeeper.game.game import Game, new_game
from scorekeeper.referee.from_camera import sighting_of
from scorekeeper.referee.referee import see
from scorekeeper.view.table import state_json
from scorekeeper.words import parse_names
from vision.reader.seen import Throw, ThrowKind

KIND_WORDS = {ThrowKind.MISSED: "missed: ", ThrowKind.TURNED_OVER: "turned over: "}


@click.command()
@click.argument("video")
@click.option("--game", "rules", metavar="RULES", help="Score the video by these rules, and print the game record.")
@click.option("--players", metavar="A,B", help="Who plays, in order. Goes with --game.")
@set_option
@json_option
def watch(video: str, rules: str | None, players: str | None, sets: Sequence[str], as_json: bool) -> None:
    """List the throws in a video, or score them as a game.

    With --game nobody is asked: every question takes its best guess, and the last throw is left open.
    """
    if (rules is None) != (players is None) or (sets and rules is None):
        raise click.UsageError("To score a game, give both --game RULES and --players A,B.")
    game = None if rules is None else new_game(rules_from(rules, sets), parse_names(players or ""))

    from vision.watch import throws_in  # OpenCV is slow to load, and other commands do without it

    if game is None:
        _list(throws_in(video), as_json)
        return
    with suppress(KeyboardInterrupt):  # the way to end a live source
        for throw in throws_in(video):
            game = see(game, sighting_of(throw), now=game.started_at + throw.t, guess=True)
    _print_game(game, as_json)


def _list(throws: Iterable[Throw], as_json: bool) -> None:
    from vision.reader.report import in_words
    from vision.watch import throw_json

    throw = None
    for throw in throws:
        words = f"{throw.t:7.2f} s  {KIND_WORDS.get(throw.kind, '')}{in_words(throw)}"
        click.echo(json.dumps(throw_json(throw)) if as_json else words)
    if throw is None and not as_json:
        click.echo("No throw was seen.")


def _print_game(game: Game, as_json: bool) -> None:
    record = write_record(game)
    if as_json:
        click.echo(json.dumps(state_json(game) | {"record": record}))
    else:
        click.echo(record.encode(), nl=False)  # a record is UTF-8, whatever the console is
