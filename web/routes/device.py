"""What each device chooses for itself. It may do so before it joins, so as to read the join page."""

from datetime import timedelta

from flask import Blueprint, Response, jsonify
from msgspec import Struct

from scorekeeper.errors import BadInput
from scorekeeper.messages import say
from web.access.guard import open_to_anyone
from web.languages.device import LANGUAGE_COOKIE, LARGE_TEXT_COOKIE
from web.languages.language import languages
from web.routes.bodies import posted

CHOICE_LIFETIME = timedelta(days=400)  # the most that browsers allow

blueprint = Blueprint("device", __name__, url_prefix="/_")


class _Choices(Struct):
    language: str | None = None
    large_text: bool | None = None


@blueprint.post("/device")
@open_to_anyone
def choose() -> Response:
    """The server sets the cookies, since Safari drops those set by a script after a week."""
    choices, response = posted(_Choices), jsonify({})
    if choices.language is not None:
        if choices.language not in languages():
            raise BadInput(say("farklecam does not have that language."))
        response.set_cookie(LANGUAGE_COOKIE, choices.language, max_age=CHOICE_LIFETIME, samesite="Lax")
    if choices.large_text is not None:
        size = "on" if choices.large_text else "off"
        response.set_cookie(LARGE_TEXT_COOKIE, size, max_age=CHOICE_LIFETIME, samesite="Lax")
    return response
