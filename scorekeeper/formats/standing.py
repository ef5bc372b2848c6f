"""The short form of a game: the keys of the public interface, and enough for a list."""

from typing import Any

from scorekeeper.game.game import Game
from scorekeeper.game.state import Seat, State
from scorekeeper.game.turn_order import leader
from scorekeeper.rules.card import rules_title
from scorekeeper.rules.options import POINT_STEP


def winner_name(state: State) -> str | None:
    return None if state.winner is None else state.seats[state.winner].name


def current_name(state: State) -> str | None:
    return state.current.name if state.current else None


def summary_json(game: Game) -> dict[str, Any]:
    state, rules = game.state, game.rules
    return {
        "id": game.id,
        "version": game.version,
        "status": game.status,
        "started_at": game.started_at,
        "rules": {"preset": rules.preset, "title": rules_title(rules)},
        "players": [_player(state, seat) for seat in state.playing],
        "current": current_name(state),
        "turn_points": state.turn.points,
        "dice_to_roll": state.turn.dice_left,
        "winner": winner_name(state),
    }


def _player(state: State, seat: Seat) -> dict[str, Any]:
    best = leader(state)
    if state.ending:
        needs = 0 if seat is best and state.ending != "playoff" else best.total + POINT_STEP - seat.total
    else:
        needs = max(0, state.rules.target - seat.total) if state.current else 0
    return {
        "name": seat.name,
        "total": seat.total,
        "seat": seat.number,
        "person": seat.person,
        "needs": needs,
        "opened": seat.opened,
        "farkles": seat.farkles,
        "plays": seat.plays,
        "away": seat.away,
        "current": seat is state.current,
    }
