"""The few best stories since the last thing that a person confirmed. The best is the one in the log."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from scorekeeper.game.fold import with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.log import Entry, Slot
from scorekeeper.game.moves import TurnMove
from scorekeeper.game.playback import Played, play_slot
from scorekeeper.game.sighting import Story, Told, Watch
from scorekeeper.game.state import Origin, State, first_state
from scorekeeper.referee import costs

_IN_A_STORY = Origin(0, "camera")


class Telling(NamedTuple):
    """A story, played out."""

    story: Story
    played: tuple[Played, ...]
    state: State

    @property
    def outcome(self) -> tuple[object, ...]:
        """The scores, whose turn it is, and what will bear on them: a last round, an opening, farkles running."""
        state, rules = self.state, self.state.rules
        seats = tuple(
            (seat.total, rules.opening and seat.opened, rules.three_farkles and seat.farkles) for seat in state.seats
        )
        return seats, state.turn.seat, with_best_keep(state).turn.points, state.to_play, state.winner


def _window(game: Game) -> int | None:
    """Where the stories begin among the game's moves, unless the entry that they follow has been undone."""
    if not game.watch.after:
        return 0
    places = reversed(range(len(game.played)))
    return next((place + 1 for place in places if game.played[place].slot.origin.entry == game.watch.after), None)


@lru_cache(maxsize=256)
def _played_after(last: Played, slot: Slot) -> Played:
    """Stories share most of their moves, with each other and from one sighting to the next."""
    return play_slot(last.after, slot, last)


def tell(game: Game, stories: Iterable[Story]) -> Iterator[Telling]:
    """Leaves out any story that is not legal."""
    place = _window(game)
    start = (
        game.played[place - 1] if place else Played(Slot(_IN_A_STORY, None), first_state(game.rules, game.first_seats))
    )
    for story in stories:
        played = [start]
        for told in story.told:
            played.append(_played_after(played[-1], Slot(_IN_A_STORY, told.move, told.clues, told.conclusions)))
            if played[-1].conflict:
                break
        else:
            yield Telling(story, tuple(played[1:]), played[-1].after)


def best_few(game: Game, stories: Iterable[Story]) -> list[Story]:
    """Best first, with costs over the best's. Of those that leave the game and the table alike, only one is kept."""
    kept: dict[object, Story] = {}
    least = math.inf
    for telling in tell(game, sorted(stories, key=lambda story: story.cost)):
        story, state = telling.story, telling.state
        least = min(least, story.cost)
        if story.cost > least + costs.KEPT_WITHIN or len(kept) == costs.MOST_STORIES:
            break
        throw = state.latest_throw
        last = throw and tuple(sorted(throw.dice)), state.turn.dice_left, state.offer, tuple(story.habits.sides)
        tracks = tuple(each.track for told in story.told[-1:] for each in told.fallen), story.short and story.short.dice
        kept.setdefault((telling.outcome, last, tracks), structs.replace(story, cost=round(story.cost - least, 3)))
    return list(kept.values())


def _as_logged(told: Told) -> object:
    return told.key, told.move, told.conclusions


def parting(one: Story, other: Story, alike: Callable[[Told], object] = _as_logged) -> int:
    """How many moves they have in common."""
    pairs = enumerate(zip(one.told, other.told, strict=False))
    return next((place for place, (a, b) in pairs if alike(a) != alike(b)), min(len(one.told), len(other.told)))


def shown(game: Game, stories: Sequence[Story], now: float, first: Entry | None = None) -> Game:
    """Brings the log to the best of these stories, as one change that follows `first`."""
    old, best, entries = game.watch.stories[0], stories[0], dict(game.watch.entries)
    same, drafts = parting(old, best), [first] if first else []
    was, keys = {told.key: told for told in old.told[same:]}, [told.key for told in best.told]
    drafts += [Entry("strike", target=entries.pop(key)) for key in was if key not in keys]
    for place, told in enumerate(best.told[same:], start=same):
        if told.key not in was:
            following = next((entries[key] for key in keys[place:] if key in was), 0)
            entries[told.key] = game.version + len(drafts) + 1
            drafts.append(
                Entry("insert" if following else "move", told.move, following, told.clues, picture=told.picture)
            )
        elif (told.move, told.conclusions) != (was[told.key].move, was[told.key].conclusions):
            drafts.append(Entry("edit", told.move, entries[told.key], told.clues))
    wanted = {entries[told.key]: told.conclusions for told in best.told}

    def as_told(state: State, slot: Slot, previous: Played | None) -> Played:
        return play_slot(state, slot._replace(conclusions=wanted.get(slot.origin.entry, slot.conclusions)), previous)

    drafts = [
        each if each is first else replace(each, source="camera", joined=place > 0) for place, each in enumerate(drafts)
    ]
    game = game.with_entries(drafts, now, as_told) if drafts else game
    return replace(game, watch=_trimmed(structs.replace(game.watch, stories=tuple(stories), entries=entries)))


