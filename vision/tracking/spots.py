"""Follows the places where dice lie, and agrees on each over several frames."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field, replace

from vision.reader.seen import Doubt, SeenDie
from vision.tracking.sight import SIDE_FACE, Point, Sight, widths_apart

REST = 0.19  # seconds that a die must lie still
_LEAST_SIGHTINGS = 3
_STILL = 0.12  # widths that a resting die may seem to drift
_BLINK = 2  # frames for which a die may go unread
_RUN_UP = 0.45  # seconds before it stopped in which a thrown die is seen moving


@dataclass(eq=False)
class Spot:
    """One die, for as long as it is seen in one place."""

    since: float
    last_seen: float
    first: SeenDie
    rolled_in: bool  # it was seen moving here by itself
    by_hand: bool  # a hand was on it when it appeared
    old: bool  # its place had not changed when it appeared
    overlaps: bool = False  # another find, whose side face it may be
    touched: bool = False
    held: bool = False  # and has not yet let go
    unseen: int = 0
    sightings: deque[SeenDie] = field(default_factory=lambda: deque(maxlen=7))

    @property
    def at_rest(self) -> bool:
        return self.last_seen - self.since >= REST and len(self.sightings) >= _LEAST_SIGHTINGS

    @property
    def spurious(self) -> bool:
        """A fingertip that the reader half takes for a die, or a mark on the table that it does."""
        return self.old or (self.by_hand and all(Doubt.MAYBE_DIE in seen.doubts for seen in self.sightings))

    @property
    def die(self) -> SeenDie:
        """What most frames said. It is in doubt if most were, or if they disagree."""
        frames = len(self.sightings)
        values = Counter(seen.value for seen in reversed(self.sightings)).most_common(2)
        agreeing = [seen for seen in self.sightings if seen.value == values[0][0]]
        reds = sum(seen.red for seen in agreeing) / len(agreeing)
        doubts = {doubt for doubt in Doubt if 2 * sum(doubt in seen.doubts for seen in agreeing) >= len(agreeing)}
        doubts |= {Doubt.VALUE} if len(agreeing) < 0.75 * frames else set()
        doubts |= {Doubt.COLOUR} if 0.25 < reds < 0.75 else set()
        if self.rolled_in and not (self.by_hand or self.old or self.overlaps):  # coins and buttons are not thrown
            doubts.discard(Doubt.MAYBE_DIE)
        latest = agreeing[-1]
        runner_up = values[1][0] if len(values) > 1 else latest.runner_up
        return replace(latest, red=reds > 0.5, runner_up=runner_up, doubts=frozenset(doubts))


class Spots:
    def __init__(self) -> None:
        self.all: list[Spot] = []
        self._movement: deque[tuple[float, Point]] = deque()

    def update(self, sight: Sight) -> None:
        while self._movement and self._movement[0][0] < sight.t - _RUN_UP:
            self._movement.popleft()
        unmatched = [*sight.reading.dice, *sight.reading.maybe_dice]  # a die that fades is still there
        for spot in self.all:
            match = min(unmatched, key=lambda die: widths_apart(die, spot.first), default=None)
            if match and widths_apart(match, spot.first) < _STILL * (2 if spot.at_rest else 1):
                unmatched.remove(match)
                spot.sightings.append(match)
                spot.last_seen, spot.unseen, spot.touched = sight.t, 0, match in sight.touched
                spot.held &= spot.touched
            else:
                spot.unseen += 1
                if spot.unseen == 1 and not (spot.at_rest or spot.touched or spot.old):
                    self._movement.append((sight.t, spot.first.centre))
        unmatched = [die for die in unmatched if die in sight.reading.dice or die in sight.arrived]
        self.all = [
            spot
            for spot in self.all
            if spot.unseen <= _BLINK and not (spot.unseen and any(widths_apart(spot.first, d) < 0.6 for d in unmatched))
        ]
        for die in unmatched:
            touched = die in sight.touched
            spot = Spot(sight.t, sight.t, die, self._moved_towards(die), touched, die in sight.old)
            spot.touched = spot.held = touched
            spot.overlaps = any(0 < widths_apart(die, other) < SIDE_FACE for other in sight.reading.dice)
            spot.sightings.append(die)
            self.all.append(spot)
        self._movement.extend((sight.t, point) for point in sight.rolling)

    def _moved_towards(self, die: SeenDie) -> bool:
        return any(math.dist(point, die.centre) < 3 * die.width for _, point in self._movement)
