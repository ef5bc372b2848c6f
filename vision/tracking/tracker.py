"""Follows each die from frame to frame, and reports what has changed whenever the table comes to rest."""

import math
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from vision.boxes import Box
from vision.reader.seen import Doubt, SeenDie
from vision.tracking import arrival, numbers
from vision.tracking.bump import step_of_a_bump
from vision.tracking.change import Change
from vision.tracking.sight import Point, Sight
from vision.tracking.track import Track, TrackState, is_same_place

# A stored game remembers tracks by their ids, so these must not repeat after a restart.
_IDS = count(time.time_ns() // 1_000_000)
_LIKELY = -1.0  # the presence from which a find is worth waiting for and reporting


class Tracker:
    def __init__(self, tumbled: Callable[[Track], float]) -> None:
        """`tumbled` gives the log odds that the die which begins a track was thrown."""
        self._tumbled = tumbled
        self.area: Box | None = None  # dice outside it are never thrown ones
        self.shows_new_dice_best = False  # the latest frame does, so it is the one to keep
        self.known: list[tuple[int, Box]] = []  # the ids by which dice that are lying there at the start already go
        self._best_view = (0, 0.0)
        self._tracks: list[Track] = []
        self._history: deque[Sight] = deque()
        self._started = math.inf
        self._unseen, self._missed_at = 0.0, -math.inf
        self._clear_at = -math.inf  # when the picture last held no hand and no new die
        self._reminders: list[float] = []

    @property
    def busy(self) -> bool:
        """Whether it is making up its mind, and needs frames even if they look unchanged."""
        return bool(self._unseen or self._settling() or self._news())

    @property
    def dice(self) -> tuple[SeenDie, ...]:
        return tuple(track.die for track in self._tracks if track.in_view and track.die.presence > 0)

    def miss(self, seconds: float) -> None:
        """Frames are missing, or could not be used."""
        if self._history:
            self._unseen, self._missed_at = max(self._unseen, seconds), math.inf

    def see(self, sight: Sight) -> Change | None:
        self._started, self._missed_at = min(self._started, sight.t), min(self._missed_at, sight.t)
        self._follow_a_bump(sight)
        unmatched = self._match(sight)
        self._follow_the_unseen(sight)
        self._remember(sight)
        for find in unmatched:
            self._begin(find, sight)
        new = [track.latest for track in self._tracks if track.is_new and track.in_view and track.die.presence > 0]
        if not (sight.hands or new):
            self._clear_at = sight.t
        view = len(new), min([numbers.NEAR, *map(sight.widths_clear, new)])
        self.shows_new_dice_best, self._best_view = view >= self._best_view, max(view, self._best_view)
        return self._report(sight) if self._is_due(sight) else self.remind(sight.t)

    def remind(self, t: float) -> Change | None:
        """That nothing more has happened is evidence too."""
        if not self._reminders or t < self._reminders[0] or self.busy:
            return None
        self._reminders = [due for due in self._reminders if due > t]
        return Change(t, tuple(self._as_reported(track, t) for track in self._lying()))

    def finish(self) -> Change | None:
        """What is still unreported when the frames end."""
        return self._report(self._history[-1]) if self._news() else None

    def adopt(self, dice: Sequence[SeenDie], t: float) -> tuple[SeenDie, ...]:
        """Takes these as the table, which somebody has asked to have read."""
        before, self._tracks = self._tracks, []
        for die in dice:
            same = (track.id for track in before if track.in_view and track.could_be(die))
            self._tracks.append(track := Track(next(same, None) or next(_IDS), die, t, t, reported=die))
            track.look(t, die, math.inf)
        return tuple(
            replace(each.latest, track=each.id, stayed=not self._inside(each.latest.centre)) for each in self._tracks
        )

    def _inside(self, point: Point) -> bool:
        area = self.area
        return area is None or (area[0] <= point[0] <= area[2] and area[1] <= point[1] <= area[3])

    def _follow_a_bump(self, sight: Sight) -> None:
        """Dice that a hand has been near may really have been moved, so they do not count."""
        untouched = (each for each in self._lying() if each.touched_at < each.seen_at)
        lying = [each.latest for each in untouched if sight.widths_clear(each.latest) > numbers.UNDER_A_HAND]
        if not sight.rolling and (step := step_of_a_bump(lying, sight.finds)):
            for track in self._tracks:
                track.shift(step)

    def _match(self, sight: Sight) -> list[SeenDie]:
        """One assignment of finds to tracks: known dice first, then the nearest. Gives the finds that are left."""
        pairs = [
            (track.is_new or find.value != track.die.value, track.place.widths_from(find.centre), number, track)
            for track in self._tracks
            for number, find in enumerate(sight.finds)
            if track.could_be(find)
        ]
        unmatched = dict(enumerate(sight.finds))
        for _, _, number, track in sorted(pairs, key=lambda pair: pair[:3]):
            if number in unmatched and track.seen_at < sight.t:
                find = unmatched.pop(number)
                track.look(sight.t, find, sight.widths_clear(find))
        return [find for find in unmatched.values() if find.presence > numbers.FAINTEST]

    def _follow_the_unseen(self, sight: Sight) -> None:
        """Decides what has become of each die that was not found."""
        for track in self._tracks:
            if track.state is TrackState.GONE and any(track.latest.widths_from(at) < 1 for at in sight.rolling):
                track.touched_at = sight.t  # what lies there next has rolled there
        for track in [each for each in self._tracks if each.seen_at < sight.t and each.state is not TrackState.GONE]:
            die = track.latest
            if sight.widths_clear(die) < numbers.UNDER_A_HAND or self._missed_at == sight.t:
                track.touched_at = sight.t
            is_replaced = any(
                find.presence > 0 and die.widths_from(find.centre) < 2 * numbers.SAME_PLACE for find in sight.finds
            )
            was_snatched = track.touched_at >= track.seen_at and not is_replaced
            if track.is_new and (not (track.has_rested or was_snatched) or is_replaced):
                self._tracks.remove(track)  # it was still on its way
            elif is_replaced or sight.t - max(track.seen_at, track.touched_at) > numbers.BLINK:
                track.state = TrackState.GONE
            else:
                track.state = TrackState.COVERED

    def _remember(self, sight: Sight) -> None:
        """A die that lies still is not rolling, however the light on it flickers."""
        still = [track.latest for track in self._tracks if track.in_view]
        rolling = (at for at in sight.rolling if self._inside(at) and all(die.widths_from(at) > 0.8 for die in still))
        self._history.append(replace(sight, rolling=tuple(rolling)))
        while self._history[0].t < sight.t - numbers.HISTORY:
            self._history.popleft()

    def _begin(self, find: SeenDie, sight: Sight) -> None:
        since = sight.t - find.age
        track = Track(next(_IDS), find, since, sight.t)
        nothing_stirred = not any(each.hands or each.rolling for each in self._history) and since > self._missed_at
        if since < self._started + numbers.REST or find.age >= numbers.HISTORY or nothing_stirred:
            known = (number for number, box in self.known if is_same_place(replace(find, box=box), find.centre))
            track.id = next(known, track.id)
        elif since <= self._missed_at:
            track.was_there = False
        else:
            track.was_there, track.tumbled = False, self._tumbled(track)
            track.hidden, self.known = arrival.hidden_for(find, since, self._history), []
        track.look(sight.t, find, sight.widths_clear(find))
        if find.presence > 0:  # a die that was only glimpsed before this one stopped was still on its way
            self._tracks = [old for old in self._tracks if not old.is_new or old.has_rested or old.seen_at >= since]
        self._tracks.append(track)

    def _settling(self) -> list[Track]:
        new = (track for track in self._tracks if track.is_new and track.in_view)
        return [track for track in new if not track.has_rested and track.latest.presence > _LIKELY]

    def _news(self) -> list[Track]:
        """New dice, and those that are now read otherwise or far more surely than was reported."""
        return [track for track in self._tracks if _is_read_better(track) or _has_arrived(track)]

    def _is_due(self, sight: Sight) -> bool:
        news, settling = self._news(), self._settling()
        if not any(track.has_rested or track.tumbled >= 0 for track in news):
            return self._unseen > 0 and not settling
        waited = sight.t - max(track.since for track in news)
        sure = [track for track in news if track.is_new and track.has_rested and not track.die.doubts]
        if not settling and 2 * sum(track.seen_at < sight.t - numbers.REST / 2 for track in sure) > len(sure):
            return True  # they are being gathered
        if settling or any(not _is_by_a_hand(point, sight, news[0]) for point in self._history[-1].rolling):
            return waited >= numbers.WAIT_FOR_DIE
        if any(track.die.doubts or not track.in_view for track in news):
            return waited >= numbers.WAIT_FOR_DOUBT
        return len(self.dice) >= numbers.DICE or waited >= self._wait_for_a_hand([track.latest for track in news])

    def _wait_for_a_hand(self, dice: Sequence[SeenDie]) -> float:
        """One that lies near may hide more dice, which it shows as it is drawn back."""
        now = self._history[-1]
        before = next(sight for sight in self._history if sight.t >= now.t - 2 * numbers.REST)
        was, is_now = ([min(sight.widths_clear(die), 9) for die in dice] for sight in (before, now))
        hands_have_left = not any(sight.hands for sight in self._history if sight.t >= now.t - numbers.REST)
        if hands_have_left or min(was + is_now) >= numbers.NEAR:
            return 0.0
        may_show_more = min(is_now) < 1.5 * numbers.UNDER_A_HAND or (now.hands and sum(is_now) > sum(was))
        return numbers.WAIT_FOR_DOUBT if may_show_more else 2 * numbers.REST

    def _lying(self) -> list[Track]:
        lying = (track for track in self._tracks if track.state is not TrackState.GONE and not track.is_new)
        return [track for track in lying if track.die.presence > 0 or (track.reported and track.in_view)]

    def _as_reported(self, track: Track, t: float) -> SeenDie:
        glimpsed = {Doubt.GLIMPSED} if track.is_new and not track.has_rested else set()
        return replace(
            track.die,
            doubts=track.die.doubts | glimpsed,
            stayed=not track.is_new or not self._inside(track.latest.centre),
            covered=not track.in_view,
            tumbled=track.tumbled,
            hidden=track.hidden,
            age=t - track.since,
            seen_for=track.seen_at - track.since,
            clearance=min(self._history[-1].widths_clear(track.latest), 9) if self._history else 9,
        )

    def _report(self, sight: Sight) -> Change:
        new, lying = [track for track in self._tracks if _has_arrived(track)], self._lying()
        missing = (each for each in self._tracks if not each.in_view and not each.is_new and each.die.presence > 0)
        left = sorted(missing, key=lambda track: -track.seen_at)[: numbers.MOST_LEFT]
        first_at = min((track.since for track in new), default=sight.t)
        came_at = max([first_at, *(track.since - numbers.ARM_BEFORE for track in new)])
        change = Change(
            sight.t,
            tuple(sorted((self._as_reported(track, sight.t) for track in new + lying), key=lambda die: die.centre)),
            tuple(
                replace(track.die, stayed=True, covered=track in lying, age=first_at - track.seen_at) for track in left
            ),
            arrival.side([track.die for track in new], came_at, self._history) if new else None,
            min(first_at - self._clear_at, 99.0),
            self._unseen,
        )
        for track in new + lying:
            track.reported = track.die
        for track in new:  # a die that has been put down is no longer one that left
            gone = (old for old in left if old.state is TrackState.GONE and old.seen_at < track.since)
            alike = [old for old in gone if old.die.value == track.die.value]
            if alike and track.die.presence > 0 and track.tumbled < numbers.SURE:
                left.remove(min(alike, key=lambda old: old.latest.widths_from(track.latest.centre)))
        self._tracks = [track for track in self._tracks if track.in_view or track in new or track in left]
        self._unseen, self._best_view = 0.0, (0, 0.0)
        self._reminders = [sight.t + wait for wait in numbers.REMINDERS]
        return change


def _has_arrived(track: Track) -> bool:
    is_likely = track.die.presence + max(track.tumbled, 0) / 2 > _LIKELY
    return track.is_new and is_likely and (track.has_rested or (not track.in_view and track.tumbled >= 0))


def _is_read_better(track: Track) -> bool:
    was, die = track.reported, track.die
    if was is None or not track.in_view:
        return False
    is_other = (die.value != was.value and die.margin > numbers.SURE) or was.redness * die.redness < -numbers.SURE
    return is_other or was.margin < numbers.SURE * 2 <= die.margin


def _is_by_a_hand(point: Point, sight: Sight, track: Track) -> bool:
    x, y, half = *point, track.latest.width / 2
    return sight.widths_clear(replace(track.latest, box=(x - half, y - half, x + half, y + half))) < 1
