"""Games from a notebook."""

import csv
import io
import json
from datetime import datetime

import pytest

from scorekeeper.errors import BadInput, IllegalMove, Unlikely
from scorekeeper.formats.past_games import NeedsAWinner, as_typed, from_totals, from_turns
from scorekeeper.formats.records import read_record, write_record
from scorekeeper.game.game import Player
from scorekeeper.history.exporting import history_json, turns_csv
from scorekeeper.history.figures import head_to_head, streaks_of
from scorekeeper.history.listing import GameFilter, find_games
from scorekeeper.history.people import everyone
from scorekeeper.history.standings import Scope, standings
from scorekeeper.rules.presets import rules_named
from scorekeeper.service import Service
from scorekeeper.storage.summaries import rules_key

CLASSIC = rules_named("classic")


def test_a_past_game_counts_in_wins_and_in_no_average_and_the_csv_says_who_won(service):
    classic = rules_named("classic")
    service.add_past_game(from_totals(classic, 1e9, [("Ann", 2000), ("Bo", 3025)]))
    service.add_past_game(from_turns(classic, 2e9, [("Ann", "300, 0, 1,000"), ("Bo", "F 200")]))
    service.play(service.create_game(classic, ["Ann", "Bo"]).id, "adjust Bo, 500; farkle")
    ann, bo = sorted(standings(service.store, Scope()), key=lambda each: each.name)
    assert [(each.wins, each.games, each.average) for each in (ann, bo)] == [(1, 2, 325), (1, 2, 100)]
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
    figures = standings(service.store, Scope())
    assert {each.name: (each.wins, each.games) for each in figures} == {"Ann": (0, 1), "Anna": (1, 2), "Bo": (1, 1)}


def test_a_rematch_starts_with_the_next_player_who_is_still_there(service):
    game = service.create_game(rules_named("classic"), ["Ann", "Bo", "Cy"])
    service.play(game.id, "farkle; remove Ann; score 5000")
    assert service.store.rotated(["Cy", "Bo"]) == ["Bo", "Cy"]
    assert [seat.name for seat in service.rematch(game.id).state.playing] == ["Bo", "Cy"]


@pytest.mark.parametrize(
    ("typed", "turns"),
    [
        ("350,500,1000", [350, 500, 1000]),
        ("350,500", [350, 500]),
        ("50,100,0,200", [50, 100, 0, 200]),
        ("1,000,500, 1.500;350.500", [1000, 500, 1500, 350, 500]),
    ],
)
def test_commas_part_turns_unless_they_must_be_thousands(typed, turns):
    assert [turn.points for turn in from_turns(CLASSIC, 0, [("Ann", typed)]).state.turns] == turns


@pytest.mark.parametrize("typed", ["1 000", "50,000", "350.00"])
def test_turns_that_could_be_misread_are_refused(typed):
    with pytest.raises(BadInput, match="cannot be one turn's points"):
        from_turns(CLASSIC, 0, [("Ann", typed)])


@pytest.mark.parametrize("when", [0, datetime(2025, 5, 4).timestamp()])
def test_games_of_one_date_keep_their_order_through_a_correction_and_an_export(service, other_service, when):
    winners = "ABBABAAABBBB"
    ids = [
        service.add_past_game(from_totals(CLASSIC, when, [(winner, 5000), ("AB".replace(winner, ""), 50 * number)]))
        for number, winner in enumerate(winners)
    ]
    service.correct_past_game(ids[0], from_totals(CLASSIC, when, [("A", 6000), ("B", 0)]))
    other_service.import_file(io.BytesIO("".join(history_json(service.store)).encode()))
    for store in (service.store, other_service.store):
        assert [game["id"] for game in find_games(store, GameFilter()).games] == ids[::-1]
        assert streaks_of(store, everyone(store)[1].id, "").current == 4


def test_a_game_sent_twice_is_added_once_and_a_twin_is_asked_about(service):
    game = from_totals(CLASSIC, 1e9, [("Ann", 5000), ("Bo", 100)])
    first = service.add_past_game(game, "one")
    assert service.add_past_game(game, "one") == first
    with pytest.raises(Unlikely):
        service.add_past_game(game, "two")
    assert service.add_past_game(game, "two", sure=True) != first


