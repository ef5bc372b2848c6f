"""The tables against figures worked out apart from the product, a plain recursion, and simulation."""

import json
from collections import Counter
from functools import cache
from itertools import product
from random import Random
from statistics import fmean, stdev

import pytest
from click.testing import CliRunner

from scorekeeper.cli.odds import odds
from scorekeeper.coach.advice import Coach
from scorekeeper.coach.duel import solve_duel
from scorekeeper.coach.outcomes import Hand, hand_after
from scorekeeper.coach.situation import situation_of
from scorekeeper.coach.tables import chase_table, points_table
from scorekeeper.game.fold import apply
from scorekeeper.game.game import new_game
from scorekeeper.game.moves import Bank, Keep, Roll
from scorekeeper.rules.dice import Die
from scorekeeper.rules.presets import rules_named
from scorekeeper.rules.scoring import KeptSet, legal_keeps

SINGLES_AND_TRIPLES = "--set long_sets=off --set straight=0 --set three_pairs=0 --set two_triplets=0"


def run_odds(arguments, folder):
    result = CliRunner().invoke(odds, [*arguments.split(), "--data", str(folder)], catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


@pytest.mark.parametrize(
    ("arguments", "turn_points", "bank_from", "six_dice_farkles", "first_player_wins"),
    [
        ("classic", 592.72537, [350, 250, 450, 1050, 3100, 18200], 1080, 0.546034),
        ("spicy", 880.40071, [450, 350, 550, 1250, 3800, 27950], 1080, None),
        ("boxed --set opening=0 --set tie=playoff", 542.06324, [300, 250, 400, 950, 2800, 16800], 1080, None),
        # The finish plays no part in a turn's points, and these spare the race being solved.
        ("kingdom --set finish=equal_turns", 564.43762, [300, 250, 450, 1050, 3400, 12950], 1440, None),
        (
            f"classic {SINGLES_AND_TRIPLES} --set target=10000",
            446.57144,
            [250, 250, 400, 1000, 2900, 10050],
            1440,
            0.536953,
        ),
    ],
)
def test_odds_gives_the_known_figures(arguments, turn_points, bank_from, six_dice_farkles, first_player_wins, tmp_path):
    figures = json.loads(run_odds(f"{arguments} --json", tmp_path))
    farkles = [4, 16, 60, 204, 600, six_dice_farkles]
    assert figures == {
        "turn_points": pytest.approx(turn_points, abs=5e-6),
        "farkle": pytest.approx([count / 6**dice for dice, count in enumerate(farkles, start=1)]),
        "bank_from": bank_from,
        "first_player_wins": first_player_wins and pytest.approx(first_player_wins, abs=5e-7),
    }


def test_six_dice_that_cannot_farkle_are_never_banked(tmp_path):
    assert json.loads(run_odds("zilch --json", tmp_path))["bank_from"][5] is None
    assert ["6", "0.00%", "never"] in [line.split() for line in run_odds("zilch", tmp_path).splitlines()]


@cache
def throws_of(count):
    throws = Counter(tuple(sorted(values)) for values in product(range(1, 7), repeat=count))
    return [(tuple(map(Die, values)), ways / 6**count) for values, ways in throws.items()]


@pytest.mark.parametrize("options", [{}, {"no_score_six": 100, "short_straights": "on"}, {"single_five": 0}])
def test_the_chance_of_reaching_a_score_matches_a_plain_recursion(options):
    rules = rules_named("classic", options)

    @cache
    def chance(needed, count):
        if needed <= 0:
            return 1.0
        return sum(
            share * max((chance(needed - keep.points, count - len(keep.dice) or 6) for keep in keeps), default=0.0)
            for throw, share in throws_of(count)
            for keeps in [legal_keeps(rules, throw)]
        )

    for count in range(1, 7):
        assert chase_table(rules, 900).throw(100, Hand(count)) == pytest.approx(chance(800, count), abs=1e-12)


@pytest.mark.parametrize(
    ("preset", "options", "least_bank", "farkle_cost"),
    [
        ("boxed", {}, 500, 0),
        ("zilch", {}, 300, 500),
        ("classic", {"hot_dice": "must", "min_bank": 350}, 350, 0),
        ("kingdom", {"straight": 1_000_000}, 50, 0),
    ],
)
def test_each_value_is_the_mean_of_the_best_choices_after_it(preset, options, least_bank, farkle_cost):
    rules = rules_named(preset, options)
    table = points_table(rules, least_bank, farkle_cost)

    def best(points, count):
        may_bank = points >= least_bank and not (count == 6 and rules.hot_dice == "must")
        return max(table.throw(points, Hand(count)), points if may_bank else 0)

    for points, count in [(0, 6), (100, 1), (250, 3), (450, 5), (3000, 6)]:
        mean = sum(
            share * max((best(points + k.points, count - len(k.dice) or 6) for k in keeps), default=-farkle_cost)
            for throw, share in throws_of(count)
            for keeps in [legal_keeps(rules, throw)]
        )
        assert table.throw(points, Hand(count)) == pytest.approx(mean, rel=1e-9)


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("classic", {}),
        ("spicy", {}),
        ("zilch", {}),
        ("five_dice", {"opening": 0, "full_house": 250, "first_farkle": 500}),
        ("boxed", {"opening": 0, "add_to_set": "on", "three_sixes": 1000, "toxic_twos": "on"}),
        ("ten_thousand", {"add_to_set": "on"}),
    ],
)
def test_following_the_advice_earns_what_the_table_says(preset, options):
    """The turns are scored by the game itself."""
    start, chance = new_game(rules_named(preset, {"target": 1_000_000, **options}), ["Ann"]).state, Random(7)
    coach = Coach(situation_of(start))
    advice = cache(lambda *position: coach.for_throw(*position)[0])

    def play_turn():
        state = start
        while not state.turns_finished:
            faces = [(chance.randint(1, 6), red_face) for red_face in chance.sample(range(1, 7), state.turn.dice_left)]
            state = apply(state, Roll(tuple(sorted(Die(value, value == red) for value, red in faces))))
            if throw := state.open_throw:
                best = advice(state.turn.points, throw.dice, throw.kept_set)
                state = apply(state, Keep(best.keep))
                state = apply(state, Bank()) if best.action == "bank" else state
        return state.player.total

    turns = [play_turn() for _ in range(4000)]
    assert abs(fmean(turns) - coach.at_start(None)[0].expected_points) < 3.5 * stdev(turns) / len(turns) ** 0.5


