"""Made-up readings of whole games, through the tracker and the referee."""

import pytest

from benchmarks.hands_free.score import Table


@pytest.mark.parametrize("seed", range(6))
def test_a_camera_and_truthful_answers_follow_a_whole_game(seed: int) -> None:
    table = Table(seed, target=2500)
    counts = table.play(table.made_up())
    assert counts["right"]
    assert counts["questions"] <= 1 + counts["throws"] / 8
