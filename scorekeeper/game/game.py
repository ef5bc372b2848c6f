"""A game: its rules, its first seats and its log, with everything that follows from them."""

import secrets
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from msgspec import Struct, structs

from scorekeeper.errors import BadInput, IllegalMove
from scorekeeper.game.log import STATUS_ACTIONS, Entry, UndoStack, resolve, undo_stack
from scorekeeper.game.moves import Id, Move, SeatNumber
from scorekeeper.game.notation import way_to_play
from scorekeeper.game.playback import Conflict, Played, Step, play_rows, write_next
from scorekeeper.game.question import Question
from scorekeeper.game.sheet import Line, Put, Row, Rows, edits_between, lines_in, rows_alike
from scorekeeper.game.sighting import Watch
from scorekeeper.game.state import Origin, Seat, State, first_state
from scorekeeper.limits import MAX_ENTRIES
from scorekeeper.messages import say
from scorekeeper.rules.options import Rules
from scorekeeper.words import clean_players, name_key


class Player(Struct, frozen=True, omit_defaults=True):
    """Someone who is there as the game begins."""

    name: str
    person: Id = ""
    plays: str = "real"
    team: SeatNumber | None = None


class Position(NamedTuple):
    """Of a line on the sheet."""

    row: int
    line: int


@dataclass(frozen=True, eq=False)
class Game:
    """Frozen: a change gives a new game, which shares the turns already played."""

    id: str
    rules: Rules
    first_seats: tuple[Seat, ...]
    started_at: float = 0.0  # 0 for a game with no date
    settings: Mapping[str, Any] = field(default_factory=dict)
    watch: Watch = field(default_factory=Watch)
    revision: int = 0  # counts every stored change, even those that leave `version` alone
    note: str = ""
    entries: tuple[Entry, ...] = field(default=(), repr=False)
    # These follow from the entries, and are set by the methods below.
    rows: Rows = field(default=(), repr=False)
    played: tuple[Played, ...] = field(default=(), repr=False)
    questions: tuple[Question, ...] = field(default=(), repr=False)  # those that are open
    undo_stack: UndoStack[int] = field(default_factory=UndoStack, repr=False)
    set_aside: str = "playing"  # or paused, abandoned
    last_id: int = 0  # the highest that a row or a question has ever had
    earlier: "Game | None" = field(default=None, repr=False)  # before the latest news; never stored

    @property
    def version(self) -> int:
        return len(self.entries)

    @cached_property
    def start(self) -> State:
        return self.played[0].before if self.played else first_state(self.rules, self.first_seats)

    @property
    def state(self) -> State:
        return self.played[-1].after if self.played else self.start

    @property
    def status(self) -> str:
        return "finished" if self.state.over else self.set_aside

    @property
    def updated_at(self) -> float:
        return self.entries[-1].time if self.entries else self.started_at

    @property
    def played_at(self) -> float:
        """When it was last played or resumed. A correction is not play."""
        played = (entry.time for entry in reversed(self.entries) if entry.action in ("move", "answer", "resume"))
        return next(played, self.started_at)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The effective moves, inferred ones included."""
        return tuple(step for played in self.played for step in played.steps)

    @cached_property
    def conflicts(self) -> tuple[Conflict, ...]:
        return tuple(conflict for played in self.played if played.conflicts for conflict in played.conflicts)

    @property
    def pictures(self) -> Iterator[str]:
        """Every one that the log names."""
        for entry in self.entries:
            lines = [line for edit in entry.edits for line in lines_in(edit)]
            lines += [line for question in entry.asked for answer in question.answers for line in answer.lines]
            yield from filter(None, (*(line.origin.picture for line in lines), *(each.picture for each in entry.asked)))

    def is_confirmed(self, entry: int) -> bool:
        return any(later.action == "confirm" and later.target == entry for later in self.entries[entry:])

    def time_of(self, origin: Origin) -> float:
        return self.entries[origin.entry - 1].time if 0 < origin.entry <= self.version else self.started_at

    def find(self, entry: int) -> Position | None:
        """Of the move with this id. An inferred move has no id of its own."""
        for row in reversed(range(len(self.rows))):
            for place, line in enumerate(self.rows[row].lines):
                if line.origin.entry == entry and not line.is_inferred:
                    return Position(row, place)
        return None

    def find_row(self, row_id: int) -> int | None:
        return next((at for at in reversed(range(len(self.rows))) if self.rows[at].id == row_id), None)

    def state_before(self, row: int) -> State:
        return self.played[row].before if row < len(self.played) else self.state

    def trying(self, rows: Sequence[Row]) -> "Game":
        """The game with another sheet, to be looked at or corrected further. Its log is left as it was."""
        played = play_rows(self.start, rows, self.played, rows_alike(self.rows, rows))
        return replace(self, rows=tuple(rows), played=played)

    def with_each_move(self, moves: Iterable[tuple[Move, str]]) -> "Game":
        """Each with its source, as a change of its own, at the time of the game's start. Raises if one is not legal."""
        rows, state, entries, last_id = list(self.rows), self.state, list(self.entries), self.last_id
        for move, source in moves:
            same, was = len(rows) - state.turn.begun, rows[-1:] * state.turn.begun
            state = write_next(rows, state, Line(move, Origin(0, source)))
            rows[same:] = numbered(rows[same:], len(entries) + 1, last_id + 1)[0]
            edits = tuple(structs.replace(edit, at=same + edit.at) for edit in edits_between(was, rows[same:], 0))
            entries.append(Entry("move", len(entries) + 1, self.started_at, source, edits=edits))
            last_id = max(last_id, rows[-1].id)
        return self.with_log(entries)

    def with_rows(self, rows: Sequence[Row], entry: Entry) -> "Game":
        """Logs the change to this sheet as `entry`. Each new move after the first has its id from a joined entry."""
        same = rows_alike(self.rows, rows)
        changed, count = numbered(rows[same:], self.version + 1, self.last_id + 1)
        rows = (*rows[:same], *changed)
        first = structs.replace(entry, edits=tuple(edits_between(self.rows, rows, same)))
        others = [Entry(entry.action, time=entry.time, source=entry.source, joined=True)] * (count - 1)
        game = self._logged([first, *others])
        return replace(game, rows=rows, played=play_rows(self.start, rows, self.played, same))

    def with_entry(self, entry: Entry) -> "Game":
        """For an entry that has no edits."""
        game = self._logged([entry])
        return game._resolved() if entry.action in ("undo", "redo") else game

    def with_questions(self, questions: Iterable[Question], now: float, *, since: int) -> "Game":
        """They go into the last entry if that is later than version `since`, and so is not yet stored."""
        asked = tuple(structs.replace(each, id=number) for number, each in enumerate(questions, self.last_id + 1))
        if not asked:
            return self
        game = self if self.version > since else self.with_entry(Entry("note", time=now, source="camera"))
        last = structs.replace(game.entries[-1], asked=game.entries[-1].asked + asked)
        return replace(game, entries=(*game.entries[:-1], last), questions=game.questions + asked, last_id=asked[-1].id)

    def with_log(self, entries: Sequence[Entry]) -> "Game":
        """The same rules and first seats, played through these entries instead."""
        blank = Game(
            self.id, self.rules, self.first_seats, self.started_at, self.settings, self.watch, self.revision, self.note
        )
        return blank._extended(entries)._resolved()

    def at(self, version: int) -> "Game":
        """As it stood then, without the referee's stories. It shares the turns that have not changed since."""
        blank = replace(self, entries=(), undo_stack=UndoStack(), set_aside="playing", watch=Watch())
        return self if version == self.version else blank._extended(self.entries[:version])._resolved()

    def as_news_since(self, earlier: "Game") -> "Game":
        return self if self.version == earlier.version else replace(self, earlier=replace(earlier, earlier=None))

    def _logged(self, drafts: Sequence[Entry]) -> "Game":
        if self.version + len(drafts) > MAX_ENTRIES:
            raise IllegalMove(say("A game holds at most {most} moves: start a new one", most=MAX_ENTRIES))
        return self._extended([structs.replace(each, id=n) for n, each in enumerate(drafts, self.version + 1)])

    def _extended(self, new: Sequence[Entry]) -> "Game":
        set_aside, last_id = self.set_aside, self.last_id
        for entry in new:
            set_aside = STATUS_ACTIONS.get(entry.action, set_aside)
            ids = (*(edit.row.id for edit in entry.edits if isinstance(edit, Put)), *(each.id for each in entry.asked))
            last_id = max((last_id, *ids))
        closed = {number for entry in new for number in entry.closed}
        return replace(
            self,
            entries=(*self.entries, *new),
            questions=tuple(each for each in self.questions if each.id not in closed),
            undo_stack=undo_stack(new, self.undo_stack),
            set_aside=set_aside,
            last_id=last_id,
        )

    def _resolved(self) -> "Game":
        rows, questions = resolve(self.entries, self.undo_stack)
        return replace(self.trying(rows), questions=questions)


