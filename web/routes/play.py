"""Private routes of the table page."""

from functools import partial
from typing import Annotated

from flask import Blueprint, Response, abort, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import UNSET, Meta, Struct, UnsetType, to_builtins

from scorekeeper.commands import play as commands
from scorekeeper.commands.editor import Correction
from scorekeeper.commands.taps import as_meant
from scorekeeper.messages import say
from scorekeeper.referee.questions import StakesHabit
from scorekeeper.view.preview import preview_json
from scorekeeper.view.turns import sheet_json
from web.languages.device import language
from web.live.tabs import Report
from web.parts import parts
from web.routes.bodies import MoveBody, posted
from web.routes.streams import event_stream

blueprint = Blueprint("play", __name__, url_prefix="/_")


class _Tap(MoveBody):
    sure: bool = False


class _Corrections(Struct):
    corrections: Annotated[list[Correction], Meta(min_length=1, max_length=4)]
    version: int | None = None  # that the editor showed
    key: str | None = None
    answering: int = 0  # the question that this settles


class _Habits(Struct):
    """Each is named as the game's setting is."""

    rematch_by_itself: bool | UnsetType = UNSET
    six_dice_stakes: StakesHabit | UnsetType = UNSET


@blueprint.get("/events")
def events() -> ResponseReturnValue:
    game_id, seat = request.args.get("game"), request.args.get("seat", type=int)
    return event_stream(partial(parts().table.follow_page, game_id, seat, language()))


@blueprint.post("/games/<game_id>/moves")
def make_move(game_id: str) -> ResponseReturnValue:
    body, service = posted(_Tap), parts().service
    return service.view(service.tap(game_id, body.move, body.version, body.key, sure=body.sure))


@blueprint.post("/games/<game_id>/tab")
def hear_tab(game_id: str) -> ResponseReturnValue:
    return parts().table.hear_tab(game_id, posted(Report))


@blueprint.post("/games/<game_id>/camera")
def use_camera_here(game_id: str) -> ResponseReturnValue:
    return parts().service.view(parts().service.give_camera(game_id))


@blueprint.post("/games/<game_id>/preview")
def preview(game_id: str) -> ResponseReturnValue:
    game, body = parts().store.game(game_id), posted(MoveBody)
    move = as_meant(game, body.move, body.version)
    return preview_json(game, commands.play(game, move) if move else game)


@blueprint.post("/games/<game_id>/corrections")
def correct(game_id: str) -> ResponseReturnValue:
    body, service = posted(_Corrections), parts().service
    return service.view(service.correct(game_id, body.corrections, body.version, body.key, answering=body.answering))


@blueprint.post("/games/<game_id>/corrections/preview")
def preview_corrections(game_id: str) -> ResponseReturnValue:
    game, body = parts().store.game(game_id), posted(_Corrections)
    changed = commands.correct(game, body.corrections, body.version, answering=body.answering)
    return preview_json(game, changed, body.corrections[0].turn)


@blueprint.get("/games/<game_id>/sheet")
def sheet(game_id: str) -> ResponseReturnValue:
    return sheet_json(parts().store.game(game_id))


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    # Keyed by the old game's version, so that a whole table tapping Rematch starts one game.
    version = parts().store.game(game_id).version
    game = parts().service.rematch(game_id, key=f"rematch {game_id} {version}")
    return {"page": url_for("pages.play", game_id=game.id)}, 201


@blueprint.post("/games/<game_id>/habits")
def set_habits(game_id: str) -> ResponseReturnValue:
    return parts().service.view(parts().service.update_settings(game_id, to_builtins(posted(_Habits))))


@blueprint.get("/pictures/<picture_id>")
def picture(picture_id: str) -> ResponseReturnValue:
    jpeg = parts().store.pictures.get(picture_id)
    if jpeg is None:
        abort(404, say("That picture is no longer kept."))
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})
