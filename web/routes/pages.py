"""The pages for setting up and playing a game."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from scorekeeper.rules.card import describe_options, rules_card
from web.parts import parts
from web.routes.setup import rule_sets

KNOWN_PLAYERS_SHOWN = 16

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def table() -> ResponseReturnValue:
    game = parts().store.current_game()
    return redirect(url_for(".play", game_id=game.id) if game and game.status != "abandoned" else url_for(".new_game"))


@blueprint.get("/new")
def new_game() -> ResponseReturnValue:
    store = parts().store
    last_game = store.current_game()
    return render_template(
        "setup/page.html",
        unfinished=last_game is not None and last_game.status in ("playing", "paused"),
        options=describe_options(),
        name_length=MAX_NAME_LENGTH,
        setup={"known": store.known_players()[:KNOWN_PLAYERS_SHOWN], "rule_sets": rule_sets(), "most": MAX_PLAYERS},
    )


@blueprint.get("/play/<game_id>")
def play(game_id: str) -> ResponseReturnValue:
    game = parts().store.game(game_id)
    return render_template(
        "play/page.html",
        game=game,
        view=parts().service.view(game),
        card=rules_card(game.rules),
        known_players=parts().store.known_players()[:KNOWN_PLAYERS_SHOWN],
        name_length=MAX_NAME_LENGTH,
    )
