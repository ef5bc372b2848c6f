"""The set-up page, and its private routes."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from scorekeeper.errors import Unlikely
from scorekeeper.game.game import Game, Player
from scorekeeper.game.turn_order import next_to_start
from scorekeeper.history.listing import named, saved_names
from scorekeeper.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from scorekeeper.messages import say
from scorekeeper.rules.card import describe_options, describe_presets, options_that_apply, rules_title, worked_examples
from scorekeeper.rules.options import Rules
from scorekeeper.words import clean_name, name_key
from web.languages.device import language
from web.parts import parts
from web.routes.bodies import NameBody, Options, RulesBody, posted

KNOWN_PLAYERS_SHOWN = 16

blueprint = Blueprint("setup", __name__)


class _NewGame(RulesBody, kw_only=True):
    players: list[str | Player]
    settings: Options | None = None
    key: str | None = None
    alongside: bool = False
    instead_of: str | None = None  # a game that is played alongside, whose place it takes
    name: str = ""  # of the saved set that they began as


class _Players(Struct):
    players: list[str]


class _NamedRules(RulesBody, kw_only=True):
    name: str
    replace: bool = False


@blueprint.get("/new")
def new_game() -> ResponseReturnValue:
    """Opened `from` a game that is played alongside, it follows that game and leaves the table alone."""
    store, came_from = parts().store, request.args.get("from", "")
    is_alongside = store.place_of(came_from).spot == "alongside"
    last_game = store.game(came_from, deleted=True) if is_alongside else store.current_game()
    return render_template(
        "setup/page.html",
        last_game=last_game,
        unfinished=last_game is not None and last_game.status in ("playing", "paused"),
        options=describe_options(),
        name_length=MAX_NAME_LENGTH,
        setup={
            "known": store.known_players()[:KNOWN_PLAYERS_SHOWN],
            "rule_sets": rule_sets(),
            "most": MAX_PLAYERS,
            "follows": {"game": last_game and last_game.id, "alongside": is_alongside},
            "last": _last_played(last_game),
            "again": _same_again(last_game) if last_game else None,
        },
        set_aside=store.set_aside,
    )


@blueprint.post("/_/games")
def start_game() -> ResponseReturnValue:
    body = posted(_NewGame)
    service, rules = parts().service, _under_its_name(body.chosen(), body.name)
    # The other game may have come to the table, or been replaced, since the page was opened.
    instead_of = body.instead_of if service.store.place_of(body.instead_of or "").spot == "alongside" else None
    game = service.create_game(
        rules, body.players, body.settings, body.key, alongside=body.alongside, instead_of=instead_of
    )
    return {"page": url_for("pages.play", game_id=game.id)}, 201


@blueprint.post("/_/first-player")
def first_player() -> ResponseReturnValue:
    store, players = parts().store, posted(_Players).players
    return {"name": store.rotated(players)[0], "rules": _last_played(store.last_game_of(players))}


@blueprint.post("/_/rules/examples")
def examples() -> ResponseReturnValue:
    rules = posted(RulesBody).chosen()
    return {"examples": worked_examples(rules), "options": rules.options(), "apply": options_that_apply(rules)}


@blueprint.post("/_/rules/save")
def save_rules() -> ResponseReturnValue:
    body = posted(_NamedRules)
    name, rules, store = clean_name(body.name), body.chosen(), parts().store
    in_use = next((each for each in store.saved_rules().values() if name_key(each.name) == name_key(name)), rules)
    if in_use != rules and not body.replace:
        raise Unlikely(say("Other rules are saved as {name}. Games already played keep theirs.", name=in_use.name))
    store.save_rules(name, rules)
    return {"name": name, "rule_sets": rule_sets()}


@blueprint.post("/_/rules/forget")
def forget_rules() -> ResponseReturnValue:
    parts().store.delete_rules(posted(NameBody).name)
    return {"rule_sets": rule_sets()}


def rule_sets() -> list[dict[str, Any]]:
    """The presets, then the sets saved by name."""
    presets = [preset | {"id": preset["name"], "preset": preset["name"]} for preset in describe_presets()]
    return presets + [_rule_set(rules, saved=True) for rules in parts().store.saved_rules().values()]


def _last_played(game: Game | None) -> dict[str, Any] | None:
    return _rule_set(named(game.rules, saved_names(parts().store)), saved=False) if game else None


def _rule_set(rules: Rules, *, saved: bool) -> dict[str, Any]:
    basis = say("{game}. To {target}.", game=rules_title(replace(rules, name="")), target=rules.target)
    return {
        "id": f"saved {rules.name}" if saved else "last played",
        "saved": saved,
        "title": rules_title(rules),
        "summary": basis if saved else say("As last time."),
        "preset": rules.preset,
        "options": rules.options(),
    }


def _same_again(game: Game) -> dict[str, Any]:
    """What the page would post for this game's people and rules, with the next of them starting."""
    seats = next_to_start(game.state)
    return {
        "rules": game.rules.preset,
        "options": game.rules.options(),
        "name": game.rules.name,
        "players": [{"name": seat.name, "plays": seat.plays, "team": seat.team} for seat in seats],
        "settings": {"timer_seconds": game.settings.get("timer_seconds", 0)},
    }


def _under_its_name(rules: Rules, name: str) -> Rules:
    """A saved set that is changed for one game gets a name of its own, in the language of whoever changed it."""
    saved = parts().store.saved_rules().get(name)
    if saved is None or saved == rules:
        return saved or (replace(rules, name=clean_name(name)) if name else rules)
    only_stakes = replace(rules, high_stakes=saved.high_stakes) == saved and rules.high_stakes != "off"
    title = say("{game}, High Stakes", game="{}") if only_stakes else say("{game}, changed", game="{}")
    around = language().worded(title)
    return replace(rules, name=around.format(name[: MAX_NAME_LENGTH - len(around.format(""))].rstrip()))
