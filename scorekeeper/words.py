"""Reading the numbers and names that people type, and quoting them back."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from scorekeeper.errors import BadInput
from scorekeeper.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, MAX_PLAYERS
from scorekeeper.messages import say

# Thousands may be set off by any one mark, and a spreadsheet may add decimals that are all 0.
_WHOLE_NUMBER = re.compile(r"([0-9]{1,12}|[1-9][0-9]{0,2}([,.'’ ])[0-9]{3}(?:\2[0-9]{3}){0,2})(?:[.,]00?)?")
_QUOTED_OR_PLAIN_NAME = re.compile(r'\s*(?:"((?:[^"]|"")*)"\s*|“([^“”]*)”\s*|([^,"]*))(,|$)')
_NUMBER_IN_A_NAME = re.compile(r"#[0-9]+\s*(?:[,;\t\uff0c\u3001#]|$)")
_LOOK_ALIKE_MARKS = str.maketrans(
    "\u2018\u2019\u02bc`\u00b4\u2032\u201c\u201d\u2010\u2011\u2012\u2013\u2014\u2212", "'" * 6 + '""' + "-" * 6
)
# Cyrillic and Greek letters that look Latin. They count as Latin only in a name that has Latin ones too.
_LOOK_ALIKE_LETTERS = str.maketrans(
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456"
    "\u0391\u0392\u0395\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03bf",
    "ABEKMHOPCTXaeopcyxiABEHIKMNOPTo",
)
# These reverse the text that follows them, so a name could disguise the rest of a line.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def quoted(text: object) -> str:
    """Someone's text, made short and safe for a one-line message."""
    shown = "".join(char if char.isprintable() else "?" for char in str(text)[:41])
    return f'"{shown[:40]}..."' if len(shown) > 40 else f'"{shown}"'


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = items
    return f"{', '.join(most)} {joiner} {last}" if most else last


def parse_number(text: str) -> int:
    if not (number := _WHOLE_NUMBER.fullmatch(unicodedata.normalize("NFKC", text))):
        raise BadInput(say("{text} is not a whole number: write it like 350 or 1,500", text=quoted(text)))
    return int(re.sub("[^0-9]", "", number[1]))


def parse_signed_number(text: str) -> int:
    sign = -1 if text.startswith(("-", "\N{MINUS SIGN}", "\N{EN DASH}")) else 1
    return sign * parse_number(text[1:].strip() if sign < 0 or text.startswith("+") else text)


def clean_name(name: str) -> str:
    if any(unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_CONTROLS for char in name):
        raise BadInput(say("The name {name} holds a control character", name=quoted(name)))
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if all(unicodedata.category(char) in ("Cf", "Zs") for char in name):
        raise BadInput(say("A name cannot be empty"))
    if len(name) > MAX_NAME_LENGTH:
        raise BadInput(say("The name {name} is longer than {most} characters", name=quoted(name), most=MAX_NAME_LENGTH))
    return name


def clean_note(note: str, *, cut: bool = False) -> str:
    """On one line. One that is too long is refused, unless it may be `cut`."""
    shown = (
        " " if unicodedata.category(char) in ("Cc", "Cs") or char in _DIRECTION_CONTROLS else char for char in note
    )
    note = " ".join(unicodedata.normalize("NFC", "".join(shown)).split())
    if len(note) > MAX_NOTE_LENGTH and not cut:
        raise BadInput(say("A note is at most {most} characters", most=MAX_NOTE_LENGTH))
    return note if len(note) <= MAX_NOTE_LENGTH else note[: MAX_NOTE_LENGTH - 1] + "…"


def name_key(name: str) -> str:
    """Names with the same key are the same name: they look alike, but for their case. It is stored."""
    if name.isascii():
        return name.lower().replace("`", "'")
    name = unicodedata.normalize("NFKC", name.translate(_LOOK_ALIKE_MARKS))
    name = "".join(char for char in name if unicodedata.category(char) != "Cf" and char != "\ufe0f")
    return " ".join((name.translate(_LOOK_ALIKE_LETTERS) if re.search("[A-Za-z]", name) else name).casefold().split())


def clean_players(names: Sequence[str]) -> tuple[str, ...]:
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise BadInput(say("A game takes 1 to {most} players, not {count}", most=MAX_PLAYERS, count=len(names)))
    cleaned: dict[str, str] = {}
    for name in map(clean_name, names):
        if name_key(name) in cleaned:
            raise BadInput(
                say("Two players are called {name}: give each a different name", name=cleaned[name_key(name)])
            )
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


def without_comment(text: str, *, has_names: bool) -> str:
    """In a name, `#` and digits are no comment, as in Team #1."""
    kept, *pieces = split_outside_quotes(text, "#")
    while pieces and has_names and _NUMBER_IN_A_NAME.match(f"#{pieces[0]}"):
        kept += f"#{pieces.pop(0)}"
    return kept.strip()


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
    return ", ".join(
        '"{}"'.format(name.replace('"', '""')) if re.search('[,#";“”\uff0c\u3001\uff1b]|^[:=]', name) else name
        for name in names
    )
