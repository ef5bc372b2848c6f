"""A correction changes what was pointed at, and is never lost."""

import pytest
from playwright.sync_api import expect

from scorekeeper.formats.records import write_record
from scorekeeper.game.game import Player
from scorekeeper.game.turn_facts import marks_of
from tests.support.cameras import eventually
from tests.support.pages import check_accessible
from tests.support.table import Table

THREE = ["Ann", "Bo", "Cy"]


def playing(server, devices, *moves, players=("Ann", "Bo"), **options):
    game = server.start_game("classic", players, **options)
    server.play(game, *moves)
    return game, Table(devices.phone())


def scores(*totals):
    return [f"score {total}" if total else "farkle" for total in totals]


def test_that_was_cy_moves_one_turn_and_the_was_move_keeps_its_meaning(server, devices):
    game, phone = playing(server, devices, *scores(100, 1000, 0, 50, 200, 300, 150, 400, 600), players=THREE)
    phone.open_turn(2)
    check_accessible(phone.page)
    phone.press("That was Cy")
    phone.confirm()
    phone.shows_totals(Ann=300, Bo=600, Cy=1900)
    phone.shows_turn("Ann")
    server.play(game, "undo", "was 2 Cy")
    phone.shows_totals(Ann=1000, Bo=200, Cy=1600)


def test_missed_and_swapped_turns_are_repaired_on_the_sheet(server, devices):
    _, phone = playing(server, devices, *scores(100, 300, 400), players=THREE)

    def put_in(number, whose, points):
        phone.open_turn(number)
        phone.page.get_by_text("A turn was missed").click()
        phone.page.get_by_label("Whose turn was missed").select_option(whose)
        phone.page.get_by_label("The missed turn's points").fill(points)
        phone.press("Put it in")
        phone.confirm()

    put_in(2, "", "200")
    phone.shows_totals(Ann=500, Bo=200, Cy=300)
    phone.open_turn(3)
    phone.press("It was swapped with Ann’s")
    phone.confirm()
    phone.shows_totals(Ann=400, Bo=200, Cy=400)
    phone.shows_turn("Bo")
    put_in(2, "Cy", "50")
    phone.shows_totals(Ann=400, Bo=200, Cy=450)


@pytest.mark.parametrize("way", ["hand", "kept", "camera"])
def test_a_second_throw_goes_to_another_player_and_back(server, devices, way):
    game, phone = playing(server, devices, players=THREE)
    if way == "camera":
        server.see(game, "1 5 2 3 3 6", "1 4 4 2", "5 2 3 3 4 6")
        server.play(game, "bank")
    else:
        throws = ["roll 1 5 2 3 3 6", "keep 1 5; roll 1 4 4 2"] if way == "hand" else ["kept 1 5", "kept 1"]
        server.play(game, *throws, "bank", "score 50")
    phone.shows_totals(Ann=250, Bo=50, Cy=0)
    phone.open_turn(1, die=2 if way == "kept" else 6)
    phone.press("That was Cy")
    phone.confirm()
    phone.shows_totals(Ann=150, Bo=50, Cy=100)
    phone.open_turn(2)
    phone.press("It was the rest of Ann’s turn")
    phone.confirm()
    phone.shows_totals(Ann=250, Bo=50, Cy=0)


def test_a_misread_die_takes_two_taps_and_the_keep_follows_it(server, devices):
    game, phone = playing(server, devices, "roll 1 5 2 3 3 6")
    phone.tap_thrown(2)
    check_accessible(phone.page)
    phone.tap_face("3")
    phone.shows_turn("Ann", 450)
    expect(phone.note).to_contain_text("Ann threw 1, 5, 3, 3, 3, 6")
    phone.note.get_by_role("button", name="Undo").click()
    phone.shows_turn("Ann", 150)

    phone.tap_thrown(1)  # a scoring die, so this also takes it out of the keep
    phone.shows_turn("Ann", 100)
    phone.tap_face("1")
    phone.shows_turn("Ann", 200)

    server.play(game, "bank", "roll 1 5 2 3 3 6", "keep 1 5", "roll 5 2 3 4", "bank")
    phone.shows_totals(Ann=200, Bo=200)
    phone.open_turn(2, die=1)
    phone.tap_face("1")
    phone.shows_totals(Ann=200, Bo=250)
    assert server.state(game)["conflicts"] == []


