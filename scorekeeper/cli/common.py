"""The options that commands share, and how a batch is reported."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click

from scorekeeper.errors import ScorekeeperError
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import rules_named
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
