"""Private routes of the table page."""

from functools import partial

from flask import Blueprint, Response, abort, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.view.preview import preview_json
from scorekeeper.view.turns import bends_json, turns_json
from web.live.tabs import Report
from web.parts import parts
from web.routes.bodies import MoveBody, posted
from web.routes.streams import event_stream

blueprint = Blueprint("play", __name__, url_prefix="/_")


class _Tap(MoveBody):
    sure: bool = False


@blueprint.get("/events")
def events() -> ResponseReturnValue:
    game_id, seat = request.args.get("game"), request.args.get("seat", type=int)
    return event_stream(partial(parts().table.follow_page, game_id, seat))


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
    return preview_json(game, body.move, body.version) | {"version": game.version}


@blueprint.get("/games/<game_id>/turns")
def turns(game_id: str) -> ResponseReturnValue:
    game = parts().store.game(game_id)
    return {"turns": turns_json(game), "bends": bends_json(game), "version": game.version}


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    # Keyed by the old game's version, so that a whole table tapping Rematch starts one game.
    version = parts().store.game(game_id).version
    game = parts().service.rematch(game_id, key=f"rematch {game_id} {version}")
    return {"page": url_for("pages.play", game_id=game.id)}, 201


@blueprint.get("/pictures/<picture_id>")
def picture(picture_id: str) -> ResponseReturnValue:
    jpeg = parts().store.pictures.get(picture_id)
    if jpeg is None:
        abort(404, "That picture is no longer kept.")
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})
