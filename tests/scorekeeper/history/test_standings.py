import io
from datetime import date, datetime

import pytest

from scorekeeper.history.evening import evening_of
from scorekeeper.history.figures import head_to_head
from scorekeeper.history.people import everyone
from scorekeeper.history.standings import Scope, change_stamp, ranked, standings
from scorekeeper.rules.presets import rules_named
from scorekeeper.storage.summaries import rules_key

BOOK = """Date,Time,Rules,Ann,Bo,Cy
,,,5000,100,
2024-12-31,,,5100,200,
2025-02-28,,zilch,300,10000,
2025-03-14,23:30,,400,,5200
2025-03-15,00:30,,500,5300,600
2025-03-15,,,700,5400,
2025-03-15,20:00,,5500,800,
2025-03-16,00:45,,900,,5600
"""


def wins(service, now=None, **scope):
    return {each.name: (each.wins, each.games) for each in standings(service.store, Scope(**scope), now)}


@pytest.fixture
def book(service):
    service.import_file(io.BytesIO(BOOK.encode()))
    return {person.name: person.id for person in everyone(service.store)}


def test_standings_are_narrowed_by_rules_dates_and_people(service, book):
    now = datetime(2025, 3, 16, 1)
    assert wins(service) == {"Ann": (3, 8), "Bo": (3, 6), "Cy": (2, 3)}
    assert wins(service, rules=rules_key(rules_named("zilch"))) == {"Ann": (0, 1), "Bo": (1, 1)}
    assert wins(service, now, period="tonight") == {"Ann": (1, 3), "Bo": (1, 2), "Cy": (1, 1)}
    assert [wins(service, now, period=period)["Ann"] for period in ("month", "year")] == [(1, 5), (1, 6)]
    assert wins(service, last_day=date(2024, 12, 31)) == {"Ann": (1, 1), "Bo": (0, 1)}
    group = [book["Ann"], book["Bo"]]
    assert wins(service, people=group) == {"Ann": (3, 8), "Bo": (3, 6)}
    assert wins(service, people=group, among_themselves=True) == {"Ann": (3, 5), "Bo": (2, 5)}


def test_level_players_share_a_rank(service, book):
    def order(by):
        return [(rank, each.name) for rank, each in ranked(standings(service.store, Scope()), by)]

    assert order("wins") == [(1, "Bo"), (1, "Ann"), (3, "Cy")]
    assert order("share") == [(1, "Cy"), (2, "Bo"), (3, "Ann")]
    assert order("points") == [(1, "Bo"), (2, "Ann"), (3, "Cy")]
    assert {rank for rank, _ in order("best")} == {None}


def test_partners_share_the_win_keep_their_own_turns_and_are_no_rivals(service, add):
    stamp = change_stamp(service.store)
    add("rules classic; players Ann, Bo, Cy, Di; team Ann, Cy; team Bo, Di; score 3000; score 400; score 2000")
    rows = {each.name: each for each in standings(service.store, Scope())}
    assert [(rows[name].wins, rows[name].best) for name in ("Ann", "Bo", "Cy")] == [(1, 3000), (0, 400), (1, 2000)]
    assert {rival.name for rival in head_to_head(service.store, rows["Ann"].person, "")} == {"Bo", "Di"}
    assert stamp != change_stamp(service.store) == change_stamp(service.store)


def test_an_evening_follows_a_player_through_a_new_name(service):
    game = service.play(service.create_game(rules_named("classic"), ["Ann", "Bo", "Cy"]).id, "score 5000")
    for moves in ("rename Ann, Anna; score 5000", "farkle; score 5000", "farkle; score 5000"):
        game = service.play(service.rematch(game.id).id, moves)
    assert [(each.rank, each.name, each.wins) for each in evening_of(service.store, game).standings] == [
        (1, "Anna", 2),
        (1, "Bo", 2),
        (3, "Cy", 0),
    ]
