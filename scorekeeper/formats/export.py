"""What a file to import holds: a JSON export of any version, one game's record, or a spreadsheet of games."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import dropwhile, takewhile
from typing import IO, Any, NamedTuple

from scorekeeper.errors import BadInput, BadShape
from scorekeeper.formats.earlier.games import upgraded
from scorekeeper.formats.record_lines import plain_line
from scorekeeper.formats.records import read_record
from scorekeeper.formats.shapes import checked
from scorekeeper.formats.sheets.files import Grid, grid_in_text
from scorekeeper.formats.stored import StoredGame, StoredPerson, StoredRules, game_from
from scorekeeper.formats.turns_csv import CSV_COLUMNS
from scorekeeper.game.game import Game
from scorekeeper.game.notation import TURN_VERBS
from scorekeeper.limits import MAX_MOVE_LENGTH, MAX_PICTURE_BYTES, MAX_RECORD_BYTES
from scorekeeper.messages import say
from scorekeeper.rules.options import Rules
from scorekeeper.words import clean_name

FORMAT, VERSION = "farklecam", 4
MAX_IMPORT_ITEMS = 200_000
_LISTS = ("people", "saved_rules", "games", "pictures")
_MOST_NAMES = 32
_CSV_HEADING = re.compile(r"\W*" + r"\W+".join(CSV_COLUMNS[:3]), re.IGNORECASE)
_NOT_OURS = say("This JSON is not a farklecam export. If another program made it, save its games as CSV")


class ExportedGame(NamedTuple):
    game: Game
    deleted: bool = False
    played_as: Sequence[str] = ()


class ExportedPeople(NamedTuple):
    people: list[StoredPerson]


class ScoreBook(NamedTuple):
    sheets: Mapping[str, Grid]


Item = ExportedGame | ExportedPeople | ScoreBook | StoredRules | bytes  # the bytes are a picture


def items_in(text: IO[str], saved_rules: Mapping[str, Rules]) -> Iterator[Item]:
    """The content decides what kind of file it is, whatever its name."""
    start = text.read(MAX_RECORD_BYTES + 1)
    beginning = start.lstrip()[:200]
    if not beginning:
        raise BadInput(say("The file is empty"))
    if _CSV_HEADING.match(beginning):
        raise BadInput(say("The spreadsheet of turns cannot be imported. Import the file of everything (JSON) instead"))
    if re.match(r"<[?!]?[A-Za-z]|<!--", beginning):
        kind = "HTML" if re.search("<(!doctype )?(html|table)", beginning, re.IGNORECASE) else "XML"
        raise BadInput(
            say("This is {kind} from another program, which cannot be imported. Save its games as CSV", kind=kind)
        )
    if re.match(r'\[\s*([\[\]{"0-9-]|$)', beginning):
        raise BadInput(_NOT_OURS)
    if beginning.startswith("{"):
        version = _version(text)
        if version >= 4:
            yield _people(text)
        yield from _exported_items(text, version)
    elif _is_a_spreadsheet(start):
        yield ScoreBook({"": grid_in_text(start)})
    else:
        yield ExportedGame(read_record(start, saved_rules))


def _is_a_spreadsheet(text: str) -> bool:
    """It has cells, but neither the headings nor the moves of a record."""
    lines = [line for line in text[:20_000].splitlines() if line.strip()]
    verbs = {plain_line(line[:MAX_MOVE_LENGTH])[0] for line in lines}
    headings, moves = verbs & {"rules", "players"}, verbs & set(TURN_VERBS) - {"farkle"}
    if len(headings) == 2 or (headings and moves):
        return False
    return sum(bool(re.search("[,;\t|]", line)) for line in lines) > bool(headings or moves)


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
        raise BadInput(say("version must be a whole number, with no quotes or decimal point"))
    if version > VERSION:
        raise BadInput(say("This export is from a newer farklecam: upgrade, then import it"))
    return version


def _people(text: IO[str]) -> ExportedPeople:
    """They are needed before the games, and come after them in a file that was saved again with its names sorted."""
    people: list[StoredPerson] = []
    listed = dropwhile(lambda piece: piece[0] != "people", _pieces(text))
    for _, number, value in takewhile(lambda piece: piece[0] == "people", listed):
        if number:
            with _placing("people", number):
                person = checked(value, StoredPerson)
                old_names = list(map(clean_name, person.old_names))
                people.append(StoredPerson(person.id, clean_name(person.name), person.merged_into, old_names))
    return ExportedPeople(people)


@contextmanager
def _placing(name: str, number: int) -> Iterator[None]:
    try:
        if number > MAX_IMPORT_ITEMS:
            raise BadInput(say("One file holds at most {most}", most=MAX_IMPORT_ITEMS))
        yield
    except BadInput as error:
        things = name.replace("_", " ")
        raise BadInput(
            say("Number {number} of the {list}: {cause}", number=number, list=things, cause=error.message)
        ) from None


def _exported_items(text: IO[str], version: int) -> Iterator[Item]:
    names: set[str] = set()
    for name, number, value in _pieces(text):
        if not number:
            if len(names) >= _MOST_NAMES or name in names or (name in _LISTS and value != []):
                raise BadInput(_NOT_OURS)
            names.add(name)
        if not number or name == "people":
            continue
        with _placing(name, number):
            item = (
                _game(value, version) if name == "games" else _picture(value) if name == "pictures" else _rules(value)
            )
        yield item
    if "games" not in names:
        raise BadInput(_NOT_OURS)


def _game(value: object, version: int) -> ExportedGame:
    stored = checked(value, StoredGame)
    if version < 4:
        return ExportedGame(upgraded(stored, version), stored.deleted)
    game = game_from(stored)
    return ExportedGame(game.with_log(game.entries), stored.deleted, stored.played_as)


def _rules(value: object) -> StoredRules:
    saved = checked(value, StoredRules)
    return StoredRules(saved.preset, saved.rules().options(), clean_name(saved.name))


def _picture(value: object) -> bytes:
    with suppress(BadShape):
        if (jpeg := checked(value, bytes)).startswith(b"\xff\xd8") and len(jpeg) <= MAX_PICTURE_BYTES:
            return jpeg
    raise BadInput(say("A picture is a JPEG of at most {most} bytes, in base64", most=MAX_PICTURE_BYTES))
