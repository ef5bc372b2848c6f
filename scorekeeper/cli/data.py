"""The `export`, `import` and `restore` commands."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from itertools import count
from pathlib import Path

import click

from scorekeeper.cli.common import Result, data_option, json_option, printable, run_batch
from scorekeeper.errors import BadInput, ScorekeeperError
from scorekeeper.formats.records import write_record
from scorekeeper.history.exporting import history_json, turns_csv
from scorekeeper.service import Service
from scorekeeper.storage import backups
from scorekeeper.storage.files import default_folder, saved_when, sole_use
from scorekeeper.storage.store import Store

_GAMES_BETWEEN_REPORTS = 500


@click.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--game", "game_id", metavar="ID", help="Write only this game, as a record. FILE ends in .txt.")
@click.option("--pictures", is_flag=True, help="Put the camera's pictures in the JSON too.")
@data_option
@json_option
def export_command(file: Path, game_id: str | None, pictures: bool, data: Path | None, as_json: bool) -> None:
    """Write history to FILE.

    A .json holds everything, and can be imported. A .csv has a row for each turn, for a spreadsheet.
    """
    kind, folder = file.suffix.lower(), data or default_folder()
    if kind not in ((".txt",) if game_id else (".json", ".csv")):
        raise BadInput("FILE must end in .json (everything) or .csv (turns), or with --game, in .txt")
    if pictures and kind != ".json":
        raise BadInput("Only a .json export can hold pictures")
    if data and not data.is_dir():
        raise BadInput(f"There is no data folder {click.format_filename(data)}")
    with Store(folder) as store:
        if game_id:
            _write(file, [write_record(store.game(game_id))])
        else:
            _write(file, history_json(store, pictures=pictures) if kind == ".json" else turns_csv(store))
    name = click.format_filename(file)
    click.echo(json.dumps({"file": name}) if as_json else f"Wrote {name}")


def _write(file: Path, pieces: Iterable[str]) -> None:
    """An export that fails leaves the one before it as it was."""
    unfinished = file.with_name(f"{file.name}.part")
    try:
        with unfinished.open("w", encoding="utf-8", newline="") as output:
            for number, piece in enumerate(pieces, start=1):
                output.write(piece)
                if number % _GAMES_BETWEEN_REPORTS == 0:
                    click.echo(f"{output.tell() / 1e6:,.0f} MB written", err=True)
        unfinished.replace(file)
    except OSError as error:
        raise BadInput(f"{click.format_filename(file)} cannot be written: {error.strerror}") from None
    finally:
        if unfinished.is_file():
            unfinished.unlink()


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@data_option
@json_option
def import_command(files: tuple[str, ...], data: Path | None, as_json: bool) -> None:
    """Add JSON exports and game records to history.

    Each FILE comes in whole or not at all, and a game that is already there is left as it is.
    """
    with Service(data or default_folder()) as service:
        run_batch(((f"{click.format_filename(file)}: ", partial(_import, service, file)) for file in files), as_json)


def _import(service: Service, file: str) -> Result:
    games_read = count(1)

    def report() -> None:
        if (number := next(games_read)) % _GAMES_BETWEEN_REPORTS == 0:
            click.echo(f"{number:,} games read", err=True)

    try:
        with click.open_file(file, "rb") as source:
            result = service.import_file(source, report)
    except OSError as error:
        raise BadInput(error.strerror or "It cannot be read") from None
    name = click.format_filename(file)
    return {"file": name, **asdict(result)}, f"{name}: {result}"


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
