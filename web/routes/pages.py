"""The pages for setting up and playing a game."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from scorekeeper.rules_card import describe_options, rules_card
from web.routes.setup import rule_sets
from web.services import services

KNOWN_PLAYERS_SHOWN = 16

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def table() -> ResponseReturnValue:
    game = services().store.current_game()
    return redirect(url_for(".play", game_id=game.id) if game and game.status != "abandoned" else url_for(".new_game"))


@blueprint.get("/new")
def new_game() -> ResponseReturnValue:
    store = services().store
    last_game = store.current_game()
    return render_template(
        "new.html",
        unfinished=last_game is not None and last_game.status in ("playing", "paused"),
        options=describe_options(),
        name_length=MAX_NAME_LENGTH,
        setup={"known": store.known_players()[:KNOWN_PLAYERS_SHOWN], "rule_sets": rule_sets(), "most": MAX_PLAYERS},
    )


@blueprint.get("/play/<game_id>")
def play(game_id: str) -> ResponseReturnValue:
    game = services().store.game(game_id)
    return render_template(
        "play/page.html",
        game=game,
        view=services().table.view(game),
        card=rules_card(game.rules),
        known_players=services().store.known_players()[:KNOWN_PLAYERS_SHOWN],
        name_length=MAX_NAME_LENGTH,
    )
