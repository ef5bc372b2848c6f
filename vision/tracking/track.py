"""One die, for as long as it lies in one place, and the evidence that its frames add up to."""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from statistics import fmean

from vision.reader.seen import Doubt, SeenDie
from vision.tracking import numbers

_LASTING = (Doubt.SMALL, Doubt.CUT_OFF, Doubt.NO_RED_LIGHT)


class TrackState(StrEnum):
    ROLLING = "rolling"  # or in a hand: it has not yet lain still for long enough
    AT_REST = "at_rest"
    COVERED = "covered"
    GONE = "gone"


@dataclass(eq=False)
class Track:
    id: int
    first: SeenDie
    since: float
    seen_at: float
    signs: tuple[float, ...] | None  # of how it came here; None if it did not come, but was there unnoticed
    state: TrackState = TrackState.ROLLING
    reported: SeenDie | None = None
    hidden: float = 0.0
    gone_at: float = math.inf  # when its place was first seen empty
    looks: list[tuple[float, SeenDie]] = field(default_factory=list)  # the best few, each with its worth

    def __post_init__(self) -> None:
        self.latest = self.first
        self._verdict: SeenDie | None = None

    @property
    def in_view(self) -> bool:
        return self.state in (TrackState.ROLLING, TrackState.AT_REST)

    def look(self, t: float, find: SeenDie, widths_clear: float) -> None:
        """A look from which no hand or shadow takes anything is worth the most."""
        self.latest, self.seen_at = find, t
        if (
            self.reported
            and len(self.looks) == numbers.LOOKS_KEPT
            and min(self.die.margin, abs(self.die.redness)) > 2 * numbers.SURE
        ):
            self.state = TrackState.AT_REST
            return
        self._verdict = None
        self.looks.append((min(widths_clear, 1) + min(find.presence, 4) / 4 + min(find.margin, 4) / 4, find))
        while len(self.looks) > numbers.LOOKS_KEPT:
            self.looks.remove(min(self.looks, key=lambda look: look[0]))
        if self.state is not TrackState.ROLLING or t - self.since >= numbers.REST:
            self.state = TrackState.AT_REST

    def could_show(self, find: SeenDie) -> bool:
        return find.value == self.die.value or min(find.margin, self.die.margin) < 2 * numbers.SURE

    def is_found_again(self, new: "Track") -> bool:
        """Whether this die, which went out of sight, is the one that has since been seen in its place."""
        die, other = self.die, new.die
        same_face = die.value == other.value or (die.margin < numbers.SURE and die.runner_up == other.value)
        settled = new.state is TrackState.AT_REST or other.margin > 2 * numbers.SURE
        in_place = self.first.widths_from(other.centre) < numbers.SAME_PLACE
        return in_place and same_face and settled and self.seen_at < new.since < self.gone_at + numbers.BLINK * 2

    def lay_just_as(self, new: "Track") -> bool:
        """A thrown die seldom takes both the place and the face of one that has only just gone."""
        in_place = self.latest.widths_from(new.latest.centre) < numbers.VERY_PLACE
        in_time = self.seen_at < new.since < self.gone_at + numbers.JUST_GONE
        return in_place and self.die.value == new.die.value and in_time

    @property
    def die(self) -> SeenDie:
        self._verdict = self._verdict or self._weighed()
        return self._verdict

    def _weighed(self) -> SeenDie:
        best = max(worth for worth, _ in self.looks)
        looks = [look for worth, look in self.looks if worth > best - numbers.LOOKS_ALIKE]
        weight = min(len(looks), numbers.LOOKS_ADD) / len(looks)
        against = dict.fromkeys(range(1, 7), 0.0)
        for look in looks:
            for value in against.keys() - {look.value}:
                against[value] += weight * (max(look.margin, 0) + numbers.THIRD_CHOICE * (value != look.runner_up))
        value, runner_up = sorted(against, key=lambda value: against[value])[:2]
        margin = against[runner_up] - against[value]
        redness = fmean(look.redness for look in looks)
        presence = fmean(look.presence for look in looks)
        doubts = {Doubt.VALUE: margin < numbers.SURE, Doubt.MAYBE_DIE: presence < numbers.SURE / 2}
        doubts |= {doubt: all(doubt in look.doubts for look in looks) for doubt in _LASTING}
        confidence = 1 / (1 + math.exp(-presence)) / (1 + math.exp(-margin))
        doubted = frozenset(doubt for doubt, holds in doubts.items() if holds)
        return SeenDie(
            value, redness > 0, self.latest.box, confidence, runner_up, doubted, redness, presence, margin, self.id
        )
