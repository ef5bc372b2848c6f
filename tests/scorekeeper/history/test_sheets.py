"""Score books, as families keep them in spreadsheets."""

import io
import json
from datetime import date, datetime
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from scorekeeper.cli.importing import import_command
from scorekeeper.errors import BadInput
from scorekeeper.formats.sheets.files import grids_in_workbook
from scorekeeper.formats.sheets.reading import Choices
from scorekeeper.history.people import everyone
from scorekeeper.service import Service

CLEAN = "Date,Ann,Bo,Cy\n2025-12-25,5200,3100,\n2025-04-03,950,4000,5050\n"
GAMES = [
    ("2025-12-25 00:00", {"Ann": 5200, "Bo": 3100}, "Ann"),
    ("2025-04-03 00:00", {"Ann": 950, "Bo": 4000, "Cy": 5050}, "Cy"),
]


def found(service, data, **how):
    result = service.import_file(io.BytesIO(data.encode() if isinstance(data, str) else data), **how)
    return [game[1:4] for game in result.games]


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
        (CLEAN.replace("5050", "5o5o0"), 'Row 3: For "Cy"'),
        (CLEAN.replace("3100", "5200"), "Row 2: Ann and Bo are level"),
        (CLEAN.replace("2025-12-25", "01/02/2025"), "Row 2: The date .* could be"),
        (CLEAN.replace(",Cy", ","), "Row 3: .* no player's name"),
        ("Date,Ann,Bo\n", "only a header"),
        ("Our games\n\nDate;Ann;Bo\n;;\n", "only a header"),
        ("<?xml version='1.0'?>\n<plays><play a='1, 2'/>\n<play b='3, 4'/></plays>", "XML"),
        ("<!DOCTYPE html><table><tr><td>Ann</td></tr></table>", "HTML"),
        ('{"plays": [{"players": ["Ann", "Bo"]}]}', "JSON"),
        ('[\n  {"Ann": 5200, "Bo": 3100},\n  {"Ann": 100, "Bo": 5000}\n]', "JSON"),
        ("Date,Ann,Bo\n25 Dec,5200,3100\n", "Row 2: .* with its year"),
        (CLEAN + "Christmas,5150,2000,\n", 'Row 4: The date "Christmas"'),
        ("Date,Ann,Bo,Calories\n2025-01-01,5200,3100,1234\n2025-01-02,200,5100,987\n", '"Calories" a player'),
        ("Date,Ann,Bo,1200\n2025-01-01,5200,3100,400\n", '"1200" a player'),
        ("Date,Ann,Bo,Gap\n2025-01-01,5200,3100,2100\n2025-01-02,200,5100,4900\n", '"Gap" a player'),
        ("Date,Ann,Bo,Biggest bank\n2025-01-01,5200,3100,1500\n", '"Biggest bank" a player'),
        ("Game,Player,Score\n1,Ann,5200\n1,Bo,3100\n2,Ann,100\n3,Bo,5000\n", "Row 4: .* played alone"),
        ("Round,Ann,Bo\n1,350,0\n2,500,1000\n3,0,450\nTotal,850,1450\n", '"Round" whole games'),
        (",Easter,Summer\nAnn,5200,100\nBo,3100,5000\n", "Who are the players"),
        ("Date,Winner,Score\n2025-01-01,Ann,5200\n2025-01-02,Bo,5000\n", 'whose the totals under "Score"'),
        ("Player,Score\nAnn,5200\nAnn,100\nBo,3100\nBo,5000\n", 'names under "Player" played one game'),
        ("Player,Score\nAnn,5200\nBo,3100\n\nCy,100\nDi,5000\n", 'names under "Player" played one game'),
        ("Player,Round 1,Round 2\nAnn,500,300\nBo,350,1000\n", "whole games, or parts of one"),
        ("Table,Player,Score\n1,Ann,5200\n1,Bo,0\n2,Cy,0\n2,Di,5000\n", '"Table" say which rows are one game'),
        ("Date,Ann,Bo,Name,Score\n2025-01-05,5200,500,Cy,3000\n", '"Ann" a player'),
        ("Round,Ann,Bo\n1,1350,0\n2,2850,3000\n3,3850,3450\n4,5100,4000\n", '"Round" whole games'),
        ("Date,Ann,Bo,,Date,Cy,Di\n2025-01-05,5200,3100,,2025-02-01,100,5000\n", 'second table .* "E1"'),
        ("Player,Game 1,Game 2\nAnn,5200,1oo\nBo,3100,5000\n", 'Column C: For "Ann"'),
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
    assert [game[0] for game in found(service, sheet, choices=Choices(day_first=True))] == ["2025-02-01 00:00"] * 2
    assert len(service.store.list_games()[0]) == 2