def test_a_corrected_game_is_not_brought_back_by_its_spreadsheet(service):
    sheet = b"Date,Ann,Bo\n2025-05-04,5200,3100\n"
    game_id = service.import_file(io.BytesIO(sheet)).games[0].id
    service.play(game_id, "undo")
    assert as_typed(service.store.game(game_id)) == (False, ["5200", "3100"])
    service.correct_past_game(game_id, from_totals(CLASSIC, 1e9, [("Ann", 2500), ("Bo", 3100), ("Cy", 5000)]))
    service.store.forget()
    game = service.store.game(game_id)
    assert (game.started_at, game.state.player.name) == (1e9, "Cy")
    again = service.import_file(io.BytesIO(sheet))
    assert (again.added, again.different) == (0, 1)


def test_a_game_with_throws_is_not_overwritten(service):
    game = service.play(service.create_game(CLASSIC, ["Ann"]).id, "roll 1 2 3 3 4 6; bank; end")
    with pytest.raises(IllegalMove, match="more than totals"):
        service.correct_past_game(game.id, from_totals(CLASSIC, 0, [("Ann", 50)]))


def test_partners_pool_their_totals_and_a_tie_between_teams_is_asked_about():
    players = [Player(name, team=seat % 2) for seat, name in enumerate(["Ann", "Bo", "Cy", "Di"])]
    assert from_totals(CLASSIC, 0, list(zip(players, [3000, 4000, 2500, 500], strict=True))).state.winners == (0, 2)
    level = list(zip(players, [3000, 4000, 2000, 1000], strict=True))
    with pytest.raises(NeedsAWinner):
        from_totals(CLASSIC, 0, level)
    assert from_totals(CLASSIC, 0, level, ["Bo", "Di"]).state.winners == (1, 3)
    assert from_totals(CLASSIC, 0, level, ["Ann", "Bo"]).state.winners == (0, 1, 2, 3)


@pytest.mark.parametrize("note", ['Noël at "Gran\'s", #2; fun', "=1+1", '"', "12"])
def test_a_note_is_found_and_kept_in_every_format(service, other_service, note):
    game_id = service.play(service.create_game(CLASSIC, ["Ann"]).id, "score 300").id
    service.set_note(game_id, f" {note}\n")
    service.play(game_id, "score 100")
    service.play(game_id, "undo")
    assert read_record(write_record(service.store.game(game_id))).note == note
    assert note.replace('"', '""') in "".join(turns_csv(service.store))
    other_service.import_file(io.BytesIO("".join(history_json(service.store)).encode()))
    assert other_service.store.game(game_id).note == note
    words = note.upper().replace("Ë", "E")
    assert [find_games(other_service.store, GameFilter(words=each)).count for each in (words, "Easter")] == [1, 0]
    assert service.rematch(game_id).note == ""


def test_a_merge_is_undone_after_an_export_and_an_import(service, tmp_path):
    for names, moves in ((["Ann", "Bo"], "score 5000"), (["Bo"], "farkle; add Annie; turn Annie; score 5000")):
        service.play(service.create_game(CLASSIC, names).id, moves)
    ann, annie, bo = (person.id for person in everyone(service.store))
    service.merge_people(annie, ann)
    service.rename_person(bo, "Bob")
    text = json.dumps(json.loads("".join(history_json(service.store))), sort_keys=True)
    with Service(tmp_path / "elsewhere") as elsewhere:
        elsewhere.import_file(io.BytesIO(text.encode()))
        assert {each.name: each.wins for each in standings(elsewhere.store, Scope())} == {"Ann": 2, "Bob": 0}
        elsewhere.unmerge_person(annie)
        assert {e.name: e.wins for e in standings(elsewhere.store, Scope())} == {"Ann": 1, "Annie": 1, "Bob": 0}
        assert elsewhere.import_file(io.BytesIO(b"Bo,Cy\n5000,0")).known_as == {"Bo": "Bob", "Cy": None}
