"""Private routes of the set-up page."""

from typing import Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from scorekeeper.game.game import Player
from scorekeeper.rules.card import describe_presets, rules_title, worked_examples
from scorekeeper.words import clean_name
from web.parts import parts
from web.routes.bodies import NameBody, Options, RulesBody, posted

blueprint = Blueprint("setup", __name__, url_prefix="/_")


def rule_sets() -> list[dict[str, Any]]:
    """The presets, then the sets saved by name."""
    presets = [preset | {"preset": preset["name"], "saved": False} for preset in describe_presets()]
    saved = [
        {
            "title": name,
            "summary": f"{rules_title(rules)}. To {rules.target:,}.",
            "preset": rules.preset,
            "options": rules.options(),
            "saved": True,
        }
        for name, rules in parts().store.saved_rules().items()
    ]
    return presets + saved


class _NewGame(RulesBody, kw_only=True):
    players: list[str | Player]
    settings: Options | None = None
    key: str | None = None
    alongside: bool = False


class _Players(Struct):
    players: list[str]


class _NamedRules(RulesBody, kw_only=True):
    name: str


@blueprint.post("/games")
def start_game() -> ResponseReturnValue:
    body = posted(_NewGame)
    game = parts().service.create_game(body.chosen(), body.players, body.settings, body.key, alongside=body.alongside)
    return {"page": url_for("pages.play", game_id=game.id)}, 201


@blueprint.post("/first-player")
def first_player() -> ResponseReturnValue:
    order = parts().store.rotated(posted(_Players).players)
    return {"name": next(iter(order), None)}


@blueprint.post("/rules/examples")
def examples() -> ResponseReturnValue:
    return {"examples": worked_examples(posted(RulesBody).chosen())}


@blueprint.post("/rules/save")
def save_rules() -> ResponseReturnValue:
    body = posted(_NamedRules)
    name = clean_name(body.name)
    parts().store.save_rules(name, body.chosen())
    return {"name": name, "rule_sets": rule_sets()}


@blueprint.post("/rules/forget")
def forget_rules() -> ResponseReturnValue:
    parts().store.delete_rules(posted(NameBody).name)
    return {"rule_sets": rule_sets()}
