"""What a move would change, shown before it is confirmed."""

from typing import Any

from scorekeeper.commands.play import play
from scorekeeper.commands.taps import as_meant
from scorekeeper.formats.standing import current_name, winner_name
from scorekeeper.game.fold import with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.state import Seat, State
from scorekeeper.game.turn_order import leader
from scorekeeper.view.turns import conflicts_json
from scorekeeper.words import listed


def preview_json(game: Game, text: str, version: int | None = None) -> dict[str, Any]:
    move = as_meant(game, text, version)
    changed = play(game, move) if move else game
    before, after = game.state, changed.state
    totals = {seat.number: seat.total for seat in before.seats}
    players = [(seat.name, totals.get(seat.number, 0), seat.total) for seat in after.playing]
    known = {played.slot.origin.entry for played in game.conflicts}
    conflicts = [conflict for conflict in conflicts_json(changed) if conflict["entry"] not in known]

    changes = [f"{name} goes from {old:,} to {new:,}." for name, old, new in players if old != new]
    changes += (_leaving(before, seat) for seat in before.playing if after.seats[seat.number].removed)
    if after.winner != before.winner:
        changes.append("The game is open again." if after.winner is None else f"{winner_name(after)} wins.")
    if after.current and (before.current is None or after.turn.seat != before.turn.seat):
        changes.append(f"It becomes {after.player.name}'s turn.")
    elif after.current and after.turn.points != before.turn.points:
        changes.append(f"This turn goes from {before.turn.points:,} to {after.turn.points:,}.")
    if conflicts:
        many = len(conflicts) > 1
        changes.append(f"{len(conflicts)} later {'moves no longer fit' if many else 'move no longer fits'}.")
    return {
        "players": [{"name": name, "before": old, "after": new} for name, old, new in players],
        "current": {"before": current_name(before), "after": current_name(after)},
        "winner": {"before": winner_name(before), "after": winner_name(after)},
        "conflicts": conflicts,
        "changes": changes or ["No total changes."],
    }


def _leaving(state: State, seat: Seat) -> str:
    """What a player takes with them."""
    taken = [f"{seat.total:,} points"]
    if seat.total and seat is leader(state):
        taken.append("the lead")
    if seat.number in state.to_play:
        taken.append("a last turn")
    in_hand = with_best_keep(state).turn.points if seat is state.current else 0
    lost = f" The {in_hand:,} of this turn is lost." if in_hand else ""
    return f"{seat.name} leaves with {listed(taken)}, and has that again if added back.{lost}"
