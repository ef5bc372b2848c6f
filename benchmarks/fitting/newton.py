"""Finds the weights under which the true stories are likeliest, near their priors."""

from collections.abc import Sequence

import numpy as np

from benchmarks.fitting.lessons import Lesson
from vision.arrays import Array


def fitted(lessons: Sequence[Lesson], worths: Sequence[float], priors: Array, spread: float) -> Array:
    """A story's chance falls with its cost as exp(-cost). Each lesson counts by its worth.

    No weight takes the other sign than its prior: that would fit these tables, and mislead at any other.
    """
    features = np.concatenate([lesson.features for lesson in lessons])
    is_true = np.concatenate([lesson.is_true for lesson in lessons])
    sizes = [len(lesson.is_true) for lesson in lessons]
    starts, worth = np.cumsum([0, *sizes[:-1]]), np.array(worths)
    row_worth = np.repeat(worth, sizes)

    def chances(costs: Array) -> tuple[Array, Array]:
        """Of each story within its lesson, and the cost of each lesson's stories together."""
        least = np.minimum.reduceat(costs, starts)
        odds = np.exp(np.repeat(least, sizes) - costs)
        sums = np.add.reduceat(odds, starts)
        return odds / np.repeat(sums, sizes), least - np.log(sums)

    def loss(weights: Array) -> tuple[float, Array, Array]:
        costs = features @ weights
        (of_all, all_cost), (of_true, true_cost) = chances(costs), chances(np.where(is_true, costs, np.inf))
        return worth @ (true_cost - all_cost) + (((weights - priors) / spread) ** 2).sum() / 2, of_all, of_true

    weights = priors.copy()
    for _ in range(40):
        now, of_all, of_true = loss(weights)
        slope = (row_worth * (of_true - of_all)) @ features + (weights - priors) / spread**2
        means = np.add.reduceat(features * of_all[:, None], starts)
        curve = (
            (features.T * (row_worth * of_all)) @ features - (means.T * worth) @ means + np.eye(len(priors)) / spread**2
        )
        free = (weights != 0) | (slope * priors <= 0)
        step = np.zeros_like(slope)
        step[free] = np.linalg.solve(curve[free][:, free], slope[free])
        steps = (np.where((new := weights - step / 2**halvings) * priors < 0, 0, new) for halvings in range(10))
        if (better := next((each for each in steps if loss(each)[0] < now - 1e-3), None)) is None:
            break
        weights = better
    return weights


def honesty(lessons: Sequence[Lesson], weights: Array) -> list[tuple[str, int, int]]:
    """For each band of the best story's chance of being true by its costs: how often that was, and how often it was."""
    bands = {(0.5, 0.75): [0, 0], (0.75, 0.92): [0, 0], (0.92, 0.99): [0, 0], (0.99, 1.01): [0, 0]}
    for lesson in lessons:
        costs = lesson.features @ weights
        odds = np.exp(costs.min() - costs)
        chance = odds[lesson.is_true].sum() / odds.sum()
        for (low, high), counts in bands.items():
            if low <= max(chance, 1 - chance) < high:
                counts[:] = counts[0] + 1, counts[1] + (chance > 0.5)
    return [(f"{low:.0%} to {min(high, 1):.0%}", count, right) for (low, high), (count, right) in bands.items()]
