import time
from collections import Counter
from random import Random

import numpy as np
import pytest

from benchmarks.coach_matches import match
from scorekeeper.autoplay.computers import choose, next_move, richest_bank
from scorekeeper.autoplay.virtual_dice import VirtualDice, virtual_throw
from scorekeeper.coach.advice import Coach, advise
from scorekeeper.coach.duel import has_exact_chances, simplified, solve_duel
from scorekeeper.coach.duel_cache import DuelCache
from scorekeeper.coach.outcomes import Hand
from scorekeeper.coach.review import review
from scorekeeper.coach.situation import situation_of
from scorekeeper.coach.wording import advice_json, choice_text
from scorekeeper.commands.play import play
from scorekeeper.formats.records import read_record
from scorekeeper.game.fold import apply
from scorekeeper.game.game import new_game
from scorekeeper.game.notation import parse_move
from scorekeeper.rules.dice import parse_dice
from scorekeeper.rules.presets import rules_named
from tests.scorekeeper.playing import Table

SHORT_RACE = rules_named("classic", {"target": 1500})


@pytest.fixture(scope="module")
def duel():
    return solve_duel(SHORT_RACE)


def game_of(lines, players="Ann, Bo"):
    rules, *moves = lines.split("; ")
    return read_record("\n".join([f"rules {rules}", f"players {players}", *moves]))


def best(lines, duel=None, players="Ann, Bo"):
    coach, choices = advise(game_of(lines, players).state, duel)
    return coach.aim, choice_text(choices[0])


def played_out(rules, strengths, seed, duel=None):
    state, dice, moves = new_game(rules, ["Ann", "Bo"]).state, VirtualDice(Random(seed)), []
    while state.winner is None:
        for move in next_move(state, choose(state, strengths[state.turn.seat], duel), dice).split("; "):
            state = apply(state, parse_move(move, state))
            moves.append(move)
    return state, moves


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        ("classic; roll 1 5 2 3 4 4", ("points", "Keep 1. Throw 5 dice")),
        ("classic; roll 6 6 6 1 2 3", ("points", "Keep 1, 6, 6, 6. Bank 700")),
        ("classic; kept 1 1 5 5", ("points", "Bank 300")),
        ("boxed; kept 1 1 5 5", ("points", "Throw 2 dice")),
        ("classic; score 4900; farkle; roll 1 5 2 3 4 4", ("points", "Keep 1, 5. Bank 150 and win")),
        ("classic; set hot_dice must; score 4900; farkle; roll 1 2 3 4 5 6", ("points", "Keep 1, 5. Bank 150 and win")),
        ("zilch; score 9000; score 8500; score 1000; kept 6 6 6 1 1", ("lead", "Throw 1 die")),
        ("zilch; score 9000; score 9900; score 1000; roll 1 1 1 2 3 4", ("lead", "Keep 1, 1, 1. Bank 1,000 and win")),
        ("zilch; score 9000; score 9000; score 1000; kept 1 1 1", ("lead", "Throw 3 dice")),
        ("zilch; set min_bank 1000; farkle; farkle; farkle; farkle; kept 2 2 2 5 5", ("points", "Give up the turn")),
        ("spicy; set high_stakes on; score 2000 left 4", ("points", "Take High Stakes: 2,000 with 4 dice")),
        ("spicy; set high_stakes on; score 300 left 1", ("points", "Throw 6 dice")),
        ("boxed; set finish equal_turns; score 500; score 9900; farkle; kept 1", ("points", "Bank 100 and win")),
    ],
)
def test_the_best_choice(lines, advice):
    assert best(lines) == advice


def test_a_bare_lead_is_not_banked_while_others_have_a_turn_to_come():
    lines = "boxed; score 9000; score 10000; score 9950; kept 1 1 1 5 5 5"
    assert best(lines, players="Ann, Bo, Cy") == ("lead", "Bank 2,500 and win")
    lines = "boxed; score 9000; score 9000; score 9950; farkle; score 1000; kept 1"
    assert best(lines, players="Ann, Bo, Cy") == ("lead", "Throw 5 dice")


def test_a_player_far_behind_throws_on_where_points_would_bank(duel):
    lines = "classic; set target 1500; score 1450; kept 4 4 4 5"
    assert best(lines) == ("points", "Bank 450")
    assert best(lines, duel) == ("win", "Throw 2 dice")


def test_advice_says_what_it_plays_for_and_what_it_assumes():
    advice = advice_json(game_of("spicy; set high_stakes on; roll 6 6 6r 1 2 3").state, None)
    assert advice["aim_text"] == "Playing for points."
    assert advice["choices"][0] == {
        "keep": ["1", "6", "6", "6r"],
        "action": "Bank 1,300",
        "worth": "1,300 points on average",
        "farkle": None,
        "expected_points": 1300,
        "chance": None,
    }
    assert "44.4%" in advice["notes"][0]
    assert "which red faces" in advice["notes"][1]