def stored(service):
    games = reversed(service.store.list_games(limit=100)[0])
    return [({each["name"]: each["total"] for each in game["players"]}, game["winner"]) for game in games]


def bring(service, text, **choices):
    return service.import_file(io.BytesIO(text.encode()), choices=Choices(**choices))


def test_the_shared_score_books(tmp_path, shared):
    for number, line in enumerate((shared / "cases/sheets.jsonl").read_text(encoding="utf-8").splitlines()):
        case, folder = json.loads(line), tmp_path / str(number)
        with Service(folder) as service:
            if case["games"] is None:
                with pytest.raises(BadInput, match=case["refused_naming"]):
                    bring(service, case["files"][0])
                continue
            for text in case["files"]:
                bring(service, text)
            expected = [(game["totals"], game["winner"]) for game in case["games"]]
            assert sorted(stored(service), key=repr) == sorted(expected, key=repr), case["why"]


TWO_GAMES = [({"Ann": 5200, "Bo": 3100}, "Ann"), ({"Ann": 2250, "Bo": 5100}, "Bo")]
D1, D2 = "2025-05-04", "2025-05-11"


@pytest.mark.parametrize(
    "sheet",
    [
        # A row to a game
        f"Day,Date,Ann,Bo\nSun,{D1},5200,3100\nSun,{D2},2250,5100",
        f"Date,Ann,Day,Bo\n{D1},5200,Sunday,3100\n{D2},2250,Sunday,5100",
        f"Date,Ann,Bo,\n{D1},5200,3100,Sonntag\n{D2},2250,5100,Sonntag",
        f"Date,Ann,Bo,Throws,Mins,Stake,Length\n{D1},5200,3100,61,50,$5,1h30\n{D2},2250,5100,48,125,$10,45 min",
        f"Date,Ann,Bo,Sum,Top,Diff,Target\n{D1},5200,3100,8300,5200,2100,5000\n{D2},2250,5100,7350,5100,2850,5000",
        f"Year,Date,Ann,Bo,Winning score\n2025,{D1},5200,3100,5200\n2025,{D2},2250,5100,5100",
        f"Date,Ann,Bo\n{D1},5200,3100\n{D2},2250,5100\nAll told,7450,8200\nMean,3725,4100.0\n"
        "Record,5200,5100\nWins,1,1",
        f"Date,Ann,Bo\n,7450,8200\n{D1},5200,3100\n{D1},rained off,\n{D2},2250,5100\nWin %,50%,50%",
        f"Date,Ann,Bo\n{D1},5200,3100\n{D2},2250,5100\n\nPlayer,Wins,Total\nAnn,1,7450\nBo,1,8200",
        f"Notes,Date,Ann,Bo\nTotal disaster,{D1},5200,3100\n2nd night,,2250,5100\nTotal,,7450,8200",
        f"Date,Ann's score,Bo's score,Season\n{D1},5200,3100,2025\n{D2},2250,5100,2025",
        f"Date,Ann,Bo,Notes\n{D1},5200,3100,Average\n{D2},2250,5100,\n2025-12-31,7450,8200,Year's total",
        ",Ann,Bo\nSunday,5200,3100\nFriday,2250,5100",
        "Ann,Bo\n5200 pts,3100 pts\n2250 pts,5100 pts",
        "Game,Ann,Bo\nGame 1,5200,3100\nRematch,2250,5100\nBest,5200,5100",
        "Occasion,Ann,Bo\nEaster,5200,3100\nMax's birthday,2250,5100",
        f"Date,Player 1,Score 1,Player 2,Score 2\n{D1},Ann,5200,Bo,3100\n{D2},Ann,2250,Bo,5100",
        f"Date,Ann,Bo\n{D1},5200,3100\n{D2},2250,5100\nWins,1,1\nBest,5200,5100\nAverage,3725,4100",
        f"Date,Ann,Bo\n{D1},5200,3100\nWins in April,1,0\n{D2},2250,5100",
        f"Date,Ann,Bo,,Player,Points\n{D1},5200,3100,,Ann,7450\n{D2},2250,5100,,Bo,8200",
        f"Date,Ann,Bo,Game to\n{D1},5200,3100,5000\n{D2},2250,5100,3000",
        f"Date,Ann,Bo\nBest,5200,5100\nAverage,3725,4100\n{D1},5200,3100\n{D2},2250,5100",
        "Game,Ann,Bo\nBest,5200,5100\n1,5200,3100\n2,2250,5100",
        # A row to a player
        f"Date,Name,Points\n{D1},Ann,5200\n{D1},Bo,3100\n{D2},Ann,2250\n{D2},Bo,5100",
        f"Date,Name,Points\n{D1},Ann,5200\n{D1},Bo,3100\n{D1},Ann,2250\n{D1},Bo,5100",
        f"Date,Who,Final,Won?\n{D1},Ann,5200,yes\n,Bo,3100,no\n{D1},Ann,2250,no\n,Bo,5100,yes",
        "Player,Game,Score,Place\nAnn,1,5200,1\nAnn,2,2250,2\nBo,1,3100,2\nBo,2,5100,1\nTotal,,15650,",
        f"#,Date,Person,Total,Best turn\n1,{D1},Ann,5200,900\n2,{D1},Bo,3100,650\n"
        f"3,{D2},Ann,2250,500\n4,{D2},Bo,5100,1500",
        # Players down the side
        f",{D1},{D2}\nAnn,5200,2250\nBo,3100,5100",
        f"Farkle\nGame,1,2,Total\nDate,{D1},{D2},\nAnn,5200,2250,7450\nBo,3100,5100,8200\nWinner,Ann,Bo,\nTotal,8300,7350,15650",
        f"Game,1,2\nDate,{D1},{D2}\nDay,Sun,Mon\nAnn,5200,2250\nBo,3100,5100\nRounds,12,9",
        "Player,Game 1,Game 2\nAnn,5200,2250\nDay,Sunday,Monday\nRounds,12,9\nBo,3100,5100",
        ",Sunday,Monday\nAnn,5200,2250\nBo,3100,5100",
        f"#,Name,{D1},{D2},Total\n1,Ann,5200,2250,7450\n2,Bo,3100,5100,8200",
        "Game 1,Game 2,Player\n5200,2250,Ann\n3100,5100,Bo",
        "Player,45781,45788\nAnn,5200,2250\nBo,3100,5100",
        "Name;Easter;Summer;Wins\nAnn;5.200;2.250;1\nBo;3.100;5.100;1",
        "Player,Game 1\nAnn,5200\nBo,3100\n\nPlayer,Game 1\nAnn,2250\nBo,5100",
    ],
)
def test_each_usual_layout_gives_just_its_games(service, sheet):
    bring(service, sheet)
    assert stored(service) == TWO_GAMES
    assert bring(service, sheet).added == 0


