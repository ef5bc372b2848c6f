"""A game's turns as rows for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime

from scorekeeper.formats.standing import winner_name
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Adjust, Result
from scorekeeper.game.turn_facts import hot_dice_in, kept_points, marks_of, reds_in
from scorekeeper.rules.dice import dice_text

CSV_COLUMNS = (
    *("game", "date", "rules", "turn", "player", "outcome", "points", "points_lost", "penalty", "total"),
    *("high_stakes", "inherited", "taken_back", "entered_as_total", "hot_dice", "reds", "played_by", "throws", "keeps"),
    *("winner", "game_ended"),
)


def turn_rows(game: Game, title: str) -> Iterator[tuple[object, ...]]:
    state = game.state
    started = f"{datetime.fromtimestamp(game.started_at):%Y-%m-%d %H:%M}"
    about, ending = (game.id, started, title), (winner_name(state) or "", int(state.over))
    # A handicap, or a game known only by its result, has rows with no turn.
    for step in game.steps:
        if isinstance(step.move, Adjust | Result):
            for before, after in zip(step.before.seats, step.after.seats, strict=True):
                if isinstance(step.move, Result) or before.total != after.total:
                    points = after.total - before.total, 0, 0, after.total
                    yield *about, "", state.seats[after.number].name, step.move.verb(), *points, *[""] * 9, *ending
    for number, turn in enumerate(state.turns, start=1):
        if turn.outcome == "open":
            continue
        marks, unknown = marks_of(turn), turn.as_total
        yield (
            *(*about, number, state.seats[turn.seat].name, turn.outcome),
            *(kept_points(turn), turn.points - kept_points(turn), turn.penalty, turn.total),
            *(int(turn.stakes), turn.inherited, int(turn.taken_back), int(turn.as_total)),
            *(("", "") if unknown else (hot_dice_in(turn), reds_in(turn))),
            next((mark for mark in ("computer", "stand-in", "virtual") if mark in marks), "person"),
            " | ".join(dice_text(throw.dice) if throw.whole else "?" for throw in turn.throws),
            " | ".join(dice_text(throw.kept) for throw in turn.throws if throw.kept),
            *ending,
        )


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Quoting all text keeps a name with a semicolon in one cell where spreadsheets split on those.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell).lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell
