"""What a file to import holds: a JSON export of any version, one game's record, or a spreadsheet of games."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, NamedTuple

from scorekeeper.errors import BadInput, BadShape
from scorekeeper.formats.earlier.games import upgraded
from scorekeeper.formats.record_lines import plain_line
from scorekeeper.formats.records import read_record
from scorekeeper.formats.shapes import checked
from scorekeeper.formats.sheet_cells import rows_in_text
from scorekeeper.formats.spreadsheets import SheetReader
from scorekeeper.formats.stored import StoredGame, StoredRules, game_from
from scorekeeper.formats.turns_csv import CSV_COLUMNS
from scorekeeper.game.game import Game
from scorekeeper.game.notation import TURN_VERBS
from scorekeeper.limits import MAX_MOVE_LENGTH, MAX_PICTURE_BYTES, MAX_RECORD_BYTES
from scorekeeper.words import clean_name

FORMAT, VERSION = "farklecam", 4
MAX_IMPORT_ITEMS = 200_000
_LISTS = ("saved_rules", "games", "pictures")
_MOST_NAMES = 32
_CSV_HEADING = re.compile(r"\W*" + r"\W+".join(CSV_COLUMNS[:3]), re.IGNORECASE)
_NOT_OURS = 'This JSON is not a farklecam export, which begins {"format":"farklecam"'


class ExportedGame(NamedTuple):
    game: Game
    deleted: bool = False


Item = ExportedGame | StoredRules | bytes  # the bytes are a picture


def items_in(text: IO[str], sheet: SheetReader) -> Iterator[Item]:
    """The content decides what kind of file it is, whatever its name."""
    start = text.read(MAX_RECORD_BYTES + 1)
    beginning = start.lstrip()[:200]
    if not beginning:
        raise BadInput("The file is empty")
    if _CSV_HEADING.match(beginning):
        raise BadInput("A CSV of turns cannot be imported: import the JSON export, or a game's record")
    if beginning.startswith("["):
        raise BadInput(_NOT_OURS)
    if beginning.startswith("{"):
        yield from _exported_items(text, _version(text))
    elif _is_a_spreadsheet(start):
        yield from map(ExportedGame, sheet.games({"": rows_in_text(start)}))
    else:
        yield ExportedGame(read_record(start, sheet.saved_rules))


def _is_a_spreadsheet(text: str) -> bool:
    """It has cells, but neither the headings nor the moves of a record."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()]
    verbs = {plain_line(line[:MAX_MOVE_LENGTH])[0] for line in lines}
    is_a_record = {"rules", "players"} <= verbs or (
        verbs & {"rules", "players"} and verbs & set(TURN_VERBS) - {"farkle"}
    )
    return not is_a_record and sum(bool(re.search("[,;\t|]", line)) for line in lines) > 1


def _pieces(text: IO[str]) -> Iterator[tuple[str, int, Any]]:
    from scorekeeper.formats.json_stream import pieces  # slow to load, and the table does without it

    text.seek(0)
    return pieces(text, _LISTS)


def _version(text: IO[str]) -> int:
    """It is needed first, and comes last in a file that was saved again with its names sorted."""
    heading: dict[str, object] = {}
    for name, _, value in _pieces(text):
        if name in ("format", "version"):
            heading[name] = value
        if len(heading) == 2:
            break
    if heading.get("format") != FORMAT or "version" not in heading:
        raise BadInput(_NOT_OURS)
    if type(version := heading["version"]) is not int:
        raise BadInput("version must be a whole number, with no quotes or decimal point")
    if version > VERSION:
        raise BadInput("This export is from a newer farklecam: upgrade, then import it")
    return version


def _exported_items(text: IO[str], version: int) -> Iterator[Item]:
    names: set[str] = set()
    for name, number, value in _pieces(text):
        if not number:
            if len(names) >= _MOST_NAMES or name in names or (name in _LISTS and value != []):
                raise BadInput(_NOT_OURS)
            names.add(name)
            continue
        try:
            if number > MAX_IMPORT_ITEMS:
                raise BadInput(f"One file holds at most {MAX_IMPORT_ITEMS:,}")
            item = (
                _game(value, version) if name == "games" else _picture(value) if name == "pictures" else _rules(value)
            )
        except BadInput as error:
            raise BadInput(f"Number {number:,} of the {name.replace('_', ' ')}: {error}") from None
        yield item
    if "games" not in names:
        raise BadInput(_NOT_OURS)


def _game(value: object, version: int) -> ExportedGame:
    stored = checked(value, StoredGame)
    if version < 4:
        return ExportedGame(upgraded(stored, version), stored.deleted)
    game = game_from(stored)
    return ExportedGame(game.with_log(game.entries), stored.deleted)


def _rules(value: object) -> StoredRules:
    saved = checked(value, StoredRules)
    return StoredRules(saved.preset, saved.rules().options(), clean_name(saved.name))


def _picture(value: object) -> bytes:
    with suppress(BadShape):
        if (jpeg := checked(value, bytes)).startswith(b"\xff\xd8") and len(jpeg) <= MAX_PICTURE_BYTES:
            return jpeg
    raise BadInput(f"A picture is a JPEG of at most {MAX_PICTURE_BYTES:,} bytes, in base64")
