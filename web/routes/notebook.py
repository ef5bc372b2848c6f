"""Adding a game that was scored on paper."""

from datetime import date

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from scorekeeper.formats.dates import read_date
from scorekeeper.formats.past_games import from_totals, from_turns, total_of
from scorekeeper.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from scorekeeper.rules.presets import rules_by_any_name
from web.parts import parts
from web.routes.bodies import posted
from web.routes.setup import rule_sets

blueprint = Blueprint("notebook", __name__)


class _PastGame(Struct):
    date: str
    rules: str
    players: list[tuple[str, str]]  # each with a total, or with each turn's points
    by_turns: bool = False
    winner: str = ""


@blueprint.get("/history/add")
def add_page() -> ResponseReturnValue:
    return render_template(
        "history/add.html",
        rule_sets=rule_sets(),
        known=parts().store.known_players(),
        today=date.today(),
        name_length=MAX_NAME_LENGTH,
        most=MAX_PLAYERS,
    )


@blueprint.post("/_/history/games")
def add() -> ResponseReturnValue:
    body = posted(_PastGame)
    rules, when = rules_by_any_name(body.rules, parts().store.saved_rules()), read_date(body.date)
    if body.by_turns:
        game = from_turns(rules, when, body.players)
    else:
        game = from_totals(rules, when, [(name, total_of(name, total)) for name, total in body.players], body.winner)
    return {"page": url_for("history.game_page", game_id=parts().service.add_past_game(game))}, 201
