"""What really happens at the table: a seeded game, played by ordinary people from their own sides."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.commands.play import play
from scorekeeper.game.fold import bank_refusal
from scorekeeper.game.game import Game, new_game
from scorekeeper.game.turn_order import leader
from scorekeeper.rules.dice import Die, dice_text, positions_of
from scorekeeper.rules.presets import rules_named
from scorekeeper.rules.scoring import legal_keeps
from vision.drawing.habits import Act, Habits

_BANK_FROM = {1: 250, 2: 250, 3: 400, 4: 700, 5: 1200, 6: 2500}  # by dice left; people do bank hot dice


class Scene(NamedTuple):
    act: Act
    thrown: Game  # the true game, once these dice have landed
    after: Game  # and once the player has chosen


def start(seed: int, target: int) -> Game:
    """Two to five players at Classic, Spicy, or Spicy with High Stakes."""
    options = {"target": target, "high_stakes": "on" if seed % 3 == 2 else "off"}
    rules = rules_named("spicy" if seed % 3 else "classic", options)
    return new_game(rules, ["Ann", "Bo", "Cy", "Di", "Ed"][: (2, 2, 3, 2, 4, 2, 5)[seed % 7]])


def _sides(chance: random.Random, players: int) -> list[float]:
    """A fifth player shares a side of the table."""
    sides = [side + chance.uniform(-0.15, 0.15) for side in chance.sample(range(4), 4)]
    return sides[:players] if players < 5 else [*sides[:3], round(sides[3]) - 0.25, round(sides[3]) + 0.25]


def script(game: Game, seed: int, habits: Habits) -> Iterator[Scene]:
    chance = random.Random(seed)
    sides = _sides(chance, len(game.first_seats))
    daring = [chance.uniform(0.4, 1.5) for _ in sides]
    in_hand = list(range(1, 7))  # each die, by the value that it has in red
    while game.status == "playing":
        values = [chance.randint(1, 6) for _ in in_hand]
        dice = tuple(
            Die(value, value == red and game.rules.counts_red) for value, red in zip(values, in_hand, strict=True)
        )
        state, keeps = game.state, legal_keeps(game.rules, dice)
        thrown = game = play(game, f"roll {dice_text(dice)}")
        kept, scoring = list[int](), list[int]()
        if keeps:
            points, left = state.turn.points + keeps[0].points, len(dice) - len(keeps[0].dice) or 6
            behind = state.ending and state.player.total + points <= leader(state).total
            wanted = _BANK_FROM[left] * daring[state.turn.seat] * chance.lognormvariate(0, 0.5)
            enough = points >= wanted or state.player.total + points >= game.rules.target
            if enough and not behind and not bank_refusal(game.state):
                game, scoring = play(game, "bank"), positions_of(keeps[0].dice, dice)
                if game.state.offer and chance.random() < 0.4:
                    game, kept = play(game, "stakes"), scoring
            else:
                chosen = keeps[0] if left == 6 or chance.random() < 0.7 else chance.choice(keeps)
                # Which of two keeps a closed hand took, no camera can see.
                if habits.kept_dice == "away" or chance.random() < 0.7:
                    chosen = next(each for each in keeps if len(each.dice) == len(chosen.dice))
                game, kept = play(game, f"keep {dice_text(chosen.dice)}"), positions_of(chosen.dice, dice)
        kept = kept if len(kept) < len(dice) else []
        in_hand = [red for place, red in enumerate(in_hand) if place not in kept] if kept else list(range(1, 7))
        hasty = not keeps and chance.random() < 0.5
        act = Act(
            tuple(map(str, dice)),
            tuple(kept),
            hasty,
            sides[state.turn.seat],
            sides[game.state.turn.seat],
            tuple(scoring),
        )
        yield Scene(act, thrown, game)
