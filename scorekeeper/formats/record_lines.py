"""A line of a record as people type it or a spreadsheet saves it, put into the plain form."""

import csv
import re
import unicodedata

from scorekeeper.game.notation import NAMING_VERBS
from scorekeeper.words import names_text, split_outside_quotes, without_comment

_WITH_NAMES = ("players", *NAMING_VERBS)
_WITH_DICE = ("roll", "keep", "kept")
_IN_CELLS = re.compile(r'(?:"[^\W\d]+:?"|[^\W\d]+:?) *([,;\t])')
_VERB = re.compile(r"([^\W\d]+)\s*[:=\uff1a]?\s*(.*)", re.DOTALL)
_NAME_SEPARATORS = ",;\t\uff0c\u3001\uff1b"
_PICTURED_DICE = str.maketrans("\u2680\u2681\u2682\u2683\u2684\u2685", "123456")
_DICE_IN_ANY_DRESS = re.compile(r"[\[(]?(?:[1-6]r?[-\s,;./|+\u2013\u3001]*)+[\])]?")


def plain_line(line: str) -> tuple[str, str]:
    """Its verb in lower case, and the rest. Both are empty for a line that says nothing."""
    line = line.strip("\ufeff\x1a\u200b").strip().strip(",;\t ")
    if cells := _cells(line):
        line = _joined(*cells)
    elif len(line) > 1 and line[0] == line[-1] == '"':
        line = line[1:-1].replace('""', '"').strip()
    found = _VERB.fullmatch(line)
    if not found:
        return without_comment(line, has_names=False), ""
    verb = unicodedata.normalize("NFKC", found[1]).lower()
    # A mark that touches a name, but not the verb, is part of the name.
    touches_a_name = verb in _WITH_NAMES and re.match(r"\s+\S\S", line[found.end(1) :])
    rest = line[found.end(1) :].strip() if touches_a_name else found[2]
    rest = without_comment(rest, has_names=verb in _WITH_NAMES).rstrip(",;\t ")
    if verb in ("players", "order", "rename", "plays"):
        rest = ",".join(name for name in split_outside_quotes(rest, _NAME_SEPARATORS) if name)
    elif verb in _WITH_DICE:
        rest = _dice(rest)
    return ("", "") if verb == "sep" else (verb, rest)


def _cells(line: str) -> list[str]:
    """If the line is a row of cells, of which the first is the verb."""
    found = _IN_CELLS.match(line)
    # A tab after the verb may be only a typist's space.
    if not found or (found[1] == "\t" and line[0] != '"' and line.count("\t") == 1):
        return []
    line = without_comment(line, has_names=True)
    cells = [cell.strip().rstrip(",") for cell in next(csv.reader([line], delimiter=found[1], skipinitialspace=True))]
    comment = next((place for place, cell in enumerate(cells) if re.match(r"#(?![0-9]+$)", cell)), len(cells))
    return [cell for cell in cells[:comment] if cell]


def _joined(verb: str, *cells: str) -> str:
    verb = verb.rstrip(":").lower()
    if verb in ("adjust", "result") and cells:
        return f"{verb} {names_text(cells[:1])}, {' '.join(cells[1:])}"
    is_a_list_in_one_cell = verb in ("players", "order", "rename", "plays") and len(cells) == 1
    return f"{verb} {names_text(cells) if verb in _WITH_NAMES and not is_a_list_in_one_cell else ' '.join(cells)}"


def _dice(text: str) -> str:
    """Run together, or with any marks between them. Anything else is left to be refused."""
    dice = re.sub(r"\bred\s*([1-6])", r"\1r", unicodedata.normalize("NFKC", text).translate(_PICTURED_DICE).lower())
    return " ".join(re.findall("[1-6]r?", dice)) if _DICE_IN_ANY_DRESS.fullmatch(dice) else text
