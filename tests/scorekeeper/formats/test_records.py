import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import scoring as cli
from scorekeeper.commands.verbs import VERBS
from scorekeeper.errors import BadInput, BadRecord
from scorekeeper.formats.records import read_record, write_record
from scorekeeper.game.notation import SEAT_VERBS, TURN_VERBS
from scorekeeper.view.table import state_json
from tests.scorekeeper.playing import Table

RECORD = """rules spicy
players Zoë, "Bo, #2"
set high_stakes on
roll 1 5r 3 3 4 6
keep 1 5r
roll 2 3 4 5
bank  # the best keep
stakes
roll 2 3 6
score 1500
farkle
kept 1 5r
bank
score 600 left 2
score 50
undo
"""


def totals(record: bytes | str) -> dict[str, int]:
    return {player["name"]: player["total"] for player in state_json(read_record(record))["players"]}


def test_the_reference_games(shared: Path) -> None:
    folder = shared / "rules" / "games"
    expected = json.loads((folder / "expected.json").read_text())
    assert len(expected) == 24
    for name, outcome in expected.items():
        state = state_json(read_record((folder / name).read_bytes()))
        assert {"totals": [p["total"] for p in state["players"]], "winner": state["winner"]} == outcome, name
        assert state["conflicts"] == []


@pytest.mark.parametrize(
    "saved",
    [
        RECORD.encode(),
        RECORD.encode("utf-8-sig"),
        RECORD.encode("utf-16"),
        RECORD.encode("utf-16-be"),
        RECORD.encode("cp1252"),
        RECORD.replace("\n", "\r\n\r\n").encode(),
        RECORD.replace("\n", "\r").encode(),
        RECORD.replace("1500", "1,500").replace("1 5r", "1, 5R").replace("roll ", " ROLL\t").replace("spicy", "Spicy"),
        RECORD.replace("ë", "e\u0308").replace("keep 1", "keep\u00a01"),
        RECORD.replace("\n", ",,\n").replace("Zoë", "“Zoë”"),
        "\n".join('"{}"'.format(line.replace('"', '""')) for line in RECORD.splitlines()),
    ],
    ids=range(11),
)
def test_a_record_reads_the_same_however_it_was_saved(saved: bytes | str) -> None:
    assert totals(saved) == {"Zoë": 1700, "Bo, #2": 600}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("", "needs a line such as rules"),
        ("Dear diary", "Line 1: A game record begins"),
        ('// ours\n{"format": "farklecam"}', "Line 2: This looks like an export"),
        ("rules chess", "Line 1: There are no rules"),
        ("rules classic\nscore 50", "Line 2: The record needs a line such as players"),
        ("rules classic\nplayers A, a", "Line 2: Two players"),
        ('rules classic\nplayers A, "B', "Line 2: A name with a comma or quote"),
        ("rules classic\nplayers A and B\nfarkle", "Put commas"),
        ("rules classic\nset target 12", "Line 2: target must be"),
        ("rules classic\ndate 01/02/2024", "Line 2: .* 2 January 2024 or 1 February 2024"),
        ("rules classic\nplayers A\n\nroll 1 2 3 4 5 7", 'Line 4: "7" is not a die'),
        ("rules classic\nplayers A\nscore 1.5", "Line 3: .* not a whole number"),
        ("rules classic\nplayers A\nscore 50\nset target 100", "Line 4: .* before the first move"),
        ("rules classic\nplayers A\nscore 50\nrules spicy", "Line 4: .* one game"),
        ("rules classic\nplayers A\nscore 5000\nfarkle", "Line 4: The game is over"),
    ],
)
def test_an_error_names_the_line_and_the_cause(record: str, message: str) -> None:
    with pytest.raises(BadRecord, match=message):
        read_record(record)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"\xff\xd8\xff\xe0\0\x10JFIF", "not a text file"), (b" " * 2_000_001, "at most")],
    ids=["photo", "huge"],
)
def test_files_that_are_not_records(data: bytes, message: str) -> None:
    with pytest.raises(BadInput, match=message):
        read_record(data)


def test_a_written_record_holds_the_effective_moves_under_the_latest_names() -> None:
    table = Table("spicy", target=3000).see("1 2 3 3 4 6", "1 5 2 3 3").play("bank", "score 50", "undo", "add Cy")
    table.play("rename Cy, Di", "remove Bo")
    assert table.moves == ["roll 1 2 3 3 4 6", "keep 1", "roll 1 5 2 3 3", "bank", "add Di", "remove Bo"]
    again = read_record(write_record(table.game))
    assert (again.id, again.rules, int(again.started_at)) == (
        table.game.id,
        table.game.rules,
        int(table.game.started_at),
    )


def test_a_record_says_which_moves_no_person_threw() -> None:
    record = "rules classic\nplayers A, B\nsource virtual\nscore 50\nsource hand\nscore 100\n"
    assert [entry.source for entry in read_record(record).entries] == ["virtual", "hand"]
    assert write_record(read_record(record)) == record


def test_the_manuals_record_plays_as_its_comments_say() -> None:
    manual = (Path(__file__).parents[3] / "docs" / "records.md").read_text(encoding="utf-8")
    game = read_record(manual.split("```")[1])
    assert (game.state.turns[1].inherited, [seat.total for seat in game.state.seats]) == (350, [500, 600])
    for verb in (*TURN_VERBS, *SEAT_VERBS, *VERBS):
        assert f"`{verb}" in manual


def test_score_command() -> None:
    result = CliRunner().invoke(cli.score, ["spicy", "4", "4", "4R", "2", "--set", "three_fours=450", "--json"])
    assert json.loads(result.stdout) == {"points_if_all_kept": None, "best_points": 900, "best_keep": ["4", "4", "4r"]}
    assert CliRunner().invoke(cli.score, ["classic", "2", "3"]).stdout == "2 3: a farkle\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_score_reads_a_batch_and_carries_on_past_a_bad_line(encoding: str) -> None:
    result = CliRunner().invoke(
        cli.score, ["classic", "-", "--json"], input="1 5\r\n9\r\n\r\n1,1,1\r\n".encode(encoding)
    )
    first, bad, last = map(json.loads, result.stdout.splitlines())
    assert (first["best_points"], last["best_points"], result.exit_code) == (150, 1000, 1)
    assert bad["error"].startswith('Line 2: "9" is not a die')


@pytest.mark.parametrize("arguments", [["chess", "1"], ["classic", "7"], ["classic", "1", "--set", "target"]])
def test_bad_input_gets_one_line(arguments: list[str]) -> None:
    result = CliRunner().invoke(cli.score, arguments)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)


def test_replay_command(tmp_path: Path) -> None:
    (path := tmp_path / "game.txt").write_text(RECORD, encoding="utf-8")
    result = CliRunner().invoke(cli.replay, [str(tmp_path / "lost.txt"), str(path), "--json"])
    lost, state = map(json.loads, result.stdout.splitlines())
    assert "lost.txt: No such file" in lost["error"]
    assert (state["current"], state["dice_to_roll"], state["winner"], result.exit_code) == ("Zoë", 6, None, 1)
    assert CliRunner().invoke(cli.replay, [str(path)]).stdout.endswith("Zoë 1,700, Bo, #2 600. Zoë to play.\n")
