"""Reports each throw once, when its dice have come to rest."""

import math
from dataclasses import replace

from vision.arrays import Box
from vision.reader.seen import Doubt, SeenDie, Throw, ThrowKind
from vision.tracking import handling
from vision.tracking.handling import SAME_PLACE, Known
from vision.tracking.sight import Point, Sight, widths_apart
from vision.tracking.spots import REST, Spot, Spots

_DICE_IN_A_SET = 6
_WAIT_FOR_DOUBT = 0.45  # seconds given to a doubtful throw to become clear
_WAIT_FOR_MOTION = 0.45  # to something else that moves, and may be one more die
_WAIT_FOR_DIE = 2.5  # and to a die that is still spinning
_GLIMPSE = 0.12  # seconds for which free dice must be seen for their loss to be a missed throw
_GIVE_UP = 0.8


def _was_snatched(spot: Spot, sight: Sight) -> bool:
    return sight.hand and spot.rolled_in and not spot.held and len(spot.sightings) > 1 and not spot.spurious


class Tracker:
    def __init__(self) -> None:
        self.area: Box | None = None
        self._spots = Spots()
        self._known: list[Known] = []
        self._t: float | None = None
        self._started = 0.0
        self._rolling_at = -1e9
        self._glimpses: list[Sight] = []
        self._snatched: list[Spot] = []  # dice that landed, and were picked up before the rest were read

    @property
    def busy(self) -> bool:
        """Whether it is making up its mind, and needs frames even if they look unchanged."""
        return bool(self._glimpses or self._loose()) or any(spot.unseen for spot in self._spots.all)

    @property
    def glimpse(self) -> Sight | None:
        """The best sight so far of dice that have not come to rest."""
        return max(reversed(self._glimpses), key=lambda sight: len(sight.reading.dice), default=None)

    def adopt(self, dice: tuple[SeenDie, ...]) -> None:
        """Takes these as the last throw, which somebody asked to have read."""
        for known in self._known:
            known.in_last_throw = False
        for die in dice:
            there = [known for known in self._known if widths_apart(known.die, die) < SAME_PLACE]
            self._known = [known for known in self._known if known not in there]
            self._known.append(Known(die, None, in_last_throw=True))
        self._glimpses = []

    def in_area(self, die: SeenDie) -> bool:
        return self._inside(*die.centre)

    def _unexplained(self, point: Point) -> bool:
        """Movement on a die that is seen to lie still is only the camera shaking."""
        still = (spot.first for spot in self._spots.all if len(spot.sightings) > 1)
        return self._inside(*point) and all(math.dist(point, die.centre) > die.width for die in still)

    def _inside(self, x: float, y: float) -> bool:
        return self.area is None or (self.area[0] <= x <= self.area[2] and self.area[1] <= y <= self.area[3])

    def see(self, sight: Sight) -> Throw | None:
        if self._t is None:
            self._t = self._started = sight.t
        elapsed, self._t = min(sight.t - self._t, 0.25), sight.t
        before = self._loose()
        self._spots.update(sight)
        self._account_for_known(sight, elapsed)
        loose = self._loose()
        if any(self._unexplained(point) for point in sight.rolling):
            self._rolling_at = sight.t
        self._snatched += [spot for spot in before if spot not in self._spots.all and _was_snatched(spot, sight)]
        if not loose:
            return self._missed(sight)
        self._note_glimpse(sight, loose)
        return self._decide(sight, loose) if self._ready(sight, loose) else self._missed(sight)

    def _unclaimed(self) -> list[Spot]:
        claimed = [known.spot for known in self._known]
        return [spot for spot in self._spots.all if spot not in claimed]

    def _loose(self) -> list[Spot]:
        return [spot for spot in self._unclaimed() if not spot.spurious]

    def _missing(self, dubious_too: bool = False) -> list[Known]:
        return [known for known in self._known if known.spot is None and (dubious_too or not known.dubious)]

    def _account_for_known(self, sight: Sight, elapsed: float) -> None:
        for known in self._known:
            if known.spot not in self._spots.all:
                known.spot = None
        for spot in self._unclaimed():
            if spot.since == self._started and spot.at_rest:  # it lay there before anyone was watching
                self._known.append(Known(spot.die, spot, dubious=Doubt.MAYBE_DIE in spot.die.doubts))
        missing = self._missing(dubious_too=True)
        back = handling.in_place(self._loose(), missing)
        back += handling.in_place([spot for spot in self._unclaimed() if spot.old], missing)
        for spot, known in back:
            if known.spot is None and (spot.at_rest or not known.gone):
                known.found_at(spot)
        for known in self._missing(dubious_too=True):
            if not any(spot.first.value == known.die.value or not spot.at_rest for spot in self._loose()):
                known.hidden_for += elapsed
                known.absent_for += 0 if sight.hand else elapsed

    def _ready(self, sight: Sight, loose: list[Spot]) -> bool:
        inside = [spot for spot in loose if self.in_area(spot.first)] or loose
        resting = [spot for spot in inside if spot.at_rest and not spot.unseen]
        if not resting:
            return False
        waited = sight.t - max(spot.since for spot in resting)
        if held := sum(spot.held for spot in resting):  # among dice that rolled, it only landed beside a hand
            return waited >= _WAIT_FOR_DOUBT and sum(spot.rolled_in and not spot.by_hand for spot in resting) > held
        if any(not spot.at_rest and not spot.unseen and not spot.held for spot in inside):
            return waited >= _WAIT_FOR_DIE
        if any(spot.held and spot.rolled_in and not spot.at_rest and not spot.unseen for spot in inside):
            return waited >= _WAIT_FOR_DOUBT  # it may have landed last, beside a hand
        if any(spot.unseen and len(spot.sightings) > 1 and not spot.touched for spot in inside):
            return False  # a frame or two will show whether it is still there
        if any(spot.touched and not spot.by_hand for spot in inside):
            return True  # they are being gathered: it is now or never
        if any(spot.die.doubts for spot in resting) or self._maybe_dice(sight, resting):
            return waited >= _WAIT_FOR_DOUBT
        in_view = [known.spot for known in self._known if not known.dubious] + loose
        all_there = sum(not spot.unseen for spot in in_view if spot) >= _DICE_IN_A_SET
        more_may_come = sight.t - self._rolling_at < REST / 2 or (sight.hand and any(s.by_hand for s in inside))
        return all_there or not more_may_come or waited >= _WAIT_FOR_MOTION

    def _maybe_dice(self, sight: Sight, spots: list[Spot]) -> tuple[SeenDie, ...]:
        explained = [known.die for known in self._known if not known.gone]
        explained += [spot.first for spot in spots]
        maybe = (die for die in sight.reading.maybe_dice if self.in_area(die) and die not in sight.old | sight.touched)
        return tuple(die for die in maybe if all(widths_apart(die, other) > 0.7 for other in explained))

    def _decide(self, sight: Sight, loose: list[Spot]) -> Throw | None:
        snatched = [spot for spot in self._snatched if sight.t - spot.last_seen < _GIVE_UP]
        snatched += [spot for spot in loose if spot.unseen and not spot.at_rest and _was_snatched(spot, sight)]
        self._glimpses, self._snatched = [], []
        resting = [spot for spot in loose if spot.at_rest]
        self._set_aside([spot for spot in resting if not self.in_area(spot.die)])
        spots = [spot for spot in resting if self.in_area(spot.die)]
        if not spots:
            return None
        moved = handling.only_handled(spots, self._missing()) or handling.bystanders(spots, self._missing())
        for spot, known in moved:
            known.found_at(spot)
            spots.remove(spot)
        if not spots:
            return None
        if handling.only_marks(spots):
            self._known += [Known(spot.die, spot, dubious=True) for spot in spots]
            return None
        return self._turned_over(sight, spots) or self._thrown(sight, spots, snatched)

    def _set_aside(self, spots: list[Spot]) -> None:
        for spot, known in handling.pair_by_value(spots, self._missing()):
            known.found_at(spot)
        self._known += [Known(spot.die, spot) for spot in spots if spot in self._loose()]

    def _turned_over(self, sight: Sight, spots: list[Spot]) -> Throw | None:
        spot = spots[0]
        was = [known for known in self._missing() if not known.gone and widths_apart(known.die, spot.die) < 1.2]
        if len(spots) > 1 or not was or (spot.rolled_in and not spot.by_hand):
            return None
        before = was[0].die
        was[0].found_at(spot)
        others = tuple(known.die for known in self._known if known.in_last_throw and known.spot not in (None, spot))
        return Throw((spot.die,), t=sight.t, kind=ThrowKind.TURNED_OVER, left_over=others, was=before)

    def _thrown(self, sight: Sight, spots: list[Spot], snatched: list[Spot]) -> Throw:
        spots = sorted(spots, key=lambda spot: spot.die.centre)
        placed = all(spot.by_hand and not spot.rolled_in for spot in spots)
        dice = tuple(replace(s.die, doubts=s.die.doubts | {Doubt.PLACED}) if placed else s.die for s in spots)
        landed = min(spot.since for spot in spots)
        # One that left before the others had landed only paused on its way.
        taken = [
            spot.die for spot in snatched if spot.last_seen > max(s.since for s in spots) and spot.since > landed - 1
        ]
        dice += tuple(replace(die, doubts=die.doubts | {Doubt.GLIMPSED}) for die in taken if self.in_area(die))
        last = [known for known in self._known if known.in_last_throw]
        untouched = bool(last) and all(known.spot and not known.moved for known in last)
        throw = Throw(
            dice,
            self._maybe_dice(sight, spots),
            t=sight.t,
            left_over=tuple(known.die for known in last if known.spot),
            last_untouched=untouched,
            huddle=handling.huddle(spots, self._missing()),
        )
        self._known = [known for known in self._known if known.spot or (sight.hand and not known.lifted)]
        for known in last:
            known.in_last_throw = untouched and len(last) + len(spots) <= _DICE_IN_A_SET
        self._known += [Known(spot.die, spot, in_last_throw=True) for spot in spots]
        # Should one of these be read clearly later, it has been asked about already.
        self._known += [Known(die, None, dubious=True) for die in throw.maybe_dice]
        return throw

    def _note_glimpse(self, sight: Sight, loose: list[Spot]) -> None:
        free = [spot for spot in loose if spot.rolled_in and not (spot.unseen or spot.touched or spot.by_hand)]
        dice = tuple(spot.die for spot in free if self.in_area(spot.first) and Doubt.MAYBE_DIE not in spot.first.doubts)
        # Dice that were on the table a moment ago are being gathered, not thrown.
        if dice and (self._glimpses or all(known.lifted for known in self._missing())):
            self._glimpses = [*self._glimpses[:1], *self._glimpses[1:][-30:]]
            self._glimpses.append(replace(sight, reading=replace(sight.reading, dice=dice)))

    def _missed(self, sight: Sight) -> Throw | None:
        best = self.glimpse
        if best is None or sight.t - self._glimpses[-1].t < _GIVE_UP or self._loose():
            return None
        if sight.hand and sight.t - self._glimpses[-1].t < 2 * _GIVE_UP:  # they may yet be under it
            return None
        seen_for, self._glimpses, self._snatched = self._glimpses[-1].t - self._glimpses[0].t, [], []
        if seen_for < _GLIMPSE:
            return None
        dice = tuple(replace(die, doubts=die.doubts | {Doubt.GLIMPSED}) for die in best.reading.dice)
        left_over = tuple(known.die for known in self._known if known.in_last_throw and known.spot)
        return Throw(dice, t=sight.t, kind=ThrowKind.MISSED, left_over=left_over)