def test_a_fix_or_an_entry_outlasts_other_moves_unless_they_change_the_same_thing(server, devices, clock):
    game, phone = playing(server, devices, "roll 1 5 2 3 3 6", "bank")
    server.parts.service.update_settings(game, {"timer_seconds": 20})
    phone.open_turn(1, die=2)
    eventually(lambda: server.parts.table.phones_at(game).fixing)
    clock.run(60)
    expect(phone.page.locator("#timer")).to_contain_text("0:20, paused")
    server.see(game, "5 2 3 3 4 6")
    server.play(game, "add Cy")
    phone.tap_face("3")
    phone.shows_totals(Ann=450, Bo=0, Cy=0)

    phone.open_turn(1, die=5)
    server.play(game, "fix 1 1 5 3 3 3 4")
    phone.tap_face("1")
    expect(phone.dialog).to_contain_text("changed while you were correcting")
    phone.press("Close")
    phone.press("Close")

    phone.tap("#mode")
    phone.tap('[data-points="350"]')
    server.see(game, "1 2 3 3 4")
    server.play(game, "add Di")
    phone.shows_totals(Ann=450, Bo=0, Cy=0, Di=0)
    phone.bank()
    phone.shows_totals(Ann=450, Bo=350, Cy=0, Di=0)

    phone.enter("1")
    server.see(game, "1 5 2 3 3 6")
    expect(phone.page.locator(".thrown [aria-pressed=true]")).to_have_count(2)
    phone.bank()
    phone.shows_totals(Ann=450, Bo=350, Cy=100, Di=0)
    stale = {"move": "farkle", "version": 1}
    assert phone.page.request.post(f"{server.url}/api/games/{game}/moves", data=stale).status == 409


@pytest.mark.parametrize(("answer", "left"), [("The first", 0), ("A later one", 100)])
def test_making_a_stakes_turn_a_farkle_asks_which_throw(server, devices, answer, left):
    game, phone = playing(
        server, devices, "roll 1 5 2 3 3 6", "keep 1", "bank", "stakes", "score 300", high_stakes="on"
    )
    phone.open_turn(2)
    phone.press("It was a farkle")
    phone.press(answer)
    phone.confirm("Bo goes from 300 to 0")
    phone.shows_totals(Ann=left, Bo=0)
    assert server.state(game)["turns"][1]["stakes"]


def test_every_answer_can_be_undone_and_its_throws_come_back(server, devices):
    game = server.start_game("classic", ["Ann", Player("Bo", plays="virtual")])
    server.play(game, "score 100")
    server.see(game, "1 5 2 3 3 6", "1 1 2 3 4 6", "5 2 3 3 4 6", "1 2 3 3 4 6")
    server.play(game, "score 200")
    laptop = Table(devices.screen())
    laptop.press("Not a throw")
    laptop.press("Drop all 3 waiting throws")
    expect(laptop.asks).to_be_empty()
    server.restart()
    for waiting in (3, 4):
        laptop.undo()
        expect(laptop.asks).to_contain_text(f"Drop all {waiting} waiting throws")
    laptop.shows_totals(Ann=100, Bo=200)
    laptop.press("Redo")
    expect(laptop.asks).to_contain_text("Drop all 3 waiting throws")


@pytest.mark.parametrize("players", [THREE, THREE[:2]])
def test_a_player_removed_in_the_last_round_comes_back_to_their_last_turn(server, devices, players):
    game, phone = playing(
        server, devices, *scores(0, 700, *[0] * len(players[2:]), 5000), players=players, finish="last_round"
    )
    phone.menu("Players")
    phone.press("Remove Bo")
    phone.confirm("Bo leaves with 700 points and a last turn")
    phone.menu("Players")
    phone.page.get_by_label("New player's name").fill("Bo")
    phone.press("Add")
    phone.press("Close")
    phone.shows_turn("Bo")
    server.play(game, *scores(5000, *[0] * len(players[2:])))
    phone.shows_winner("Bo")
    assert "return Bo" in write_record(server.parts.store.game(game))


def test_a_corrected_virtual_turn_stays_virtual(server, devices):
    game = server.start_game("classic", [Player("Ann", plays="virtual"), "Bo"])
    server.parts.service.play(game, "roll 1 5 2 3 3 6; bank", source="virtual")
    phone = Table(devices.phone())
    phone.open_turn(1, die=2)
    phone.tap_face("3")
    phone.shows_totals(Ann=450, Bo=0)
    phone.open_turn(1)
    phone.page.get_by_label("right total").fill("500")
    phone.press("See what changes")
    phone.confirm()
    phone.shows_totals(Ann=500, Bo=0)
    assert marks_of(server.parts.store.game(game).state.turns[0]) == {"virtual"}