@pytest.mark.parametrize(
    "name", ["Na", "2Pac", "007", "Max", "Min", "Day", "Won", "May", "X", "Place", "R2D2", "G", "Al 2"]
)
@pytest.mark.parametrize(
    "sheet",
    [
        f"Date,Winner,Ann,Bo\n{D1},Ann,5200,3100\n{D2},Bo,2250,5100",
        "Game,Player,Score\n1,Ann,5200\n1,Bo,3100\n2,Ann,2250\n2,Bo,5100",
        "Player,Game 1,Game 2\nAnn,5200,2250\nBo,3100,5100",
    ],
)
def test_a_name_that_looks_like_something_else_is_a_name(service, sheet, name):
    bring(service, sheet.replace("Bo", name))
    assert stored(service) == [({"Ann": 5200, name: 3100}, "Ann"), ({"Ann": 2250, name: 5100}, name)]


@pytest.mark.parametrize(
    ("sheet", "winners"),
    [
        ("Player,Score\nAnn,5200\nBo,3100\n\nAnn,200\nCy,5100\n\nBo,5000\nDi,100", ["Ann", "Cy", "Bo"]),
        (f"Date,Player,Score\n{D1},Ann,5200\n,Bo,0\n\n,Cy,0\n,Di,5000\n\n{D2},Ann,0\n,Bo,5000", ["Ann", "Di", "Bo"]),
        ("Game,Player,Score\n1,Ann,5200\n1,Bo,3100\n\n1,Cy,200\n1,Di,5300", ["Di"]),
        ("Player,Score\n\nAnn,5200\n\nBo,3100\n\nCy,200\n\nDi,5300", ["Di"]),
    ],
)
def test_empty_rows_part_games_that_have_no_numbers(service, sheet, winners):
    bring(service, sheet)
    assert [winner for _, winner in stored(service)] == winners


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize(
    "other",
    [
        [["Player", "Games", "Total"], ["Ann", 2, 7450], ["Bo", 2, 8200]],
        [["Player", "High score"], ["Ann", 5200], ["Bo", 5100]],
        [["Year", "Ann", "Bo"], [2025, 7450, 8200]],
        [[None, "Ann", "Bo"], ["Total", 7450, 8200], ["Best", 5200, 5100], ["Worst", 2250, 3100]],
        [["Throw", "Points"], ["Three 1s", 1000], ["Straight", 1500]],
        [["Date", "Ann", "Bo"], [D1, 5200, 3100], [D2, 2250, 5100]],
    ],
)
def test_a_sheet_of_figures_of_rules_or_of_the_same_games_adds_none(service, other, place):
    book = openpyxl.Workbook()
    games = [["Date", "Ann", "Bo"], [D1, 5200, 3100], [D2, 2250, 5100]]
    for sheet, rows in ((book.active, games), (book.create_sheet("Other", place), other)):
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    assert "left out" in str(service.import_file(io.BytesIO(file.getvalue())))
    assert stored(service) == TWO_GAMES


