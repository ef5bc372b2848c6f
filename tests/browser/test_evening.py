"""The table page through an evening with no taps. The throws here are made up."""

import pytest
from playwright.sync_api import expect

from scorekeeper.referee import costs, play_or_toying
from tests.support.cameras import eventually
from tests.support.pages import Devices, check_accessible
from tests.support.server import Server
from tests.support.table import BOUNCE_MS, Table
from tests.support.voices import OVERHEAR

MARKS = (".marked", ".mark", ".mark b")


def test_screens_follow_the_countdown_the_win_and_the_rematch(
    server: Server, devices: Devices, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(costs, "WINNING_BANK_SECONDS", 600)
    monkeypatch.setattr(play_or_toying, "of_pace", lambda *_: 0.0)  # these throws come at the browser's pace
    game = server.start_game(target=1000)
    screen, phone = tables = Table(devices.screen(script=OVERHEAR)), Table(devices.phone(width=320))
    server.see(game, "1 1 1 2 3 4")
    for table in tables:
        expect(table.page.locator("#countdown span")).to_have_text("Bank 1,000 and Ann wins")
        expect(table.page.get_by_role("timer")).to_be_in_viewport()

    server.see(game, "1 2 3 3 4 6")
    for table in tables:
        table.shows_winner("Ann")
        expect(table.page.get_by_text("A rematch! Bo starts.", exact=True)).to_be_in_viewport()
    check_accessible(phone.page)

    for dice in ("5 2 3 4 4", "1 2 3 4", "5 2 2 3 4 6", "1 2 3 4 4", "5 3 4 6", "5 3 4"):
        server.see(server.parts.service.current_id, dice)
    for table in tables:
        table.shows_totals(Bo=250, Ann=0)
    server.see(server.parts.service.current_id, "1 4")  # what fell before the page moved to this game is old news
    eventually(lambda: "Ann throws" in " ".join(screen.page.evaluate("said")))


def test_a_rematch_asks_whether_it_began_with_what_may_have_been_an_idle_throw(
    server: Server, devices: Devices, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(play_or_toying, "of_pace", lambda *_: 0.0)  # these throws come at the browser's pace
    game = server.start_game()
    server.play(game, "score 300", "end")
    screen, phone = Table(devices.screen()), Table(devices.phone(width=320))
    for dice in ("5 5 5 2 3 6", "1 2 3 3 4 6", "5 2 3 4 4", "5 1 3 6"):
        server.see(game, dice)
    expect(screen.page.get_by_text("A rematch! Bo starts.", exact=True)).to_be_visible()
    server.see(game, "1 3")
    for table in (screen, phone):
        expect(table.question.get_by_text("Did the game begin with these dice?")).to_be_in_viewport()
        table.shows_totals(Bo=500, Ann=0)
    expect(screen.page.locator("#news")).to_contain_text("Did the game begin with these dice?")
    phone.page.wait_for_timeout(BOUNCE_MS)
    phone.question.get_by_role("button", name="No Bo starts").click()
    screen.shows_totals(Bo=0, Ann=0)
    expect(screen.question).to_be_hidden()


def test_no_label_hides_another_die_or_leaves_the_picture(devices: Devices) -> None:
    page = devices.screen("/history")
    boxes = [[0.4, 0, 0.5, 0.15], [0.4, 0.15, 0.5, 0.3], [0.4, 0.3, 0.5, 0.45], [0.3, 0.15, 0.4, 0.3]]
    page.evaluate(
        """async (boxes) => {
          const { markDice } = await import("/static/common/marks.js");
          const frame = Object.assign(document.createElement("div"), { className: "marked" });
          Object.assign(frame.style, { width: "480px", height: "320px" });
          document.body.append(frame);
          markDice(frame, boxes.map((box) => ({ die: "5", box })));
        }""",
        boxes,
    )
    frame, dice, labels = ([each.bounding_box() for each in page.locator(name).all()] for name in MARKS)
    for label in labels:
        x, y = label["x"] + label["width"] / 2, label["y"] + label["height"] / 2
        under = [0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"] for box in (*frame, *dice)]
        assert under == [True, False, False, False, False]
    assert len(labels) == len(boxes)


def test_a_table_turns_the_rematch_off_and_changes_what_it_said_of_high_stakes(
    server: Server, devices: Devices
) -> None:
    game = server.start_game("classic", high_stakes="on", target=5000)
    phone = Table(devices.phone())
    server.play(game, "roll 1 1 1 5 5 5", "bank")
    server.see(game, "1? 2 2 3 4 6")
    phone.question.get_by_role("button", name="Bo has 100").first.click()
    phone.page.wait_for_timeout(BOUNCE_MS)
    phone.question.get_by_role("button", name="Always").click()
    phone.menu()
    habit = phone.page.get_by_label("does the next player here take the stakes?")
    expect(habit).to_have_value("always")
    habit.select_option(label="Ask each time")
    phone.press("Close")

    server.play(game, "end")
    phone.page.get_by_label("Start the next game when the dice are thrown").uncheck()
    expect(phone.page.locator("#rematch-so-far")).to_be_hidden()
    following = server.state(server.start_game())
    assert following["settings"] == {"rematch_by_itself": False, "six_dice_stakes": "ask"}
