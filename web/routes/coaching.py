"""Routes for the coach's advice and review, virtual dice and the timer.

The coach is imported inside each route, since it needs NumPy, which the first page must not wait for.
"""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue
from msgspec import Struct

from scorekeeper.autoplay.timer import MAX_TIMER_SECONDS
from scorekeeper.errors import BadInput
from scorekeeper.game.turn_order import refuse_if_over
from scorekeeper.history.listing import title_of
from scorekeeper.messages import say
from web.parts import parts
from web.routes.bodies import posted

blueprint = Blueprint("coaching", __name__)


class _Throw(Struct):
    version: int


class _Timer(Struct):
    seconds: int


@blueprint.get("/_/games/<game_id>/advice")
def advice(game_id: str) -> ResponseReturnValue:
    from scorekeeper.coach.wording import advice_json

    game = parts().store.game(game_id)
    refuse_if_over(game.state)
    duel, solving = parts().service.chances.look_up(game.state.rules, len(game.state.order))
    return advice_json(game.state, duel) | {"version": game.version, "solving": solving}


@blueprint.get("/history/games/<game_id>/review")
def review_page(game_id: str) -> ResponseReturnValue:
    from scorekeeper.coach.duel import has_exact_chances
    from scorekeeper.coach.review import review
    from scorekeeper.coach.wording import choice_text, percent

    store = parts().store
    game = store.game(game_id, deleted=True)
    is_a_duel = len(game.state.seats) == 2 and has_exact_chances(game.rules) and game.state.turns_finished > 0
    duel, solving = parts().service.chances.look_up(game.rules, 2) if is_a_duel else (None, False)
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
    service = parts().service
    return service.view(service.throw_virtual_dice(game_id, posted(_Throw).version))


@blueprint.post("/_/games/<game_id>/timer")
def set_timer(game_id: str) -> ResponseReturnValue:
    seconds = posted(_Timer).seconds
    if not 0 <= seconds <= MAX_TIMER_SECONDS:
        raise BadInput(say("The timer takes up to {most} seconds, or 0 for none", most=MAX_TIMER_SECONDS))
    return parts().service.view(parts().service.update_settings(game_id, {"timer_seconds": seconds}))
