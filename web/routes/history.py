"""The list of games, a game's page, and deleting with a way back."""

from datetime import date, datetime
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from scorekeeper.errors import BadInput
from scorekeeper.formats.past_games import as_typed
from scorekeeper.history.listing import GameFilter, find_games, is_deleted, rule_sets, title_of
from scorekeeper.history.notebook import day_of
from scorekeeper.history.people import everyone
from scorekeeper.limits import MAX_NOTE_LENGTH
from scorekeeper.messages import say
from scorekeeper.storage.summaries import rules_key
from scorekeeper.view.race_chart import race_chart
from scorekeeper.view.recap import recap_of
from scorekeeper.words import quoted
from web.access.guard import host_only
from web.languages.device import language
from web.parts import parts
from web.routes.bodies import posted

_FILTERS = ("player", "rules", "from", "to", "words", "deleted")
_TURN_KEYS = (
    *("number", "player", "outcome", "points", "as_total"),
    *("stakes", "inherited", "taken_back", "penalty", "end_source", "given_to", "totals"),
)
_THROW_KEYS = ("dice", "whole", "kept_positions", "explanation", "source", "keep_source", "picture")

blueprint = Blueprint("history", __name__)


class _Note(Struct):
    note: str


@blueprint.get("/history")
def past_games() -> ResponseReturnValue:
    store = parts().store
    asked = {name: value for name in _FILTERS if (value := request.args.get(name))}
    wanted = GameFilter(
        person=asked.get("player", ""),
        rules=asked.get("rules", ""),
        first_day=asked_day("from"),
        last_day=asked_day("to"),
        deleted="deleted" in asked,
        words=asked.get("words", ""),
    )
    page = find_games(store, wanted, request.args.get("page", 1, type=int))
    return render_template(
        "history/games.html",
        page=page,
        asked=asked,
        people=everyone(store, with_deleted=wanted.deleted),
        rule_sets=rule_sets(store),
    )


def asked_day(name: str) -> date | None:
    text = request.args.get(name)
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise BadInput(say("Write the date like 2025-12-31, not {text}.", text=quoted(text))) from None


@blueprint.get("/history/games/<game_id>")
def game_page(game_id: str) -> ResponseReturnValue:
    store = parts().store
    game = store.game(game_id, deleted=True)
    recap = recap_of(game)
    return render_template(
        "history/game.html",
        game=game,
        title=title_of(store, game.rules),
        deleted=is_deleted(store, game_id),
        rules_key=rules_key(game.rules),
        recap=recap,
        chart=race_chart(game),
        is_from_a_notebook=as_typed(game) is not None,
        is_in_the_future=(day_of(game.started_at) or date.min) > date.today(),
        note_length=MAX_NOTE_LENGTH,
        replay=[_for_replay(turn) for turn in recap.turns],
    )


def _for_replay(turn: dict[str, Any]) -> dict[str, Any]:
    """Only what the page draws, and nothing that is empty: a long game has hundreds of throws."""
    throws = [{key: throw[key] for key in _THROW_KEYS if throw[key]} for throw in turn["throws"]]
    return {key: turn[key] for key in _TURN_KEYS if turn[key]} | {"throws": throws}


@blueprint.post("/_/history/games/<game_id>/resume")
def resume(game_id: str) -> ResponseReturnValue:
    parts().service.resume(game_id)
    return {"page": url_for("pages.play", game_id=game_id)}


@blueprint.post("/_/history/games/<game_id>/note")
def set_note(game_id: str) -> ResponseReturnValue:
    parts().service.set_note(game_id, posted(_Note).note)
    return {"page": url_for(".game_page", game_id=game_id)}


@blueprint.post("/_/history/games/<game_id>/delete")
@host_only
def delete(game_id: str) -> ResponseReturnValue:
    parts().service.delete_game(game_id)
    return {"page": url_for(".game_page", game_id=game_id)}


@blueprint.post("/_/history/games/<game_id>/restore")
@host_only
def restore(game_id: str) -> ResponseReturnValue:
    parts().service.restore_game(game_id)
    return {"page": url_for(".game_page", game_id=game_id)}


@blueprint.app_template_filter()
def day_and_time(seconds: float) -> str:
    if not seconds:
        return say("No date")
    moment = datetime.fromtimestamp(seconds)
    if not (moment.hour or moment.minute):  # a notebook gives no time
        return language().day(moment)
    return say("{day}, {time}", day=moment.date(), time=language().clock(moment.time()))
