"""Format 1 stored no conclusions, but drew them afresh on every load. This draws them once, as it did."""

from dataclasses import replace

from scorekeeper.game.game import Game
from scorekeeper.game.log import Entry, change_at
from scorekeeper.referee.by_count import drawn_afresh


def with_conclusions(unplayed: Game) -> tuple[Entry, ...]:
    """The log, with conclusions for each change that stands or can be redone. Each is played on top of those before."""
    entries, stack = list(unplayed.entries), unplayed.undo_stack
    game = unplayed.with_log([])
    for first in (*stack.done, *reversed(stack.undone)):
        change = list(change_at(entries, first))
        # Entries between changes move no dice, but the ids must stay as they are.
        gap = (Entry("confirm", id=number) for number in range(game.version + 1, first))
        game = replace(game, entries=(*game.entries, *gap)).with_entries(change, 0.0, drawn_afresh)
        for entry in game.entries[first - 1 :]:
            entries[entry.id - 1] = replace(entries[entry.id - 1], conclusions=entry.conclusions)
    return tuple(entries)
