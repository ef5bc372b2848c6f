"""The pages for setting up and playing a game."""

from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.game import Game
from scorekeeper.history.evening import evening_of
from scorekeeper.history.listing import named, saved_names
from scorekeeper.limits import MAX_NAME_LENGTH
from scorekeeper.rules.card import describe_options, rules_card, rules_title
from scorekeeper.view.finish import best_moments, ranking, why_the_tie_was_broken
from scorekeeper.view.race_chart import race_chart
from scorekeeper.view.recap import recap_of
from web.parts import parts
from web.routes.setup import KNOWN_PLAYERS_SHOWN

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def table() -> ResponseReturnValue:
    game = parts().store.current_game()
    return redirect(
        url_for(".play", game_id=game.id) if game and game.status != "abandoned" else url_for("setup.new_game")
    )


@blueprint.get("/_/games/<game_id>/rules")
def rules_now(game_id: str) -> ResponseReturnValue:
    return {"html": render_template("play/rules.html", card=_card(parts().store.game(game_id)))}


@blueprint.get("/_/games/<game_id>/finish")
def finish(game_id: str) -> ResponseReturnValue:
    game = parts().store.game(game_id)
    state, recap = game.state, recap_of(game)
    html = render_template(
        "play/finish.html",
        winners=state.winners,
        ranking=ranking(state),
        tie=why_the_tie_was_broken(state),
        chart=race_chart(game),
        moments=list(best_moments(state, recap)),
        evening=evening_of(parts().store, game),
    )
    return {"html": html if state.over else ""}


def _card(game: Game) -> dict[str, Any]:
    """The rules as they stand, under the title of those that the game began with."""
    return rules_card(game.state.rules) | {"title": rules_title(named(game.rules, saved_names(parts().store)))}


@blueprint.get("/play/<game_id>")
def play(game_id: str) -> ResponseReturnValue:
    game = parts().store.game(game_id)
    return render_template(
        "play/page.html",
        game=game,
        view=parts().service.view(game),
        card=_card(game),
        options=[option for option in describe_options() if option["name"] not in ("dice", "target")],
        known_players=parts().store.known_players()[:KNOWN_PLAYERS_SHOWN],
        name_length=MAX_NAME_LENGTH,
    )
