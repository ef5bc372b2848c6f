"""Wording messages in a language, and choosing that language for a device."""

from datetime import date

import pytest
from flask import render_template_string

from scorekeeper.errors import BadInput
from scorekeeper.messages import Number, Percent, Series, say, say_count
from web.languages.language import Language, languages

CATALOGUE = """
msgid ""
msgstr "Language: fr\\nPlural-Forms: nplurals=2; plural=(n > 1);\\n"

#: page.js
msgid "{count} die"
msgid_plural "{count} dice"
msgstr[0] "{count} dé"
msgstr[1] "{count} dés"

#: view.py
msgid "{name} banks {points}."
msgstr "{points} de plus pour {name}."

msgid "Redo {points}"
msgstr "Refaire {poins}"

#, fuzzy
msgid "Undo"
msgstr "Peut-être"
"""


@pytest.fixture
def french(tmp_path, monkeypatch):
    (tmp_path / "fr.po").write_text(CATALOGUE, encoding="utf-8")
    monkeypatch.setitem(languages(), "fr", Language("fr", "fr", tmp_path / "fr.po"))
    return languages()["fr"]


def test_messages_are_worded_however_deep_they_lie(french):
    banks = say("{name} banks {points}.", name=Series(["Ann", "Bo"]), points=1500)
    assert banks == "Ann and Bo banks 1,500."
    assert french.worded({"events": [(banks, "{count} die", 7, None)]}) == {
        "events": [["1\u202f500 de plus pour Ann et Bo.", "{count} die", 7, None]]
    }


def test_plurals_follow_the_language(french):
    counts = [say_count("{count} die", "{count} dice", count) for count in range(3)]
    assert counts == ["0 dice", "1 die", "2 dice"] == languages()["en"].worded(counts)
    assert french.worded(counts) == ["0 dé", "1 dé", "2 dés"]


def test_an_unsure_mistyped_or_missing_translation_stays_english(french):
    assert french.worded([say("Undo"), say("Redo {points}", points=50), say("Bank")]) == ["Undo", "Redo 50", "Bank"]


def test_scripts_get_only_their_own_sentences(french):
    assert french.for_scripts == {
        "locale": "fr",
        "sentences": {"{count} die": {"one": "{count} dé", "other": "{count} dés"}},
    }


def test_numbers_and_dates_follow_the_language():
    values = [Number(1234.56, 1), Percent(0.029, 1, signed=True), Number(-0.01, 1), say("{day}", day=date(2026, 3, 1))]
    assert languages()["en"].worded(values) == ["1,234.6", "+2.9%", "0.0", "1 Mar 2026"]
    assert languages()["de"].worded(values) == ["1.234,6", "+2,9\xa0%", "0,0", "1. März 2026"]


def test_a_right_to_left_name_is_fenced_off_and_braces_in_a_name_stay():
    banks = [say("{name} banks {points}.", name=name, points=50) for name in ("שרה", "{points}")]
    assert languages()["en"].worded(banks) == ["\u2068שרה\u2069 banks 50.", "{points} banks 50."]


def test_names_sort_with_their_accents_set_aside():
    names = ["Ann", "Ann Lee", "Anna", "bo", "Émile", "Eva", "Øystein", "Zoe", "Юля"]
    assert sorted(set(names), key=languages()["en"].sort_key) == names
    assert sorted({"Nuria", "Ñato", "Olga"}, key=languages()["es"].sort_key) == ["Nuria", "Ñato", "Olga"]


@pytest.mark.parametrize(
    ("header", "code"),
    [("", "en"), ("de-AT", "de"), ("ja, FR-ca;q=0.8, en;q=0.5", "fr"), ("en-US, de", "en"), ("es;q=0, *", "en")],
)
def test_a_device_gets_the_first_of_its_browsers_languages_that_there_is(stranger, header, code):
    assert f'<html lang="{code}"' in stranger.get("/join", headers={"Accept-Language": header}).text


def test_a_device_can_choose_before_it_joins(stranger):
    assert stranger.post("/_/device", json={"language": "xx"}).status_code == 422
    stranger.post("/_/device", json={"language": "es"})
    stranger.post("/_/device", json={"large_text": True})
    assert '<html lang="es" class="large-text">' in stranger.get("/join", headers={"Accept-Language": "de"}).text


def test_templates_word_messages_and_escape_their_values(app, french):
    template = '{{ say("{name} banks {points}.", name=name, points=5) }} {{ error }} {{ [error.args[0]] | tojson }}'
    with app.test_request_context(headers={"Accept-Language": "fr"}):
        page = render_template_string(template, name="<b>", error=BadInput(say_count("{count} die", "{count} dice", 2)))
    assert page == '5 de plus pour &lt;b&gt;. 2 dés ["2 d\\u00e9s"]'


@pytest.mark.parametrize(("path", "wording"), [("/_/games", "2 dés"), ("/api/games", "2 dice")])
def test_only_replies_to_pages_are_worded(app, french, path, wording):
    with app.test_request_context(path, headers={"Accept-Language": "fr"}):
        assert app.make_response({"note": say_count("{count} die", "{count} dice", 2)}).json == {"note": wording}
