"""The few best stories since a person last had a word. The best is the one on the sheet."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from msgspec import structs

from scorekeeper.errors import IllegalMove
from scorekeeper.game.fold import apply, with_best_keep
from scorekeeper.game.game import Game, Position
from scorekeeper.game.log import Entry
from scorekeeper.game.playback import written
from scorekeeper.game.sheet import Line, Row
from scorekeeper.game.sighting import Story, Told
from scorekeeper.game.state import Origin, State
from scorekeeper.referee import costs
from scorekeeper.referee.conclusions import as_inferred, end_of_turn
from scorekeeper.referee.retelling import BEFORE_ALL, cut_after, with_their_ids


class PlayedStory(NamedTuple):
    """A story, played out."""

    story: Story
    befores: tuple[State, ...]  # as each of its moves was made
    state: State

    @property
    def outcome(self) -> tuple[object, ...]:
        """The scores, whose turn it is, and what will bear on them: a last round, an opening, farkles running."""
        state, rules = self.state, self.state.rules
        seats = tuple(
            (seat.total, rules.opening and seat.banks > 0, rules.three_farkles and seat.farkles) for seat in state.seats
        )
        return seats, state.turn.seat, with_best_keep(state).turn.points, state.to_play, state.winners

    def differs_from(self, best: "PlayedStory") -> bool:
        """Once the game is over, a story that lacks only its last bank comes to the same."""
        state = self.state
        if best.state.over and state.turn.begun:
            with suppress(IllegalMove):
                state = reduce(apply, end_of_turn(state), state)
        return self._replace(state=state).outcome != best.outcome


def with_watch(game: Game, **changes: Any) -> Game:
    return replace(game, watch=structs.replace(game.watch, **changes))


def last_before(game: Game) -> Position:
    """The line that all the stories follow."""
    row_id, lines = game.watch.start or (0, 0)
    at = game.find_row(row_id) if row_id else None
    return BEFORE_ALL if at is None else Position(at, lines - 1)


def restarted(game: Game, *, keeping_short: bool = False) -> Game:
    """The sheet as it stands is the only story. Part of a throw may go on waiting for the rest."""
    best, last = game.watch.stories[0], game.rows[-1] if game.rows else Row()
    sightings = game.watch.sightings
    if game.watch.start is None:  # as after an import
        numbers = [line.origin.sighting for row in game.rows for line in row.lines]
        sightings = max([sightings, *numbers, *(number for each in game.questions for number in each.sightings)])
    only = Story(short=best.short if keeping_short else None, habits=best.habits)
    return with_watch(
        game, stories=(only,), start=(last.id, len(last.lines)), entries={}, asked=(), sightings=sightings
    )


@lru_cache(maxsize=8)
def _states_after(start: Hashable) -> dict[object, tuple[State, State]]:
    """Stories share most of their moves, with each other and from one sighting to the next, so each is played once."""
    return {}


def tell(game: Game, stories: Iterable[Story]) -> Iterator[PlayedStory]:
    """Leaves out any story that is not legal."""
    cut = cut_after(game, last_before(game))
    known = _states_after((game.id, game.rules, game.first_seats, cut.played[-2:-1], cut.rows[-1:]))
    start, _ = known.setdefault((), (cut.state, cut.state))
    for story in stories:
        state, befores = start, []
        with suppress(IllegalMove):
            for told in story.told:
                if (key := (id(state), told.conclusions, told.move)) not in known:
                    before = reduce(apply, told.conclusions, state)
                    known.setdefault(key, (before, apply(before, told.move) if told.move else before))
                before, state = known[key]
                befores.append(before)
            yield PlayedStory(story, tuple(befores), state)


def best_few(game: Game, stories: Iterable[Story]) -> list[Story]:
    """Best first, with costs over the best's. Of those that leave the game and the table alike, only one is kept."""
    kept: dict[object, Story] = {}
    least = math.inf
    for played in tell(game, sorted(stories, key=lambda story: story.cost)):
        story, state = played.story, played.state
        least = min(least, story.cost)
        if story.cost > least + costs.KEPT_WITHIN or len(kept) == costs.MOST_STORIES:
            break
        throw = state.latest_throw
        last = throw and tuple(sorted(throw.dice)), state.turn.dice_left, state.offer, tuple(story.habits.sides)
        tracks = tuple(each.track for told in story.told[-1:] for each in told.fallen), story.short and story.short.dice
        kept.setdefault((played.outcome, last, tracks), structs.replace(story, cost=round(story.cost - least, 3)))
    return list(kept.values())


