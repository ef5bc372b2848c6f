"""How the table page shows the camera's throws and questions. The throws here are made up."""

from playwright.sync_api import expect

from tests.support.pages import Devices
from tests.support.server import Server
from tests.support.sightings import sighting
from tests.support.table import Table, gather


def test_a_question_sits_beside_the_game_and_something_else_opens_its_turn(server: Server, devices: Devices) -> None:
    party = gather(server, devices)
    server.see(party.game, "1 5? 2 4 4 6", "1 2 2 3 4 4")
    for device in party.everyone:
        device.shows_turn("Bo", 100)
        expect(device.question).to_contain_text("Which dice did Ann throw?")
        expect(device.question).to_contain_text("Just now")
        expect(device.question.locator("img")).to_be_visible()
        expect(device.question.locator(".asked .in-doubt .die")).to_have_accessible_name("5")
        expect(device.question.get_by_role("button", name="150")).to_be_in_viewport()
        expect(device.page.locator("#bank")).to_be_in_viewport()
    party.phone.press("Something else")
    party.phone.pick_die(1, 1)
    party.phone.tap_face("2")
    party.phone.save("Ann goes from 150 to 100")
    party.screen.shows_totals(Ann=100, Bo=0)
    party.screen.shows_turn("Bo", 100)
    expect(party.other_phone.question).to_be_empty()
    party.screen.undo()
    expect(party.other_phone.question).to_contain_text("Which dice did Ann throw?")


def test_misread_false_and_misplaced_throws_are_repaired(server: Server, devices: Devices) -> None:
    game = server.start_game("classic", ["Ann", "Bo", "Cy"])
    phone = Table(devices.phone())
    server.see(game, "1 2 3 3 4 6")
    phone.shows_turn("Ann", 100)
    phone.tap_thrown(1)
    phone.tap_face("5")
    phone.shows_turn("Ann", 150)

    server.see(game, "1 1 2 3")
    phone.shows_turn("Ann", 350)
    phone.tap_thrown(0)
    phone.press("Not a throw")
    phone.shows_turn("Ann", 150)

    server.see(game, "5 2 3 3 4 6")
    phone.shows_turn("Bo", 50)
    for label in ("Correct", "Cy", "Save"):
        phone.press(label)
    phone.shows_turn("Cy", 50)
    phone.shows_totals(Ann=150, Bo=0, Cy=0)


def test_a_late_bank_never_banks_for_the_next_player(server: Server, devices: Devices) -> None:
    game = server.start_game()
    phone = Table(devices.phone())
    server.see(game, "1 5 3 3 4 6")
    phone.shows_turn("Ann", 150)
    phone.page.clock.install(time=0)
    phone.page.clock.pause_at(3600)
    server.see(game, "1 1 2 3 4 6")
    phone.shows_turn("Bo", 200)
    expect(phone.page.locator("#bank")).to_have_text("Banked")
    phone.page.dispatch_event("#bank", "click")
    expect(phone.page.locator("#bank")).to_have_text("Bank 200 for Bo")
    assert server.totals(game) == {"Ann": 150, "Bo": 0}


def test_dice_entered_by_hand_after_the_camera_count_once(server: Server, devices: Devices) -> None:
    game = server.start_game()
    phone = Table(devices.phone())
    server.see(game, "1 5 3 3 4 6")
    phone.shows_turn("Ann", 150)
    phone.enter("6 4 3 3 5 1")
    expect(phone.note).to_contain_text("counted already")
    phone.enter("1")
    phone.bank()
    phone.answer_pad("Kept from this one")
    phone.shows_totals(Ann=100, Bo=0)

    server.see(game, "1 5 3 3 4 6")
    phone.shows_turn("Bo", 150)
    phone.enter("1")
    phone.tap("#next-throw")
    phone.answer_pad("The next one")
    phone.shows_turn("Bo", 250)


def test_the_camera_panel_marks_the_dice_and_shows_each_state(server: Server, devices: Devices) -> None:
    server.start_game()
    screen = Table(devices.screen())
    page = screen.page
    page.route("**/_/camera/preview", lambda route: route.fulfill(body=sighting("4r").jpeg, content_type="image/jpeg"))
    page.route("**/_/camera/{pause,read-now}", lambda route: route.fulfill(json={}))

    def report(state: str) -> None:
        dice = [{"die": "4r", "box": [0.25, 0.5, 0.5, 0.75], "doubtful": False}]
        server.parts.screens.publish("camera", {"state": state, "dice": dice, "area": None, "advice": ["Too dark."]})

    report("hand")
    expect(page.locator("#camera")).to_contain_text("Waiting for the dice to rest")
    expect(page.locator("#camera")).to_contain_text("Too dark.")
    expect(page.locator("#camera img")).to_be_visible()
    picture, mark = page.locator("#camera img").bounding_box(), page.locator("#camera .mark").bounding_box()
    assert picture and mark
    assert abs(mark["x"] - picture["x"] - picture["width"] / 4) < 1
    assert abs(mark["y"] - picture["y"] - picture["height"] / 2) < 1
    for label, route in (("Pause the camera", "pause"), ("Read the dice now", "read-now")):
        with page.expect_request(f"**/_/camera/{route}"):
            screen.menu(label)
    report("lost")
    expect(page.locator("#camera")).to_contain_text("Camera lost")
    expect(page.locator("#camera img")).to_be_hidden()
