"""Private routes of the set-up page."""

from typing import Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rules import Rules, rules_named
from scorekeeper.rules_card import describe_presets, rules_title, worked_examples
from scorekeeper.words import clean_name
from web.bodies import Body
from web.services import services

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
        for name, rules in services().store.saved_rules().items()
    ]
    return presets + saved


def _rules_in(body: Body) -> Rules:
    return rules_named(body.need("rules", str), body.get("options", dict))


@blueprint.post("/games")
def start_game() -> ResponseReturnValue:
    body = Body()
    game = services().store.create_game(
        _rules_in(body), body.need("players", list), body.get("settings", dict), body.get("key", str)
    )
    return {"page": url_for("pages.play", game_id=game.id)}, 201


@blueprint.post("/first-player")
def first_player() -> ResponseReturnValue:
    order = services().store.rotated(Body().texts("players"))
    return {"name": next(iter(order), None)}


@blueprint.post("/rules/examples")
def examples() -> ResponseReturnValue:
    return {"examples": worked_examples(_rules_in(Body()))}


@blueprint.post("/rules/save")
def save_rules() -> ResponseReturnValue:
    body = Body()
    name = clean_name(body.need("name", str))
    services().store.save_rules(name, _rules_in(body))
    return {"name": name, "rule_sets": rule_sets()}


@blueprint.post("/rules/forget")
def forget_rules() -> ResponseReturnValue:
    services().store.delete_rules(Body().need("name", str))
    return {"rule_sets": rule_sets()}
