"""A table's rows, gathered into what may be games: one row to each, or a row to each of its players."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from scorekeeper.formats.sheets.cells import date_text, is_absence, names_a_game, names_a_sum, readings_of
from scorekeeper.formats.sheets.files import Cells
from scorekeeper.formats.sheets.roles import Column, Role
from scorekeeper.formats.sheets.tables import Table
from scorekeeper.words import name_key

_DITTO = ('"', "''", "\N{DITTO MARK}", "ditto")
_NO_DATE = ("unknown", "undated", "no date")
_YES = ("yes", "y", "x", "w", "1", "true", "win", "won", "winner", "*", "✓", "✔", "ja", "sí", "oui")
_NO = ("no", "n", "l", "0", "false", "loss", "lost", "-", "nein", "non")


@dataclass
class Draft:
    """All as written."""

    rows: list[int]
    scores: list[tuple[str, str]]  # each name with its total
    date: str = ""  # its own, or that of the row above
    game: str = ""
    time: str = ""
    rules: str = ""
    winners: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    has_own_label: bool = False  # a date or a game's number, which no row of sums has
    label: str = ""  # other words where a date or a number should be
    remark: str = ""  # other words that the row begins with
    follows_a_gap: bool = False  # an empty row

    @property
    def names(self) -> frozenset[str]:
        return frozenset(name_key(name) for name, _ in self.scores)


def drafts_by_row(table: Table, columns: list[Column]) -> Iterator[Draft]:
    by_number = {column.number: column for column in columns}
    pairs = list(
        zip(*([each.number for each in columns if each.role == role] for role in ("name", "total")), strict=False)
    )
    date = game = ""
    for number, row in table.rows.items():
        held: dict[Role, list[str]] = defaultdict(list)
        for column, cell in row.items():
            held[by_number[column].role].append(cell)
        draft = Draft([number], _scores(row, by_number, pairs), notes=held["note"], winners=held["winner"])
        draft.follows_a_gap = number - 1 not in table.rows
        draft.time, draft.rules = " ".join(held["time"][:1]), " ".join(held["rules"][:1])
        day = next((date_text(cell) for cell in held["date"] if cell.lower() not in _DITTO), "")
        if readings_of(day) or (day and (is_absence(day) or day.lower() in _NO_DATE)):
            date, game, day = day if readings_of(day) else "", "", ""
            draft.has_own_label = True
        draft.has_own_label |= any(map(names_a_game, held["game"]))
        game = name_key(" ".join(held["game"])) or game
        draft.date, draft.game, draft.label = day or date, game, day or " ".join(held["game"])
        first_column, first_cell = next(iter(row.items()))
        if by_number[first_column].role in ("note", "ignored"):
            draft.remark = first_cell
        yield draft


def _scores(row: Cells, columns: dict[int, Column], pairs: list[tuple[int, int]]) -> list[tuple[str, str]]:
    under = ((columns[number].player, cell) for number, cell in row.items() if columns[number].role == "player")
    beside = ((row.get(name, ""), row[total]) for name, total in pairs if total in row)
    return [(name, total) for name, total in (*under, *beside) if not is_absence(total)]


def is_a_players_row(draft: Draft) -> bool:
    """In a table with a row to each player of a game."""
    is_a_sum = names_a_sum(draft.label, alone=False) or any(names_a_sum(name, alone=True) for name, _ in draft.scores)
    return bool(draft.scores) and not is_a_sum


def gathered(rows: list[Draft]) -> Iterator[tuple[list[Draft], bool]]:
    """The games of each date and game number, and whether it is sure which rows belong together."""
    groups: dict[tuple[str, ...], list[Draft]] = defaultdict(list)
    for row in rows:
        groups[row.date, row.game, row.time if all(each.time for each in rows[:2]) else ""].append(row)
    # Where only a game's first row is dated, each date begins a game.
    are_marked = not all(row.has_own_label for row in rows) and not any(row.game for row in rows)
    gaps_part_games = len(groups) > 1 and all(group[0].follows_a_gap for group in list(groups.values())[1:])
    for group in groups.values():
        if not group[0].game and (parts := _parted_by_gaps(group)):
            yield parts, gaps_part_games or not _all_differ(group)
            continue
        games: list[list[Draft]] = []
        seated: set[str] = set()
        guessed = False
        for row in group:
            begins = not games or (are_marked and row.has_own_label)
            if begins or row.names & seated:
                guessed |= not begins
                games.append([])
                seated = set()
            games[-1].append(row)
            seated |= row.names
        drafts = list(map(_joined, games))
        is_regular = len({draft.names for draft in drafts}) == 1 and len(drafts[0].names) > 1
        yield drafts, is_regular or not guessed


def _parted_by_gaps(rows: list[Draft]) -> list[Draft]:
    """Nothing, unless empty rows part these into several that could each be a game."""
    starts = [0, *(place for place, row in enumerate(rows) if place and row.follows_a_gap)]
    parts = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    are_games = len(parts) > 1 and all(len(part) > 1 and _all_differ(part) for part in parts)
    return list(map(_joined, parts)) if are_games else []


def _all_differ(rows: list[Draft]) -> bool:
    return len({row.names for row in rows}) == len(rows)


def _joined(rows: list[Draft]) -> Draft:
    first = rows[0]
    winners = (
        row.scores[0][0] if cell.lower() in _YES else cell
        for row in rows
        for cell in row.winners
        if cell.lower() not in _NO
    )
    return Draft(
        rows=[number for row in rows for number in row.rows],
        scores=[score for row in rows for score in row.scores],
        date=first.date,
        time=first.time,
        rules=next((row.rules for row in rows if row.rules), ""),
        winners=_each_once(winners),
        notes=_each_once(note for row in rows for note in row.notes),
        has_own_label=first.has_own_label,
    )


def _each_once(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))
