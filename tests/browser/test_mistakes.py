"""Undoing, editing, and changing who plays."""

from playwright.sync_api import expect

from tests.support.pages import Devices
from tests.support.server import Server
from tests.support.table import Table, gather


def test_a_win_shows_everywhere_and_undoing_it_reopens_the_game(server: Server, devices: Devices) -> None:
    party = gather(server, devices)
    server.play(party.game, "score 4800", "score 1000")
    party.phone.shows_totals(Ann=4800, Bo=1000)
    expect(party.screen.page.locator("#scores .needs")).to_have_text(["needs 200", "needs 4,000"])
    party.phone.total(350)
    for device in party.everyone:
        device.shows_winner("Ann")
        device.shows_totals(Ann=5150, Bo=1000)
    history = devices.screen(f"/history/games/{party.game}")
    expect(history.locator("h1")).to_have_text("Ann won with 5,150")

    for _ in range(3):
        party.other_phone.undo()
    for device in party.everyone:
        device.shows_totals(Ann=0, Bo=0)
    history.reload()
    expect(history.locator("h1")).not_to_contain_text("won")
    history.goto(f"{server.url}/history")
    expect(history.locator(".games li").get_by_role("button", name="Resume")).to_be_visible()
    history.goto(f"{server.url}/players")
    expect(history.locator(".ranked tbody tr")).to_contain_text(["0 of 0", "0 of 0"])
    for _ in range(3):
        party.screen.redo()
    party.phone.shows_winner("Ann")


def test_earlier_turns_change_once_the_preview_is_saved(server: Server, devices: Devices) -> None:
    game = server.start_game()
    server.play(game, "roll 1 5 3 3 3 6", "bank", "score 500", "kept 1", "bank")
    phone = Table(devices.phone(width=320))

    phone.open_turn("Ann", 1)
    phone.pick_die(1, 1)
    phone.press("Don’t keep it")
    phone.save("Ann goes from 550 to 500")
    phone.shows_totals(Ann=500, Bo=500)

    phone.open_turn("Ann", 2)
    phone.pick_die(1, 0)
    phone.tap_face("5")
    phone.save()
    phone.shows_totals(Ann=450, Bo=500)

    phone.open_turn("Bo", 1)
    phone.page.fill("#turn-field", "1,500")
    expect(phone.page.locator("#correct")).to_contain_text("Bo goes from 500 to 1,500")
    assert server.totals(game) == {"Ann": 450, "Bo": 500}
    phone.save()
    phone.shows_totals(Ann=450, Bo=1500)

    phone.open_turn("Ann", 1)
    phone.press("Take this turn out")
    expect(phone.page.locator("#confirm")).to_contain_text("Ann goes from 450 to 50")
    server.play(game, "score 50")
    phone.confirm()
    phone.shows_totals(Ann=50, Bo=1550)


def test_an_edit_that_breaks_a_later_move_shows_the_conflict(server: Server, devices: Devices) -> None:
    game = server.start_game()
    server.play(game, "roll 1 5 3 3 4 6", "keep 1 5", "roll 1 2 2 3", "keep 1", "rekeep 1 1")
    phone = Table(devices.phone())
    conflicts = server.state(game)["conflicts"]
    expect(phone.asks).to_contain_text("Ann’s 1, 2, 2, 3 are not counted")
    phone.press("Leave it out")
    expect(phone.asks).not_to_contain_text("1, 2, 2, 3")
    assert conflicts[0] not in server.state(game)["conflicts"]


def test_players_are_renamed_added_reordered_skipped_and_removed(server: Server, devices: Devices) -> None:
    party = gather(server, devices, "boxed", "Ann Bo Cy")
    phone, screen = party.phone, party.screen
    odd_name = 'Bo "B", <b>#1</b>;'
    phone.menu("Players")
    phone.page.get_by_label("Name of player 2").fill(odd_name)
    phone.page.keyboard.press("Enter")
    screen.shows_totals(**{"Ann": 0, odd_name: 0, "Cy": 0})
    phone.page.get_by_label("New player’s name").fill("cy")
    phone.press("Add")
    expect(phone.dialog.locator(".error")).to_contain_text("Cy")
    phone.page.get_by_label("New player’s name").fill("Di")
    phone.press("Add")
    phone.press("Move Di earlier")
    screen.shows_totals(**{"Ann": 0, odd_name: 0, "Di": 0, "Cy": 0})
    phone.press("Remove Ann")
    phone.confirm()
    party.other_phone.shows_turn(odd_name)

    party.other_phone.menu("Skip this turn")
    phone.shows_turn("Di")
    server.play(party.game, "score 10000")
    expect(screen.page.locator("#ending")).to_contain_text("Last round")
    phone.menu("Players")
    phone.press("Remove Cy")
    phone.confirm(f"It becomes {odd_name}’s turn")
    phone.farkle()
    for device in party.everyone:
        device.shows_winner("Di")


def test_pausing_abandoning_and_a_rematch(server: Server, devices: Devices) -> None:
    party = gather(server, devices)
    party.phone.menu("Finish…")
    party.phone.choose("Pause for another day")
    expect(party.screen.page.locator("#whose-turn")).to_have_text("Paused")
    party.other_phone.press("Play on")
    party.phone.shows_turn("Ann")
    party.phone.total(5000)

    party.other_phone.press("Rematch")
    for device in party.everyone:
        device.shows_totals(Bo=0, Ann=0)
        device.shows_turn("Bo")
        device.wait_until_live()
    party.phone.menu("Finish…")
    party.phone.choose("Abandon the game")
    for device in party.everyone:
        expect(device.page.locator("#whose-turn")).to_have_text("Abandoned")
