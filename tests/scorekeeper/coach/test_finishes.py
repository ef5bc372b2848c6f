"""The coach where the target must be hit exactly, and in a team game."""

import pytest

from scorekeeper.coach.advice import advise
from scorekeeper.coach.review import review
from scorekeeper.coach.situation import situation_of
from scorekeeper.formats.records import read_record

EXACT = "rules classic; players Ann, Bo, Cy; set finish exact; score 4600; farkle; farkle"
TEAMS = "players Ann, Bo, Cy, Di; team Ann, Cy; team Bo, Di"


def game_of(lines):
    return read_record(lines.replace("; ", "\n"))


def test_points_past_an_exact_target_count_for_nothing():
    near = advise(game_of(f"{EXACT}; kept 1 1 5").state)[1]
    far = advise(game_of(f"{EXACT.replace('4600', '600')}; kept 1 1 5").state)[1]
    assert (near[0].action, far[0].action) == ("bank", "throw")
    assert all(choice.expected_points <= 400 for choice in near)


def test_a_right_bank_before_an_exact_target_is_no_mistake():
    ann = review(game_of(f"{EXACT}; kept 1 1 5; bank")).players[0]
    assert (ann.slips, ann.decisions) == ([], pytest.approx(0))
    assert review(game_of(f"{EXACT.replace('4600', '600')}; kept 1 1 5; bank")).players[0].slips


def test_partners_are_one_side():
    state = game_of(f"rules classic; {TEAMS}; score 3000; score 400; score 1500; score 500").state
    situation = situation_of(state)
    assert (situation.total, situation.rivals, situation.to_win) == (4500, (900,), 500)


def test_in_a_last_round_a_team_chases_with_both_totals():
    moves = "score 1000; score 4000; score 9000; score 5000"
    situation = situation_of(game_of(f"rules boxed; {TEAMS}; {moves}").state)
    assert (situation.total, situation.rivals, situation.answering, situation.to_lead) == (10_000, (9000,), 1, None)
    situation = situation_of(game_of(f"rules boxed; {TEAMS}; {moves}; farkle").state)
    assert (situation.total, situation.answering, situation.to_win) == (9000, 0, 1050)
