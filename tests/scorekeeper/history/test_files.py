import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scorekeeper.cli.data import export_command
from scorekeeper.cli.importing import import_command
from scorekeeper.errors import BadInput
from scorekeeper.formats.json_stream import MAX_PIECE_LENGTH
from scorekeeper.formats.records import write_record
from scorekeeper.history import importing, people
from scorekeeper.history.exporting import history_json, turns_csv
from scorekeeper.history.import_report import Imported
from scorekeeper.history.listing import GameFilter, find_games
from scorekeeper.rules.presets import rules_named
from tests.support.sightings import sighting

RECORD = "rules classic\nplayers Ann, Bo\nroll 1 5 3 3 4 6\nbank\nscore 350\n"
FUZZ = settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def bring(service, content):
    return service.import_file(io.BytesIO(content if isinstance(content, bytes) else content.encode()))


def exported(service, **options):
    return "".join(history_json(service.store, **options))


def count(service):
    return find_games(service.store, GameFilter()).count


@pytest.fixture
def game(service):
    """One with a camera throw, corrections and seat changes, beside a deleted game and saved rules."""
    game = service.create_game(rules_named("spicy"), ['Zoë "Z", Jr', "Bo"], {"timer_seconds": 60}).id
    service.see(game, sighting("1 5r 3 3 4 6"))
    for number, move in enumerate(["bank", "score 500", "undo", "redo", "add Cy", "fix 1 1 1r 3 3 4 6", "pause"]):
        service.play(game, move, key=f"key {number}")
    service.delete_game(service.create_game(rules_named("classic"), ["Di"]).id)
    service.store.save_rules("Quick", rules_named("classic", {"target": 1000}))
    return service.store.game(game)


def test_a_json_round_trip_loses_nothing_and_a_second_import_adds_nothing(service, other_service, game):
    text = exported(service, pictures=True)
    assert bring(other_service, text) == Imported(added=2)
    assert other_service.store.game(game.id).entries == game.entries
    assert (
        other_service.store.pictures.get(next(game.pictures))
        == service.store.pictures.get(next(game.pictures))
        is not None
    )
    assert bring(other_service, text) == Imported(already_here=2)
    assert exported(other_service, pictures=True) == text
    assert json.loads(exported(service))["pictures"] == []


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True, ensure_ascii=False).encode("utf-16"),
        lambda text: json.dumps(json.loads(text), ensure_ascii=False).encode("cp1252"),
        lambda text: ("\n \n" + text).replace("\n", "\r\n").encode("utf-8-sig") + b"\x1a",
    ],
)
def test_an_export_reads_the_same_however_it_was_saved_again(service, other_service, game, resave):
    bring(other_service, resave(exported(service)))
    assert exported(other_service) == exported(service)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_too_large_for_memory_is_read_from_disk(service, other_service, game, encoding, monkeypatch):
    monkeypatch.setattr(importing, "_MOST_BYTES_IN_MEMORY", 100)
    with pytest.raises(BadInput, match="not a text file"):
        bring(other_service, exported(service).encode() + b"\xff")
    bring(other_service, exported(service).encode(encoding))
    assert exported(other_service) == exported(service)


def test_a_record_is_matched_by_id_or_else_by_content(service):
    game = service.create_game(rules_named("classic"), ["ann", "Bo"]).id
    for move in ("roll 6 5 4 3 3 1", "keep 1 5", "bank", "score 300", "undo", "score 350"):
        service.play(game, move)
    assert bring(service, RECORD) == bring(service, write_record(service.store.game(game))) == Imported(already_here=1)
    assert bring(service, f"id {game}\n{RECORD}farkle") == Imported(already_here=1, different=1)
    assert bring(service, f"date 2024-01-01\n{RECORD}") == bring(service, RECORD + "farkle") == Imported(added=1)
    service.delete_game(game)
    assert bring(service, f"id {game}\n{RECORD}") == Imported(already_here=1, deleted=1)


