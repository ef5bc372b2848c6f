"""Records as people type them, and as spreadsheets save them."""

import json
from datetime import datetime

import pytest

from scorekeeper.commands.play import play
from scorekeeper.errors import BadRecord
from scorekeeper.formats.records import read_record, write_record
from scorekeeper.game.game import new_game
from scorekeeper.rules.presets import rules_named
from scorekeeper.words import names_text

CLEAN = "rules classic\nplayers Ann, Bo\nroll 1 1 5 3 4 6\nbank\nscore 1500\n"


def reading(record):
    game = read_record(record)
    return [seat.name for seat in game.state.seats], [seat.total for seat in game.state.seats]


def test_the_reference_cases(shared):
    cases = [json.loads(line) for line in (shared / "cases" / "records.jsonl").read_text(encoding="utf-8").splitlines()]
    assert len(cases) == 16
    for case in cases:
        if "refused_naming" in case:
            with pytest.raises(BadRecord, match=case["refused_naming"]):
                read_record(case["record"])
            continue
        assert reading(case["record"]) == (case["players"], case["totals"]), case["why"]
        if "date" in case:
            assert read_record(case["record"]).started_at == datetime.fromisoformat(case["date"]).timestamp()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rules", "Farkle\nDate night\nScore sheet\n=====\nrules"),
        ("rules", "Rules of the house\nDate night\nrules"),
        ("rules classic", "sep=;\nRULES = Classic Farkle"),
        ("rules classic", '"rules","classic",""'),
        ("rules classic", ",rules,classic"),
        ("rules classic", "rules classic\nset Three Pairs: 1.500\nset high-stakes=off"),
        ("players Ann, Bo", "players;Ann;Bo;;"),
        ("players Ann, Bo", "players\tAnn\tBo\t"),
        ("players Ann, Bo", "players\tAnn, Bo"),
        ("players Ann, Bo", 'players,"Ann, Bo"'),
        ("players Ann, Bo", '"players Ann, Bo",,'),
        ("players Ann, Bo", "players Ann\u3001Bo  # the usual"),
        ("1 1 5 3 4 6", "1/1/5/3/4/6"),
        ("1 1 5 3 4 6", "[1, 1, red 5, 3, 4, 6]"),
        ("1 1 5 3 4 6", "\u2680\u2680\u2684\u2682\u2683\u2685"),
        ("1 1 5 3 4 6", "115r346 #2"),
        ("bank", "bank,,# at last"),
        ("1500", "1 500"),
        ("1500", "1\u202f500 points"),
        ("1500", "1'500"),
        ("1500", "1.500,00"),
        ("1500", "\uff11\uff15\uff10\uff10"),
        ("score 1500", 'score,"1,500",left,2'),
        ("score 1500", "turn B\u043e\nScore: 1500.0"),
    ],
)
def test_it_reads_as_the_clean_record_does(old, new):
    assert reading(CLEAN.replace(old, new)) == (["Ann", "Bo"], [250, 1500])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("25/12/2025", "2025-12-25"),
        ("12/25/25 7.30 PM", "2025-12-25T19:30"),
        ("Thursday, 25th December 2025 19h30", "2025-12-25T19:30"),
        ("2025/03/04", "2025-03-04"),
        ("04.04.2025", "2025-04-04"),
        ("3 Apr 2025 10:00 UTC", "2025-04-03T10:00Z"),
        ("2025-12-25t19:30:05.5+01:00", "2025-12-25T18:30:05.5Z"),
    ],
)
def test_dates(typed, meant):
    assert read_record(f"date {typed}\n{CLEAN}").started_at == datetime.fromisoformat(meant).timestamp()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rules", "date 3.4.2025\nrules", "4 March 2025 or 3 April 2025"),
        ("rules", "date 24-12-25\nrules", "could be"),
        ("rules", "date 25 December\nrules", "date"),
        ("rules", "date 25 Dec 2025 19:30 XST\nrules", "date"),
        ("rules", "score 350\nrules", "Line 1"),
        ("classic", "clasic", "Line 1: There are no rules called"),
        ("Ann, Bo", "Ann and Bo", "commas"),
        ("Ann, Bo", "Ann, \u0410nn", "Two players are called Ann"),
        ("1500", "1.5", "whole number"),
        ("1500", "350 200 50", "whole number"),
        ("1 1 5 3 4 6", "1 1 5 3 4 7", "not a die"),
    ],
)
def test_what_is_ambiguous_is_refused_by_name(old, new, cause):
    with pytest.raises(BadRecord, match=cause):
        read_record(CLEAN.replace(old, new))


@pytest.mark.parametrize("name", ["Team #1", "A; B", "A\uff0cB", ":)", "Tom and Jerry", "#1 fan", 'The "Kid"'])
def test_any_name_comes_back_from_its_own_record(name):
    game = play(play(new_game(rules_named("classic"), [name, "Bo"]), "score 100"), f"adjust {names_text([name])}, 50")
    assert reading(write_record(game)) == ([name, "Bo"], [150, 0])
