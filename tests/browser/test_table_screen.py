"""The voice, the keys and the wake lock."""

from playwright.sync_api import expect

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
