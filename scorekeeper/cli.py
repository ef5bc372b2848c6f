"""The commands that need only rules and records, and `restore`."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from scorekeeper.dice import dice_text, parse_dice
from scorekeeper.errors import BadInput, ScorekeeperError
from scorekeeper.limits import MAX_RECORD_BYTES
from scorekeeper.records import decode_text, read_record
from scorekeeper.rules import Rules, rules_named
from scorekeeper.scoring import best_keep, score_keep
from scorekeeper.storage import backups
from scorekeeper.storage.files import default_folder, saved_when
from scorekeeper.storage.lock import sole_use
from scorekeeper.view import state_json
from scorekeeper.words import quoted

Result = tuple[dict[str, Any], str]  # for --json, and for a person

set_option = click.option(
    "--set", "sets", multiple=True, metavar="OPTION=VALUE", help="Change one rule, such as three_ones=300. Repeatable."
)
data_option = click.option(
    "--data", type=click.Path(path_type=Path), metavar="DIR", help="The data folder, if not the usual one."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def rules_from(name: str, sets: Sequence[str]) -> Rules:
    for setting in sets:
        if "=" not in setting:
            raise click.ClickException(f"--set takes OPTION=VALUE, such as target=10000, not {quoted(setting)}")
    try:
        return rules_named(name, dict(setting.split("=", 1) for setting in sets))
    except ScorekeeperError as error:
        raise click.ClickException(str(error)) from None


def run_batch(jobs: Iterable[tuple[str, Callable[[], Result]]], as_json: bool) -> None:
    """A bad item is reported in its place, and the others still run."""
    failed = False
    for label, job in jobs:
        try:
            data, words = job()
        except ScorekeeperError as error:
            failed = True
            click.echo(f"Error: {label}{error}", err=True)
            if as_json:
                click.echo(json.dumps({"error": f"{label}{error}"}))
        else:
            click.echo(json.dumps(data) if as_json else printable(words))
    if failed:
        sys.exit(1)


def printable(text: str) -> str:
    """Names may hold letters that the console lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


@click.command()
@click.argument("rules")
@click.argument("dice", nargs=-1, required=True, metavar="DIE...")
@set_option
@json_option
def score(rules: str, dice: tuple[str, ...], sets: tuple[str, ...], as_json: bool) -> None:
    """Score a throw.

    RULES is classic, spicy, boxed, zilch or kingdom. A DIE is 1 to 6, or 4r for a red 4.
    With - in place of the dice, one throw a line is read from standard input.
    """
    chosen = rules_from(rules, sets)
    throws = _throws_from_input() if dice == ("-",) else [("", " ".join(dice))]
    run_batch(((label, partial(_score, chosen, throw)) for label, throw in throws), as_json)


def _throws_from_input() -> Iterator[tuple[str, str]]:
    for number, line in enumerate(_input_lines(), start=1):
        if throw := line.partition("#")[0].strip("\ufeff\x1a \t\r\n"):
            yield f"Line {number}: ", throw


def _input_lines() -> Iterator[str]:
    """Each line as it comes, so that a person or a program can wait for its answer."""
    source = sys.stdin.buffer
    for line in iter(partial(source.readline, MAX_RECORD_BYTES), b""):
        if b"\0" in line:
            # UTF-16, as PowerShell saves it, cannot be split into lines before it is decoded.
            try:
                yield from decode_text(line + source.read()).splitlines()
            except BadInput as error:
                raise click.ClickException(str(error)) from None
        else:
            yield from line.decode(errors="replace").splitlines()


def _score(rules: Rules, text: str) -> Result:
    dice = parse_dice(text)
    whole, best = score_keep(rules, dice), best_keep(rules, dice)
    data = {
        "points_if_all_kept": whole.points if whole else None,
        "best_points": best.points if best else 0,
        "best_keep": [str(die) for die in best.dice] if best else [],
    }
    outcome = f"keep {dice_text(best.dice)} for {best.points:,} ({best.explanation})" if best else "a farkle"
    return data, f"{dice_text(dice)}: {outcome}"


@click.command()
@click.argument("records", nargs=-1, required=True, metavar="RECORD...")
@json_option
def replay(records: tuple[str, ...], as_json: bool) -> None:
    """Play game records, and show how each game stands.

    A RECORD is a text file, or - for standard input.
    """
    run_batch(((f"{click.format_filename(name)}: ", partial(_replay, name)) for name in records), as_json)


def _replay(name: str) -> Result:
    try:
        with click.open_file(name, "rb") as file:
            record = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise BadInput(error.strerror or "It cannot be read") from None
    state = state_json(read_record(record))
    totals = ", ".join(f"{player['name']} {player['total']:,}" for player in state["players"])
    outcome = f"{state['winner']} wins" if state["winner"] else f"{state['current']} to play"
    if state["turn_points"]:
        outcome += f", with {state['turn_points']:,} so far"
    return state, f"{click.format_filename(name)}: {totals}. {outcome}."


@click.command()
@data_option
def restore(data: Path | None) -> None:
    """Go back to the newest backup, when the database is damaged.

    Stop farklecam first. The damaged file is kept under another name.
    """
    folder = data or default_folder()
    if not folder.is_dir():
        raise click.ClickException(f"There is no data folder {click.format_filename(folder)}")
    try:
        with sole_use(folder):
            backup, aside = backups.restore(folder)
    except ScorekeeperError as error:
        raise click.ClickException(str(error)) from None
    kept = f" The damaged file is now {aside}." if aside else ""
    click.echo(printable(f"Restored the backup of {saved_when(backup)}.{kept}"))
