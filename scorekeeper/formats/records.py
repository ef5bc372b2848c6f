"""Game records: a game as text, one move a line."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from itertools import zip_longest

from scorekeeper.errors import BadInput, BadRecord, ScorekeeperError
from scorekeeper.formats.dates import read_date
from scorekeeper.formats.record_lines import plain_line
from scorekeeper.formats.text import decode_text
from scorekeeper.game.fold import apply, is_spare_bank
from scorekeeper.game.game import Game, seats_for
from scorekeeper.game.log import UndoStack
from scorekeeper.game.moves import Add, Begin, Move, Plays, Rename, Roll, TurnMove
from scorekeeper.game.notation import move_text, parse_move, parse_setting
from scorekeeper.game.state import NOT_REAL_DICE, SOURCES, Seat, State, first_state
from scorekeeper.limits import MAX_ENTRIES, MAX_MOVE_LENGTH, MAX_RECORD_BYTES
from scorekeeper.messages import Series, say
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import house_rules, rules_by_any_name
from scorekeeper.words import (
    clean_name,
    clean_note,
    names_text,
    parse_names,
    quoted,
    without_comment,
)

GAME_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")
_HEADINGS = ("rules", "players", "team", "set", "id", "date", "note", "name")
_MOVES_WITH_NUMBERS = ("roll", "keep", "kept", "score")
_MOST_TITLES = 10
_RULES_LINE = "rules classic"


def read_record(record: bytes | str, saved_rules: Mapping[str, Rules] | None = None) -> Game:
    """The game has no id unless the record gives one, and starts at time 0 unless it gives a date."""
    if len(record) > MAX_RECORD_BYTES:
        raise BadRecord(say("A game record is at most {most} bytes", most=MAX_RECORD_BYTES))
    text = decode_text(record) if isinstance(record, bytes) else record
    reader = _Reader(saved_rules or {})
    for number, line in enumerate(re.split(r"\r*\n|\r", text), start=1):
        try:
            reader.line_number = number
            reader.read(line)
        except ScorekeeperError as error:
            raise BadRecord(
                error.message if isinstance(error, BadRecord) else _on_line(number, error.message)
            ) from None
    try:
        return reader.game()
    except ScorekeeperError as error:
        raise BadRecord(error.message) from None


class _Reader:
    def __init__(self, saved_rules: Mapping[str, Rules]) -> None:
        self.saved_rules, self.name = saved_rules, ""
        self.titles: dict[str, str] = {}  # by their first words, each with why it is no heading
        self.headings: set[str] = set()
        self.preset: Rules | None = None
        self.options: dict[str, object] = {}
        self.seats: tuple[Seat, ...] = ()
        self.teams: list[list[str]] = []
        self.may_be_two = False  # one player, called such as Ann and Bo
        self.id = ""
        self.date, self.note = 0.0, ""
        self.start: State | None = None
        self.source = "hand"
        self.moves = UndoStack[tuple[Move, str, State]]()  # each with its source, and what it led to
        self.moves_read = self.line_number = 0

    def read(self, line: str) -> None:
        if not self.headings and line.lstrip().startswith('{"'):
            raise BadInput(say("This looks like an export, which can have nothing before its first {mark}", mark="{"))
        if len(line) > MAX_MOVE_LENGTH and len(without_comment(line, has_names=False).rstrip(",;\t")) > MAX_MOVE_LENGTH:
            raise BadInput(say("A line is at most {most} characters", most=MAX_MOVE_LENGTH))
        verb, rest = plain_line(line)
        line = f"{verb} {rest}".strip()
        if not verb or (not self.headings and self._is_a_title(verb, rest)):
            return
        if verb in _HEADINGS:
            self._heading(verb, rest)
            return
        if verb == "source":
            self.source = _read_source(rest)
            return
        self.moves_read += 1
        if self.moves_read > MAX_ENTRIES:
            raise BadInput(say("A game holds at most {most} moves", most=MAX_ENTRIES))
        state = self.moves.done[-1][2] if self.moves.done else self._start()
        if verb in ("undo", "redo") and not rest:
            self.moves.step(verb)
        elif not is_spare_bank(state, move := parse_move(line, state)):
            self.moves.add((move, self.source, apply(state, move)))

    def _is_a_title(self, verb: str, rest: str) -> bool:
        """Above the headings, any words may be one, unless they hold a move or a date that would then be lost."""
        line, has_numbers = f"{verb} {rest}".strip(), re.search("[0-9]", rest)
        fault: str = say(
            "A game record begins with a line such as {example}, not {line}", example=_RULES_LINE, line=quoted(line)
        )
        if verb == "note":
            self.note = _read_note(rest)
        if verb in ("name", "note") or (verb == "team" and "," not in rest):
            return True
        if verb in _HEADINGS:
            try:
                _Reader(self.saved_rules)._heading(verb, rest)
                return False
            except ScorekeeperError as error:
                if verb != "rules" and (has_numbers or verb != "date"):
                    raise
                fault = error.message
        elif len(self.titles) >= _MOST_TITLES or (verb in _MOVES_WITH_NUMBERS and re.match("[0-9]", rest)):
            raise BadInput(fault)
        self.titles[verb if verb == "rules" else line] = _on_line(self.line_number, fault)
        return True

    def _heading(self, verb: str, rest: str) -> None:
        if verb in self.headings and verb not in ("set", "team"):
            raise BadInput(say("This is a second {heading} line, but a record holds one game", heading=verb))
        if self.start and verb not in ("id", "date", "note"):
            raise BadInput(say("The {heading} line must come before the first move", heading=verb))
        self.headings.add(verb)
        if verb == "rules":
            self.preset = rules_by_any_name(rest.strip('"'), self.saved_rules)
        elif verb == "name":
            self.name = clean_name(parse_names(rest)[0])
        elif verb == "players":
            self.seats = seats_for(parse_names(rest))
            self.may_be_two = len(self.seats) == 1 and bool(re.fullmatch(r'[^"]* (and|&|vs?\.?) [^"]*', rest))
        elif verb == "team":
            self.teams.append(parse_names(rest))
        elif verb == "set":
            option, value = parse_setting(rest)
            self.options[option] = value
        elif verb == "note":
            self.note = _read_note(rest)
        elif verb == "date":
            self.date = read_date(rest)
        elif GAME_ID.fullmatch(rest):
            self.id = rest.lower()
        else:
            raise BadInput(say("An id is up to 64 letters, digits and dashes, not {text}", text=quoted(rest)))

    def _start(self) -> State:
        if self.start is None:
            if self.preset is None:
                raise BadRecord(self.titles["rules"]) if "rules" in self.titles else _needs(_RULES_LINE)
            if not self.seats:
                raise _needs("players Ann, Bo")
            if self.may_be_two and not self.id:
                raise BadInput(
                    say(
                        'Put commas between the players. If {name} is one player, put that in "quotes"',
                        name=self.seats[0].name,
                    )
                )
            self.seats = seats_for([seat.name for seat in self.seats], self.teams)
            rules = self.preset.with_options(self.options)
            self.start = first_state(replace(rules, name=self.name or rules.name * (rules == self.preset)), self.seats)
        return self.start

    def game(self) -> Game:
        if self.titles and not self.headings:
            raise BadRecord(self.titles.get("rules") or next(iter(self.titles.values())))
        game = Game(self.id, self._start().rules, self.seats, self.date, note=self.note)
        return game.with_each_move((move, source) for move, source, _ in self.moves.done)


def _on_line(number: int, cause: str) -> str:
    return say("Line {line}: {cause}", line=str(number), cause=cause)


def _needs(example: str) -> BadInput:
    return BadInput(say("The record needs a line such as {example} before any move", example=example))


def _read_note(text: str) -> str:
    return clean_note(text[1:-1].replace('""', '"') if re.fullmatch('".*"', text) else text)


def _read_source(text: str) -> str:
    if text.lower() not in SOURCES:
        raise BadInput(say("A source is {sources}, not {text}", sources=Series(SOURCES, "or"), text=quoted(text)))
    return text.lower()


def write_record(game: Game) -> str:
    """The effective moves, with each seat under its latest name throughout."""
    seats = game.state.seats
    lines = [
        f"rules {game.rules.preset}",
        f"players {names_text(seat.name for seat in seats[: len(game.first_seats)])}",
    ]
    teams = dict.fromkeys(seat.team for seat in game.first_seats if seat.team is not None)
    lines += [
        f"team {names_text(seats[each.number].name for each in game.first_seats if each.team == team)}"
        for team in teams
    ]
    lines += [f"set {name} {value}" for name, value in house_rules(game.rules).items()]
    if game.rules.name:
        lines.append(f"name {names_text([game.rules.name])}")
    if game.id:
        lines.append(f"id {game.id}")
    if game.started_at:
        lines.append(f"date {datetime.fromtimestamp(game.started_at, UTC):%Y-%m-%dT%H:%M:%SZ}")
    if game.note:
        lines.append('note "{}"'.format(game.note.replace('"', '""')))
    lines += [move_text(Plays(seat.number, seat.plays), seats) for seat in game.first_seats if seat.plays != "real"]
    source = "hand"
    steps = [step for step in game.steps if not isinstance(step.move, Rename)]
    for step, following in zip_longest(steps, steps[1:]):
        move, due = step.as_typed, step.before.turn.seat
        if move == Begin(due, due) and following and isinstance(following.move, TurnMove):
            continue  # that move begins the turn by itself
        # Only these sources are written, since they keep a turn out of a person's figures.
        made_by = step.origin.source if step.origin.source in NOT_REAL_DICE else "hand"
        if made_by != source:
            source = made_by
            lines.append(f"source {source}")
        if isinstance(move, Add) and move.seat is None:
            move = Add(seats[len(step.before.seats)].name, partner=move.partner)
        elif isinstance(move, Roll):
            move = Roll(next(step.after.turns_newest_first()).throws[-1].dice)
        lines.append(move_text(move, seats))
    return "\n".join(lines) + "\n"
