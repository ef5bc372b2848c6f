"""Random rules, moves and sightings, legal or not."""

import random
from contextlib import suppress

from scorekeeper.errors import BadRules
from scorekeeper.game.fold import keeps_of
from scorekeeper.game.game import Game
from scorekeeper.game.sighting import SightedDie, Sighting
from scorekeeper.rules.dice import Dice, Die, dice_text
from scorekeeper.rules.options import OPTIONS, Rules
from scorekeeper.rules.presets import PRESETS, rules_named

CHOICES = {name: tuple(option.choices) for name, option in OPTIONS.items() if option.choices}
NAMES = ["Ann", "Bo", "Cy", "Di"]
POINTS = {
    "single_one": (100, 150),
    "single_five": (0, 50),
    "three_ones": (300, 1000),
    "three_twos": (200, 2000),
    "straight": (0, 1500),
    "three_pairs": (0, 750),
    "two_triplets": (0, 2500),
    "no_score_six": (0, 500),
    "opening": (0, 500),
    "min_bank": (0, 300),
    "three_farkles": (0, 500),
    "target": (1500, 4000),
    "full_house": (0, 250),
    "first_farkle": (0, 100),
    "four_of_a_kind": (1000, 700),
    "five_of_a_kind": (2000, 1100),
    "six_of_a_kind": (3000, 5000),
    "low_straight": (500, 1500),
    "high_straight": (750, 1000),
}


def random_rules(chance: random.Random) -> Rules:
    while True:
        with suppress(BadRules):
            options = {name: chance.choice(values) for name, values in {**CHOICES, **POINTS}.items()}
            return rules_named(chance.choice(list(PRESETS)), options)


def throw(chance: random.Random, count: int, faces: int = 6) -> Dice:
    values = chance.sample(range(1, 7), faces)
    return tuple(Die(value := chance.choice(values), value == red) for red in chance.sample(range(1, 7), count))


def random_move(chance: random.Random, game: Game) -> str:
    state = game.state
    entry, name = chance.randint(max(1, game.version - 12), game.version + 1), chance.choice(NAMES)
    dice = dice_text(throw(chance, chance.choice([6, 6, 5, 4, 3])))
    if game.questions and chance.random() < 0.5:
        question = chance.choice(game.questions)
        return f"answer {question.id} {chance.randint(1, len(question.answers))}"
    if chance.random() < 0.3:
        corrections = [f"fix {entry} {dice}", f"strike {entry}", f"rekeep {entry} 1", f"was {entry} {name}"]
        corrections += [f"since {entry} {name}", f"edit {entry} score 500", f"insert {entry} kept 1; bank"]
        corrections += [f"edit-turn {entry} kept 1 1 1; bank", f"drop-turn {entry}", f"strike-turn {entry}"]
        corrections += [f"give {entry} {name}", f"swap {entry}", f"join {entry}", f"add-turn {entry} {name}, score 350"]
        corrections += [f"insert-turn {entry} score 400", f"retake {entry} farkle"]
        corrections += [f"adjust {name}, 250", "change target 1000", "change finish last_round", "end round"]
        seats = [f"{verb} {name}" for verb in ("add", "remove", "turn", "away", "back", "back")]
        seats += [f"rename {name}, Eve", f"order {', '.join(seat.name for seat in reversed(state.playing))}"]
        return chance.choice([*corrections, *seats, "undo", "undo", "redo", "skip", "pass", f"bank after {entry}"])
    if state.open_throw:
        keep = chance.choice(keeps_of(state))
        return chance.choice(["bank", f"keep {dice_text(keep.dice)}", f"choose {dice_text(keep.dice)}"])
    roll = f"roll {dice_text(throw(chance, state.turn.dice_left))}"
    return chance.choice([roll, roll, roll, "bank", "stakes", "kept 1", "farkle", "score 600 left 2"])


def random_sighting(chance: random.Random) -> Sighting:
    def place() -> tuple[float, float]:
        return chance.randint(0, 8), chance.randint(0, 4)

    def sighted(die: Die) -> SightedDie:
        margins = (chance.choice([9.0] * 30 + [0.5]) for _ in range(3))
        return SightedDie(
            Die(die.value, die.red or chance.random() < 0.03),
            None,
            die.value % 6 + 1,
            *margins,
            track=chance.randint(1, 30),
            stayed=chance.random() < 0.1,
            covered=chance.random() < 0.05,
            tumbled=chance.uniform(-3, 4),
            hidden=chance.choice([0.0, 0.0, 1.5]),
            age=chance.uniform(0, 2),
            place=place(),
            clearance=chance.uniform(0, 9),
            glimpsed=chance.random() < 0.03,
        )

    dice = throw(chance, chance.choice([6, 6, 6, 5, 5, 4, 3, 2, 1, 0])) + throw(chance, chance.random() < 0.05)
    return Sighting(
        tuple(map(sighted, dice)),
        tuple(SightedDie(die, age=chance.uniform(0, 4), place=place()) for die in throw(chance, chance.randint(0, 6))),
        chance.choice([None, 0.0, 1.5, 3.0]),
        unseen=5.0 * (chance.random() < 0.05),
        asked_for=chance.random() < 0.05,
    )
