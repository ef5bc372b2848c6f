"""A correction changes what was pointed at, shows what it will do, and is never lost."""

import pytest
from playwright.sync_api import expect

from scorekeeper.formats.records import write_record
from scorekeeper.game.game import Player
from scorekeeper.game.turn_facts import marks_of
from tests.support.cameras import eventually
from tests.support.pages import check_accessible
from tests.support.table import Table, gather

THREE = ["Ann", "Bo", "Cy"]


def playing(server, devices, *moves, players=("Ann", "Bo"), **options):
    game = server.start_game("classic", players, **options)
    server.play(game, *moves)
    return game, Table(devices.phone())


def scores(*totals):
    return [f"score {total}" if total else "farkle" for total in totals]


def test_the_sheet_is_like_the_paper_one_and_fits_seven_players_on_a_phone(server, devices):
    _, phone = playing(server, devices, *scores(*[10350, 0, 50] * 7, 200), players="ABCDEFG", target=100_000)
    phone.press("Sheet")
    rows = phone.page.locator("#paper tbody tr")
    expect(rows).to_have_count(4)
    expect(rows.nth(3).locator("td").first.locator("b, small")).to_have_text(["200", "10,600"])
    for cell in phone.page.locator("#paper .turn").all():
        expect(cell).to_be_in_viewport(ratio=1)
    check_accessible(phone.page)


def test_another_player_takes_one_turn_unless_the_later_ones_are_wrong_too(server, devices):
    _, phone = playing(server, devices, *scores(100, 1000, 0, 50, 200, 300, 150, 400, 600), players=THREE)
    phone.open_turn("Bo", 1)
    phone.press("Cy")
    phone.save("Bo goes from 1,600 to 600", "Bo’s 1,000 goes to Cy")
    phone.shows_totals(Ann=300, Bo=600, Cy=1900)
    phone.shows_turn("Ann")
    phone.undo()
    phone.shows_totals(Ann=300, Bo=1600, Cy=900)

    phone.open_turn("Bo", 1)
    phone.press("Cy")
    phone.page.get_by_label("Every later turn").check()
    phone.save("It becomes Bo’s turn")
    phone.shows_totals(Ann=1000, Bo=200, Cy=1600)


def test_a_missing_turn_is_put_in_and_no_other_moves(server, devices):
    game, phone = playing(server, devices, *scores(100, 200, 300), "add Di", *scores(50, 400), players=THREE)
    before = server.totals(game)
    phone.open_turn("Cy", 1)
    phone.press("A turn before this is missing")
    phone.page.fill("#turn-field", "350")
    phone.save("Bo goes from")
    phone.shows_totals(**before | {"Bo": before["Bo"] + 350})

    phone.open_turn("Ann", 1)
    phone.press("Take this turn out")
    phone.confirm("Ann goes from")
    phone.open_turn("Ann", 1)
    phone.press("Add a throw")
    for face in "155234":
        phone.tap_face(face)
    phone.save()
    phone.shows_totals(**before | {"Ann": before["Ann"] + 100, "Bo": before["Bo"] + 350})


def test_a_misread_die_takes_two_taps_and_the_keep_follows_it(server, devices):
    game, phone = playing(server, devices, "roll 1 5 2 3 3 6")
    phone.tap_thrown(2)
    check_accessible(phone.page)
    phone.tap_face("3")
    phone.shows_turn("Ann", 450)
    expect(phone.note).to_contain_text("Ann threw 1, 5, 3, 3, 3, 6")
    phone.note.get_by_role("button", name="Undo").click()
    phone.shows_turn("Ann", 150)

    server.play(game, "bank", "roll 1 5 2 3 3 6", "keep 1 5", "roll 5 2 3 4", "bank")
    phone.shows_totals(Ann=150, Bo=200)
    phone.open_turn("Bo", 1)
    phone.pick_die(1, 1)
    phone.tap_face("1")
    phone.save()
    phone.shows_totals(Ann=150, Bo=250)
    assert server.state(game)["conflicts"] == []


def test_a_misread_farkle_gives_the_turn_back(server, devices):
    _, phone = playing(server, devices, "roll 2 2 3 3 4 6")
    phone.shows_turn("Bo")
    phone.tap_thrown(5)
    phone.tap_face("5")
    phone.shows_turn("Ann", 50)


