"""The language and text size of the device that is asking, and pages and replies worded for it."""

from collections.abc import Iterable
from typing import Any

from flask import Flask, g, has_request_context, request
from flask.json.provider import DefaultJSONProvider
from jinja2 import pass_context
from markupsafe import Markup, escape

from scorekeeper.messages import Number, Percent, Series, message_of
from web.languages.language import Language, isolated, languages

LANGUAGE_COOKIE = "farklecam_language"
LARGE_TEXT_COOKIE = "farklecam_large_text"


def language() -> Language:
    """The one chosen on this device, or else the first of its browser's that there is a catalogue for."""
    if "language" not in g:
        known = {code.lower(): each for code, each in languages().items()}
        from_browser = [code for code, quality in request.accept_languages if quality]
        wanted = [code.lower() for code in (request.cookies.get(LANGUAGE_COOKIE, ""), *from_browser)]
        codes = (code for whole in wanted for code in (whole, whole.partition("-")[0]))
        g.language = next((known[code] for code in codes if code in known), known["en"])
    chosen: Language = g.language
    return chosen


def large_text() -> bool:
    return request.cookies.get(LARGE_TEXT_COOKIE) == "on"


def word_for_each_device(app: Flask) -> None:
    """Templates and JSON replies word every `Message` in them. The public routes stay English."""
    app.json = _WordedJSON(app)
    app.jinja_env.finalize = _printed
    app.jinja_env.globals.update(
        say=_say, say_count=_say_count, language=language, languages=languages, large_text=large_text
    )
    app.jinja_env.filters.update(
        points=Number,
        number=Number,
        percent=Percent,
        series=Series,
        isolated=isolated,
        worded=lambda message: language().worded(message),
        day=lambda day, fields="yMMMd": language().day(day, fields),
        clock=lambda moment: language().clock(moment),
        by_name=_by_name,
    )


class _WordedJSON(DefaultJSONProvider):
    def dumps(self, obj: Any, **kwargs: Any) -> str:
        for_page = has_request_context() and not request.path.startswith("/api/")
        return super().dumps(language().worded(obj) if for_page else obj, **kwargs)


@pass_context  # or Jinja would word constants once, as it compiles
def _printed(_: object, value: object) -> object:
    if isinstance(value, Exception):
        value = message_of(value)
    return language().worded(value) if isinstance(value, str) else value


def _say(message_id: str, /, **values: object) -> Markup:
    return _filled(language().wording(message_id, "", values), values)


def _say_count(one: str, many: str, count: int, /, **values: object) -> Markup:
    values["count"] = count
    return _filled(language().wording(one, many, values), values)


def _filled(wording: str, values: dict[str, object]) -> Markup:
    """A value is escaped unless it is markup already, such as a link or a drawn die."""
    shown = {name: value if isinstance(value, Markup) else language().value(value) for name, value in values.items()}
    return escape(wording).format_map(shown)


def _by_name(items: Iterable[Any], attribute: str = "") -> list[Any]:
    def name_of(item: Any) -> Any:
        if not attribute:
            return item
        return item[attribute] if isinstance(item, dict) else getattr(item, attribute)

    return sorted(items, key=lambda item: language().sort_key(name_of(item)))
