"""Seeded random games under random options."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scorekeeper.commands.play import play
from scorekeeper.errors import BadInput, BadRules, ScorekeeperError
from scorekeeper.formats.records import read_record, write_record
from scorekeeper.formats.shapes import checked, plain, to_text
from scorekeeper.formats.stored import stored_game
from scorekeeper.game.fold import keeps_of
from scorekeeper.game.game import Game, new_game
from scorekeeper.game.moves import Adjust
from scorekeeper.game.notation import SEAT_VERBS, TURN_VERBS
from scorekeeper.game.sighting import SightedDie, Sighting, Watch
from scorekeeper.referee.referee import see
from scorekeeper.rules.dice import Dice, Die, dice_text, parse_dice
from scorekeeper.rules.options import OPTIONS, Rules
from scorekeeper.rules.presets import PRESETS, rules_named
from scorekeeper.rules.scoring import best_keep
from scorekeeper.view.table import state_json
from tests.scorekeeper.playing import loaded, through_json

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
fuzz = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


def random_rules(chance: random.Random) -> Rules:
    while True:
        with suppress(BadRules):
            options = {name: chance.choice(values) for name, values in {**CHOICES, **POINTS}.items()}
            return rules_named(chance.choice(list(PRESETS)), options)


def throw(chance: random.Random, count: int, faces: int = 6) -> Dice:
    values = chance.sample(range(1, 7), faces)
    return tuple(Die(value := chance.choice(values), value == red) for red in chance.sample(range(1, 7), count))


def partitions(dice: Dice) -> Iterator[list[Dice]]:
    if not dice:
        yield []
        return
    for rest in partitions(dice[1:]):
        yield [dice[:1], *rest]
        for place, group in enumerate(rest):
            yield [*rest[:place], (dice[0], *group), *rest[place + 1 :]]


def group_points(rules: Rules, group: Dice) -> int:
    values = sorted(die.value for die in group)
    shape, size, triple = sorted(Counter(values).values()), len(group), rules.triple(values[0])
    flat = {4: rules.four_of_a_kind, 5: rules.five_of_a_kind, 6: rules.six_of_a_kind}.get(size, 0)
    long_set = {"double": 2 ** max(size - 3, 0) * triple, "add": (size - 2) * triple, "flat": flat}
    runs = {(1, 2, 3, 4, 5): rules.low_straight, (2, 3, 4, 5, 6): rules.high_straight}
    plain = max(
        rules.single(values[0]) * (size == 1),
        triple * (shape == [3]),
        long_set.get(rules.long_sets, 0) * (shape in ([4], [5], [6])),
        rules.straight * (shape == [1] * 6),
        rules.three_pairs * (shape == [2, 2, 2] or (shape == [2, 4] and rules.four_and_pair == "on")),
        rules.two_triplets * (shape == [3, 3]),
        runs.get(tuple(values), 0) * (rules.short_straights == "on"),
        rules.triple(values[2]) + rules.full_house if rules.full_house and shape == [2, 3] else 0,
    )
    return doubled(rules, group, plain)


def doubled(rules: Rules, group: Dice, points: int) -> int:
    counts = rules.red_doubles == "on" or (rules.red_doubles == "sets" and len(group) > 1)
    return points << sum(die.red and counts for die in group)


def test_the_best_keep_agrees_with_brute_force() -> None:
    chance = random.Random(1)
    for _ in range(300):
        rules = random_rules(chance)
        dice = throw(chance, chance.choice([3, 5, rules.dice, rules.dice]), chance.choice([1, 2, 3, 6, 6]))
        keeps = (keep for size in range(1, 7) for keep in combinations(dice, size))
        splits = ([group_points(rules, group) for group in split] for keep in keeps for split in partitions(keep))
        expected = max((sum(points) for points in splits if all(points)), default=0)
        expected = expected or doubled(rules, dice, rules.no_score_six * (len(dice) == 6))
        if rules.toxic_twos == "on" and sum(die.value == 2 for die in dice) >= 4:
            expected = 0
        best = best_keep(rules, dice)
        assert (best.points if best else 0) == expected, (rules, dice)


def random_move(chance: random.Random, game: Game) -> str:
    state, view = game.state, state_json(game)
    entry, name = chance.randint(max(1, game.version - 12), game.version + 1), chance.choice(NAMES)
    dice = dice_text(throw(chance, chance.choice([6, 6, 5, 4, 3])))
    asked = [question for question in (view["question"], *view["prompts"]) if question]
    if asked and chance.random() < 0.7:
        return str(chance.choice(chance.choice(asked)["choices"])["move"])
    if chance.random() < 0.3:
        corrections = [f"fix {entry} {dice}", f"strike {entry}", f"rekeep {entry} 1", f"was {entry} {name}"]
        corrections += [f"since {entry} {name}", f"edit {entry} score 500", f"insert {entry} kept 1; bank"]
        corrections += [f"edit-turn {entry} kept 1 1 1; bank", f"drop-turn {entry}", f"strike-turn {entry}"]
        corrections += [f"give {entry} {name}", f"swap {entry}", f"join {entry}", f"add-turn {entry} {name}, score 350"]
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
        )

    dice = throw(chance, chance.choice([6, 6, 6, 5, 5, 4, 3, 2, 1, 0])) + throw(chance, chance.random() < 0.05)
    return Sighting(
        tuple(map(sighted, dice)),
        tuple(SightedDie(die, age=chance.uniform(0, 4)) for die in throw(chance, chance.randint(0, 6))),
        chance.choice([None, 0.0, 1.5, 3.0]),
        unseen=5.0 * (chance.random() < 0.05),
        asked_for=chance.random() < 0.05,
    )


def public(game: Game) -> list[object]:
    state = state_json(game)
    return [
        state[key] for key in ("players", "current", "turn_points", "dice_to_roll", "winner", "stakes", "last_round")
    ]


@pytest.mark.parametrize("seed", range(30))
def test_random_games_with_undos_edits_and_a_careless_camera(seed: int) -> None:
    chance = random.Random(seed)
    game = new_game(random_rules(chance), NAMES[: chance.randint(1, 4)])
    for now in range(0, 400, 4):
        if seed % 3 and chance.random() < 0.4:
            game = see(game, random_sighting(chance), now=now)
            continue
        before, move = game, random_move(chance, game)
        try:
            game = play(game, move, now=now)
        except ScorekeeperError:
            assert not move.startswith("answer")
            continue
        if not before.waiting and len(game.undo_stack.done) > len(before.undo_stack.done):
            undone = play(game, "undo")
            assert undone.state == before.state
            assert play(undone, "redo").state == game.state

    assert game.version > 10
    for seat in game.state.seats:
        turns = [turn for turn in game.state.turns if turn.seat == seat.number]
        given = sum(turn.points for turn in game.state.turns if turn.given_to == seat.number)
        adjusted = sum(
            step.move.points
            for step in game.steps
            if isinstance(step.move, Adjust) and step.move.seat == seat.number and step.before != step.after
        )
        assert seat.total == adjusted + given + sum(
            turn.banked * (not turn.taken_back) - turn.penalty for turn in turns
        )
    again = through_json(game)
    assert (again.entries, again.state, again.state.turns) == (game.entries, game.state, game.state.turns)
    assert checked(json.loads(to_text(game.watch)), Watch) == game.watch
    replayed = read_record(write_record(game))
    assert (public(replayed), write_record(replayed)) == (public(game), write_record(game))


WORDS = [*TURN_VERBS, *SEAT_VERBS, "undo", "redo", "set", "target", "date", "id", "source", "left", "choose", "after"]
WORDS += [
    "edit",
    "fix",
    "was",
    "strike-turn",
    "answer",
    "1",
    "2",
    "5r",
    "500",
    "Ann",
    "Bo",
    ",",
    '"',
    "#",
    ";",
    "\n",
    "\n",
]
scribbles = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=8).map(" ".join)


@fuzz
@given(scribbles, st.binary(max_size=12))
def test_scribbles_are_refused_in_words(text: str, data: bytes) -> None:
    start = "rules spicy\nplayers Ann, Bo\nroll 1 2 3 3 5r 6\n"
    for attempt in (
        lambda: parse_dice(text),
        lambda: read_record(start + text),
        lambda: read_record(data + start.encode()),
        lambda: state_json(play(read_record(start), text)),
    ):
        try:
            attempt()
        except ScorekeeperError as error:
            assert len(str(error).splitlines()) == 1


def test_a_damaged_export_is_refused_or_loads_whole() -> None:
    game = new_game(PRESETS["spicy"], NAMES[:2])
    for move in ("kept 1", "add Cy", "order Cy, Bo, Ann", "edit 1 score 100 left 2", "undo", "redo", "was 1 Bo"):
        game = play(game, move, key=move)
    data = plain(stored_game(game))
    moves = [entry["move"] for entry in data["entries"] if "move" in entry]
    refused = 0
    for part in (data, data["rules"], data["seats"][0], *data["entries"], *moves):
        for name, right in list(part.items()):
            for wrong in (None, -1, 1, 99, 10**400, float("nan"), True, "", "undo", "kept", "\ud800", [], [[]], {}):
                part[name] = wrong
                try:
                    opened = loaded(data)
                except BadInput:
                    refused += 1
                else:
                    assert state_json(opened)["version"] == len(data["entries"])
                    assert public(read_record(write_record(opened)))[1:] == public(opened)[1:]
            part[name] = right
    assert refused > 500
