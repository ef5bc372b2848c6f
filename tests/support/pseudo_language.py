"""A made-up language with a catalogue of its own. It has no plain Latin letters, and is as long as German at worst."""

import re
from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from web.languages.extraction import source_messages
from web.languages.language import ALPHABET, Language, languages

CODE = "eo"  # known to Babel and to browsers, and not one that farklecam has
ACCENTED = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "áƀçðéƒĝĥíĵķļɱñóþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞǪŔŠŢÚṼŴẊÝŽ"
)


def pseudo(text: str) -> str:
    """Every word grows by a third, and the values stay open."""

    def padded(piece: re.Match[str]) -> str:
        return piece[0] if piece[0].startswith("{") else piece[0].translate(ACCENTED) + "é" * round(len(piece[0]) / 3)

    return re.sub(r"\{\w+\}|[A-Za-z]+", padded, text)


@cache
def _catalogue() -> Catalog:
    catalogue = Catalog(locale=CODE, fuzzy=False)
    for entry in source_messages()[0]:
        if entry.id and entry.id != ALPHABET:
            wording = tuple(map(pseudo, entry.id)) if entry.pluralizable else pseudo(entry.id)
            catalogue.add(entry.id, wording, locations=entry.locations)
    return catalogue


def add_pseudo_language(monkeypatch, folder) -> None:
    """A page gets it by `locale=CODE`. Its dates and lists are Greek, so that they have no Latin letters either."""
    with (folder / "pseudo.po").open("wb") as file:
        write_po(file, _catalogue())
    monkeypatch.setitem(languages(), CODE, Language(CODE, "el", folder / "pseudo.po"))
