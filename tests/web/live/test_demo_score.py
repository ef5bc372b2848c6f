"""The README's first command, through the running server."""

from benchmarks.demo import results


def test_the_demo_with_no_options_ends_as_the_game_that_it_draws() -> None:
    scored, drawn = results()
    assert scored == drawn