def test_a_tie_is_won_by_a_name_that_looks_like_an_absence(service):
    assert found(service, "Winner,Bo,Na\nNa,5000,5000")[0][2] == "Na"


@pytest.mark.parametrize(
    "day", ["Montag, 3. März 2025", "3 de marzo de 2025", "lundi 3 mars 2025", "3. Mär. 2025", "Mon 3 Mar 2025"]
)
def test_months_are_read_in_each_language(service, day):
    assert found(service, f"Date;Ann;Bo\n{day};5200;3100")[0][0] == "2025-03-03 00:00"


def test_a_long_book_with_its_players_down_the_side(service):
    numbers = range(1, 301)
    rows = [["Game", *numbers], ["Ann", *(5000 + 50 * n for n in numbers)], ["Bo", *(50 * (n % 7) for n in numbers)]]
    assert bring(service, "\n".join(",".join(map(str, row)) for row in rows)).added == 300


def test_people_who_have_played_show_which_way_round_a_sheet_is(service):
    bring(service, CLEAN)
    assert found(service, ",Easter,Summer\nAnn,5200,100\nBo,3100,5000")[1] == (None, {"Ann": 100, "Bo": 5000}, "Bo")


def test_a_game_is_known_by_its_content_and_by_how_many_such_there_are(service):
    game, other = f"{D1},5200,3100\n", f"{D1},100,5000\n"
    assert bring(service, "Date,Ann,Bo\n" + game).added == 1
    again = bring(service, "Date,Ann,Bo\n" + other + game + game, rules="zilch")
    assert (again.added, again.already_here) == (2, 1)
    assert bring(service, f"Date,Time,BO,Ann\n{D1},20:15,3100,5200\n{D1},21:00,3100,5200\n").added == 0
    assert [winner for _, winner in stored(service)] == ["Ann", "Bo", "Ann"]


