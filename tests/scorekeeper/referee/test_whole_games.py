"""Made-up readings of whole games, through the tracker and the referee."""

from collections import Counter

from benchmarks.hands_free.score import Table


def test_a_camera_and_truthful_answers_follow_whole_games() -> None:
    tables = [Table(seed, target=2500) for seed in range(6)]
    counts = sum((table.play(table.made_up()) for table in tables), Counter())
    assert counts["right"] == 6
    assert counts["questions"] <= counts["throws"] / 12
