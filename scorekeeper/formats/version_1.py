"""Format 1 stored no conclusions, but drew them afresh on every load. This draws them once, as it did."""

from dataclasses import replace

import msgspec
from msgspec import Struct

from scorekeeper.formats.shapes import checked
from scorekeeper.game.game import Game
from scorekeeper.game.log import Entry, change_at
from scorekeeper.game.sighting import Box, SightedDie, Sighting, Watch
from scorekeeper.referee.by_count import drawn_afresh
from scorekeeper.rules.dice import Dice, Die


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


class _Die(Struct):
    die: Die
    box: Box | None
    runner_up: int
    value_in_doubt: bool
    colour_in_doubt: bool


class _Throw(Struct):
    seen: list[_Die]
    left_over: Dice
    picture: str
    number: int
    time: float
    out_of_turn: bool


class _Watch(Struct):
    waiting: list[_Throw]
    sightings: int
    answer_keys: tuple[str, ...] = ()


def watch_from(stored: object) -> Watch:
    """The throws that waited on a question go on waiting, behind a question about the first."""
    old, waiting = checked(stored, _Watch), list[Sighting]()
    for throw in old.waiting:
        dice = [
            SightedDie(
                each.die, each.box, each.runner_up, 1 if each.value_in_doubt else 9, 1 if each.colour_in_doubt else 9
            )
            for each in throw.seen
        ]
        dice += [SightedDie(die, stayed=True) for die in throw.left_over]
        sighting = Sighting(tuple(dice), picture=throw.picture, number=throw.number, time=throw.time)
        held = "out_of_turn" if throw.out_of_turn else "earlier" if not (waiting and throw.seen) else ""
        waiting.append(msgspec.structs.replace(sighting, held=held))
    return Watch(waiting=tuple(waiting), sightings=old.sightings, answer_keys=old.answer_keys)
