"""What really happens in an evening: three games between two people, who toy with the dice in between."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from benchmarks.hands_free.script import Scene, script, start
from scorekeeper.game.fold import keeps_of
from scorekeeper.game.game import Game, new_game
from scorekeeper.game.moves import Stakes
from vision.drawing.habits import Act, Habits

PLAYERS, GAMES, TARGET = ("Ann", "Bo"), 3, 2000
_FEWEST_THROWS = 8


class Evening(NamedTuple):
    games: list[Game]
    acts: list[tuple[float, Act]]  # each after a pause of so many seconds
    throws: int  # in the games


def evening(seed: int, habits: Habits) -> Evening:
    chance, rules = random.Random(seed), start(seed, TARGET).rules
    sides = dict(zip(PLAYERS, (side + chance.uniform(-0.15, 0.15) for side in chance.sample(range(4), 2)), strict=True))
    order, games, acts, throws = list(PLAYERS), list[Game](), list[tuple[float, Act]](), 0
    for _ in range(GAMES):
        scenes = next(
            filter(_is_fair, (list(script(new_game(rules, order), chance.getrandbits(32), habits)) for _ in count()))
        )
        for place, scene in enumerate(scenes):
            pause = chance.uniform(3, 30) if games and not place else 0
            thrower, following = _thrower(scene), scene.after.state.player.name
            acts.append((pause, replace(scene.act, side=sides[thrower], next_side=sides[following])))
        acts += _toying(chance, scenes[-1], sides)
        games, throws = [*games, scenes[-1].after], throws + len(scenes)
        order = order[::-1] if chance.random() < 0.75 else order
    return Evening(games, acts, throws)


def _thrower(scene: Scene) -> str:
    state = scene.thrown.state
    return state.seats[next(state.turns_newest_first()).seat].name


def _is_fair(scenes: list[Scene]) -> bool:
    """A game of very few throws cannot be told from toying, and comes only of so low a target.

    Stakes that are taken with all six dice look like any first throw, and here nobody says that they were.
    """
    steps = scenes[-1].after.steps
    takes_six = any(isinstance(step.move, Stakes) and step.after.turn.dice_left == 6 for step in steps)
    return len(scenes) >= _FEWEST_THROWS and not takes_six


def _toying(chance: random.Random, last: Scene, sides: dict[str, float]) -> Iterator[tuple[float, Act]]:
    """One to four idle throws, by either player, of all the dice or only some."""
    dice, state = len(last.act.dice), last.thrown.state
    playing_on = {
        (_thrower(last), dice - len(keep.dice) or 6) for keep in (keeps_of(state) if state.open_throw else ())
    }
    throws = [
        (chance.choice(PLAYERS), chance.choice((6, 6, 6, chance.randint(1, 5), chance.randint(1, 5))))
        for _ in range(40)
    ]
    while throws[0] in playing_on:  # by the rules that is no idle throw: it takes the last bank back
        del throws[0]
    for place, (name, size) in enumerate(throws[: chance.randint(1, 4)]):
        values = [(chance.randint(1, 6), red) for red in chance.sample(range(1, 7), size)]
        faces = tuple(f"{value}{'r' * (value == red and state.rules.counts_red)}" for value, red in values)
        yield chance.uniform(0, 10 if place else 30), Act(faces, side=sides[name], next_side=sides[name])