def test_a_record_is_still_known_after_its_player_is_renamed(service):
    bring(service, RECORD)
    people.rename(service.store, people.everyone(service.store)[0].id, "Anna")
    assert bring(service, RECORD) == Imported(already_here=1)


def test_play_goes_on_while_a_file_is_read(service, other_service, game):
    def meanwhile():
        if not count(other_service):
            in_play = other_service.create_game(rules_named("classic"), ["Di", "Ed"]).id
            other_service.play(in_play, "score 350")
            bring(other_service, write_record(game))

    with ThreadPoolExecutor(1) as table:
        file = io.BytesIO(exported(service).encode())
        result = other_service.import_file(file, lambda: table.submit(meanwhile).result(timeout=20))
    assert result == Imported(added=1, already_here=1)
    assert other_service.store.current_game().state.seats[0].total == 350
    assert [person.name for person in people.everyone(other_service.store)] == ["Bo", "Cy", "Di", "Ed", 'Zoë "Z", Jr']


def test_an_import_does_not_take_the_table_from_the_game_in_play(service):
    in_play = service.create_game(rules_named("spicy"), ["Cy"]).id
    bring(service, RECORD)
    bring(service, f"date 2900-01-01\n{RECORD}")
    assert service.store.current_game().id == in_play


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: text.rindex('"seats"') + 3], "cut short"),
        (lambda text: text[:-3], "cut short"),
        (lambda text: text + "{}", "more after its end"),
        (lambda text: text.replace('[{"name":"Di"', '[{"name":""'), "Number 2 of the games: A name cannot be empty"),
        (lambda text: text.replace('"version":4', '"version":5'), "newer farklecam"),
        (lambda text: text.replace('"farklecam"', '"other"'), "not a farklecam export"),
        (lambda text: text.replace('"pictures":[', '"pictures":["AAAA"'), "A picture is a JPEG"),
        (lambda text: text.replace('"pictures":', '"games":'), "not a farklecam export"),
        (lambda text: text.replace('"pictures":[', '"pictures":[' + "[" * 100_000), "nested"),
        (lambda text: text.replace('"pictures":[', '"more":[' + "[" * 40 + "]" * 40), "nested"),
        (lambda text: text.replace('"deleted":true', '"deleted":' + "9" * 5000), "number is too long"),
        (lambda text: text.replace('"deleted":true', '"deleted":maybe'), "Line 11"),
        (lambda text: "{}", "not a farklecam export"),
        (lambda text: "[1]", "not a farklecam export"),
        (lambda text: " \r\n", "empty"),
        (lambda text: b"\xff\xd8\xff\xe0\0\x10JFIF\0", "not a text file"),
        (lambda text: RECORD + "keep 2", "Line 6"),
    ],
)
def test_a_bad_file_names_its_fault_and_adds_nothing(service, other_service, game, spoil, cause):
    with pytest.raises(BadInput, match=cause):
        bring(other_service, spoil(exported(service)))
    assert (count(other_service), people.everyone(other_service.store), other_service.store.saved_rules()) == (
        0,
        [],
        {},
    )


def test_a_csv_and_files_past_the_limits_are_refused_by_name(service, other_service, game, monkeypatch):
    with pytest.raises(BadInput, match="spreadsheet of turns cannot be imported"):
        bring(other_service, "".join(turns_csv(service.store)))
    with pytest.raises(BadInput, match="one part is longer"):
        bring(other_service, '{"games":["' + "a" * MAX_PIECE_LENGTH + '"]}')
    monkeypatch.setattr(importing, "MAX_IMPORT_BYTES", 10)
    with pytest.raises(BadInput, match="at most"):
        bring(other_service, RECORD)


def places_in(value):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in items:
        yield value, key
        yield from places_in(item)


