"""One row for each seat of each game, so that lists and figures never replay a log.

The rows are written in the move's own transaction, and hold nothing that the log cannot give again.
"""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from scorekeeper.game.game import Game
from scorekeeper.game.state import Seat, Turn
from scorekeeper.game.turn_facts import hot_dice_in, kept_points, marks_of, reds_in
from scorekeeper.game.turn_order import rivals_of
from scorekeeper.rules.options import Rules

SCHEMA = """
CREATE TABLE IF NOT EXISTS summaries (
    game_id TEXT NOT NULL,
    seat INTEGER NOT NULL,
    person_id TEXT NOT NULL,
    side INTEGER NOT NULL,
    rules_key TEXT NOT NULL,
    started_at REAL NOT NULL,
    computer INTEGER NOT NULL,
    total INTEGER NOT NULL,
    winner INTEGER NOT NULL,
    decided INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    points INTEGER NOT NULL,
    farkles INTEGER NOT NULL,
    best_turn INTEGER NOT NULL,
    hot_dice INTEGER NOT NULL,
    reds INTEGER NOT NULL,
    stakes_won INTEGER NOT NULL,
    stakes_lost INTEGER NOT NULL,
    taken_back INTEGER NOT NULL,
    turns_as_totals INTEGER NOT NULL,
    turns_left_out INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS summaries_by_person ON summaries (
    person_id, rules_key, started_at, decided, winner, side, computer, total, turns, points, best_turn
);
CREATE INDEX IF NOT EXISTS summaries_by_rules ON summaries (seat, rules_key);
CREATE INDEX IF NOT EXISTS deleted_games ON games (id) WHERE deleted_at IS NOT NULL;
"""

_FIRST_OPTIONS = {
    *("target", "finish", "tie", "single_one", "single_five", "long_sets", "straight", "three_pairs", "two_triplets"),
    *("three_ones", "three_twos", "three_threes", "three_fours", "three_fives", "three_sixes", "four_and_pair"),
    *(
        "short_straights",
        "no_score_six",
        "red_doubles",
        "opening",
        "min_bank",
        "three_farkles",
        "hot_dice",
        "high_stakes",
    ),
}


@lru_cache(maxsize=64)
def rules_key(rules: Rules) -> str:
    """The same for any two games with the same options, whichever preset they began as.

    It is stored, so an option that is added later counts only where it is changed.
    """
    usual = Rules().options()
    options = {name: value for name, value in rules.options().items() if name in _FIRST_OPTIONS or value != usual[name]}
    return hashlib.sha256(json.dumps(options, sort_keys=True).encode()).hexdigest()[:12]


def write_summary(connection: sqlite3.Connection, game: Game) -> None:
    state = game.state
    turns_of: dict[int, list[Turn]] = defaultdict(list)
    for turn in state.turns_newest_first():
        if turn.outcome not in ("open", "skip"):
            turns_of[turn.seat].append(turn)
    rows = [
        (
            *(game.id, seat.number, seat.person, seat.number if seat.team is None else seat.team),
            *(rules_key(game.rules), game.started_at, seat.is_computer, seat.total),
            seat.number in state.winners,
            # A game is won or lost only by those who played it to the end against someone.
            bool(state.winners) and not seat.removed and bool(rivals_of(state, seat)),
            *_figures(seat, turns_of[seat.number]),
        )
        for seat in state.seats
    ]
    connection.execute("DELETE FROM summaries WHERE game_id = ?", (game.id,))
    connection.executemany(f"INSERT INTO summaries VALUES ({', '.join('?' * len(rows[0]))})", rows)


def _figures(seat: Seat, every_turn: Sequence[Turn]) -> tuple[int, ...]:
    turns = [turn for turn in every_turn if seat.is_computer or not marks_of(turn)]
    return (
        len(turns),
        sum(map(kept_points, turns)),
        sum(turn.outcome == "farkle" for turn in turns),
        max(map(kept_points, turns), default=0),
        sum(map(hot_dice_in, turns)),
        sum(map(reds_in, turns)),
        sum(turn.stakes and turn.outcome == "bank" for turn in turns),
        sum(turn.stakes and turn.outcome != "bank" for turn in turns),
        sum(turn.taken_back for turn in turns),
        sum(turn.as_total for turn in turns),
        len(every_turn) - len(turns),
    )
