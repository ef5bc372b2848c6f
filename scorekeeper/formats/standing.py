"""The short form of a game: the keys of the public interface, and enough for a list."""

from typing import Any

from scorekeeper.game.game import Game
from scorekeeper.game.state import Seat, State
from scorekeeper.game.turn_order import points_needed
from scorekeeper.rules.card import public_title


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
        "rules": {"preset": rules.preset, "title": public_title(rules)},
        "players": [_player(state, seat) for seat in state.playing],
        "current": current_name(state),
        "turn_points": state.turn.points,
        "dice_to_roll": state.turn.dice_left,
        "winner": winner_name(state),
        "winners": [state.seats[number].name for number in state.winners],
        **({"teams": teams} if (teams := teams_json(state)) else {}),
    }


def teams_json(state: State) -> list[dict[str, Any]]:
    firsts = {seat.team: seat for seat in reversed(state.playing) if seat.team is not None}
    return [
        {"players": [each.name for each in state.playing if each.team == seat.team], "total": state.total_of(seat)}
        for seat in state.playing
        if seat in firsts.values()
    ]


def _player(state: State, seat: Seat) -> dict[str, Any]:
    return {
        "name": seat.name,
        "total": seat.total,
        "seat": seat.number,
        "person": seat.person,
        "needs": points_needed(state, seat),
        "opened": state.has_opened(seat),
        "farkles": seat.farkles,
        "plays": seat.plays,
        "away": seat.away,
        "current": seat is state.current,
    }
