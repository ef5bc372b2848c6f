"""The public routes."""

from functools import partial

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.formats.records import write_record
from scorekeeper.view.table import state_json
from web.parts import parts
from web.routes.bodies import MoveBody, RulesBody, posted
from web.routes.streams import event_stream

blueprint = Blueprint("api", __name__, url_prefix="/api/games")


class _NewGame(RulesBody, kw_only=True):
    players: list[str]
    teams: list[list[str]] | None = None


@blueprint.post("")
def create_game() -> ResponseReturnValue:
    body = posted(_NewGame)
    game = parts().service.create_game(body.chosen(), body.players, teams=body.teams or ())
    parts().table.played_by_a_program.add(game.id)
    return state_json(game), 201, {"Location": url_for(".game_state", game_id=game.id)}


@blueprint.get("")
def list_games() -> ResponseReturnValue:
    games, cursor = parts().store.list_games(request.args.get("cursor") or None)
    return {"games": games, "next": cursor}


@blueprint.get("/<game_id>")
def game_state(game_id: str) -> ResponseReturnValue:
    return state_json(parts().store.game(game_id))


@blueprint.post("/<game_id>/moves")
def make_move(game_id: str) -> ResponseReturnValue:
    body = posted(MoveBody)
    game = parts().service.play(game_id, body.move, body.version, body.key)
    parts().table.played_by_a_program.add(game.id)
    return state_json(game)


@blueprint.get("/<game_id>/record")
def game_record(game_id: str) -> ResponseReturnValue:
    return Response(write_record(parts().store.game(game_id)), mimetype="text/plain")


@blueprint.get("/<game_id>/events")
def game_events(game_id: str) -> ResponseReturnValue:
    return event_stream(partial(parts().table.follow_states, game_id))
