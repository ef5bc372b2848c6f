"""What really happens at the table: a seeded game, played by ordinary people."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper.commands.play import play
from scorekeeper.game.game import Game
from scorekeeper.rules.dice import Die, dice_text, positions_of
from scorekeeper.rules.scoring import ScoredKeep, legal_keeps
from vision.drawing.film import Act

_BANK_FROM = {1: 250, 2: 250, 3: 400, 4: 1000, 5: 2500, 6: 1200}  # by dice left; people do bank hot dice


@dataclass(frozen=True)
class Scene:
    act: Act
    thrown: Game  # the true game, once these dice have landed
    odd_keep: str = ""  # a keep that is not the best of that many dice
    after: Game | None = None  # the true game when it ends with this throw


def _choose(chance: random.Random, keeps: list[ScoredKeep]) -> ScoredKeep:
    return keeps[0] if chance.random() < 0.7 else chance.choice(keeps)


def script(game: Game, seed: int) -> Iterator[Scene]:
    chance = random.Random(seed)
    in_hand = list(range(1, 7))  # each die, by the value that it has in red
    while game.status == "playing":
        values = [chance.randint(1, 6) for _ in in_hand]
        faces = [Die(value, value == red and game.rules.counts_red) for value, red in zip(values, in_hand, strict=True)]
        before, game = game, play(game, f"roll {dice_text(tuple(faces))}")
        thrown, keeps = game, list(legal_keeps(game.rules, tuple(faces)))
        keep: tuple[int, ...] = ()
        odd_keep = ""
        if keeps:
            best = keeps[0]
            points, left = before.state.turn.points + best.points, len(faces) - len(best.dice) or 6
            if points >= _BANK_FROM[left] or before.state.player.total + points >= game.rules.target:
                game = play(game, "bank")
            else:
                chosen = best if left == 6 else _choose(chance, keeps)
                game = play(game, f"keep {dice_text(chosen.dice)}")
                keep = tuple(positions_of(chosen.dice, tuple(faces))) if left < 6 else ()
                rival = next(each for each in keeps if len(each.dice) == len(chosen.dice))
                odd_keep = dice_text(chosen.dice) if rival.points != chosen.points else ""
        in_hand = [red for place, red in enumerate(in_hand) if place not in keep] if keep else list(range(1, 7))
        act = Act(tuple(map(str, faces)), keep, hasty=not keeps and chance.random() < 0.5)
        yield Scene(act, thrown, odd_keep, None if game.status == "playing" else game)
