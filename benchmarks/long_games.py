"""What the scorekeeper costs as one game grows: a usual game, ten times that, and the longest allowed."""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from scorekeeper.formats.records import read_record
from scorekeeper.game.fold import apply
from scorekeeper.game.game import new_game
from scorekeeper.game.moves import Bank, Keep, Move, Roll
from scorekeeper.game.notation import move_text
from scorekeeper.limits import MAX_ENTRIES
from scorekeeper.rules.dice import Die, dice_text
from scorekeeper.rules.presets import rules_named
from scorekeeper.rules.scoring import best_keep
from scorekeeper.service import Service
from scorekeeper.storage.games import insert_from_elsewhere
from scorekeeper.view.table import state_json

USUAL_ENTRIES = 600
# Farkles cost so much that nobody ever reaches the target.
OPTIONS = {"target": 1_000_000, "three_farkles": 100_000}


def _record(entries: int) -> str:
    chance = random.Random(entries)
    state = new_game(rules_named("classic", OPTIONS), ["Ann", "Bo", "Cy"]).state
    lines = []
    for _ in range(entries):
        if state.open_throw and (keep := best_keep(state.rules, state.open_throw.dice)):
            move: Move = Keep(keep.dice)
        elif state.turn.points >= 300:
            move = Bank()
        else:
            move = Roll(tuple(Die(chance.randint(1, 6)) for _ in range(state.turn.dice_left)))
        lines.append(move_text(move, state.seats))
        state = apply(state, move)
    return "\n".join(["rules classic", "players Ann, Bo, Cy", *(f"set {n} {v}" for n, v in OPTIONS.items()), *lines])


def _ms(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return (time.perf_counter() - start) * 1000


def _measure(entries: int) -> str:
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder)) as service:
        with service.store.transaction() as connection:
            game_id = insert_from_elsewhere(connection, read_record(_record(entries))).id

        def play(text: str) -> None:
            state_json(service.play(game_id, text))

        load = _ms(partial(service.store.game, game_id))
        move = statistics.median(_ms(partial(play, "skip")) for _ in range(20))
        undo = statistics.median(_ms(partial(play, "undo")) for _ in range(20))
        edit = _ms(partial(play, f"fix 1 {dice_text([Die(5)] * 6)}"))
    return f"a move {move:.1f} ms, an undo {undo:.1f} ms, fixing the first throw {edit:.0f} ms, loading {load:.0f} ms"


def run() -> dict[str, str]:
    return {f"A game of {n:,} moves": _measure(n) for n in (USUAL_ENTRIES, 10 * USUAL_ENTRIES, MAX_ENTRIES - 100)}
