"""Seeded random games under random options."""

import json
import random
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scorekeeper.commands.play import play
from scorekeeper.errors import BadInput, ScorekeeperError
from scorekeeper.formats.records import read_record, write_record
from scorekeeper.formats.shapes import checked, plain, to_text
from scorekeeper.formats.standing import summary_json
from scorekeeper.formats.stored import stored_game
from scorekeeper.game.game import Game, new_game
from scorekeeper.game.moves import Adjust
from scorekeeper.game.notation import SEAT_VERBS, TURN_VERBS
from scorekeeper.game.sighting import Watch
from scorekeeper.referee.referee import see
from scorekeeper.rules.dice import Dice, parse_dice
from scorekeeper.rules.options import Rules
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.scoring import best_keep
from scorekeeper.view.table import state_json
from tests.scorekeeper.playing import loaded, through_json
from tests.scorekeeper.random_games import NAMES, random_move, random_rules, random_sighting, throw

fuzz = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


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


def public(game: Game) -> list[object]:
    state = state_json(game) | summary_json(game)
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
        if not before.watch.waiting and len(game.undo_stack.done) > len(before.undo_stack.done):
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
    edits = [edit for entry in data["entries"] for edit in entry.get("edits", ())]
    rows = [edit["row"] for edit in edits if "row" in edit]
    lines = [line for each in (*edits, *rows) for line in each.get("lines", ())]
    moves = [*edits, *rows, *(line[part] for line in lines for part in ("move", "origin"))]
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
