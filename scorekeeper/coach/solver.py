"""Backward induction over one turn. Every table of the coach is this, with its own worth of a bank and a farkle."""

import numpy as np
from numpy.typing import NDArray

from scorekeeper.coach.outcomes import Outcomes

Floats = NDArray[np.float64]

BARRED = -np.inf
_SETTLED = 1e-13


def solve_turn(
    outcomes: Outcomes, bank: Floats, farkle: Floats, *, growth: float = 0.0, give_up: float = BARRED
) -> Floats:
    """The worth of throwing and then playing perfectly, as `[turn points in steps, dice - 1, case]`.

    `bank[points, case]` is the worth of banking (BARRED where the rules forbid it) and `farkle[case]` that of a
    farkle. Cases are separate problems solved side by side. Past the last row, a position is worth what it is in
    that row, plus `growth` a step. `give_up` is the worth of ending the turn with nothing, short of a farkle.
    """
    rows, cases = bank.shape
    gains = np.minimum(outcomes.gains, rows)
    overshoot = growth * (outcomes.gains - gains)[:, None]
    overshoots = overshoot.any()
    offsets = gains * 6 + outcomes.dice_after - 1
    best = np.empty((rows + int(gains.max()), 6, cases))
    flat = best.reshape(-1, cases)
    throw = np.empty((rows, 6, cases))
    lost = outcomes.farkle[:, None] * farkle
    may_bank = np.repeat(bank[:, None, :], 6, axis=1)
    if outcomes.must_throw_hot_dice:
        may_bank[:, 5] = BARRED
    may_stop = np.maximum(may_bank, give_up)

    after_keep = np.empty((len(offsets), cases))
    after_best_keep, *other_keeps = (after_keep[layer] for layer in outcomes.layers)
    rivals = [(after_best_keep[: len(other)], other) for other in other_keeps]

    def solve_row(row: int) -> None:
        flat[row * 6 :].take(offsets, axis=0, out=after_keep, mode="clip")  # any other mode copies `out`
        if overshoots:
            np.add(after_keep, overshoot, out=after_keep)
        for best_so_far, other in rivals:
            np.maximum(best_so_far, other, out=best_so_far)
        np.add(outcomes.chances @ after_best_keep, lost, out=throw[row])
        np.maximum(throw[row], may_stop[row], out=best[row])

    # The last row leads only to positions like itself, so it is a fixed point. Hot dice are rare: it settles fast.
    last = rows - 1
    beyond = growth * np.arange(1, len(best) - last)[:, None, None]
    best[last] = bank[last]
    for _ in range(500):
        before = best[last].copy()
        best[rows:] = before + beyond
        solve_row(last)
        if np.abs(best[last] - before).max() <= _SETTLED * max(1.0, growth * rows):
            break
    for row in range(last - 1, -1, -1):
        solve_row(row)
    return throw
