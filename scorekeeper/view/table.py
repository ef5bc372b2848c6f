"""The whole state of the live table. `web/static/play/types.js` declares it for the page."""

from functools import reduce
from itertools import islice
from typing import Any

from scorekeeper.formats.standing import summary_json
from scorekeeper.game.fold import apply, bank_refusal, with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank
from scorekeeper.game.state import State
from scorekeeper.game.turn_order import leader, next_seat
from scorekeeper.messages import Series, say, say_count
from scorekeeper.referee.ending import countdown_seconds, last_bank
from scorekeeper.rules.options import OPTIONS, value_words
from scorekeeper.view.colours import colours_of
from scorekeeper.view.events import events_json
from scorekeeper.view.keeps import keeps_json
from scorekeeper.view.questions import question_json
from scorekeeper.view.turns import conflicts_json, rounds_of, throw_json, turns_json

RECENT_TURNS = 3
RECENT_THROWS = 12
RECENT_KEYS = 12
CONFLICTS_SHOWN = 50
QUESTIONS_SHOWN = 2


def state_json(game: Game) -> dict[str, Any]:
    state, summary, colours = game.state, summary_json(game), colours_of(game)
    done, undone = game.undo_stack.done, game.undo_stack.undone
    following, with_best = next_seat(state), with_best_keep(state).turn
    is_on = game.status == "playing"
    refusal = bank_refusal(state) if is_on else None
    best = state.total_of(leader(state))
    return {
        **summary,
        "players": [
            {**player, "colour": colours[seat.number], "team": seat.team, "leads": state.total_of(seat) == best > 0}
            for player, seat in zip(summary["players"], state.playing, strict=True)
        ],
        "revision": game.revision,
        "settings": dict(game.settings),
        "rules": {
            **summary["rules"],
            "options": state.rules.options(),
            "counts_red": state.rules.counts_red,
            "changed": _changed_rules(game),
        },
        "next": following.name if following else None,
        "moment": state.moment,
        "round": rounds_of(game)[-1],
        "first_throw_is_at_risk": state.first_throw_is_at_risk,
        "keys": [entry.key for entry in game.entries[-RECENT_KEYS:] if entry.key],
        "can_undo": bool(done) and game.set_aside == "playing",
        "can_redo": bool(undone) and game.set_aside == "playing",
        "turn": {
            "points_with_best": with_best.points,
            "inherited": state.turn.inherited,
            "hot_dice": bool(with_best.throws) and with_best.dice_left == state.rules.dice,
            "must_reach": state.least_bank,
            "throws": [throw_json(throw) for throw in state.turn.throws[-RECENT_THROWS:]],
        },
        "throw": _latest_throw(state),
        "bank": _bank(state) if is_on and not refusal else None,
        "cannot_bank": refusal,
        "last_bank": _last_bank(game) if is_on else None,
        "stakes": _stakes(state),
        "last_round": _last_round(state),
        "events": events_json(game),
        "open_questions": [question_json(game, each) for each in game.questions[:QUESTIONS_SHOWN]],
        "question_count": len(game.questions),
        "conflicts": list(islice(conflicts_json(game), CONFLICTS_SHOWN)),
        "turns": turns_json(game, RECENT_TURNS),
        "turn_count": state.turns_finished + state.turn.begun,
    }


def _changed_rules(game: Game) -> list[str]:
    first = game.rules.options()
    return [
        say("{rule}: {value}", rule=OPTIONS[name].label, value=value_words(name, value))
        for name, value in game.state.rules.options().items()
        if value != first[name]
    ]


def _latest_throw(state: State) -> dict[str, Any] | None:
    throw, turn = state.latest_throw, next(state.turns_newest_first(), None)
    if throw is None or turn is None:
        return None
    shown = throw_json(throw)
    keeps = keeps_json(state) if turn is state.turn and throw.whole else []
    return {
        **shown,
        "player": state.seats[turn.seat].name,
        "open": state.open_throw is not None,
        "keeps": keeps,
        "chosen": next((place for place, keep in enumerate(keeps) if keep["dice"] == shown["kept"]), None),
    }


def _bank(state: State) -> dict[str, Any]:
    name, points = state.player.name, with_best_keep(state).turn.points
    banked = apply(state, Bank())
    return {
        "points": points,
        "player": name,
        "label": say("Bank {points} for {name}", points=points, name=name)
        if banked.past and banked.past.turn.banked
        else say("{points} is too many", points=points),
        "move": f"bank after {state.turn.throws[-1].origin.entry}",
        "wins": state.turn.seat in banked.winners,
    }


def _last_bank(game: Game) -> dict[str, Any] | None:
    """The countdown to the bank that would end the game."""
    if not game.watch.bank_at or not (moves := last_bank(game.state)):
        return None
    after = reduce(apply, moves, game.state)
    names, count = Series(after.seats[number].name for number in after.winners), len(after.winners)
    points = after.past.turn.banked if after.past else 0
    if not count:
        text = say("No more throws, and the game ends")
    elif game.state.turn.seat not in after.winners:
        text = say_count(
            "If {name} stops here, {names} wins",
            "If {name} stops here, {names} win",
            count,
            name=game.state.player.name,
            names=names,
        )
    elif points:
        text = say_count(
            "Bank {points} and {names} wins", "Bank {points} and {names} win", count, points=points, names=names
        )
    else:
        text = say_count("No more throws, and {names} wins", "No more throws, and {names} win", count, names=names)
    return {"text": text, "at": game.watch.bank_at, "seconds": countdown_seconds(game.state)}


def _stakes(state: State) -> dict[str, Any] | None:
    offer = state.offer
    if offer is None:
        return None
    name, banker = state.player.name, state.seats[offer.seat].name
    risk = offer.points if state.rules.high_stakes == "on" else 0
    return {
        "player": name,
        "from": banker,
        "points": offer.points,
        "dice": offer.dice,
        "risk": risk,
        "text": say_count(
            "{name} may start from {points} with {count} die.",
            "{name} may start from {points} with {count} dice.",
            offer.dice,
            name=name,
            points=offer.points,
        ),
        "warning": say("If that throw farkles, {name} loses the {points}.", name=banker, points=risk) if risk else "",
    }


def _last_round(state: State) -> dict[str, Any] | None:
    if not state.ending:
        return None
    best = leader(state)
    to_play = [state.seats[seat].name for seat in state.to_play]
    return {"kind": state.ending, "leader": best.name, "to_beat": state.total_of(best), "to_play": to_play}
