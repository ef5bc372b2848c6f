"""The throw that a change shows, where no game says what may come next."""

from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.game.sighting import Terms
from scorekeeper.referee import costs
from scorekeeper.referee.without_a_game import thrown_in
from vision.reader.seen import Doubt, Reading, SeenDie
from vision.tracking.change import Change
from web.live.sightings import sighting_of


class ThrowKind(StrEnum):
    THROWN = "thrown"
    MISSED = "missed"  # dice tumbled and were scooped up before they rested
    TURNED_OVER = "turned_over"  # one die changed its value in place
    ASKED_FOR = "asked_for"


class Throw(NamedTuple):
    kind: ThrowKind
    reading: Reading
    terms: Terms = ()


def likely_throw(change: Change) -> Throw | None:
    if change.asked_for:
        likely = tuple(die for die in change.arrived if die.presence > 0)
        return Throw(ThrowKind.ASKED_FOR, Reading(likely, tuple(set(change.arrived) - set(likely))))
    if (throw := thrown_in(sighting_of(change))) is None:
        return None
    tracks = {each.track for each in throw.dice}
    doubts = {Doubt.UNSEEN} if change.unseen else set() if throw.is_sure else {Doubt.PLACED}
    dice = tuple(replace(die, doubts=_lasting_doubts(die) | doubts) for die in change.arrived if die.track in tracks)
    kind = ThrowKind.MISSED if all(Doubt.GLIMPSED in die.doubts for die in dice) else ThrowKind.THROWN
    in_place = any(dice[0].widths_from(old.centre) < costs.BESIDE for old in change.left)
    if len(dice) == 1 and dice[0].tumbled <= 0 and in_place:
        kind = ThrowKind.TURNED_OVER
    return Throw(kind, Reading(dice), throw.cost.terms)


def _lasting_doubts(die: SeenDie) -> frozenset[Doubt]:
    """What rolled in is a die, however faint."""
    return die.doubts - {Doubt.MAYBE_DIE} if die.presence + die.tumbled > costs.SEEN_TO_ROLL else die.doubts
