"""Games from a notebook or a spreadsheet."""

import csv
import io
from datetime import date, datetime

import openpyxl
import pytest

from scorekeeper.errors import BadInput
from scorekeeper.formats.past_games import from_totals, from_turns
from scorekeeper.history.exporting import turns_csv
from scorekeeper.history.figures import head_to_head, leaderboard
from scorekeeper.history.people import everyone
from scorekeeper.rules.presets import rules_named
from scorekeeper.storage.summaries import rules_key

CLEAN = "Date,Ann,Bo,Cy\n2025-12-25,5200,3100,\n2025-04-03,950,4000,5050\n"
GAMES = [
    ("2025-12-25 00:00", {"Ann": 5200, "Bo": 3100}, "Ann"),
    ("2025-04-03 00:00", {"Ann": 950, "Bo": 4000, "Cy": 5050}, "Cy"),
]


def found(service, data, **how):
    result = service.import_file(io.BytesIO(data.encode() if isinstance(data, str) else data), **how)
    return [game[1:] for game in result.games]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\nOur Farkle games;;;\n;;;\nDATUM;Ann;Bo;Cy\n25.12.2025;5.200;3.100,00;-\n"
        "\n03.04.2025;950;4 000;5.050\nTotal;6150;7100;5050\n",
        'Game #,Played,Ann,Bo,Cy,Winner,Notes\n1,12/25/2025,"5,200","3,100",,ann,"Close, at first"\n'
        "2,4/3/2025,950,4000,5050,,\n,,6150,7100,5050\n",
        ",,Ann,Bo,Cy\n,25 Dec 2025,5200,3100\n,3 Apr 2025,950,4000,5050\n",
        "Date,Ann,Bo\n46016,5200,3100\nSpring\nDate,Ann,Bo,Cy\n45750,950,4000,5050\n",
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_is_saved(service, data):
    assert found(service, data) == GAMES
    assert service.import_file(io.BytesIO(CLEAN.encode())).added == 0


def test_a_workbook_with_a_title_real_dates_and_other_sheets(service):
    book = openpyxl.Workbook()
    book.active.append(["Remember the snacks"])
    sheet = book.create_sheet("Games")
    for row in (
        ["Farkle", 2025],
        [],
        ["Date", "Ann", "Bo", "Cy"],
        [date(2025, 12, 25), 5200.0, "3,100"],
        [datetime(2025, 4, 3), 950, 4000, 5050],
    ):
        sheet.append(row)
    book.save(file := io.BytesIO())
    assert found(service, file.getvalue(), preview="sheet") == GAMES
    assert service.store.list_games()[0] == []
    assert found(service, file.getvalue()) == GAMES


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CLEAN.replace("3100", "3l00"), 'Row 2: For "Bo", "3l00" is not a whole number'),
        (CLEAN.replace("3100", "5200"), "Row 2: Ann and Bo are level"),
        (CLEAN.replace("2025-12-25", "01/02/2025"), "Row 2: The date .* could be"),
        (CLEAN.replace(",Cy", ","), "Row 3: .* no player's name"),
        (CLEAN.replace("Cy", "ANN"), "Row 3: Two players are called Ann"),
        ("2025-12-25,5200,3100\n2025-12-26,200,5100\n", "names the players"),
        (b"PK\x03\x04 cut short", "not a whole .xlsx"),
    ],
)
def test_a_bad_row_names_its_cause_and_nothing_comes_in(service, data, cause):
    with pytest.raises(BadInput, match=cause):
        found(service, data)
    assert service.store.list_games()[0] == []


def test_dates_take_the_order_that_is_given_and_an_evenings_games_all_count(service):
    sheet = "Date,Ann,Bo\n01/02/2025,5000,100\n,5000,100\n"
    assert [game[0] for game in found(service, sheet, day_first=True)] == ["2025-02-01 00:00"] * 2
    assert len(service.store.list_games()[0]) == 2


def test_a_past_game_counts_in_wins_and_in_no_average_and_the_csv_says_who_won(service):
    classic = rules_named("classic")
    service.add_past_game(from_totals(classic, 1e9, [("Ann", 2000), ("Bo", 3025)]))
    service.add_past_game(from_turns(classic, 2e9, [("Ann", "300, 0, 1,000"), ("Bo", "F 200")]))
    service.play(service.create_game(classic, ["Ann", "Bo"]).id, "adjust Bo, 500; farkle")
    ann, bo = sorted(leaderboard(service.store, rules_key(classic)), key=lambda each: each.name)
    assert [(each.wins, each.decided, each.average_turn) for each in (ann, bo)] == [(1, 2, 325), (1, 2, 100)]
    assert head_to_head(service.store, ann.person, rules_key(classic))[0].games == 2
    rows = list(csv.DictReader(io.StringIO("".join(turns_csv(service.store)).lstrip("\ufeff"))))
    assert [(row["outcome"], row["total"], row["winner"], row["game_ended"]) for row in rows[:4]] == [
        ("result", "2000", "Bo", "1"),
        ("result", "3025", "Bo", "1"),
        ("adjust", "500", "", "0"),
        ("farkle", "0", "", "0"),
    ]


def test_turns_that_the_rules_refuse_are_named():
    with pytest.raises(BadInput, match="Bo's turn 1: The game is over"):
        from_turns(rules_named("classic"), 1e9, [("Ann", "5000"), ("Bo", "100")])


def test_a_merge_is_undone_and_nobody_is_restored_to_play_themselves(service):
    met, other = (service.create_game(rules_named("classic"), names) for names in (["Ann", "Anna"], ["Anna", "Bo"]))
    for game in (met, other):
        service.play(game.id, "farkle; score 5000")
    service.delete_game(met.id)
    ann, anna = (seat.person for seat in met.first_seats)
    assert [person.name for person in everyone(service.store)] == ["Anna", "Bo"]
    service.merge_people(anna, ann)
    with pytest.raises(BadInput, match="merged into Ann"):
        service.restore_game(met.id)
    service.unmerge_person(anna)
    service.restore_game(met.id)
    figures = leaderboard(service.store, rules_key(met.rules))
    assert {each.name: (each.wins, each.decided) for each in figures} == {"Ann": (0, 1), "Anna": (1, 2), "Bo": (1, 1)}


def test_a_rematch_starts_with_the_next_player_who_is_still_there(service):
    game = service.create_game(rules_named("classic"), ["Ann", "Bo", "Cy"])
    service.play(game.id, "farkle; remove Ann; score 5000")
    assert service.store.rotated(["Cy", "Bo"]) == ["Bo", "Cy"]
    assert [seat.name for seat in service.rematch(game.id).state.playing] == ["Bo", "Cy"]
