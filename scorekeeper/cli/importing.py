"""The `import` command."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Any

import click

from scorekeeper.cli.common import Result, data_option, json_option, run_batch
from scorekeeper.errors import BadInput
from scorekeeper.formats.sheets.reading import ROW_CHOICES, Choices, PlayersAre, SheetProblem
from scorekeeper.formats.sheets.roles import ROLES
from scorekeeper.history.import_report import Imported
from scorekeeper.history.importing import DATE_ORDERS
from scorekeeper.service import Service
from scorekeeper.storage.data_folder import default_folder
from scorekeeper.words import listed, quoted

_GAMES_BETWEEN_REPORTS = 500
_STATUS_WORDS = {"new": "new", "here": "already here", "left_out": "left out", "problem": "in doubt"}


def _pairs(allowed: Sequence[str], _: click.Context, option: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    pairs = {}
    for text in given:
        label, _equals, value = text.rpartition("=")
        value = value.strip().lower()
        if not label or (allowed and value not in allowed):
            values = f" with {listed(allowed, 'or')}" if allowed else ""
            raise click.ClickException(f"{option.opts[0]} takes {option.metavar}{values}, not {quoted(text)}")
        pairs[label.strip()] = value
    return pairs


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--preview", is_flag=True, help="Show how each FILE is read, and add nothing.")
@click.option(
    "--rules", default="classic", metavar="RULES", help="Those of a spreadsheet's games. The default is classic."
)
@click.option("--dates", type=click.Choice(list(DATE_ORDERS)), help="For a spreadsheet with dates such as 03/04/2025.")
@click.option("--players", type=click.Choice(["top", "side"]), help="Where a spreadsheet names its players.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="HEADING=ROLE",
    callback=partial(_pairs, ROLES),
    help=f"What a spreadsheet's column holds: {listed(ROLES, 'or')}. Repeatable.",
)
@click.option(
    "--row",
    "rows",
    multiple=True,
    metavar="ROW=CHOICE",
    callback=partial(_pairs, ROW_CHOICES),
    help="Count a spreadsheet's row as a game, or skip it. Repeatable.",
)
@click.option(
    "--winner",
    "winners",
    multiple=True,
    metavar="ROW=NAME",
    callback=partial(_pairs, ()),
    help="Who won a spreadsheet's tie, or shared. Repeatable.",
)
@data_option
@json_option
def import_command(
    files: tuple[str, ...],
    preview: bool,
    rules: str,
    dates: str | None,
    players: PlayersAre | None,
    columns: dict[str, Any],
    rows: dict[str, Any],
    winners: dict[str, str],
    data: Path | None,
    as_json: bool,
) -> None:
    """Add JSON exports, game records and spreadsheets of games to history.

    Each FILE comes in whole or not at all, and a game that is already there is left as it is.
    """
    choices = Choices(rules, DATE_ORDERS.get(dates or ""), players, columns, rows, winners)
    with Service(data or default_folder()) as service:
        how = partial(service.import_file, choices=choices, preview="any" if preview else "")
        run_batch(((f"{click.format_filename(file)}: ", partial(_import, how, file)) for file in files), as_json)


def _import(how: Callable[[IO[bytes], Callable[[], None]], Imported], file: str) -> Result:
    games_read = count(1)

    def report() -> None:
        if (number := next(games_read)) % _GAMES_BETWEEN_REPORTS == 0:
            click.echo(f"{number:,} games read", err=True)

    try:
        with click.open_file(file, "rb") as source:
            result = how(source, report)
        if result.sheet:
            result.sheet.refuse_if_unsettled()
    except OSError as error:
        raise BadInput(error.strerror or "It cannot be read") from None
    except SheetProblem as error:
        raise BadInput(f"{error} ({error.flag})" if error.flag else error.message) from None
    name = click.format_filename(file)
    lines = _preview(result) if result.is_preview else ()
    return {"file": name, **result.as_json()}, "\n  ".join([f"{name}: {result}", *lines])


def _preview(result: Imported) -> Iterator[str]:
    for name, known_as in result.known_as.items():
        yield f"{name}: " + ("a new player" if known_as is None else f"known as {known_as}")
    for table in result.as_json()["sheet"]["tables"] if result.sheet else ():
        roles = (f"{each['label']} {quoted(each['heading'])} {each['role']}" for each in table["columns"])
        yield f"{table['sheet']} {'Rows' if table['turned'] else 'Columns'}: {', '.join(roles)}".lstrip()
        for row in table["rows"]:
            cells = " | ".join(quoted(cell)[1:-1] for cell in row["cells"])
            yield f"{row['label']:>4}  {_STATUS_WORDS[row['status']]:12}  {cells}  {row['reason']}".rstrip()
    for game in () if result.sheet else result.games:
        yield f"{game.date or 'No date'}  {', '.join(f'{name} {total:,}' for name, total in game.totals.items())}"
