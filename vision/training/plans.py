"""How much is drawn, kept and learnt from at a time."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    device: str
    steps: int
    scenes_a_step: int  # for the finder
    crops_a_step: int  # for the face network
    scenes_a_delivery: int
    steps_a_delivery: int
    scenes_kept: int  # each, with its crops, takes about 0.2 MB
    minutes: float = math.inf


ON_CPU = Plan("cpu", 40_000, 16, 96, scenes_a_delivery=16, steps_a_delivery=1, scenes_kept=8_000)
# Drawing is slower than a GPU learns, so each thing is shown many times, and never quite the same.
ON_GPU = Plan("cuda", 25_000, 768, 8192, scenes_a_delivery=120, steps_a_delivery=2, scenes_kept=240_000)
