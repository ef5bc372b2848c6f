"""Reading the numbers and names that people type, and quoting them back."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from scorekeeper.errors import BadInput
from scorekeeper.limits import MAX_NAME_LENGTH, MAX_PLAYERS

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,12}|[0-9]{1,3}(,[0-9]{3}){1,3}")
_QUOTED_OR_PLAIN_NAME = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*|“([^“”]*)”\s*|([^,"]*))(,|$)')
# These reverse the text that follows them, so a name could disguise the rest of a line.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def quoted(text: object) -> str:
    """Someone's text, made short and safe for a one-line message."""
    shown = "".join(char if char.isprintable() else "?" for char in str(text)[:41])
    return f'"{shown[:40]}..."' if len(shown) > 40 else f'"{shown}"'


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joiner} {last}" if most else last


def count_of_dice(count: int) -> str:
    return f"{NUMBER_WORDS[count] if count <= 6 else count} {'die' if count == 1 else 'dice'}"


def parse_number(text: str) -> int:
    if not _WHOLE_NUMBER.fullmatch(text):
        raise BadInput(f"{quoted(text)} is not a whole number: write it like 350 or 1,500")
    return int(text.replace(",", ""))


def parse_signed_number(text: str) -> int:
    sign = -1 if text.startswith(("-", "\N{MINUS SIGN}", "\N{EN DASH}")) else 1
    return sign * parse_number(text[1:].strip() if sign < 0 or text.startswith("+") else text)


def clean_name(name: str) -> str:
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_CONTROLS for char in name):
        raise BadInput(f"The name {quoted(name)} holds a control character")
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if all(unicodedata.category(char) in ("Cf", "Zs") for char in name):
        raise BadInput("A name cannot be empty")
    if len(name) > MAX_NAME_LENGTH:
        raise BadInput(f"The name {quoted(name)} is longer than {MAX_NAME_LENGTH} characters")
    return name


def name_key(name: str) -> str:
    """Names with the same key are the same name."""
    return unicodedata.normalize("NFKC", name).casefold()


def clean_players(names: Sequence[str]) -> tuple[str, ...]:
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise BadInput(f"A game takes 1 to {MAX_PLAYERS} players, not {len(names)}")
    cleaned: dict[str, str] = {}
    for name in map(clean_name, names):
        if name_key(name) in cleaned:
            raise BadInput(f"Two players are called {name}: give each a different name")
        cleaned[name_key(name)] = name
    return tuple(cleaned.values())


def distinct_name(name: str, others: Iterable[str]) -> str:
    """Merging or renaming people can give two seats of an old game one name: the later becomes "Ann (2)"."""
    taken = set(map(name_key, others))
    candidate, number = name, 1
    while name_key(candidate) in taken:
        number += 1
        candidate = f"{name[: MAX_NAME_LENGTH - 6].rstrip()} ({number})"
    return candidate


def split_verb(text: str) -> tuple[str, str]:
    verb, rest, *_ = (*text.split(maxsplit=1), "", "")
    return verb.lower(), rest.strip()


def split_outside_quotes(text: str, separator: str) -> list[str]:
    pieces, start, in_quotes = [], 0, False
    for mark in re.finditer(f'["{separator}]', text):
        if mark.group() == '"':
            in_quotes = not in_quotes
        elif not in_quotes:
            pieces.append(text[start : mark.start()])
            start = mark.end()
    return [*pieces, text[start:]]


def parse_names(text: str) -> list[str]:
    """Names with commas between them, quoted as in CSV."""
    names, position = [], 0
    while match := _QUOTED_OR_PLAIN_NAME.match(text, position):
        in_quotes, in_curly_quotes, plain, comma = match.groups(default="")
        names.append(clean_name(in_quotes.replace('""', '"') or in_curly_quotes or plain))
        if not comma:
            return names
        position = match.end()
    raise BadInput('A name with a comma or quote goes in double quotes, with its own quotes doubled: "Bo ""B"", Jr"')


def names_text(names: Iterable[str]) -> str:
    return ", ".join('"{}"'.format(name.replace('"', '""')) if re.search('[,#";“”]', name) else name for name in names)
