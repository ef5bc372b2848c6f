"""What a move would change, shown before it is confirmed."""

from typing import Any

from scorekeeper.commands.play import play
from scorekeeper.formats.standing import current_name, winner_name
from scorekeeper.game.game import Game
from scorekeeper.view.turns import conflicts_json


def preview_json(game: Game, text: str) -> dict[str, Any]:
    changed = play(game, text)
    before, after = game.state, changed.state
    totals = {seat.number: seat.total for seat in before.seats}
    players = [(seat.name, totals.get(seat.number, 0), seat.total) for seat in after.playing]
    known = {played.slot.origin.entry for played in game.conflicts}
    conflicts = [conflict for conflict in conflicts_json(changed) if conflict["entry"] not in known]

    changes = [f"{name} goes from {old:,} to {new:,}." for name, old, new in players if old != new]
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
