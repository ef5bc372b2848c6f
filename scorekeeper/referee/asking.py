"""What questions and prompts are made of."""

from dataclasses import dataclass, replace
from typing import Any

import msgspec

from scorekeeper.game.game import Game
from scorekeeper.game.log import Clues, Entry
from scorekeeper.game.moves import Move, Roll
from scorekeeper.game.playback import Played
from scorekeeper.game.sighting import THROWN, SightedDie, Sighting
from scorekeeper.game.state import State
from scorekeeper.referee.conclusions import try_next
from scorekeeper.rules.dice import Dice


@dataclass(frozen=True)
class Choice:
    id: str
    label: str
    then: Sighting | None = None  # what a question's throw becomes, to be judged again; None drops it
    entries: tuple[Entry, ...] = ()
    drops_all: bool = False


@dataclass(frozen=True)
class Question:
    id: str
    kind: str
    text: str
    choices: tuple[Choice, ...]  # the best guess first
    sighting: Sighting | None = None  # the throw that waits for the answer; None for a prompt, which blocks nothing
    picture: str = ""
    dice: tuple[SightedDie, ...] = ()


NOT_A_THROW = Choice("no", "Not a throw")


def ask(sighting: Sighting, kind: str, text: str, *choices: Choice) -> Question:
    """Any question about a throw can be answered with "Not a throw", which is last unless it is placed."""
    if NOT_A_THROW not in choices:
        choices = (*choices, NOT_A_THROW)
    dice = sighting.seen + sighting.maybe
    return Question(f"{kind}-{sighting.number}", kind, text, choices, sighting, sighting.picture, dice)


def settled(sighting: Sighting, *kinds: str) -> Sighting:
    return replace(sighting, settled=(*sighting.settled, *kinds))


def vouched(sighting: Sighting, dice: Dice) -> Sighting:
    """The throw, once a person has said exactly which dice it was."""
    sure = replace(sighting, seen=tuple(map(SightedDie, dice)), maybe=(), huddle=(), first_batch=0, placed=False)
    return settled(replace(sure, kind=THROWN, out_of_turn=False), "reds")


def entry_for(sighting: Sighting) -> Entry:
    clues = Clues(sighting.turn, aside=sighting.left_over[:6], may_take_stakes=True, forced=sighting.forced)
    return Entry("move", Roll(sighting.dice), clues=clues, source="camera", picture=sighting.picture)


def edited(played: Played, move: Move | None = None, **clues: Any) -> Entry:
    """The entry that gives an earlier one another move, or other clues."""
    slot = played.slot
    return Entry("edit", move or slot.move, slot.origin.entry, msgspec.structs.replace(slot.clues, **clues))


def tried(game: Game, sighting: Sighting) -> Played:
    return try_next(game, entry_for(sighting))


def fits(game: Game, sighting: Sighting) -> bool:
    return 1 <= len(sighting.seen) <= 6 and not tried(game, sighting).conflict


def turning_point(before: State, after: State) -> str:
    """What makes the end of this turn too weighty to take on the camera's word, if anything does."""
    if after.turns_finished == before.turns_finished:
        return ""
    if after.winner is not None:
        return f"That ends the game, and {after.seats[after.winner].name} wins."
    if after.ending and not before.ending:
        return "That starts the last round."
    return "" if after.player.throws_real_dice else f"Then it is {after.player.name}'s turn."
