"""Backward induction over one turn. Every table of the coach is this, with its own worth of a bank and a farkle."""

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.outcomes import Outcomes

Floats = NDArray[np.float64]

BARRED = -np.inf
_SETTLED = 1e-13
_MOST_JOINS = 3  # dice that can join a set, each of which may gain nothing


def solve_turn(
    outcomes: Outcomes,
    bank: Floats,
    farkle: Floats,
    *,
    growth: float = 0.0,
    give_up: float | Floats = BARRED,
    rows: int | None = None,
) -> Floats:
    """The worth of throwing and then playing perfectly, as `[turn points in steps, hand, case]`.

    `bank[points, case]` or `bank[points, hand, case]` is the worth of banking (BARRED where the rules forbid it), and
    `farkle[case]` that of a farkle. Cases are separate problems solved side by side. Past the last row, a position is
    worth what it is in that row, plus `growth` a step. `give_up` is the worth of ending the turn with nothing, short
    of a farkle. If fewer `rows` are asked for, the turn is taken to end as soon as it can beyond them.
    """
    hands, cases, known = len(outcomes.hands), len(farkle), len(bank)
    rows = min(rows or known, known)
    gains = np.minimum(outcomes.gains, known)
    overshoot = growth * (outcomes.gains - gains)[:, None]
    overshoots, passes = overshoot.any(), 1 + _MOST_JOINS * (not gains.all())
    offsets = gains * hands + outcomes.hands_after
    best = np.zeros((rows + int(gains.max()), hands, cases))
    flat = best.reshape(-1, cases)
    throw = np.empty((rows, hands, cases))
    lost = outcomes.farkle[:, None] * farkle
    stop = np.maximum(bank[:, None, :] if bank.ndim == 2 else bank, give_up)
    must_throw = outcomes.must_throw[:, None]
    may_stop = np.where(must_throw, give_up, stop[:rows]) if must_throw.any() else stop

    after_keep = np.empty((len(offsets), cases))
    after_best_keep, *other_keeps = (after_keep[layer] for layer in outcomes.layers)
    rivals = [(after_best_keep[: len(other)], other) for other in other_keeps]

    def solve_row(row: int) -> None:
        for _ in range(passes):
            flat[row * hands :].take(offsets, axis=0, out=after_keep, mode="clip")  # any other mode copies `out`
            if overshoots:
                np.add(after_keep, overshoot, out=after_keep)
            for best_so_far, other in rivals:
                np.maximum(best_so_far, other, out=best_so_far)
            np.add(outcomes.chances @ after_best_keep, lost, out=throw[row])
            np.maximum(throw[row], may_stop[row], out=best[row])

    last = rows - 1
    if rows < known:
        best[rows:] = stop[np.minimum(np.arange(rows, len(best)), known - 1)]
        for hand in np.flatnonzero(outcomes.must_throw):
            best[rows:, hand] = (1 - outcomes.farkle[hand]) * best[rows:, hand] + lost[hand]
        solve_row(last)
    else:
        # The last row leads only to positions like itself, so it is a fixed point. Hot dice are rare: it settles fast.
        beyond = growth * np.arange(1, len(best) - last)[:, None, None]
        best[last] = stop[last]
        for _ in range(500):
            before = best[last].copy()
            best[rows:] = before + beyond
            solve_row(last)
            if np.abs(best[last] - before).max() <= _SETTLED * max(1.0, growth * rows):
                break
    for row in range(last - 1, -1, -1):
        solve_row(row)
    return throw