def numbered(rows: Sequence[Row], entry: int, row_id: int) -> tuple[list[Row], int]:
    """Gives ids to the new moves and rows, from these up. Also says how many entries the moves need."""
    count = sum(not line.origin.entry and not line.is_inferred for row in rows for line in row.lines)
    last, done = entry + max(count - 1, 0), []
    for row in rows:
        lines = []
        for line in row.lines:
            if not line.origin.entry:
                line = structs.replace(line, origin=structs.replace(line.origin, entry=min(entry, last)))
                entry += not line.is_inferred
            lines.append(line)
        done.append(structs.replace(row, lines=tuple(lines), id=row.id or row_id))
        row_id += not row.id
    return done, count


def random_id() -> str:
    return secrets.token_hex(8)


def seats_for(players: Sequence[str | Player], teams: Sequence[Sequence[str]] = ()) -> tuple[Seat, ...]:
    """Teams are given by name, or else by each player's `team`."""
    details = [Player(player) if isinstance(player, str) else player for player in players]
    names = clean_players([player.name for player in details])
    labels = _teams_of(names, teams) if teams else [player.team for player in details]
    return tuple(
        Seat(number, name, plays=way_to_play(player.plays), team=team)
        for number, (name, player, team) in enumerate(zip(names, details, team_numbers(names, labels), strict=True))
    )


def _teams_of(names: Sequence[str], teams: Sequence[Sequence[str]]) -> list[int | None]:
    found: dict[str, int | None] = dict.fromkeys(map(name_key, names))
    for number, team in enumerate(teams):
        for name in clean_players(team):
            if name_key(name) not in found:
                raise BadInput(say("{name} is in a team, but is not one of the players", name=name))
            if found[name_key(name)] is not None:
                raise BadInput(say("{name} is in two teams", name=name))
            found[name_key(name)] = number
    return list(found.values())


def team_numbers(names: Sequence[str], labels: Sequence[int | None]) -> list[int | None]:
    """A team is known by the number of its first seat."""
    if None in labels and any(label is not None for label in labels):
        raise BadInput(say("Every player must be in a team, and {name} is in none", name=names[labels.index(None)]))
    return [None if label is None else labels.index(label) for label in labels]


def new_game(rules: Rules, players: Sequence[str | Player], teams: Sequence[Sequence[str]] = ()) -> Game:
    return Game(random_id(), rules, seats_for(players, teams), time.time())
