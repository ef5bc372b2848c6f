"""Safari's engine."""

from tests.support.other_browsers import play_a_short_game, webkit


def test_a_short_game_in_webkit(server):
    with webkit() as browser:
        play_a_short_game(browser, server)