@pytest.mark.parametrize("options", [{"three_sixes": 1000, "long_sets": "flat"}, {"dice": 5, "toxic_twos": "on"}])
def test_a_turn_in_which_dice_join_sets_matches_a_plain_recursion(options):
    rules = rules_named("classic", {"add_to_set": "on", **options})

    @cache
    def chance(needed, hand):
        return float(needed <= 0) or sum(
            share * max((chance(needed - k.points, hand_after(rules, hand, k.dice)) for k in keeps), default=0.0)
            for throw, share in throws_of(hand.dice)
            for keeps in [legal_keeps(rules, throw, hand.kept_set)]
        )

    for hand in (Hand(rules.dice), Hand(2, KeptSet(6, 3)), Hand(1, KeptSet(2, 4))):
        assert chase_table(rules, 1200).throw(0, hand) == pytest.approx(chance(1200, hand), abs=1e-12)


@pytest.mark.parametrize(
    "options", [{"finish": "last_round"}, {"opening": 300}, {"finish": "last_round", "opening": 300}]
)
def test_a_duel_with_a_last_round_or_an_opening_matches_plain_value_iteration(options):
    rules = rules_named("classic", {"dice": 5, "target": 400, **options})
    offers = {count: Counter() for count in range(1, 6)}
    for count, found in offers.items():
        for throw, share in throws_of(count):
            found[frozenset((keep.points, count - len(keep.dice) or 5) for keep in legal_keeps(rules, throw))] += share

    @cache
    def overtakes(needed, count):
        return float(needed <= 0) or sum(
            share * max((overtakes(needed - gain, left) for gain, left in offer), default=0)
            for offer, share in offers[count].items()
        )

    def turn(mine, theirs, wins):
        def banked(points):
            if points < rules.opening * (not mine):
                return 0
            if mine + points < 400:
                return 1 - wins[theirs, mine + points]
            return 1 if rules.finish == "at_once" else 1 - overtakes(mine + points + 50 - theirs, 5)

        @cache
        def best(points, count):
            return (
                banked(points)
                if points > (400 if rules.finish == "at_once" else 2500)
                else max(banked(points), throwing(points, count))
            )

        def throwing(points, count):
            return sum(
                share * max((best(points + gain, left) for gain, left in offer), default=1 - wins[theirs, mine])
                for offer, share in offers[count].items()
            )

        return throwing(0, 5)

    solved = solve_duel(rules).wins
    wins = {(50 * mine, 50 * theirs): solved[mine, theirs] for mine in range(8) for theirs in range(8)}
    # The solution is the one table that a further sweep leaves as it is.
    for position in ((0, 0), (0, 350), (300, 0), (350, 350)):
        assert turn(*position, wins) == pytest.approx(wins[position], abs=1e-6)
