"""Pages of past games and players, and what joins the coach and the stand-in to the live table."""

from datetime import datetime

from flask import Blueprint, Flask

from scorekeeper.coach.duel_cache import DuelCache
from scorekeeper.coach.wording import choice_text, percent
from web.history import coaching, games, players, transfer
from web.history.minder import Minder
from web.services import Services

_files = Blueprint("history", __name__, "static", "/_/history/static", "templates")


def install(app: Flask, parts: Services) -> None:
    duels = app.extensions[coaching.DUELS] = DuelCache(parts.folder)
    minder = Minder(parts, duels)
    parts.on_close.callback(minder.close)
    parts.table.listeners.append(minder.notice)
    parts.table.extras.append(minder.view)
    app.jinja_env.filters.update(day_and_time=_day_and_time, percent=percent, choice_text=choice_text)
    for blueprint in (_files, coaching.blueprint, games.blueprint, players.blueprint, transfer.blueprint):
        app.register_blueprint(blueprint)


def _day_and_time(seconds: float) -> str:
    moment = datetime.fromtimestamp(seconds)
    return f"{moment.day} {moment:%b %Y, %H:%M}"
