"""The scoreboard, the voice, the keys and the wake lock."""

import pytest
from playwright.sync_api import expect

from scorekeeper.game.game import Player
from tests.support.pages import Devices
from tests.support.server import Server
from tests.support.table import Table
from tests.support.voices import OVERHEAR

WATCH_WAKE_LOCK = """navigator.wakeLock.request = async () => {
    window.awake = true;
    return Object.assign(new EventTarget(), { release() { window.awake = false; } });
};"""


def test_the_table_screen_speaks_until_muted_and_phones_do_not(server: Server, devices: Devices) -> None:
    game = server.start_game()
    screen, phone = Table(devices.screen(script=OVERHEAR)), Table(devices.phone(script=OVERHEAR))
    phone.enter("1 5 3 3 4 6")
    screen.shows_turn("Ann", 150)
    phone.bank()
    screen.shows_turn("Bo")
    throw, bank = screen.page.evaluate("said")
    assert "Ann throws 1, 5, 3, 3, 4, 6" in throw
    assert "Ann banks 150" in bank and bank.endswith("Bo’s turn.")
    expect(phone.page.locator("#news[role=status]")).to_have_text(bank)
    assert phone.page.evaluate("said") == []

    screen.press("Voice")
    screen.page.reload()
    screen.wait_until_live()
    server.play(game, "farkle")
    expect(screen.page.locator("#news")).to_contain_text("Farkle!")
    assert screen.page.evaluate("said") == []


def test_keys_play_a_game(server: Server, devices: Devices) -> None:
    server.start_game("spicy", high_stakes="on")
    screen = Table(devices.screen())
    keyboard = screen.page.keyboard
    keyboard.type("44r412")
    keyboard.press("Backspace")
    keyboard.type("36")
    screen.shows_turn("Ann", 900)
    keyboard.press("ArrowRight")
    screen.shows_turn("Ann", 800)
    keyboard.press("Shift+Digit5")
    keyboard.type("kb")
    screen.shows_totals(Ann=900, Bo=0)
    keyboard.type("a")
    screen.shows_turn("Bo", 900)
    keyboard.type("t1250\n")
    screen.shows_totals(Ann=900, Bo=1250)
    keyboard.type("f")
    screen.shows_turn("Bo")
    keyboard.type("z")
    screen.shows_turn("Ann")
    keyboard.type("y")
    screen.shows_turn("Bo")
    keyboard.type("?")
    expect(screen.dialog).to_contain_text("Enter a red die")


def test_the_table_screen_stays_awake_during_a_game_or_says_that_it_cannot(server: Server, devices: Devices) -> None:
    game = server.start_game()
    screen = Table(devices.screen(script=WATCH_WAKE_LOCK))
    television = Table(devices.phone(width=1920))
    expect(television.note).to_contain_text("cannot keep the screen awake")
    assert screen.page.evaluate("awake") is True
    server.play(game, "score 5000")
    screen.shows_winner("Ann")
    assert screen.page.evaluate("awake") is False


SIZES = "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}


@pytest.mark.parametrize("count", [2, 3, 7, 8, 12])
def test_totals_are_read_across_the_table_and_grow_with_a_television(server, devices, count):
    game = server.start_game("boxed", ["Grandma Josephine Smith", *"BCDEFGHIJKL"][:count], target=50_000)
    server.play(game, "score 10350")
    page = Table(devices.screen(**LAPTOP)).page
    totals, names = (page.eval_on_selector_all(f"#scores {part}", SIZES) for part in (".total", ".name"))
    assert count > 8 or (min(totals) >= 48 and min(names) >= 24)
    for part in page.locator("#scores :is(.name, .total, .matters)").all():
        expect(part).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#scores li").first.get_by_role("img", name="leads")).to_be_visible()
    expect(page.locator("#scores .needs").last).to_have_text("500 to open")
    page.set_viewport_size({"width": 1920, "height": 1080})
    assert min(page.eval_on_selector_all("#scores .total", SIZES)) > 1.3 * min(totals)


def test_a_laptop_zoomed_to_150_percent_is_still_the_table_screen(server, devices):
    server.start_game()
    page = Table(devices.screen(viewport={"width": 911, "height": 420})).page
    expect(page.locator("#voice")).to_have_attribute("aria-pressed", "true")
    assert min(page.eval_on_selector_all("#scores .total", SIZES)) >= 32


def test_partners_share_a_row_and_a_win(server, devices):
    players = [Player(name, team=seat % 2) for seat, name in enumerate(("Ann", "Bo", "Cy", "Di"))]
    game = server.start_game("classic", players)
    server.play(game, "score 3000", "score 100")
    screen = Table(devices.screen())
    screen.shows_totals(**{"Ann & Cy": 3000, "Bo & Di": 100})
    expect(screen.page.locator("#scores .up")).to_have_text("Cy")
    screen.total(2000)
    expect(screen.page.locator("#whose-turn")).to_have_text("Ann and Cy win!")


@pytest.mark.parametrize("kind", ["screen", "phone"])
def test_the_pad_is_folded_away_while_the_camera_watches(server, devices, kind):
    game = server.start_game("spicy")
    watching = {"state": "watching", "dice": [], "area": None, "advice": []}
    table = Table(getattr(devices, kind)())
    expect(table.page.locator("#camera")).to_be_hidden()
    server.see(game, "1 5 2 3 3 6")
    table.shows_turn("Ann", 150)
    server.parts.screens.publish("camera", watching)
    expect(table.page.locator("#dice-keys")).to_be_hidden()
    assert table.page.locator("button:visible, a:visible, input:visible, select:visible").count() <= 8
    table.total(300)
    table.shows_totals(Ann=300, Bo=0)
    server.parts.screens.publish("camera", watching)
    expect(table.page.locator("#pad .entered")).to_be_hidden()
