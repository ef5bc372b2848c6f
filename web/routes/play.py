"""Private routes of the table page."""

from functools import partial

from flask import Blueprint, Response, abort, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.view import preview_json, turns_json
from web.bodies import Body
from web.routes.api import play_requested_move
from web.routes.streams import event_stream
from web.services import services

blueprint = Blueprint("play", __name__, url_prefix="/_")


@blueprint.get("/events")
def events() -> ResponseReturnValue:
    game_id, seat = request.args.get("game"), request.args.get("seat", type=int)
    return event_stream(partial(services().table.follow_page, game_id, seat))


@blueprint.post("/games/<game_id>/moves")
def make_move(game_id: str) -> ResponseReturnValue:
    return services().table.view(play_requested_move(game_id))


@blueprint.post("/games/<game_id>/preview")
def preview(game_id: str) -> ResponseReturnValue:
    game = services().store.game(game_id)
    return preview_json(game, Body().need("move", str)) | {"version": game.version}


@blueprint.get("/games/<game_id>/turns")
def turns(game_id: str) -> ResponseReturnValue:
    return {"turns": turns_json(services().store.game(game_id))}


@blueprint.post("/games/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    # Keyed by the old game's version, so that a whole table tapping Rematch starts one game.
    version = services().store.game(game_id).version
    game = services().store.rematch(game_id, key=f"rematch {game_id} {version}")
    return {"page": url_for("pages.play", game_id=game.id)}, 201


@blueprint.get("/pictures/<picture_id>")
def picture(picture_id: str) -> ResponseReturnValue:
    jpeg = services().store.pictures.get(picture_id)
    if jpeg is None:
        abort(404, "That picture is no longer kept.")
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=86400"})
