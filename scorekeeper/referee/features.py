"""A cost is the log odds against something: a sum of named features, each times its weight in `weights.json`."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import structs

from scorekeeper.game.sighting import Learnt, Story, Terms
from scorekeeper.referee.costs import FEW_THROWS, MOST_SELDOM

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, float] = {
    name: feature["weight"] for name, feature in json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")).items()
}


@dataclass(frozen=True, slots=True)
class Cost:
    total: float = 0.0
    terms: Terms = ()

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.total + other.total, self.terms + other.terms)

    def __lt__(self, other: "Cost") -> bool:
        return self.total < other.total


FREE = Cost()


def cost_of(**features: float) -> Cost:
    terms = tuple([(name, value) for name, value in features.items() if value])
    return Cost(sum([WEIGHTS[name] * value for name, value in terms]), terms)


def charged(story: Story, cost: Cost, **changes: Any) -> Story:
    return structs.replace(story, cost=story.cost + cost.total, terms=story.terms + cost.terms, **changes)


def once_more(name: str, cost: Cost, habits: Learnt) -> tuple[Cost, Learnt]:
    """What a table has done it will do again, and what it has never done grows less likely with each throw."""
    times = habits.times.get(name, 0)
    seldom = min(max(math.log((1 + habits.throws / FEW_THROWS) / (1 + times)), -MOST_SELDOM), MOST_SELDOM)
    return cost + cost_of(**{f"{name}_seldom": seldom}), structs.replace(habits, times=habits.times | {name: times + 1})


def gathered(terms: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Each feature once."""
    sums: dict[str, float] = {}
    for name, value in terms:
        sums[name] = sums.get(name, 0) + value
    return sums


def sum_in_words(terms: Terms) -> list[str]:
    """A line for each feature, the weightiest first, and then their sum."""
    parts = sorted(gathered(terms).items(), key=lambda term: -abs(term[1] * WEIGHTS[term[0]]))
    lines = [f"{value * WEIGHTS[name]:+6.2f} = {WEIGHTS[name]:+5.2f} x {value:5.2f}  {name}" for name, value in parts]
    return [*lines, f"{sum(value * WEIGHTS[name] for name, value in parts):+6.2f} in all"]
