"""Private routes of the set-up page."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from scorekeeper.errors import Unlikely
from scorekeeper.game.game import Game, Player
from scorekeeper.history.listing import named, saved_names
from scorekeeper.limits import MAX_NAME_LENGTH
from scorekeeper.rules.card import describe_presets, rules_title, worked_examples
from scorekeeper.rules.options import Rules
from scorekeeper.words import clean_name, name_key
from web.parts import parts
from web.routes.bodies import NameBody, Options, RulesBody, posted

blueprint = Blueprint("setup", __name__, url_prefix="/_")


def rule_sets() -> list[dict[str, Any]]:
    """The presets, then the sets saved by name."""
    presets = [preset | {"preset": preset["name"], "saved": False} for preset in describe_presets()]
    return presets + [_rule_set(rules, saved=True) for rules in parts().store.saved_rules().values()]


def last_played(game: Game | None) -> dict[str, Any] | None:
    return _rule_set(named(game.rules, saved_names(parts().store)), saved=False) if game else None


def _rule_set(rules: Rules, *, saved: bool) -> dict[str, Any]:
    summary = f"{rules_title(replace(rules, name=''))}. To {rules.target:,}." if saved else "As last time."
    return {
        "title": rules_title(rules),
        "summary": summary,
        "preset": rules.preset,
        "options": rules.options(),
        "saved": saved,
    }


class _NewGame(RulesBody, kw_only=True):
    players: list[str | Player]
    settings: Options | None = None
    key: str | None = None
    alongside: bool = False
    name: str = ""  # of the saved set that they began as


class _Players(Struct):
    players: list[str]


class _NamedRules(RulesBody, kw_only=True):
    name: str
    replace: bool = False


def _under_its_name(rules: Rules, name: str) -> Rules:
    saved = parts().store.saved_rules().get(name)
    if saved is None or saved == rules:
        return saved or rules
    only_stakes = replace(rules, high_stakes=saved.high_stakes) == saved and rules.high_stakes != "off"
    ending = ", High Stakes" if only_stakes else ", changed"
    return replace(rules, name=name[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending)


@blueprint.post("/games")
def start_game() -> ResponseReturnValue:
    body = posted(_NewGame)
    game = parts().service.create_game(
        _under_its_name(body.chosen(), body.name), body.players, body.settings, body.key, alongside=body.alongside
    )
    return {"page": url_for("pages.play", game_id=game.id)}, 201


@blueprint.post("/first-player")
def first_player() -> ResponseReturnValue:
    store, players = parts().store, posted(_Players).players
    return {"name": store.rotated(players)[0], "rules": last_played(store.last_game_of(players))}


@blueprint.post("/rules/examples")
def examples() -> ResponseReturnValue:
    return {"examples": worked_examples(posted(RulesBody).chosen())}


@blueprint.post("/rules/save")
def save_rules() -> ResponseReturnValue:
    body = posted(_NamedRules)
    name, rules, store = clean_name(body.name), body.chosen(), parts().store
    in_use = next((each for each in store.saved_rules().values() if name_key(each.name) == name_key(name)), rules)
    if in_use != rules and not body.replace:
        raise Unlikely(f"Other rules are saved as {in_use.name}. Games already played keep theirs.")
    store.save_rules(name, rules)
    return {"name": name, "rule_sets": rule_sets()}


@blueprint.post("/rules/forget")
def forget_rules() -> ResponseReturnValue:
    parts().store.delete_rules(posted(NameBody).name)
    return {"rule_sets": rule_sets()}
