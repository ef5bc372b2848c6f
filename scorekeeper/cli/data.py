"""The `export` and `restore` commands."""

import json
from collections.abc import Iterable
from pathlib import Path

import click

from scorekeeper.cli.common import data_option, json_option, printable
from scorekeeper.errors import BadInput
from scorekeeper.formats.records import write_record
from scorekeeper.history.exporting import history_json, turns_csv
from scorekeeper.storage import backups
from scorekeeper.storage.data_folder import default_folder
from scorekeeper.storage.files import saved_when, sole_use
from scorekeeper.storage.mending import damaged_games, mend
from scorekeeper.storage.store import Store
from scorekeeper.words import listed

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
    damaged: list[str] = []
    with Store(folder) as store:
        if game_id:
            _write(file, [write_record(store.game(game_id))])
        else:
            _write(
                file, history_json(store, damaged, pictures=pictures) if kind == ".json" else turns_csv(store, damaged)
            )
    name = click.format_filename(file)
    for damaged_id in damaged:
        click.echo(f"Game {damaged_id} is damaged, and is left out. To mend it, run farklecam restore", err=True)
    click.echo(json.dumps({"file": name} | ({"damaged": damaged} if damaged else {})) if as_json else f"Wrote {name}")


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


@click.command()
@data_option
def restore(data: Path | None) -> None:
    """Go back to the newest backup, when the database is damaged.

    Stop farklecam first. The damaged file is kept under another name. A single damaged game is mended in place.
    """
    folder = data or default_folder()
    if not folder.is_dir():
        raise click.ClickException(f"There is no data folder {click.format_filename(folder)}")
    with sole_use(folder):
        if backups.is_whole(folder) and _mend_games(folder):
            return
        backup, aside = backups.restore(folder)
    kept = f" The damaged file is now {aside}." if aside else ""
    click.echo(printable(f"Restored the backup of {saved_when(backup)}.{kept}"))


def _mend_games(folder: Path) -> bool:
    """Whether any were damaged."""
    with Store(folder) as store:
        mended = {game_id: mend(store, game_id) for game_id in damaged_games(store)}
    for game_id in filter(mended.get, mended):
        click.echo(f"Game {game_id} was damaged, and has been mended from a backup.")
    if lost := [game_id for game_id in mended if not mended[game_id]]:
        raise click.ClickException(
            f"No backup can mend the damaged game {listed(lost)}. It stays set aside, and all others are whole"
        )
    return bool(mended)
