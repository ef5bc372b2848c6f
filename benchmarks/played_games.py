"""Whole games played by the computer's strengths with seeded dice, entered as people would enter them."""

from random import Random

from scorekeeper.autoplay.computers import choose, next_move
from scorekeeper.autoplay.virtual_dice import VirtualDice
from scorekeeper.commands.play import play
from scorekeeper.game.game import Game, new_game
from scorekeeper.rules.options import Rules

_STRENGTHS = ("coach", "steady", "easy")


def played_game(rules: Rules, players: list[str], seed: int) -> Game:
    game, dice = new_game(rules, players), VirtualDice(Random(seed))
    while game.state.winner is None:
        strength = _STRENGTHS[game.state.turn.seat % len(_STRENGTHS)]
        game = play(game, next_move(game.state, choose(game.state, strength), dice))
    return game
