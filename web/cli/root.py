"""The `farklecam` command, which gathers each package's own commands."""

import io
import os
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

import click

from scorekeeper.cli.data import export_command, restore
from scorekeeper.cli.importing import import_command
from scorekeeper.cli.odds import odds
from scorekeeper.cli.scoring import replay, score
from scorekeeper.errors import ScorekeeperError
from scorekeeper.messages import message_of
from vision.cli import read
from vision.errors import VisionError
from web.cli.demo import demo
from web.cli.doctor import doctor
from web.cli.serve import FROM_AN_ICON, serve
from web.cli.shortcut import shortcut
from web.cli.watch import watch
from web.errors import StartError
from web.server.failure_page import show_failure

COMMANDS = (serve, demo, shortcut, doctor, read, watch, score, replay, odds, export_command, import_command, restore)
OWN_OPTIONS = ("-h", "--help", "--version")
INTERRUPTED = 130


@click.group(commands=list(COMMANDS), context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="farklecam", message="farklecam %(version)s")
def farklecam() -> None:
    """Keep score at a real game of Farkle, by webcam or by hand.

    With no command, it serves the table.
    """


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in OWN_OPTIONS):
        words.insert(0, "serve")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name may have letters that the console lacks
    try:
        status = farklecam.main(words, prog_name="farklecam", standalone_mode=False)
    except click.Abort:
        sys.exit(INTERRUPTED)
    except Exception as error:
        cause = _cause(error)
        details = "" if cause else traceback.format_exc()
        click.echo(f"Error: {' '.join(cause.split())}" if cause else details.rstrip(), err=True)
        if FROM_AN_ICON in words:  # its window closes as the program ends
            show_failure(cause, details)
        sys.exit(error.exit_code if isinstance(error, click.ClickException) else 1)
    sys.exit(status if isinstance(status, int) else 0)


def _cause(error: Exception) -> str | None:
    """In a person's words, or None for a fault of the program."""
    match error:
        case click.ClickException():
            return error.format_message()
        case OSError() if error.filename:
            return f"{os.fsdecode(error.filename)}: {error.strerror}"
        case ScorekeeperError() | StartError() | VisionError() | OSError():
            return message_of(error)
    return None
