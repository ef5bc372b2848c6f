"""Follows each die from frame to frame, and reports what has changed whenever the table comes to rest."""

import math
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from vision.boxes import Box
from vision.reader.seen import Doubt, SeenDie
from vision.tracking import arrival, numbers
from vision.tracking.arrival import Moment
from vision.tracking.change import Change
from vision.tracking.sight import Point, Sight
from vision.tracking.track import Track, TrackState

# A stored game remembers tracks by their ids, so these must not repeat after a restart.
_IDS = count(time.time_ns() // 1_000_000)


def _slid(die: SeenDie, finds: Sequence[SeenDie]) -> bool:
    return any(
        find.value == die.value and min(find.margin, die.margin) > numbers.SURE and die.widths_from(find.centre) < 1.5
        for find in finds
    )


class Tracker:
    def __init__(self) -> None:
        self.area: Box | None = None  # dice outside it are never thrown ones
        self.shows_new_dice_best = False  # the latest frame does, so it is the one to keep
        self.known: list[tuple[int, Box]] = []  # the ids by which dice that are lying there at the start already go
        self._most_new = 0
        self._tracks: list[Track] = []
        self._history: deque[Moment] = deque()
        self._started = math.inf
        self._unseen = 0.0
        self._blind = False  # the frame before is no guide to this one
        self._clear_at = -math.inf  # when the picture last held no hand and no new die
        self._reminders: list[float] = []

    @property
    def busy(self) -> bool:
        """Whether it is making up its mind, and needs frames even if they look unchanged."""
        return bool(self._unseen) or any(
            track.state is TrackState.ROLLING or self._is_news(track) for track in self._tracks
        )

    @property
    def dice(self) -> tuple[SeenDie, ...]:
        return tuple(track.die for track in self._tracks if track.in_view and track.die.presence > 0)

    def miss(self, seconds: float) -> None:
        """Frames are missing, or could not be used."""
        self._blind = True
        self._unseen = max(self._unseen, seconds) if self._history else 0.0

    def see(self, sight: Sight) -> Change | None:
        self._started = min(self._started, sight.t)
        unmatched = self._match(sight)
        glimpsed = [
            die for die in self._follow_the_rest(sight) if self._inside(die.centre) and not _slid(die, unmatched)
        ]
        still = [track.latest for track in self._tracks if track.in_view and len(track.looks) > 1]
        rolling = [point for point in sight.rolling if all(die.widths_from(point) > 0.8 for die in still)]
        self._history.append(Moment(sight, glimpsed, [point for point in rolling if self._inside(point)]))
        while self._history[0].sight.t < sight.t - numbers.HISTORY:
            self._history.popleft()
        for find in unmatched:
            self._begin(find, sight)
        self._find_again()
        if sight.clearance is None and not any(
            track.in_view and not track.reported and track.signs is not None for track in self._tracks
        ):
            self._clear_at = sight.t
        new = sum(track.seen_at == sight.t and not track.reported and len(track.looks) > 1 for track in self._tracks)
        self.shows_new_dice_best, self._most_new = new >= self._most_new, max(new, self._most_new)
        change = self._report(sight) if self._is_due(sight) else None
        self._blind = False
        return change or self.remind(sight.t)

    def remind(self, t: float) -> Change | None:
        """That nothing more has happened is evidence too."""
        if not self._reminders or t < self._reminders[0] or self.busy:
            return None
        self._reminders = [due for due in self._reminders if due > t]
        return Change(t, tuple(self._as_reported(track, t) for track in self._on_the_table()))

    def finish(self) -> Change | None:
        """What is still unreported when the frames end."""
        return self._report(self._history[-1].sight) if any(map(self._is_news, self._tracks)) else None

    def adopt(self, dice: Sequence[SeenDie], t: float) -> tuple[SeenDie, ...]:
        """Takes these as the table, which somebody has asked to have read."""
        adopted = []
        for die in dice:
            there = [
                track
                for track in self._tracks
                if track.in_view and die.widths_from(track.latest.centre) < numbers.SAME_PLACE
            ]
            track = Track(there[0].id if there else next(_IDS), die, t, t, None, TrackState.AT_REST, die)
            track.look(t, die, math.inf)
            adopted.append(track)
        self._tracks = adopted
        return tuple(
            replace(track.first, track=track.id, stayed=not self._inside(track.first.centre)) for track in adopted
        )

    def _inside(self, point: Point) -> bool:
        area = self.area
        return area is None or (area[0] <= point[0] <= area[2] and area[1] <= point[1] <= area[3])

    def _match(self, sight: Sight) -> list[SeenDie]:
        """One assignment of finds to tracks, nearest first. Gives the finds that are left."""
        pairs = []
        for track in self._tracks:
            reach = numbers.STILL if track.state is TrackState.ROLLING else numbers.SAME_PLACE
            if track.in_view:
                for number, find in enumerate(sight.finds):
                    if (far := track.first.widths_from(find.centre)) < reach and track.could_show(find):
                        pairs.append((far, number, track))
        unmatched = dict(enumerate(sight.finds))
        for _, number, track in sorted(pairs, key=lambda pair: pair[:2]):
            if number in unmatched and track.seen_at < sight.t:
                find = unmatched.pop(number)
                track.look(sight.t, find, sight.widths_clear(find))
        return [find for find in unmatched.values() if find.presence > numbers.FAINTEST]

    def _follow_the_rest(self, sight: Sight) -> list[SeenDie]:
        """Decides what has become of each die that was not found. Gives those that were only passing."""
        passing = []
        for track in [
            track for track in self._tracks if track.seen_at < sight.t and track.state is not TrackState.GONE
        ]:
            die = track.latest
            under_cover, unchanged = sight.widths_clear(die) < 0.5, sight.changed_at(die) <= track.seen_at
            replaced = any(find.presence > 0 and die.widths_from(find.centre) < 0.6 for find in sight.finds)
            if track.state is TrackState.ROLLING:
                if unchanged and not replaced and sight.t - track.seen_at < numbers.BLINK:
                    continue
                if (
                    (self._blind or (under_cover and len(track.looks) > 1))
                    and not replaced
                    and self._tumbled(track) >= 0
                ):
                    track.state = TrackState.COVERED  # snatched up as it stopped
                    continue
                self._tracks.remove(track)
                passing += [die] if die.presence > -1 else []
            elif under_cover or (replaced and sight.t - track.seen_at < numbers.BLINK):
                track.state = TrackState.COVERED
            elif replaced or not unchanged:
                track.state, track.gone_at = TrackState.GONE, sight.t
        return passing

    def _begin(self, find: SeenDie, sight: Sight) -> None:
        signs = arrival.signs(find, self._history)
        if self._blind and self._unseen and sight.changed_at(find) >= sight.t:
            signs = ()
        if sight.t - self._started < numbers.REST:
            signs = None
        else:
            self.known = []
        known = [
            number for number, box in self.known if signs is None and math.dist(box[:2], find.box[:2]) < find.width / 2
        ]
        track = Track(
            known[0] if known else next(_IDS),
            find,
            sight.t,
            sight.t,
            signs,
            hidden=arrival.hidden_for(find, self._history),
        )
        just_left = (
            old
            for old in self._tracks
            if old.reported and not old.in_view and sight.t - old.seen_at < numbers.ARM_BEFORE
        )
        if any(old.could_show(find) and find.widths_from(old.latest.centre) < numbers.REACH for old in just_left):
            track.hidden = numbers.HISTORY  # it may only have been knocked
        track.look(sight.t, find, sight.widths_clear(find))
        self._tracks.append(track)

    def _find_again(self) -> None:
        """After a long time under cover, a die among new ones may be one of them, which is for the referee to weigh."""
        missing = [track for track in self._tracks if not track.in_view]
        unreported = [
            track for track in self._tracks if track.in_view and not track.reported and track.latest.presence > 0
        ]
        twins = {new: next((old for old in missing if old.is_found_again(new)), None) for new in unreported}
        for new, old in twins.items():
            if (
                old in missing
                and old
                and (
                    new.since - old.seen_at < numbers.ARM_BEFORE
                    or (new.state is TrackState.AT_REST and all(twins.values()))
                )
            ):
                old.looks += new.looks[:-1]
                old.look(new.seen_at, new.latest, 0.5)
                old.gone_at = math.inf
                missing.remove(old)
                self._tracks.remove(new)

    def _tumbled(self, track: Track) -> float:
        return -numbers.MOST_TUMBLED if track.signs is None else arrival.tumbled(track.signs) if track.signs else 0.0

    def _is_news(self, track: Track) -> bool:
        if track.state is TrackState.ROLLING:
            return False
        if was := track.reported:
            die = track.die
            cleared_up = was.margin < numbers.SURE * 2 <= die.margin
            return track.in_view and (cleared_up or (die.value != was.value and die.margin > numbers.SURE))
        return track.signs is not None and track.die.presence + max(self._tumbled(track), 0) / 2 > -1

    def _is_due(self, sight: Sight) -> bool:
        news = [track for track in self._tracks if self._is_news(track)]
        moving = [
            track
            for track in self._tracks
            if track.state is TrackState.ROLLING and track.signs is not None and track.latest.presence > -1
        ]
        if not news:
            return self._unseen > 0 and not moving
        waited = sight.t - max(track.since for track in news)
        landing = any(self._tumbled(track) > numbers.SURE for track in moving)
        if not landing and any(
            not track.in_view and not track.reported and track.seen_at - track.since >= numbers.REST for track in news
        ):
            return True  # they are being gathered: it is now or never
        if any(self._tumbled(track) >= 0 or sight.t - track.since < numbers.REST for track in moving):
            return waited >= numbers.WAIT_FOR_DIE
        in_doubt = any(track.die.doubts or not track.in_view for track in news)
        all_there = (
            sum(track.state is TrackState.AT_REST and track.die.presence > 0 for track in self._tracks) >= numbers.DICE
        )
        hand_near = any(sight.widths_clear(track.latest) < numbers.REACH for track in news)
        more_may_come = not all_there and (hand_near or bool(self._history[-1].passing))
        return waited >= numbers.WAIT_FOR_DOUBT or not (in_doubt or more_may_come)

    def _on_the_table(self) -> list[Track]:
        lying = (TrackState.AT_REST, TrackState.COVERED)
        return [track for track in self._tracks if track.state in lying and (track.reported or track.die.presence > 0)]

    def _as_reported(self, track: Track, t: float) -> SeenDie:
        stayed = bool(track.reported) or track.signs is None or not self._inside(track.latest.centre)
        glimpsed = {Doubt.GLIMPSED} if track.seen_at - track.since < numbers.REST and not track.reported else set()
        die = replace(track.die, stayed=stayed, covered=not track.in_view, age=t - track.since)
        die = replace(die, hidden=track.hidden, tumbled=self._tumbled(track), doubts=die.doubts | glimpsed)
        if stayed:
            return die
        if glimpsed and any(other.in_view and other.since >= track.seen_at for other in self._tracks):
            die = replace(die, presence=min(die.presence, numbers.IN_PASSING))  # others were still coming
        if any(old.reported and not old.in_view and old.lay_just_as(track) for old in self._tracks):
            return replace(die, hidden=numbers.HISTORY, as_before=True)
        return die

    def _was_in_a_hand(self, track: Track) -> bool:
        """It showed for a moment between fingers, or was a fingertip, which does not mean that it was put down."""
        brief = not track.in_view and track.seen_at - track.since < numbers.RUN_UP
        return brief and min(self._tumbled(track), track.die.presence) < 0

    def _has_shown_up(self, missing: Track) -> bool:
        """As another track, which has been reported since."""
        return any(
            track.reported and track.in_view and track.since > missing.seen_at and track.die.value == missing.die.value
            for track in self._tracks
        )

    def _report(self, sight: Sight) -> Change:
        if self._unseen and any(track.in_view and not track.reported for track in self._tracks):
            # Dice that a slow camera caught once, on their way to these places.
            self._tracks = [track for track in self._tracks if track.in_view or track.reported or len(track.looks) > 1]
        new = [track for track in self._tracks if not track.reported and self._is_news(track)]
        lying = [*new, *(track for track in self._on_the_table() if track not in new)]
        # There are only six dice, so of those that have left, only the latest can be out of sight.
        missing = sorted(
            (
                track
                for track in self._tracks
                if (track.reported or (track.signs is None and track.die.presence > numbers.SURE)) and not track.in_view
            ),
            key=lambda track: (self._has_shown_up(track) or self._was_in_a_hand(track), -track.seen_at),
        )
        stayed = sum(track.in_view and track.die.presence > 0 for track in lying if track not in new)
        missing = missing[: max(numbers.DICE - stayed, 0)]
        first_at = min((track.since for track in new), default=sight.t)
        change = Change(
            sight.t,
            tuple(sorted((self._as_reported(track, sight.t) for track in lying), key=lambda die: die.centre)),
            tuple(
                replace(track.die, covered=track.state is TrackState.COVERED, age=first_at - track.seen_at)
                for track in missing
            ),
            arrival.side(
                [track.die for track in new],
                max(first_at, max(t.since for t in new) - numbers.ARM_BEFORE),
                self._history,
            )
            if new
            else None,
            min(first_at - self._clear_at, numbers.LONG_AGO),
            self._unseen,
        )
        gone = [track for track in missing if track.state is TrackState.GONE]
        for track in new:
            earlier = [old for old in gone if old.seen_at < track.since]
            if earlier and not self._was_in_a_hand(track):
                gone.remove(next((old for old in earlier if old.die.value == track.die.value), earlier[-1]))
        for track in lying:
            track.reported = track.die
        self._tracks = [
            track for track in self._tracks if track.state is not TrackState.GONE or track in gone or track in new
        ]
        self._unseen, self._most_new = 0.0, 0
        self._reminders = [sight.t + wait for wait in numbers.REMINDERS]
        return change