@pytest.mark.parametrize(
    "options",
    [
        {"finish": "equal_turns"},
        {"finish": "last_round", "tie": "playoff"},
        {"red_doubles": "sets"},
        {"high_stakes": "safe"},
        {"first_farkle": 500},
        {"three_farkles": 500},
        {"target": 10_050},
    ],
)
def test_winning_chances_are_not_claimed_where_they_are_not_exact(options):
    assert not has_exact_chances(rules_named("classic", options))


@pytest.mark.parametrize(
    "options",
    [{}, {"hot_dice": "must", "min_bank": 400}, {"no_score_six": 50}, {"finish": "last_round", "opening": 500}],
)
def test_winning_chances_match_simulated_games(options):
    rules = rules_named("classic", {"target": 1000, **options})
    duel, games = solve_duel(rules), 700
    wins = sum(played_out(rules, ("coach", "coach"), seed, duel)[0].winner == 0 for seed in range(games))
    assert wins / games == pytest.approx(duel.wins[0, 0], abs=3 * 0.5 / games**0.5)
    state = new_game(rules, ["Ann", "Bo"]).state.with_seat(0, total=200, banks=1).with_seat(1, total=850, banks=1)
    assert advise(state, duel)[1][0].chance == pytest.approx(duel.wins[4, 17], abs=1e-9)


def test_each_strength_gives_away_less_than_the_one_below():
    rules = rules_named("classic", {"target": 40_000})
    given_away = []
    for strength in ("easy", "steady", "coach"):
        moves = played_out(rules, (strength, strength), 1)[1]
        game = game_of("; ".join(["classic; set target 40000", *moves]))
        given_away.append(-sum(player.decisions for player in review(game).players) / len(game.state.turns))
    assert given_away[0] > 2 * given_away[1] > 1
    assert given_away[2] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("strength", ["easy", "steady", "coach"])
@pytest.mark.parametrize("preset", ["spicy", "boxed", "zilch", "kingdom"])
def test_computers_make_only_legal_moves_and_the_review_adds_up(preset, strength):
    options = {"target": 4000, "high_stakes": "on", "hot_dice": "must"}
    state, moves = played_out(rules_named(preset, options), (strength, "coach"), 3)
    game = game_of("; ".join([preset, *(f"set {name} {value}" for name, value in options.items()), *moves]))
    for player, seat in zip(review(game).players, state.seats, strict=True):
        assert player.par + player.luck + player.decisions + player.unjudged == pytest.approx(seat.total)


def test_a_review_in_chances_adds_up_to_the_result(duel):
    state, moves = played_out(SHORT_RACE, ("easy", "steady"), 5)
    result = review(game_of("; ".join(["classic; set target 1500", *moves])), duel)
    ann, bo = (player.luck + player.decisions + player.unjudged for player in result.players)
    assert result.in_chances
    assert result.first_player_chance + ann - bo == pytest.approx(float(state.winner == 0))


def test_the_review_names_the_three_costliest_choices():
    poor_turns = ["kept 5; bank", "kept 1; bank", "roll 1 1 1 2 3 4; keep 1; roll 2 3 4 6 6", "kept 1 5; bank"]
    ann = review(game_of("; ".join(["classic", *poor_turns]), "Ann")).players[0]
    assert [(slip.turn_number, choice_text(slip.made), choice_text(slip.better)) for slip in ann.slips] == [
        (3, "Keep 1. Throw 5 dice", "Keep 1, 1, 1. Bank 1,000"),
        (1, "Bank 50", "Throw 5 dice"),
        (2, "Bank 100", "Throw 5 dice"),
    ]


def test_banking_short_in_a_last_round_costs_the_chance_it_gave_up():
    bo = review(game_of("zilch; score 9000; score 8500; score 1000; kept 6 6 6 1 1; bank")).players[1]
    assert [(slip.cost_is_chance, choice_text(slip.better)) for slip in bo.slips] == [(True, "Throw 1 die")]


def test_an_inferred_keep_is_not_held_against_the_player():
    start = new_game(rules_named("classic"), ["Ann"])
    tapped = play(start, "roll 1 1 1 2 3 4; keep 1; roll 2 3 4 6 6")
    inferred = Table(players="Ann").see("1 1 1 2 3 4").see("2 3 4 6 6", lying="1").game
    assert inferred.state.turns[0].throws[0].kept == tapped.state.turns[0].throws[0].kept
    assert review(tapped).players[0].decisions < -500
    assert (review(inferred).players[0].decisions, review(inferred).players[0].slips) == (0, [])


def test_the_stand_ins_choices_are_not_the_players():
    game = play(new_game(rules_named("classic"), ["Ann"]), "roll 5 2 3 4 4 6")
    assert review(play(game, "keep 5; bank")).players[0].slips
    assert not review(play(game, "keep 5; bank", source="stand-in")).players[0].slips


