"""A tap that was begun some moves ago counts for its own turn or is refused, whatever the camera has seen since."""

import random
from contextlib import suppress

import pytest

from scorekeeper.commands.play import play
from scorekeeper.commands.taps import as_meant
from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.game import new_game
from scorekeeper.referee.referee import see
from scorekeeper.rules.presets import rules_named
from tests.scorekeeper.random_games import NAMES, random_sighting

TAPS = ("score 350", "kept 1; bank", "kept 1 5", "kept 2 3; farkle", "bank", "farkle", "stakes", "dice 6", "choose 1")


@pytest.mark.parametrize("seed", range(12))
def test_a_late_tap_is_never_a_crash_nor_another_players(seed):
    chance, counted = random.Random(seed), 0
    game = new_game(rules_named("spicy", {"high_stakes": ("off", "on")[seed % 2], "target": 100_000}), NAMES[:3])
    versions = [0]
    for now in range(4, 240, 4):
        if chance.random() < 0.5:
            game = see(game, random_sighting(chance), now=now)
        else:
            version, before = chance.choice(versions[-3:]), game
            with suppress(ScorekeeperError):
                if move := as_meant(game, chance.choice(TAPS), version):
                    game, counted = play(game, move, now=now), counted + 1
            tapped = {row.seat for row in game.rows if row not in before.rows and row.has_a_persons_word}
            assert tapped <= {before.at(version).state.turn.seat}
        versions.append(game.version)
    assert counted
