"""What differs on other people's phones and browsers, with Chromium standing in."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.serving import ROOT
from tests.support.pages import check_accessible
from tests.support.table import Table
from tests.support.voices import LOCAL, ONLINE, overhearing

LOCK_AFTER_A_TAP = """navigator.wakeLock.request = async () => {
    if (!window.tapped) throw new DOMException("", "NotAllowedError");
    window.awake = true;
    return new EventTarget();
};
addEventListener("click", () => (window.tapped = true), { capture: true });"""


def test_dice_have_a_size_where_there_are_no_container_units(server, devices):
    server.play(server.start_game("spicy"), "roll 1 5 2 3 3 6")
    page = devices.phone()
    page.route(
        "**/*.css",
        lambda route: route.fulfill(
            content_type="text/css",
            body=re.sub(r"(?<=[0-9])cqw", "nosuch", (ROOT / "web" / route.request.url.split("/", 3)[3]).read_text()),
        ),
    )
    page.reload()
    Table(page).shows_turn("Ann", 150)
    widths = page.eval_on_selector_all("#pad .die, .thrown .die", "(dice) => dice.map((die) => die.offsetWidth)")
    assert (len(widths), min(widths) >= 44) == (18, True)
    check_accessible(page)


def test_the_wake_lock_is_asked_for_again_on_the_next_tap(server, devices):
    server.start_game()
    laptop = Table(devices.screen(script=LOCK_AFTER_A_TAP))
    expect(laptop.note).to_contain_text("cannot keep the screen awake")
    laptop.enter("1")
    assert laptop.page.evaluate("window.awake")


@pytest.mark.parametrize(("voices", "heard"), [((ONLINE, LOCAL), ["Local"]), ((ONLINE,), [])])
def test_only_a_local_voice_speaks(server, devices, voices, heard):
    game = server.start_game()
    laptop = Table(devices.screen(script=overhearing(*voices)))
    server.play(game, "score 100")
    laptop.shows_turn("Bo")
    assert laptop.page.evaluate("speakers") == heard


def test_a_page_that_wakes_to_a_dead_stream_that_looks_open_catches_up(server, devices):
    game = server.start_game()
    remember_streams = (
        "EventSource = class extends EventSource { constructor(url) { super(url); window.stream = this; } }"
    )
    page = devices.phone(script=remember_streams)
    page.clock.install()
    page.reload()
    phone = Table(page)
    page.evaluate("stream.close()")  # which tells the page nothing
    server.play(game, "score 100")
    page.wait_for_timeout(200)
    phone.shows_totals(Ann=0, Bo=0)
    page.clock.fast_forward(13_000)
    phone.shows_totals(Ann=100, Bo=0)


def test_a_printed_game_has_every_round_and_turn_and_no_buttons(server, devices):
    game = server.start_game(target=100_000)
    server.play(game, *["roll 1 5 2 3 3 6; bank"] * 80)
    page = devices.screen(f"/history/games/{game}")
    page.wait_for_selector("#frame h3")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(page.locator("#every-turn li")).to_have_count(80)
    expect(page.locator("button:visible, nav:visible")).to_have_count(0)
    assert page.locator(".scrolls").evaluate("(box) => box.scrollHeight <= box.clientHeight")
    assert 2 <= len(re.findall(rb"/Type /Page\b", page.pdf())) <= 5
