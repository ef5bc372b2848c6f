"""Game records: a game as text, one move a line."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from scorekeeper.errors import BadInput, BadRecord, ScorekeeperError
from scorekeeper.formats.text import decode_text
from scorekeeper.game.fold import apply, is_spare_bank
from scorekeeper.game.game import Game, seats_for
from scorekeeper.game.log import Entry, UndoStack
from scorekeeper.game.moves import Add, Plays, Rename, Roll
from scorekeeper.game.notation import move_text, parse_move, parse_setting
from scorekeeper.game.playback import made_now
from scorekeeper.game.state import NOT_REAL_DICE, SOURCES, Seat, State, first_state
from scorekeeper.limits import LATEST_TIME, MAX_ENTRIES, MAX_MOVE_LENGTH, MAX_RECORD_BYTES
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import house_rules, rules_named
from scorekeeper.words import listed, names_text, parse_names, quoted, split_outside_quotes, split_verb

GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_HEADINGS = ("rules", "players", "set", "id", "date")


def read_record(record: bytes | str) -> Game:
    """The game has no id unless the record gives one, and starts at time 0 unless it gives a date."""
    if len(record) > MAX_RECORD_BYTES:
        raise BadRecord(f"A game record is at most {MAX_RECORD_BYTES:,} bytes")
    text = decode_text(record) if isinstance(record, bytes) else record
    reader = _Reader()
    for number, line in enumerate(re.split(r"\r*\n|\r", text), start=1):
        try:
            reader.read(_bare(line))
        except ScorekeeperError as error:
            raise BadRecord(f"Line {number}: {error}") from None
    try:
        return reader.game()
    except ScorekeeperError as error:
        raise BadRecord(str(error)) from None


def _bare(line: str) -> str:
    """A line without its comment, an old editor's Ctrl-Z, or the quotes and padding that a spreadsheet adds."""
    line = line.strip("\ufeff\x1a").strip().rstrip(",;")
    if len(line) > 1 and line[0] == line[-1] == '"':
        line = line[1:-1].replace('""', '"')
    return split_outside_quotes(line, "#")[0].strip()


class _Reader:
    def __init__(self) -> None:
        self.headings: set[str] = set()
        self.preset: Rules | None = None
        self.options: dict[str, object] = {}
        self.seats: tuple[Seat, ...] = ()
        self.id = ""
        self.date = 0.0
        self.start: State | None = None
        self.source = "hand"
        self.moves = UndoStack[tuple[Entry, State]]()
        self.moves_read = 0

    def read(self, line: str) -> None:
        if not line:
            return
        if len(line) > MAX_MOVE_LENGTH:
            raise BadInput(f"A line is at most {MAX_MOVE_LENGTH:,} characters")
        verb, rest = split_verb(line)
        if verb in _HEADINGS:
            self._heading(verb, rest)
            return
        if not self.headings:
            raise BadInput(f"A game record begins with a line such as rules classic, not {quoted(line)}")
        if verb == "source":
            self.source = _read_source(rest)
            return
        self.moves_read += 1
        if self.moves_read > MAX_ENTRIES:
            raise BadInput(f"A game holds at most {MAX_ENTRIES:,} moves")
        state = self.moves.done[-1][1] if self.moves.done else self._start()
        if verb in ("undo", "redo") and not rest:
            self.moves.step(verb)
        elif not is_spare_bank(state, move := parse_move(line, state)):
            self.moves.add((made_now(state, move, self.source), apply(state, move)))

    def _heading(self, verb: str, rest: str) -> None:
        if verb in self.headings and verb != "set":
            raise BadInput(f"This is a second {verb} line, but a record holds one game")
        if self.start and verb not in ("id", "date"):
            raise BadInput(f"The {verb} line must come before the first move")
        self.headings.add(verb)
        if verb == "rules":
            self.preset = rules_named(rest)
        elif verb == "players":
            self.seats = seats_for(parse_names(rest))
            if len(self.seats) == 1 and len(split_outside_quotes(rest, ";")) > 1:
                raise BadInput("Put commas between the players, not semicolons")
        elif verb == "set":
            option, value = parse_setting(rest)
            self.options[option] = value
        elif verb == "date":
            self.date = _read_date(rest)
        elif GAME_ID.fullmatch(rest):
            self.id = rest.lower()
        else:
            raise BadInput(f"An id is up to 64 letters, digits and dashes, not {quoted(rest)}")

    def _start(self) -> State:
        if self.start is None:
            if self.preset is None:
                raise BadInput("The record needs a line such as rules classic before any move")
            if not self.seats:
                raise BadInput("The record needs a line such as players Ann, Bo before any move")
            self.start = first_state(self.preset.with_options(self.options), self.seats)
        return self.start

    def game(self) -> Game:
        game = Game(self.id, self._start().rules, self.seats, self.date)
        return game.with_entries((entry for entry, _ in self.moves.done), self.date)


def _read_source(text: str) -> str:
    if text.lower() not in SOURCES:
        raise BadInput(f"A source is {listed(SOURCES, 'or')}, not {quoted(text)}")
    return text.lower()


def _read_date(text: str) -> float:
    with suppress(ValueError, OverflowError, OSError):
        if 0 <= (seconds := datetime.fromisoformat(text.upper()).timestamp()) <= LATEST_TIME:
            return seconds
    raise BadInput(f"Write the date like 2025-12-31 or 2025-12-31T19:30, not {quoted(text)}")


def write_record(game: Game) -> str:
    """The effective moves, with each seat under its latest name throughout."""
    seats = game.state.seats
    lines = [
        f"rules {game.rules.preset}",
        f"players {names_text(seat.name for seat in seats[: len(game.first_seats)])}",
    ]
    lines += [f"set {name} {value}" for name, value in house_rules(game.rules).items()]
    if game.id:
        lines.append(f"id {game.id}")
    if game.started_at:
        lines.append(f"date {datetime.fromtimestamp(game.started_at, UTC):%Y-%m-%dT%H:%M:%SZ}")
    lines += [move_text(Plays(seat.number, seat.plays), seats) for seat in game.first_seats if seat.plays != "real"]
    source = "hand"
    for step in game.steps:
        move = step.move
        # Only these sources are written, since they keep a turn out of a person's figures.
        made_by = step.origin.source if step.origin.source in NOT_REAL_DICE else "hand"
        if made_by != source:
            source = made_by
            lines.append(f"source {source}")
        if isinstance(move, Add) and move.seat is None:
            move = Add(seats[len(step.before.seats)].name)
        elif isinstance(move, Roll):
            move = Roll(next(step.after.turns_newest_first()).throws[-1].dice)
        if not isinstance(move, Rename):
            lines.append(move_text(move, seats))
    return "\n".join(lines) + "\n"
