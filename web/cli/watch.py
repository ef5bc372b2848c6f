"""The `watch` command: a video's throws, or the game that they make."""

import json
import time
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import click

from scorekeeper.cli.common import json_option, rules_from, set_option
from scorekeeper.commands.play import correct, play
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.records import write_record
from scorekeeper.game.game import Game, new_game
from scorekeeper.referee.features import sum_in_words
from scorekeeper.referee.reasons import reasons
from scorekeeper.referee.referee import see, stop, wait
from scorekeeper.service import CorrectionGiven, Input, MoveGiven, QuestionAsked, SettingsGiven, TimePassed
from scorekeeper.view.questions import question_words
from scorekeeper.view.table import state_json
from scorekeeper.words import parse_names, quoted
from vision.errors import VisionError
from vision.tracking.change import Change
from web.live.sightings import sighting_of
from web.live.throws import ThrowKind, likely_throw

KIND_WORDS = {ThrowKind.MISSED: "missed: ", ThrowKind.TURNED_OVER: "turned over: "}

Events = Iterable[tuple[float, Change | Input]]


@click.command()
@click.argument("video")
@click.option("--game", "rules", metavar="RULES", help="Score the video by these rules, and print the game record.")
@click.option("--players", metavar="A,B", help="Who plays, in order. Goes with --game.")
@set_option
@click.option("--pictures", is_flag=True, help="Read a recording's pictures afresh, in place of its reports.")
@click.option("--explain", is_flag=True, help="Show on standard error why each throw was scored as it was.")
@json_option
def watch(
    video: str,
    rules: str | None,
    players: str | None,
    sets: Sequence[str],
    pictures: bool,
    explain: bool,
    as_json: bool,
) -> None:
    """List the throws in a video, or score them as a game.

    With --game nobody is asked: every question takes its best guess, and the last throw is left open.
    A recording saved at the table is played again as the game that it was.
    """
    if (rules is None) != (players is None) or (sets and rules is None):
        raise click.UsageError("To score a game, give both --game RULES and --players A,B.")
    game = None if rules is None else new_game(rules_from(rules, sets), parse_names(players or ""))

    # OpenCV is slow to load, and other commands do without it.
    from vision.watch import changes_in
    from web.live.recording import Recording

    events: Events
    if zipfile.is_zipfile(video):
        recording = Recording(Path(video), pictures=pictures)
        game, events, start = game or recording.game, recording.events(), recording.time
    else:
        events, start = ((change.t, change) for change in changes_in(video)), time.time()
    if game is None:
        _list(events, as_json, explain)
    else:
        _score(game, events, start, as_json, explain)


def _list(events: Events, as_json: bool, explain: bool) -> None:
    from vision.reader.report import in_words, reading_json

    listed = False
    for t, event in events:
        if isinstance(event, Change) and (throw := likely_throw(event)):
            words = f"{t:7.2f} s  {KIND_WORDS.get(throw.kind, '')}{in_words(throw.reading)}"
            line = {"t": round(t, 3), **reading_json(throw.reading), "kind": throw.kind}
            click.echo(json.dumps(line) if as_json else words)
            if explain:
                click.echo("\n".join(f"    {line}" for line in sum_in_words(throw.terms)), err=True)
            listed = True
    if not listed and not as_json:
        click.echo("No throw was seen.")


def _score(game: Game, events: Events, start: float, as_json: bool, explain: bool) -> None:
    asked: dict[int, dict[str, object]] = {}
    t, cut = 0.0, None

    def note_questions() -> None:
        for question in game.questions:
            asked.setdefault(question.id, {"t": round(t, 3), "text": question_words(game, question)})

    try:
        for t, event in events:
            before, game = game, _given(game, event, start + t)
            if explain and isinstance(event, Change) and event.arrived:
                click.echo("\n".join([f"{t:.2f} s", *reasons(before, sighting_of(event), start + t)]), err=True)
            note_questions()
    except KeyboardInterrupt:
        pass  # the way to end a live source
    except VisionError as error:
        if not t:
            raise
        cut = error
    game = stop(game, start + t)
    note_questions()
    record = write_record(game)
    if as_json:
        click.echo(json.dumps(state_json(game) | {"record": record, "questions": list(asked.values())}))
    else:
        click.echo(record.encode(), nl=False)  # a record is UTF-8, whatever the console is
    if cut:
        raise cut


def _given(game: Game, event: Change | Input, now: float) -> Game:
    if isinstance(event, QuestionAsked):
        return game.with_questions([event.question], now, since=0)
    if isinstance(event, TimePassed):
        return wait(game, now, event.watched_since)
    if isinstance(event, SettingsGiven):
        return replace(game, settings={**game.settings, **event.settings})
    try:
        if isinstance(event, MoveGiven):
            return play(game, event.text, source=event.source, now=now)
        if isinstance(event, CorrectionGiven):
            return correct(game, event.corrections, answering=event.answering, now=now)
    except ScorekeeperError as error:
        what = f"The tap {quoted(event.text)}" if isinstance(event, MoveGiven) else "A correction"
        click.echo(f"{what} no longer fits: {error}.", err=True)
        return game
    return see(game, sighting_of(event) if isinstance(event, Change) else event.sighting, now=now)