def _as_written(told: Told) -> object:
    return told.key, told.move, told.conclusions


def parting(one: Story, other: Story, alike: Callable[[Told], object] = _as_written) -> int:
    """How many moves they have in common."""
    pairs = enumerate(zip(one.told, other.told, strict=False))
    return next((place for place, (a, b) in pairs if alike(a) != alike(b)), min(len(one.told), len(other.told)))


def lines_of(told: Told, entry: int = 0) -> list[Line]:
    own = [Line(told.move, Origin(entry, "camera", told.picture, told.sighting))] if told.move else []
    return [*as_inferred(told.conclusions, entry), *own]


def rows_told(game: Game, best: Story) -> Sequence[Row]:
    """The sheet as this story has it."""
    old = game.watch.stories[0]
    if parting(old, best) == len(old.told) == len(best.told):
        return game.rows
    start = cut_after(game, last := last_before(game))
    lines = [line for told in best.told for line in lines_of(told, game.watch.entries.get(told.key, 0))]
    rows = with_their_ids(written(start.rows, start.state, lines), game.rows, same := max(last.row, 0))
    return game.rows if _moves_in(rows[same:]) == _moves_in(game.rows[same:]) else rows


def shown(game: Game, stories: Sequence[Story], now: float, closed: tuple[int, ...] = ()) -> Game:
    """Brings the sheet to the best of these stories, and closes the questions that they settle."""
    rows, same = rows_told(game, stories[0]), max(last_before(game).row, 0)
    if rows is not game.rows:
        was = _moves_in(game.rows[same:])
        action = "move" if _moves_in(rows[same:])[: len(was)] == was else "revision"
        game = game.with_rows(rows, Entry(action, time=now, source="camera", closed=closed))
    elif closed:
        game = game.with_entry(Entry("note", time=now, source="camera", closed=closed))
    return with_stories(game, stories)


def with_stories(game: Game, stories: Sequence[Story]) -> Game:
    """For a sheet that already shows the best of them."""
    last = last_before(game)
    lines = [line for row in game.rows[max(last.row, 0) :] for line in row.lines][
        last.line + 1 if last.row >= 0 else 0 :
    ]
    ids = (line.origin.entry for line in lines if not line.is_inferred)
    entries = dict(zip((told.key for told in stories[0].told if told.move), ids, strict=True))
    return with_watch(game, stories=tuple(structs.replace(each, terms=()) for each in stories), entries=entries)


def _moves_in(rows: Sequence[Row]) -> list[object]:
    return [(row.seat, line.move, line.origin.sighting) for row in rows for line in row.lines]


def trimmed(game: Game) -> Game:
    """Rivals that parted long ago are let go, and so are the moves that all stories share, up to the last throw."""
    best = game.watch.stories[0]
    stories = [each for each in game.watch.stories if len(best.told) - parting(best, each) <= costs.SETTLED_AFTER_MOVES]
    recent = list(enumerate(best.told))[-costs.SETTLED_AFTER_MOVES :]
    in_doubt = [place for place, told in recent if told.doubt in ("count", "unseen")]
    last_throw = [place for place, told in recent[-2:] if told.fallen][-1:]
    return fixed_up_to(
        game, stories, min(*(parting(best, each) for each in stories), *in_doubt, *last_throw, len(best.told))
    )


def fixed_up_to(game: Game, stories: Sequence[Story], count: int) -> Game:
    """The best story's first `count` moves are no longer open to revision."""
    best, entries = stories[0], game.watch.entries
    last = game.find(entries.get(best.told[count - 1].key, 0)) if count else None
    if last is None:
        return with_watch(game, stories=tuple(stories))
    return with_watch(
        game,
        stories=tuple(
            structs.replace(each, told=each.told[count:]) for each in stories if parting(best, each) >= count
        ),
        start=(game.rows[last.row].id, last.line + 1),
        entries={told.key: entries[told.key] for told in best.told[count:] if told.move},
    )