def _trimmed(watch: Watch) -> Watch:
    """Rivals that parted long ago are let go, and so are the moves that all stories share, up to the last throw."""
    best = watch.stories[0]

    def is_alive(story: Story) -> bool:
        patience = costs.GIVEN_UP_AFTER_MOVES if story.cost < costs.ASK_WITHIN else costs.SETTLED_AFTER_MOVES
        return len(best.told) - parting(best, story) <= patience

    stories = list(filter(is_alive, watch.stories))
    recent = list(enumerate(best.told))[-costs.GIVEN_UP_AFTER_MOVES :]
    unasked = [place for place, told in recent if told.doubt in ("count", "unseen")]
    last_throw = [place for place, told in recent[-2:] if told.fallen][-1:]
    shared = min(*(parting(best, story) for story in stories), *unasked, *last_throw, len(best.told))
    if not shared:
        return structs.replace(watch, stories=tuple(stories))
    return structs.replace(
        watch,
        stories=tuple(structs.replace(story, told=story.told[shared:]) for story in stories),
        after=watch.entries[best.told[shared - 1].key],
        entries={told.key: watch.entries[told.key] for told in best.told[shared:]},
    )


def following_the_log(game: Game) -> Game:
    """After a person's moves. Taps become part of every story, and a change to the camera's moves leaves only one."""
    watch, place = game.watch, _window(game)
    best, keys = watch.stories[0], {entry: key for key, entry in watch.entries.items()}
    logged = [] if place is None else [played for played in game.played[place:] if played.slot.move]
    now = [
        Told(keys.get(origin.entry, f"e{origin.entry}"), move, clues, conclusions, time=game.updated_at)
        for origin, move, clues, conclusions in (played.slot for played in logged)
        if move
    ]
    seen = [(told.key, told.move, told.conclusions) for told in best.told if not told.key.startswith("e")]
    taps = {told.key: told for told in now if told.key.startswith("e")}
    new = [told for told in now if told.key not in watch.entries]
    unchanged = seen == [(told.key, told.move, told.conclusions) for told in now if told.key not in taps]
    if place is None or not unchanged or now[len(now) - len(new) :] != new or any(played.conflict for played in logged):
        return settled(game, keeping_short=not new)
    stories = [
        structs.replace(
            story,
            told=(
                *(taps.get(told.key, told) for told in story.told if told.key in taps or not told.key.startswith("e")),
                *new,
            ),
            short=None if new else story.short,
        )
        for story in watch.stories
    ]
    # A tap is for the player whom the screen named.
    tellings = list(tell(game, stories))

    def tapped_for(played: Sequence[Played]) -> list[int]:
        latest = played[len(played) - len(new) :]
        return [each.before.turn.seat for each in latest if isinstance(each.slot.move, TurnMove)]

    alive = [each.story for each in tellings if tapped_for(each.played) == tapped_for(logged)]
    if not alive or alive[0] is not stories[0]:
        return settled(game)
    entries = {told.key: played.slot.origin.entry for told, played in zip(now, logged, strict=True)}
    return replace(game, watch=_trimmed(structs.replace(watch, stories=tuple(alive), entries=entries)))


def settled(game: Game, *, keeping_short: bool = False) -> Game:
    """The log as it stands is the only story. Part of a throw may go on waiting for the rest."""
    watch, best = game.watch, game.watch.stories[0]
    only = Story(short=best.short if keeping_short else None, habits=best.habits)
    last = game.played[-1].slot.origin.entry if game.played else 0
    return replace(game, watch=structs.replace(watch, stories=(only,), after=last, entries={}))
