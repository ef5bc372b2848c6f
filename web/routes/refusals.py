"""Turning every kind of "no" into a reply: JSON for programs, a page for people."""

from flask import Flask, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from scorekeeper.errors import BadRules, CannotBank, NotFound, ScorekeeperError, StaleVersion, StorageError, Unlikely
from scorekeeper.messages import message_of, say
from vision.errors import VisionError
from web.access.guard import DATA_PREFIXES
from web.live.screens import TooManyScreens

STATUSES = {
    NotFound: 404,
    StaleVersion: 409,
    Unlikely: 428,
    StorageError: 503,
    TooManyScreens: 503,
    ScorekeeperError: 422,
    VisionError: 422,
}
PLAIN_WORDS = {
    404: say("There is nothing at this address."),
    405: say("This address does not take that kind of request."),
    413: say("That is too much to send at once."),
    500: say("Something went wrong in farklecam. The game is safe, and its terminal shows the details."),
}


def explain_refusals(app: Flask) -> None:
    for kind, status in STATUSES.items():
        app.register_error_handler(kind, lambda error, status=status: _refuse(message_of(error), status))
    app.register_error_handler(BadRules, _refuse_rules)
    app.register_error_handler(CannotBank, _refuse_bank)
    app.register_error_handler(HTTPException, _refuse_request)


def _refuse_rules(error: BadRules) -> ResponseReturnValue:
    """Programs know an option by its name, and people by its label."""
    return _refuse(str(error) if request.path.startswith("/api/") else error.in_words, 422)


def _refuse_bank(error: CannotBank) -> ResponseReturnValue:
    return {"error": error.message} | ({} if request.path.startswith("/api/") else {"may_give_up": True}), 422


def _refuse_request(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if status == 401 and not request.path.startswith(DATA_PREFIXES):
        return redirect(url_for("joining.join", next=request.full_path.rstrip("?")), 303)
    stock_words = error.description == type(error).description
    response = make_response(
        _refuse((stock_words and PLAIN_WORDS.get(status)) or error.description or error.name, status)
    )
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _refuse(message: str, status: int) -> ResponseReturnValue:
    if request.path.startswith(DATA_PREFIXES):
        return {"error": message}, status
    return render_template("common/refused.html", message=message), status
