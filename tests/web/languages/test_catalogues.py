"""Every catalogue has a sound translation of every message in the source."""

import pytest
from babel.messages.pofile import read_po

from scorekeeper.messages import say_count
from web.languages.extraction import source_messages
from web.languages.language import FOLDER, languages, placeholders

UPDATE = "run `python -m web.languages`, and translate what is new"


def forms_of(text):
    return (text,) if isinstance(text, str) else tuple(text)


def places_of(catalogue):
    return {entry.id: {file for file, _ in entry.locations} for entry in catalogue if entry.id}


@pytest.fixture(scope="module", params=sorted(file.name for file in FOLDER.glob("*.po")))
def catalogue(request):
    with (FOLDER / request.param).open("rb") as file:
        return read_po(file)


def test_there_are_four_languages():
    assert {"en", "de", "es", "fr"} <= set(languages())


def test_every_message_in_the_source_can_be_extracted():
    assert source_messages()[1] == []


def test_a_catalogue_lacks_no_message(catalogue):
    translated = {entry.id for entry in catalogue if all(forms_of(entry.string)) and not entry.fuzzy}
    lacking = [message for message in places_of(source_messages()[0]) if message not in translated]
    assert lacking == [], UPDATE


def test_a_catalogue_knows_which_messages_the_scripts_need(catalogue):
    """A page's scripts are sent only the messages that the catalogue places in a script."""

    def in_scripts(messages):
        return {message for message, files in places_of(messages).items() if any(f.endswith(".js") for f in files)}

    assert in_scripts(source_messages()[0]) - in_scripts(catalogue) == set(), UPDATE


def test_a_translation_has_the_values_of_its_english(catalogue):
    """Only a plural's count may be left out, as in "once"."""
    wrong = []
    for entry in catalogue:
        optional = {"{count}"} if entry.pluralizable else set()
        wanted = placeholders(*forms_of(entry.id)) | optional
        wrong += [form for form in forms_of(entry.string) if form and placeholders(form) | optional != wanted]
    assert wrong == []


@pytest.mark.parametrize(
    ("code", "wordings"),
    [
        ("de", ["0 Siege", "1 Sieg", "2 Siege"]),
        ("es", ["0 victorias", "1 victoria", "2 victorias"]),
        ("fr", ["0 victoire", "1 victoire", "2 victoires"]),
    ],
)
def test_each_language_counts_in_its_own_way(code, wordings):
    counted = [say_count("{count} win", "{count} wins", count) for count in range(3)]
    assert languages()[code].worded(counted) == wordings
