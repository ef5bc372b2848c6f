"""Pages of past games and players, and what joins the coach and the stand-in to the live table."""

from datetime import datetime

from flask import Blueprint, Flask

from web.history import coaching, games, players, transfer
from web.history.chances import Chances
from web.history.minder import Minder
from web.services import Services

_files = Blueprint("history", __name__, "static", "/_/history/static", "templates")


def install(app: Flask, parts: Services) -> None:
    chances = app.extensions[coaching.CHANCES] = Chances(parts.folder)
    minder = Minder(parts, chances)
    parts.on_close.callback(minder.close)
    parts.table.listeners.append(minder.notice)
    parts.table.extras.append(minder.view)
    app.jinja_env.filters["day_and_time"] = _day_and_time
    for blueprint in (_files, coaching.blueprint, games.blueprint, players.blueprint, transfer.blueprint):
        app.register_blueprint(blueprint)


def _day_and_time(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds)
    return f"{moment.day} {moment:%b %Y, %H:%M}"
