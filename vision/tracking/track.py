"""One die, for as long as it shows one face in one place, and the evidence that its frames add up to."""

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum
from statistics import fmean

from vision.reader.finds import Find
from vision.reader.seen import Doubt, SeenDie
from vision.tracking import numbers
from vision.tracking.sight import Point

_LASTING = (Doubt.SMALL, Doubt.CUT_OFF, Doubt.NO_RED_LIGHT)


def is_same_place(die: SeenDie | Find, centre: Point) -> bool:
    return math.dist(die.centre, centre) < numbers.SAME_PLACE * die.width


class TrackState(StrEnum):
    IN_VIEW = "in_view"
    COVERED = "covered"  # out of sight, and it may still lie there
    GONE = "gone"  # its place has been seen without it


@dataclass(eq=False)
class Track:
    id: int
    place: SeenDie  # the find that others are matched against
    since: float  # when it came to rest
    seen_at: float
    was_there: bool = True  # from the start, so it is no news
    tumbled: float = 0.0  # the log odds, by how it came, that it was thrown
    hidden: float = 0.0  # for how long before `since` its place could not be seen
    state: TrackState = TrackState.IN_VIEW
    reported: SeenDie | None = None
    touched_at: float = -math.inf  # when a hand was last over its place, or something rolled there
    looks: list[tuple[float, SeenDie]] = field(default_factory=list)  # the best few, each with its worth

    def __post_init__(self) -> None:
        self.latest = self.place
        self._verdict: SeenDie | None = None

    @property
    def in_view(self) -> bool:
        return self.state is TrackState.IN_VIEW

    @property
    def has_rested(self) -> bool:
        return self.seen_at - self.since >= numbers.REST

    @property
    def is_new(self) -> bool:
        return not self.reported and not self.was_there

    def could_be(self, find: SeenDie) -> bool:
        """The one meaning of "the same die": the same place, and no clearly different face."""
        if self.state is TrackState.GONE and self.touched_at >= self.seen_at:
            return False  # it was picked up
        if min(find.margin, self.die.margin) < 2 * numbers.SURE:
            return is_same_place(self.place, find.centre)
        # Out of sight, another die with that face may have been thrown almost to the same place.
        exactly = numbers.JITTER if self.touched_at > self.seen_at + numbers.BLINK else numbers.SAME_PLACE
        return find.value == self.die.value and self.place.widths_from(find.centre) < exactly

    def shift(self, step: Point) -> None:
        (x0, y0, x1, y1), (dx, dy) = self.latest.box, step
        self.place = self.latest = replace(self.latest, box=(x0 + dx, y0 + dy, x1 + dx, y1 + dy))
        self._verdict = None

    def look(self, t: float, find: SeenDie, widths_clear: float) -> None:
        """A look from which no hand or shadow takes anything is worth the most."""
        if not self.looks or (find.box, find.margin) != (self.latest.box, self.latest.margin):
            self.looks.append((min(widths_clear, 1) + min(find.presence, 4) / 4 + min(find.margin, 4) / 4, find))
            if len(self.looks) > numbers.LOOKS_KEPT:
                self.looks.remove(min(self.looks, key=lambda look: look[0]))
            self._verdict = None
        if self.is_new and self.in_view and not self.has_rested:
            self.since = max(self.since, t - find.age)  # it may have gone on rocking or spinning
        self.latest, self.seen_at, self.state = find, t, TrackState.IN_VIEW
        if self.reported:
            self.place = find  # so that it is followed while the camera drifts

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