def test_games_that_an_earlier_release_imported_are_known(service):
    """It put an evening's games a second apart, and gave an undated one the moment of its import."""
    for number, when in enumerate((f"{D1}T00:00:00", f"{D1}T00:00:01", "2026-02-03T19:04:05.678")):
        bring(service, f"id old{number}\ndate {when}\nrules classic\nplayers Ann, Bo\nresult Ann, 5200 3100")
    assert bring(service, f"Date,Ann,Bo\n?,5200,3100\n{D1},5200,3100\n,5200,3100\n,100,5000").added == 1
    assert [winner for _, winner in stored(service)] == ["Ann", "Ann", "Bo", "Ann"]


def test_a_renamed_or_merged_player_is_known_by_the_old_name(service):
    bring(service, f"Date,Ann,Bo\n{D1},5200,3100\nDate,Ann,Bob\n{D2},2250,5100")
    ann, bo, bob = (person.id for person in everyone(service.store))
    service.rename_person(ann, "Anna")
    service.merge_people(bob, bo)
    result = bring(service, f"Date,Ann,Bob\n{D1},5200,3100\n{D2},2250,5100\n,0,5000")
    assert (result.added, result.known_as) == (1, {"Ann": "Anna", "Bob": "Bo"})
    service.unmerge_person(bob)
    assert stored(service)[-1] == ({"Anna": 0, "Bob": 5000}, "Bob")
    bring(service, "Ann,Anna\n5000,50")
    assert stored(service)[0] == ({"Ann": 5000, "Anna": 50}, "Ann")


def test_notes_shared_wins_and_missing_or_future_dates(service):
    sheet = "Date,Ann,Bo,Winner,Notes\n,5000,5000,tie,At Gran's\n2200-01-01,5000,5000,Ann & Bo,\n,5000,5000,bo,"
    result = bring(service, sheet)
    assert [(game.date, game.winners, game.note) for game in result.games] == [
        (None, ["Ann", "Bo"], "At Gran's"),
        ("2200-01-01 00:00", ["Ann", "Bo"], ""),
        ("2200-01-01 00:00", ["Bo"], ""),
    ]
    assert "2 games are dated in the future" in str(result)
    assert service.store.game(result.games[0].id).started_at == 0


def test_empty_cells_cost_nothing_and_count_against_no_limit():
    book = openpyxl.Workbook()
    for _ in range(20):
        book.create_sheet().cell(1_048_576, 16_384).number_format = "0.00"
    book.active["XFD1048576"] = "far"
    book.save(file := io.BytesIO())
    assert grids_in_workbook(file) == {"Sheet": {1_048_576: {16_384: "far"}}}


def test_the_command_names_a_doubt_with_the_flag_that_settles_it(tmp_path):
    def run(*flags):
        return CliRunner().invoke(import_command, [str(sheet), "--data", str(tmp_path / "data"), *flags])

    sheet = Path(tmp_path, "book.csv")
    sheet.write_text(f"Date,Ann,Bo,Step count\n{D1},5200,5200,1234\n{D2},200,5100,987\nOops,50,5000,777\n")
    assert "--column 'Step count'=ignored" in run().stderr
    assert "--winner 2=Ann or --winner 2=shared" in run("--column", "step count=ignored").stderr
    assert "no row or column" in run("--column", "Steps=ignored").stderr
    assert "takes HEADING=ROLE" in run("--column", "D=nothing").stderr
    settled = ("--column", "D=ignored", "--winner", "2=shared", "--row", "4=skip")
    preview = run(*settled, "--preview").stdout
    assert all(words in preview for words in ('D "Step count" ignored', "Ann: a new player", "4  left out"))
    assert [game["winners"] for game in json.loads(run(*settled, "--json").stdout)["games"]] == [["Ann", "Bo"], ["Bo"]]
