"""One language: its sentences, and how it writes numbers, dates and lists, and sorts names."""

import gettext
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import date, time
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from babel import Locale
from babel.lists import format_list
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

from scorekeeper.messages import SEPARATORS, Message, Number, Percent, Series, message_of, say
from vision.messages import CameraMessage

FOLDER = Path(__file__).parent
# Each catalogue gives its own alphabet. An accented letter that is not in it sorts as the plain one.
ALPHABET = say("abcdefghijklmnopqrstuvwxyz")
_JOINED_LETTERS = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\N{LATIN SMALL LETTER DOTLESS I}": "i"}
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]")


def isolated(text: str) -> str:
    """A right-to-left name is fenced off, so that it cannot reorder the words and numbers around it."""
    return "\u2068" + text + "\u2069" if _RIGHT_TO_LEFT.search(text) else text


def placeholders(*wordings: str) -> set[str]:
    """A stray brace counts as one, so that a mistyped translation is never taken for a sound one."""
    return set(re.findall(r"\{\w+\}|[{}]", " ".join(wordings)))


class Language:
    def __init__(self, code: str, locale: str, file: Path | None = None) -> None:
        self.code = code  # as browsers give it: de, or pt-BR
        self.locale = Locale.parse(locale)
        self._file = file

    @property
    def name(self) -> str:
        name = self.locale.language_name or self.code
        return name[0].upper() + name[1:]

    def worded(self, data: Any) -> Any:
        """A message in this language, or a copy of JSON-like data with every message in it so."""
        if isinstance(data, str):
            return data if type(data) is str else self._text(data)
        if isinstance(data, dict):
            return {key: self.worded(value) for key, value in data.items()}
        if isinstance(data, list | tuple):
            return [self.worded(item) for item in data]
        return data

    def wording(self, message_id: str, plural: str, values: Mapping[str, Any]) -> str:
        """The sentence with its values still open. One that the catalogue lacks stays English."""
        forms = self._sentences.get(message_id)
        if not plural:
            return forms[0] if forms else message_id
        count = values["count"]
        if forms:
            return forms[min(self._plural_form(abs(count)), len(forms) - 1)]
        return message_id if count == 1 else plural

    def value(self, value: object) -> str:
        """A value as it stands inside a sentence."""
        if type(value) is int:
            return self.number(value)
        if isinstance(value, Exception):
            value = message_of(value)
        if isinstance(value, Message | CameraMessage | Series | Number):
            return self._text(value)
        return self.day(value) if isinstance(value, date) else isolated(value if isinstance(value, str) else str(value))

    def number(self, value: float, decimals: int = 0, signed: bool = False) -> str:
        return Number.digits(value, decimals, signed).translate(self._number_marks)

    def percent(self, share: float, decimals: int = 0, signed: bool = False) -> str:
        pattern = self.locale.percent_formats[None]
        return f"{pattern.prefix[0]}{self.number(100 * share, decimals, signed)}{pattern.suffix[0]}"

    def day(self, day: date, fields: str = "yMMMd") -> str:
        """`fields` is a CLDR skeleton, such as yMMMEd with the weekday, or yMMMM for a month."""
        from babel.dates import format_date, match_skeleton  # slow to load, and most pages show no date

        patterns = self.locale.datetime_skeletons
        return format_date(day, patterns[match_skeleton(fields, patterns)], self.locale)

    def clock(self, moment: time) -> str:
        from babel.dates import format_time

        return format_time(moment, "short", locale=self.locale)

    def sort_key(self, name: str) -> tuple[list[int], str]:
        alphabet = self.worded(ALPHABET)
        letters = "".join(
            letter if letter in alphabet else _JOINED_LETTERS.get(letter, unicodedata.normalize("NFD", letter)[0])
            for letter in name.casefold()
        )
        # Digits and spaces come before the alphabet, and other scripts after it.
        places = [128 + alphabet.index(c) if c in alphabet else ord(c) + 1000 * (not c.isascii()) for c in letters]
        return places, name

    @cached_property
    def for_scripts(self) -> dict[str, Any]:
        """What common/words.js needs. It chooses a plural by its CLDR category, as `Intl` does."""
        categories = {self.locale.plural_form(count): self._plural_form(count) for count in range(200)}
        sentences: dict[str, Any] = {}
        for entry in self._catalogue:
            message_id = entry.id if isinstance(entry.id, str) else entry.id[0]
            forms = self._sentences.get(message_id)
            if forms and any(file.endswith(".js") for file, _ in entry.locations):
                by_count = entry.pluralizable and {category: forms[form] for category, form in categories.items()}
                sentences[message_id] = by_count or forms[0]
        return {"locale": str(self.locale).replace("_", "-"), "sentences": sentences}

    def _text(self, text: str) -> str:
        match text:
            case Message():
                values = {name: self.value(value) for name, value in text.values.items()}
                return self.wording(text.id, text.plural, text.values).format_map(values)
            case CameraMessage():
                return self._text(Message(text.id, values=text.values))
            case Series():
                return self._joined(map(self.value, text.items), text.joiner)
            case Percent():
                return self.percent(text.value, text.decimals, text.signed)
            case Number():
                return self.number(text.value, text.decimals, text.signed)
        return text

    def _joined(self, items: Iterable[str], joiner: str) -> str:
        if joiner in SEPARATORS:
            return SEPARATORS[joiner].join(items)
        return format_list(list(items), "or" if joiner == "or" else "standard", self.locale)

    @cached_property
    def _catalogue(self) -> Catalog:
        if self._file is None:
            return Catalog(locale=self.locale)
        with self._file.open("rb") as file:
            return read_po(file)

    @cached_property
    def _sentences(self) -> dict[str, tuple[str, ...]]:
        sentences = {}
        for entry in self._catalogue:
            forms = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ("",))
            english = (entry.id,) if isinstance(entry.id, str) else tuple(entry.id)
            can_be_filled = placeholders(*forms) <= placeholders(*english, "{count}" * entry.pluralizable)
            if entry.id and all(forms) and can_be_filled and not entry.fuzzy:
                sentences[english[0]] = forms
        return sentences

    @cached_property
    def _plural_form(self) -> Callable[[int], int]:
        form: Callable[[int], int] = gettext.c2py(self._catalogue.plural_expr)
        return form

    @cached_property
    def _number_marks(self) -> dict[int, str]:
        marks = self.locale.number_symbols["latn"]
        return {ord(","): marks["group"], ord("."): marks["decimal"]}


@cache
def languages() -> dict[str, Language]:
    """English, which the source is written in, and then one for each catalogue."""
    found = [Language(file.stem.replace("_", "-"), file.stem, file) for file in sorted(FOLDER.glob("*.po"))]
    return {language.code: language for language in (Language("en", "en_GB"), *found)}
