"""Explains dice in new places as old dice that were moved, where that is likelier than a throw."""

import math
from dataclasses import dataclass

from vision.reader.seen import Doubt, SeenDie
from vision.tracking.sight import widths_apart
from vision.tracking.spots import Spot

SAME_PLACE = 0.35  # widths
_LIFTED_FOR = 0.4  # seconds out of sight before dice can have been shaken and thrown
_KNOCKED = 2.5  # widths that a thrown die may push a resting one
_APART = 3.0  # widths between kept dice and thrown ones


@dataclass(eq=False)
class Known:
    """A die that has been accounted for."""

    die: SeenDie
    spot: Spot | None  # None while it is out of sight
    in_last_throw: bool = False
    dubious: bool = False  # it may be no die, so it cannot explain one elsewhere
    moved: bool = False
    hidden_for: float = 0.0  # seconds out of sight, with no loose die in view that could be it
    absent_for: float = 0.0  # the part of that with no hand in view either

    @property
    def lifted(self) -> bool:
        return self.hidden_for >= _LIFTED_FOR

    @property
    def gone(self) -> bool:
        return self.absent_for >= _LIFTED_FOR

    def found_at(self, spot: Spot) -> None:
        self.moved |= widths_apart(self.die, spot.die) > SAME_PLACE
        self.die, self.spot, self.hidden_for, self.absent_for = spot.die, spot, 0.0, 0.0


Pairs = list[tuple[Spot, Known]]


def _could_be(spot: Spot, known: Known) -> bool:
    one, other = spot.die, known.die
    misread = (one.doubts and one.runner_up == other.value) or (other.doubts and other.runner_up == one.value)
    return one.value == other.value or bool(misread)


def pair_by_value(spots: list[Spot], missing: list[Known]) -> Pairs:
    """As many spots as can be, each with a missing die of its value: the likeliest first."""

    def unlikeliness(pair: tuple[Spot, Known]) -> tuple[bool, bool, bool, float]:
        one, known = pair[0].die, pair[1]
        return one.value != known.die.value, known.gone, one.red != known.die.red, widths_apart(one, known.die)

    pairs: Pairs = []
    for spot, known in sorted(((s, k) for s in spots for k in missing if _could_be(s, k)), key=unlikeliness):
        if all(spot is not taken and known is not used for taken, used in pairs):
            pairs.append((spot, known))
    return pairs


def in_place(spots: list[Spot], missing: list[Known]) -> Pairs:
    """Dice that lie where they lay, seen again after a hand or the dark has passed."""
    pairs = [
        (spot, known)
        for spot in spots
        for known in missing
        if _could_be(spot, known) and widths_apart(spot.die, known.die) < SAME_PLACE
    ]
    all_back = len(pairs) == len(spots) and not all(spot.rolled_in for spot in spots)
    return [(spot, known) for spot, known in pairs if all_back or not known.gone]


def _shifted_together(pairs: Pairs) -> bool:
    shifts = [(s.die.centre[0] - k.die.centre[0], s.die.centre[1] - k.die.centre[1]) for s, k in pairs]
    return len(pairs) > 1 and all(math.dist(shift, shifts[0]) < 0.5 * pairs[0][0].die.width for shift in shifts)


def only_handled(spots: list[Spot], missing: list[Known]) -> Pairs:
    """Every spot paired with the die that was slid or carried there, or nothing if these are a throw."""
    pairs = pair_by_value(spots, missing)
    if len(pairs) < len(spots):
        return []
    thrown = [
        known.lifted and ((spot.rolled_in and not spot.by_hand) or (known.gone and not spot.by_hand))
        for spot, known in pairs
    ]
    nudged = _shifted_together(pairs) and not all(spot.rolled_in and known.gone for spot, known in pairs)
    return pairs if nudged or 2 * sum(thrown) <= len(thrown) else []


def bystanders(spots: list[Spot], missing: list[Known]) -> Pairs:
    """Among a throw's spots, the kept dice that were set down before it or knocked by it."""
    pairs = pair_by_value(spots, missing)
    if len(pairs) > max(2, len(spots) / 2) and _shifted_together(pairs) and not pairs[0][1].gone:
        return pairs  # the camera was nudged, and now reads a die that it could not before
    landed = max(spot.since for spot in spots)
    early = [spot for spot in spots if spot.since < landed - 0.9 and (spot.by_hand or not spot.rolled_in)]
    pairs = pair_by_value(early, missing)
    others = [spot for spot in spots if all(spot is not taken for taken, _ in pairs)]
    lately = [known for known in missing if not known.lifted and all(known is not used for _, used in pairs)]
    knocked = [pair for pair in pair_by_value(others, lately) if widths_apart(pair[0].die, pair[1].die) < _KNOCKED]
    return pairs + (knocked if any(known.lifted for known in missing) and len(knocked) < len(others) else [])


def huddle(spots: list[Spot], missing: list[Known]) -> tuple[int, ...]:
    """The spots that look set aside, in a throw where that was not seen to happen."""
    placed = [spot for spot in spots if not spot.rolled_in]
    rolled = [spot for spot in spots if spot.rolled_in]
    apart = [spot for spot in placed if all(widths_apart(spot.die, other.die) > _APART for other in rolled)]
    kept = pair_by_value(apart, [known for known in missing if known.in_last_throw and not known.gone])
    return tuple(sorted(spots.index(spot) for spot, _ in kept)) if rolled and len(kept) == len(apart) else ()


def only_marks(spots: list[Spot]) -> bool:
    """Whether these are marks on the table, which a nudge or a lamp has made look new."""
    doubtful = sum(Doubt.MAYBE_DIE in spot.die.doubts for spot in spots)
    needed = len(spots) if any(spot.by_hand for spot in spots) else len(spots) / 2
    return doubtful >= needed and not any(spot.rolled_in for spot in spots)
