"""Fast thumbs, races, reloads and lost Wi-Fi."""

from playwright.sync_api import Route, expect

from tests.support.pages import Devices
from tests.support.server import Server
from tests.support.table import Table, gather, set_up, start

MOVES = "**/_/games/*/moves"


def tap_at_once(table: Table, *selectors: str) -> None:
    table.page.evaluate("(all) => all.forEach((each) => document.querySelector(each).click())", list(selectors))


def keys(dice: str) -> list[str]:
    return [f'[data-die="{die}"]' for die in dice.split()]


def test_taps_faster_than_the_server_are_neither_dropped_nor_doubled(server: Server, devices: Devices) -> None:
    party = gather(server, devices)
    ann = [*keys("1 5 3 3 4 6"), *keys("1 2 2 3"), "#bank"]
    bounced_farkle = ["#farkle", "#farkle"]
    tap_at_once(party.phone, *ann, *bounced_farkle, *keys("5 5"), "#bank", *keys("1"), "#bank", "#bank")
    for device in party.everyone:
        device.shows_totals(Ann=350, Bo=100)
    assert server.state(party.game)["turn_count"] == 4


def test_two_phones_at_once_make_one_move_and_the_other_is_told(server: Server, devices: Devices, monkeypatch) -> None:
    party = gather(server, devices)
    party.phone.enter("1 5")
    party.other_phone.enter("1")
    party.phone.bank()
    party.other_phone.shows_turn("Bo")
    party.other_phone.bank()
    expect(party.other_phone.note).to_contain_text("Someone else moved first")
    party.other_phone.answer_pad("Correct Ann’s turn")
    party.other_phone.page.fill("#turn-field", "100")
    party.other_phone.save()
    party.screen.shows_totals(Ann=100, Bo=0)

    monkeypatch.setattr("scorekeeper.commands.taps.SAME_FARKLE_SECONDS", 60)  # however slow this machine is
    party.phone.farkle()
    party.other_phone.shows_turn("Ann")
    party.other_phone.farkle()
    expect(party.other_phone.note).to_contain_text("counted already")
    assert server.state(party.game)["turn_count"] == 2


def test_a_half_entered_throw_survives_reload_rotation_and_sleep(server: Server, devices: Devices) -> None:
    party = gather(server, devices)
    phone, page = party.phone, party.phone.page
    phone.enter("1 5")
    page.reload()
    phone.shows_entered(2)
    page.set_viewport_size({"width": 568, "height": 320})
    phone.enter("3")

    sleep = """(hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(sleep, True)
    server.play(party.game, "score 100", "score 200")
    party.screen.shows_totals(Ann=100, Bo=200)
    phone.shows_totals(Ann=0, Bo=0)
    page.evaluate(sleep, False)
    phone.shows_totals(Ann=100, Bo=200)
    phone.shows_entered(3)


def test_taps_made_out_of_reach_are_sent_when_the_table_is_back(server: Server, devices: Devices) -> None:
    party = gather(server, devices)
    server.stop()
    party.phone.enter("1 1")
    party.phone.bank()
    party.phone.enter("5")
    party.phone.bank()
    party.phone.enter("1")
    for device in party.everyone:
        expect(device.page.locator("#alerts")).to_contain_text("Out of reach")
    server.start()
    for device in party.everyone:
        device.shows_totals(Ann=200, Bo=50)
        expect(device.page.locator("#alerts")).to_be_empty()
    party.phone.shows_entered(1)


def test_a_move_whose_reply_is_lost_counts_once_and_later_taps_do_not_land_on_others(
    server: Server, devices: Devices
) -> None:
    game = server.start_game()
    phone = Table(devices.phone())

    def lose_reply(route: Route) -> None:
        move = route.request.post_data_json
        assert move
        server.parts.service.play(game, move["move"], version=move["version"], key=move["key"])
        route.abort()

    phone.page.route(MOVES, lose_reply)
    phone.total(300)
    phone.shows_totals(Ann=300, Bo=0)
    phone.farkle()
    server.play(game, "score 500")
    phone.page.reload()
    phone.page.unroute(MOVES)
    expect(phone.note).to_contain_text("Your next tap was not used")
    phone.shows_totals(Ann=300, Bo=500)
    phone.shows_turn("Ann")


def test_a_phone_joins_by_typing_the_code_and_leaves_when_it_changes(server: Server, devices: Devices) -> None:
    screen = devices.screen()
    page = devices.open(server.phone_url, 320)
    page.get_by_label("Table code").fill("AAAAAA")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not the table code")
    with page.expect_response("**/_/events"):
        page.get_by_label("Table code").fill(server.parts.guests.code.lower())
        page.keyboard.press("Enter")

    set_up(screen, ["Ann", "Bo"])
    table = start(screen)
    Table(page).shows_turn("Ann")

    table.menu("Join with a phone")
    expect(table.dialog).to_contain_text(server.parts.guests.code)
    expect(table.dialog).to_contain_text("same Wi-Fi")
    table.press("Change the code, and send every phone away")
    expect(page.get_by_role("heading", name="Join the table")).to_be_visible()