def test_the_richest_bank_is_one_that_the_rules_allow():
    assert richest_bank(game_of("classic; set hot_dice must; roll 1 2 3 4 5 6").state).points == 150
    assert richest_bank(game_of("boxed; roll 1 2 3 4 4 6").state) is None


def test_solved_chances_are_kept_on_disk_and_a_damaged_file_is_solved_again(tmp_path):
    rules, first = rules_named("classic", {"target": 500}), DuelCache(tmp_path)
    assert first.if_ready(rules) is None
    give_up_at = time.monotonic() + 30
    while not list(tmp_path.glob("coach/*.npz")) and time.monotonic() < give_up_at:
        time.sleep(0.01)
    assert np.array_equal(DuelCache(tmp_path).if_ready(rules).wins, first.if_ready(rules).wins)
    (saved,) = (tmp_path / "coach").iterdir()
    saved.write_bytes(saved.read_bytes().replace(first.if_ready(rules).wins.tobytes()[:8], bytes(8)))
    assert np.array_equal(DuelCache(tmp_path).solved(rules).wins, first.if_ready(rules).wins)


def test_virtual_dice_are_fair_and_never_show_a_red_twice():
    dice = VirtualDice(Random(1))
    throws = [dice.throw(6, with_red=True) for _ in range(3000)]
    faces = Counter(die for throw in throws for die in throw)
    assert all(count == pytest.approx(500 if die.red else 2500, rel=0.15) for die, count in faces.items())
    assert len(faces) == 12
    assert all(max(Counter(die for die in throw if die.red).values(), default=0) <= 1 for throw in throws)


@pytest.mark.parametrize(
    ("lines", "reds_possible"),
    [
        ("spicy; roll 1r 5r 2 3 3 4; keep 1r 5r", {2, 3, 4, 6}),
        ("spicy; roll 1 1 1 5 5 3r; keep 1 1 1 5 5", {3}),
        ("spicy; set high_stakes on; kept 1r; kept 5r; bank; stakes", {2, 3, 4, 6}),
        ("spicy; kept 1r 1 1 5r 5 5", {1, 2, 3, 4, 5, 6}),
    ],
)
def test_a_spicy_die_that_was_kept_is_not_thrown(lines, reds_possible):
    state, dice = game_of(lines).state, VirtualDice(Random(2))
    thrown = [die for _ in range(200) for die in parse_dice(virtual_throw(state, dice).removeprefix("roll"))]
    assert {die.value for die in thrown if die.red} == reds_possible


@pytest.mark.parametrize("finish", ["exact", "welfare"])
@pytest.mark.parametrize("strength", ["easy", "steady", "coach"])
def test_nobody_is_advised_past_an_exact_target(finish, strength):
    rules = rules_named("classic", {"target": 1000, "finish": finish, "hot_dice": "must"})
    for duel in (None, solve_duel(simplified(rules), is_exact=False)):
        for seed in range(10):
            state, _ = played_out(rules, (strength, "coach"), seed, duel)
            assert state.player.total == 1000
            assert "over" not in {turn.outcome for turn in state.turns}
    lines = f"classic; set finish {finish}; score 4850; farkle; roll 1 1 1 5 2 3"
    assert best(lines)[1] == "Keep 1, 5. Bank 150 and win"
    assert best(f"classic; set finish {finish}; score 4950; farkle; roll 4 4 4 2 3 6")[1].endswith("Give up the turn")


def test_under_high_stakes_a_bank_is_worth_less_the_more_dice_it_leaves():
    rules = rules_named("classic", {"high_stakes": "on", "target": 3000})
    duel = solve_duel(simplified(rules), is_exact=False)
    coach = Coach(situation_of(new_game(rules, ["Ann", "Bo"]).state), duel)
    assert coach.banking(1000, Hand(5)).chance < coach.banking(1000, Hand(2)).chance - 0.01
    advice = advice_json(game_of("classic; set high_stakes on; set target 3000; kept 1 1 1 5 5").state, duel)
    assert "estimate" in advice["aim_text"]
    assert "leaves out High Stakes in later turns" in advice["notes"][-1]


def test_three_players_chances_are_near_a_third_each_and_follow_the_leader():
    duel = solve_duel(SHORT_RACE, is_exact=False)
    level, behind = (
        advise(game_of(f"classic; set target 1500; farkle; {bo}; farkle", "Ann, Bo, Cy").state, duel)[1][0].chance
        for bo in ("farkle", "score 1400")
    )
    assert 0.33 < level < 0.45
    assert behind < level / 1.5


def test_playing_for_the_win_beats_playing_for_points_under_high_stakes():
    share, error = match(rules_named("classic", {"high_stakes": "on", "target": 3000}), 2, games=600, first_seed=0)
    assert share > 0.5 + 2 * error


def test_six_ones_are_kept_to_win():
    state = game_of("ten_thousand; set six_ones wins; roll 1 1 1 1 1 1").state
    assert next_move(state, choose(state, "easy"), VirtualDice()) == "keep 1 1 1 1 1 1; bank"
