"""Routes for the coach's advice and review, virtual dice and the timer.

The coach is imported inside each route, since it needs NumPy, which the first page must not wait for.
"""

from flask import Blueprint, current_app, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.coach.turn_clock import MAX_TIMER_SECONDS
from scorekeeper.coach.virtual_dice import VirtualDice
from scorekeeper.errors import BadInput, IllegalMove, StaleVersion
from scorekeeper.fold import refuse_if_over
from scorekeeper.history.listing import title_of
from web.bodies import Body
from web.history.chances import Chances
from web.services import services

CHANCES = "farklecam chances"

blueprint = Blueprint("coaching", __name__)


def _chances() -> Chances:
    chances: Chances = current_app.extensions[CHANCES]
    return chances


@blueprint.get("/_/games/<game_id>/advice")
def advice(game_id: str) -> ResponseReturnValue:
    from scorekeeper.coach.wording import advice_json

    game = services().store.game(game_id)
    refuse_if_over(game.state)
    duel, solving = _chances().look_up(game.rules, len(game.state.order))
    return advice_json(game.state, duel) | {"version": game.version, "solving": solving}


@blueprint.get("/history/games/<game_id>/review")
def review_page(game_id: str) -> ResponseReturnValue:
    from scorekeeper.coach.review import review
    from scorekeeper.coach.wording import choice_text, percent

    store = services().store
    game = store.game(game_id, deleted=True)
    duel, solving = _chances().look_up(game.rules, len(game.state.seats))
    title = title_of(store, game.rules)
    return render_template(
        "history/review.html",
        game=game,
        title=title,
        review=review(game, duel),
        solving=solving,
        percent=percent,
        choice_text=choice_text,
    )


@blueprint.post("/_/games/<game_id>/throw")
def throw(game_id: str) -> ResponseReturnValue:
    from scorekeeper.coach.opponents import virtual_throw

    store, version = services().store, Body().need("version", int)
    game = store.game(game_id)
    if version != game.version:
        raise StaleVersion("Someone else moved first, so the dice were not thrown")
    refuse_if_over(game.state)
    if game.state.player.plays != "virtual":
        raise IllegalMove(f"{game.state.player.name} does not play with virtual dice")
    move = virtual_throw(game.state, VirtualDice())
    return services().table.view(store.play(game_id, move, version=version, source="virtual"))


@blueprint.post("/_/games/<game_id>/timer")
def set_timer(game_id: str) -> ResponseReturnValue:
    seconds = Body().need("seconds", int)
    if not 0 <= seconds <= MAX_TIMER_SECONDS:
        raise BadInput(f"The timer takes up to {MAX_TIMER_SECONDS:,} seconds, or 0 for none")
    return services().table.view(services().store.update_settings(game_id, {"timer_seconds": seconds}))
