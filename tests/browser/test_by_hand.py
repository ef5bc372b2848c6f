"""Scoring a game by hand."""

from playwright.sync_api import expect

from tests.support.pages import Devices
from tests.support.server import Server
from tests.support.table import Table, gather, set_up, start


def test_one_phone_sets_up_and_plays_a_spicy_game_that_outlives_a_restart(server: Server, devices: Devices) -> None:
    page = devices.phone(width=320)
    assert page.evaluate("isSecureContext") is False
    set_up(page, ["Ann", "Bo"], "Spicy")
    page.check("#stakes")
    phone = start(page)
    expect(page.locator("#camera-state")).to_be_hidden()

    phone.enter("2 3 4 6 6 2")
    expect(page.locator("#moment")).to_have_text("Farkle!")
    phone.shows_turn("Bo")

    phone.enter("1 2r 3 4r 5 6")
    phone.shows_turn("Bo", 6000)
    expect(page.locator("#throw")).to_contain_text("Hot dice")
    phone.enter("4 4 4r 2 3 6")
    expect(page.locator("#sum")).to_have_text("Three 4s (400 × 2 for red)")
    phone.bank()
    phone.shows_totals(Ann=0, Bo=6800)

    expect(phone.asks).to_contain_text("Ann may start from 6,800 with 3 dice")
    expect(phone.asks).to_contain_text("Bo loses the 6,800")
    phone.press("Take the stakes")
    phone.enter("1 2 3")
    phone.bank()
    phone.shows_totals(Ann=6900, Bo=6800)

    server.restart()
    phone.enter("1r 2r 3r 4r 5 6")
    phone.bank()
    expect(page.locator("#ending")).to_contain_text("Last round")
    phone.shows_totals(Ann=6900, Bo=30800)
    phone.farkle()
    phone.shows_winner("Bo")

    server.restart()
    returning = Table(devices.phone())
    returning.shows_winner("Bo")
    returning.shows_totals(Ann=6900, Bo=30800)


def test_the_three_ways_to_enter_and_the_taps_they_take(server: Server, devices: Devices) -> None:
    party = gather(server, devices, "spicy")
    phone = party.phone

    def taps() -> int:
        count, phone.taps = phone.taps, 0
        return count

    phone.enter("1 5")
    expect(phone.page.locator("#bank")).to_have_text("Bank 150 for Ann")
    phone.bank()
    assert taps() == 3
    phone.enter("1r 5")
    phone.bank()
    assert taps() == 3
    phone.farkle()
    assert taps() == 1
    phone.enter("1 5 3 3 4 6")
    phone.enter("5")
    phone.tap("#next-throw")
    phone.answer_pad("The next one")
    phone.enter("1 2 2")
    phone.bank()
    taps()
    phone.total(350)
    assert taps() == 3
    phone.total(1250)
    assert taps() == 3
    for device in party.everyone:
        device.shows_totals(Ann=500, Bo=1800)


def test_tapping_dice_changes_the_keep_on_every_screen(server: Server, devices: Devices) -> None:
    party = gather(server, devices)
    party.phone.enter("2 2 1 2 6 5")
    party.screen.shows_turn("Ann", 350)
    party.screen.tap_thrown(0)
    party.screen.press("Don’t keep it")
    party.other_phone.shows_turn("Ann", 150)
    party.other_phone.tap_thrown(5)
    party.other_phone.press("Don’t keep it")
    party.phone.shows_turn("Ann", 100)
    party.phone.tap_thrown(2)
    party.phone.press("Don’t keep it")
    expect(party.phone.note).to_contain_text("At least one scoring die")
    party.phone.tap_thrown(2)
    party.phone.press("Close")  # looking at a kept die leaves it kept
    party.phone.tap_thrown(3)
    party.phone.press("Keep it")
    expect(party.screen.page.locator(".thrown .kept")).to_have_count(4)
    party.screen.bank()
    party.phone.shows_totals(Ann=300, Bo=0)


def test_a_refused_entry_says_why_and_stays_to_be_fixed(server: Server, devices: Devices) -> None:
    server.start_game("spicy", opening=500)
    phone = Table(devices.phone())
    phone.enter("1 3")
    phone.bank()
    expect(phone.note).to_contain_text("Every kept die must score, and 3 does not")
    phone.shows_entered(2)
    phone.tap("#erase")
    phone.enter("4r 2 3 6 4r")
    expect(phone.note).to_contain_text("Two red 4s")
    phone.tap("#erase")
    phone.enter("4")
    expect(phone.asks).to_contain_text("Ann needs 500")
    phone.press("Give up the turn")
    phone.shows_turn("Bo")
    phone.shows_totals(Ann=0, Bo=0)


def test_a_total_can_leave_dice_for_high_stakes(server: Server, devices: Devices) -> None:
    server.start_game("spicy", high_stakes="on")
    phone = Table(devices.phone(width=320))
    phone.tap("#mode")
    phone.page.locator("#left").select_option("2")
    phone.total(600)
    phone.press("Take the stakes")
    phone.farkle()
    phone.answer_pad("The first")
    expect(phone.page.locator("#moment")).to_have_text("Stakes lost!")
    phone.shows_totals(Ann=0, Bo=0)


def test_a_seats_phone_rests_until_its_turn(server: Server, devices: Devices) -> None:
    game = server.start_game()
    phone = Table(devices.phone())
    phone.more()
    with phone.page.expect_response(lambda response: "seat=1" in response.url):
        phone.page.get_by_label("This device scores for").select_option("Bo")
    phone.press("Close")
    assert server.parts.table.phones_at(game).online == {1}
    expect(phone.page.locator("#bank")).to_be_hidden()
    server.play(game, "score 100")
    phone.total(200)
    expect(phone.page.locator("#bank")).to_be_hidden()
    server.play(game, "rename Bo, Bob")
    phone.shows_totals(Ann=100, Bob=200)
    phone.press("Score for Ann")
    phone.total(300)
    phone.shows_totals(Ann=400, Bob=200)
