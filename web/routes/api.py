"""The public routes."""

from functools import partial

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game import Game
from scorekeeper.records import write_record
from scorekeeper.rules import rules_named
from scorekeeper.view import state_json
from web.bodies import Body
from web.routes.streams import event_stream
from web.services import services

blueprint = Blueprint("api", __name__, url_prefix="/api/games")


def play_requested_move(game_id: str) -> Game:
    body = Body()
    move, version, key = body.need("move", str), body.get("version", int), body.get("key", str)
    return services().store.play(game_id, move, version=version, key=key)


@blueprint.post("")
def create_game() -> ResponseReturnValue:
    body = Body()
    rules = rules_named(body.need("rules", str), body.get("options", dict))
    game = services().store.create_game(rules, body.texts("players"))
    return state_json(game), 201, {"Location": url_for(".game_state", game_id=game.id)}


@blueprint.get("")
def list_games() -> ResponseReturnValue:
    games, cursor = services().store.list_games(request.args.get("cursor") or None)
    return {"games": games, "next": cursor}


@blueprint.get("/<game_id>")
def game_state(game_id: str) -> ResponseReturnValue:
    return state_json(services().store.game(game_id))


@blueprint.post("/<game_id>/moves")
def make_move(game_id: str) -> ResponseReturnValue:
    return state_json(play_requested_move(game_id))


@blueprint.get("/<game_id>/record")
def game_record(game_id: str) -> ResponseReturnValue:
    return Response(write_record(services().store.game(game_id)), mimetype="text/plain")


@blueprint.get("/<game_id>/events")
def game_events(game_id: str) -> ResponseReturnValue:
    return event_stream(partial(services().table.follow_states, game_id))