def test_a_change_of_winner_is_shown_before_it_is_made(server, devices):
    game, phone = playing(server, devices, "score 4900", "score 100", "roll 5 2 3 3 4 6", "bank")
    phone.tap_thrown(0)
    phone.tap_face("1")
    expect(phone.dialog).to_contain_text("The game ends, and Ann wins")
    assert server.state(game)["status"] == "playing"
    phone.confirm()
    phone.shows_winner("Ann")


def test_undo_says_on_every_screen_what_it_took_back(server, devices):
    party = gather(server, devices)
    party.phone.total(350)
    party.other_phone.shows_turn("Bo")
    party.other_phone.undo()
    for device in party.everyone:
        expect(device.note).to_contain_text("Undone: Ann banks 350")
    server.play(party.game, "score 100")
    expect(party.phone.note).to_be_empty()


def test_a_correction_or_an_entry_outlasts_other_moves_unless_they_change_the_same_thing(server, devices, clock):
    game, phone = playing(server, devices, "roll 1 5 2 3 3 6", "bank")
    server.parts.service.update_settings(game, {"timer_seconds": 20})
    phone.open_turn("Ann", 1)
    phone.pick_die(1, 2)
    eventually(lambda: server.parts.table.phones_at(game).held)
    clock.run(60)
    expect(phone.page.locator("#timer")).to_contain_text("0:20, paused")
    server.see(game, "5 2 3 3 4 6")
    server.play(game, "add Cy")
    phone.tap_face("3")
    phone.save()
    phone.shows_totals(Ann=450, Bo=0, Cy=0)

    phone.open_turn("Ann", 1)
    phone.pick_die(1, 5)
    server.play(game, "fix 1 1 5 3 3 3 4")
    phone.tap_face("1")
    expect(phone.page.locator("#correct")).to_contain_text("changed while you were correcting")
    phone.press("Look again")
    expect(phone.page.get_by_role("group", name="Throw 1").get_by_role("button").last).to_have_accessible_name("4")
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
    expect(phone.page.locator(".thrown .kept")).to_have_count(2)
    phone.bank()
    phone.shows_totals(Ann=450, Bo=350, Cy=100, Di=0)


@pytest.mark.parametrize(("was_first", "left"), [(True, 0), (False, 100)])
def test_a_stakes_turn_becomes_a_farkle_of_its_first_throw_or_a_later_one(server, devices, was_first, left):
    game, phone = playing(
        server, devices, "roll 1 5 2 3 3 6", "keep 1", "bank", "stakes", "score 300", high_stakes="on"
    )
    phone.press("Correct")
    phone.tap("#turn-farkle")
    phone.page.get_by_label("The farkle was on the first").set_checked(was_first)
    phone.save("Bo goes from 300 to 0")
    phone.shows_totals(Ann=left, Bo=0)
    assert server.state(game)["turns"][1]["stakes"]


def test_the_editor_says_whether_the_stakes_were_taken_and_keeps_the_offer(server, devices):
    _, phone = playing(server, devices, "score 600 left 2", "score 300 left 3", high_stakes="on")
    phone.press("Correct")
    phone.page.get_by_label("Took the stakes: 600 more").check()
    phone.save("Bo goes from 300 to 900")
    expect(phone.asks).to_contain_text("Ann may start from 900 with 3 dice")
    phone.press("Correct")
    phone.page.get_by_label("Took the stakes").uncheck()
    phone.page.fill("#turn-field", "350")
    phone.save()
    phone.shows_totals(Ann=600, Bo=350)
    expect(phone.asks).to_contain_text("Ann may start from 350 with 3 dice")


def test_the_turn_of_someone_who_has_left_can_be_corrected(server, devices):
    _, phone = playing(server, devices, *scores(100, 200, 300), "remove Bo", players=THREE)
    phone.open_turn("Bo", 1)
    phone.page.fill("#turn-field", "250")
    phone.save("Bo goes from 200 to 250")


@pytest.mark.parametrize("players", [THREE, THREE[:2]])
def test_a_player_removed_in_the_last_round_comes_back_to_their_last_turn(server, devices, players):
    game, phone = playing(
        server, devices, *scores(0, 700, *[0] * len(players[2:]), 5000), players=players, finish="last_round"
    )
    phone.menu("Players", "Remove Bo")
    phone.confirm("Bo leaves with 700", "Bo still had a last turn")
    phone.menu("Players")
    phone.page.get_by_label("New player’s name").fill("Bo")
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
    phone.press("Correct")
    phone.page.fill("#turn-field", "500")
    phone.save()
    phone.shows_totals(Ann=500, Bo=0)
    assert marks_of(server.parts.store.game(game).state.turns[0]) == {"virtual"}
