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
    *("winner", "game_ended", "won", "team", "note"),
)


def turn_rows(game: Game, title: str) -> Iterator[tuple[object, ...]]:
    """For each player, `points` less `penalty` adds up to their total."""
    state = game.state
    started = f"{datetime.fromtimestamp(game.started_at):%Y-%m-%d %H:%M}" if game.started_at else ""

    def row(number: int | str, seat: int, *cells: object) -> tuple[object, ...]:
        player = state.seats[seat]
        team = "" if player.team is None else " & ".join(each.name for each in state.team_of(player))
        ending = winner_name(state) or "", int(state.over), int(seat in state.winners), team, game.note
        about = game.id, started, title, number, player.name, *cells
        return *about, *[""] * (len(CSV_COLUMNS) - len(about) - len(ending)), *ending

    # A handicap, a gift, or a game known only by its result, has rows with no turn.
    for step in game.steps:
        ended = step.after.past.turn if step.after.past and step.after.past is not step.before.past else None
        for before, after in zip(step.before.seats, step.after.seats, strict=False):
            points = after.total - before.total
            if isinstance(step.move, Result) or (points and isinstance(step.move, Adjust)):
                yield row("", after.number, step.move.verb(), points, 0, 0, after.total)
            elif points and ended and ended.given_to == after.number:
                yield row("", after.number, "gift", points, 0, 0, after.total)
    for number, turn in enumerate(state.turns, start=1):
        if turn.outcome == "open":
            continue
        marks, unknown = marks_of(turn), turn.as_total
        yield row(
            number,
            turn.seat,
            turn.outcome,
            *(kept_points(turn), turn.points - kept_points(turn), turn.penalty, turn.total),
            *(int(turn.stakes), turn.inherited, int(turn.taken_back), int(turn.as_total)),
            *(("", "") if unknown else (hot_dice_in(turn), reds_in(turn))),
            next((mark for mark in ("computer", "stand-in", "virtual") if mark in marks), "person"),
            " | ".join(dice_text(throw.dice) if throw.whole else "?" for throw in turn.throws),
            " | ".join(dice_text(throw.kept) for throw in turn.throws if throw.kept),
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