ODD_VALUES = st.sampled_from(
    [None, True, -1, 0, 1, 3, 99, 10**30, 1e400, 0.5, "", "x", "\ud800", "\0", [], [[]], {}, "roll", "undo", "order"]
)


@FUZZ
@given(data=st.data())
def test_any_damage_to_an_export_is_refused_or_leaves_a_history_that_opens(service, other_service, game, data):
    whole = json.loads(exported(service))
    holder, key = data.draw(st.sampled_from(list(places_in(whole))))
    holder[key] = data.draw(ODD_VALUES)
    text = json.dumps(whole)
    if data.draw(st.booleans()):
        place = data.draw(st.integers(0, len(text)))
        text = text[:place] + data.draw(st.text('{}[]",:\\1e', max_size=2)) + text[place + 1 :]

    class Done(Exception):
        """Rolls each try back."""

    with suppress(BadInput, Done), other_service.store.transaction():
        result = bring(other_service, text)
        assert len(json.loads(exported(other_service))["games"]) == result.added
        assert "".join(turns_csv(other_service.store))
        raise Done


def test_the_csv_has_a_row_for_each_turn_and_no_formula(service, add):
    players = '=1+1, "@A, B", \N{FULLWIDTH PLUS SIGN}C'
    add(f"rules spicy; players {players}; roll 1 5r 3 3 4 6; bank; kept 1; farkle; score 350")
    service.delete_game(add("rules classic; players Di; score 100"))
    text = "".join(turns_csv(service.store))
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    columns = ("player", "outcome", "points", "points_lost", "reds", "throws", "keeps")
    assert text.startswith("\ufeff")
    assert [tuple(row[name] for name in columns) for row in rows] == [
        ("'=1+1", "bank", "200", "0", "1", "1 5r 3 3 4 6", "1 5r"),
        ("'@A, B", "farkle", "0", "100", "0", "?", "1"),
        ("'\N{FULLWIDTH PLUS SIGN}C", "bank", "350", "0", "", "", ""),
    ]


def test_the_csvs_points_add_up_to_each_total(service, add):
    moves = "set target 1000; set finish welfare; score 900; score 300; farkle; farkle; score 500; adjust Di, 100"
    game = add(f"rules classic; players Ann, Bo, Cy, Di; team Ann, Cy; team Bo, Di; {moves}")
    rows = list(csv.DictReader(io.StringIO("".join(turns_csv(service.store)).removeprefix("\ufeff"))))
    sums = [sum(int(row["points"]) for row in rows if row["player"] == name) for name in ("Ann", "Bo", "Cy", "Di")]
    assert sums == [seat.total for seat in service.store.game(game).state.seats] == [900, 800, 0, 100]
    assert [(row["player"], row["team"]) for row in rows if row["outcome"] == "gift"] == [("Bo", "Bo & Di")]


def run(command, *arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def test_the_commands_carry_history_to_another_folder(service, other_service, game, tmp_path):
    everything, record, missing = (tmp_path / name for name in ("é.JSON", "game.txt", "missing.txt"))
    run(export_command, everything, "--data", service.store.folder)
    run(export_command, record, "--game", game.id, "--data", service.store.folder)
    result = run(import_command, everything, missing, record, "--data", other_service.store.folder, "--json")
    first, second, third = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["added"], third["already_here"], third["different"]) == (1, 2, 1, 0)
    assert "missing.txt" in second["error"]
    assert exported(other_service) == exported(service)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("turns.xlsx", [], "must end in .json"),
        ("turns.csv", ["--pictures"], "Only a .json"),
        ("nowhere/all.json", [], "cannot be written"),
        ("all.json", ["--data", "nowhere"], "no data folder"),
    ],
)
def test_an_export_that_cannot_be_made_says_why(service, tmp_path, name, options, cause):
    with pytest.raises(BadInput, match=cause):
        run(export_command, tmp_path / name, "--data", service.store.folder, *options)
    assert [path.name for path in tmp_path.iterdir()] == [service.store.folder.name]
