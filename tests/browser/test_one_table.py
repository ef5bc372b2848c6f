"""One game is at the table, and it changes only on purpose."""

import time

import pytest
from playwright.sync_api import expect

from scorekeeper.game.game import Player
from scorekeeper.rules.presets import rules_named
from tests.support.cameras import eventually
from tests.support.pages import check_accessible
from tests.support.table import Table, set_up
from tests.support.voices import OVERHEAR


def timed_game(server):
    return server.parts.service.create_game(rules_named("classic"), ["Ann", "Bo"], {"timer_seconds": 20}).id


def camera_throws(server, dice):
    server.see(server.parts.service.current_id, dice)


@pytest.mark.parametrize("way", ["new game", "rematch"])
def test_a_replaced_game_waits_and_every_screen_follows(server, devices, clock, way):
    old = timed_game(server)
    server.play(old, "score 100")
    phone = Table(devices.phone())
    if way == "rematch":
        laptop = Table(devices.screen())
        laptop.menu("Finish…")
        laptop.choose("Start again")
        expect(laptop.dialog).to_contain_text("This game is not over")
        assert server.parts.service.current_id == old
        laptop.press("Start the rematch")
    else:
        page = devices.screen("/new")
        set_up(page, ["Bo", "Ann"])
        page.get_by_role("button", name="Start the game").click()
        page.get_by_role("button", name="Put it aside").click()
        laptop = Table(page)
    for device in (laptop, phone):
        device.shows_totals(Bo=0, Ann=0)
        device.wait_until_live()
    new = server.parts.service.current_id
    server.parts.service.update_settings(new, {"timer_seconds": 0})
    clock.run(60)
    phone.total(300)
    laptop.shows_totals(Bo=300, Ann=0)
    assert (server.state(old)["version"], server.totals(new)) == (1, {"Bo": 300, "Ann": 0})


def test_a_game_alongside_leaves_the_camera_and_screens_until_it_asks_for_the_camera(server, devices, clock):
    first = server.start_game()
    laptop, page = Table(devices.screen()), devices.phone("/new")
    set_up(page, ["Cy", "Di"])
    page.get_by_role("button", name="Start the game").click()
    check_accessible(page)
    page.get_by_role("button", name="Play both at once").click()
    phone = Table(page)
    phone.total(200)
    phone.shows_totals(Cy=200, Di=0)
    camera_throws(server, "1 5 2 3 3 6")
    laptop.shows_turn("Ann", 150)

    phone.press("Use the camera here")
    expect(laptop.page.locator("#alerts")).to_contain_text("watching another game")
    camera_throws(server, "1 1 2 3 3 6")
    phone.shows_turn("Di", 200)
    laptop.bank()
    laptop.shows_totals(Ann=150, Bo=0)

    server.play(first, "score 5000")
    laptop.press("Rematch")
    laptop.shows_totals(Bo=0, Ann=0)
    phone.shows_turn("Di", 200)
    assert phone.page.url.endswith(server.parts.service.current_id)


@pytest.mark.parametrize("has_another", [True, False])
def test_reading_a_timed_game_through_correct_moves_nothing(server, devices, clock, has_another):
    old = timed_game(server)
    server.play(old, "score 100")
    tonight = server.start_game() if has_another else old
    page = devices.screen(f"/history/games/{old}")
    page.get_by_role("link", name="Correct").click()
    expect(page.locator("#paper .turn")).to_have_count(1)
    eventually(lambda: server.parts.table.phones_at(old).held)
    clock.run(60)
    assert (server.state(old)["version"], server.parts.service.current_id) == (1, tonight)


def test_a_game_that_a_correction_reopens_waits_for_resume(server, devices, clock):
    old = server.start_game("classic", ["Ann", Player("Bot", plays="coach")])
    server.play(old, "score 5000")
    tonight = server.start_game()
    laptop, phone = Table(devices.screen()), Table(devices.phone(f"/play/{old}"))
    phone.open_turn("Ann", 1)
    phone.page.fill("#turn-field", "500")
    phone.save("The game is open again")
    expect(phone.asks).to_contain_text("Another game has been started")
    expect(phone.page.locator("#bank")).to_be_hidden()
    clock.run(30)
    camera_throws(server, "1 5 2 3 3 6")
    laptop.shows_turn("Ann", 150)
    assert (server.state(old)["turn_count"], server.parts.service.current_id) == (1, tonight)

    phone.press("Play on")
    laptop.shows_totals(Ann=500, Bot=0)
    eventually(lambda: not server.parts.table.phones_at(old).held)
    clock.run(3)
    assert server.state(old)["turn_count"] == 2


def test_a_game_left_for_a_week_asks_before_it_scores(server, devices, monkeypatch):
    now = time.time()
    with monkeypatch.context() as then:
        then.setattr(time, "time", lambda: now - 7 * 24 * 3600)
        game = server.start_game()
        server.play(game, "score 100")
    server.restart()
    laptop = Table(devices.screen())
    camera_throws(server, "2 3 3 4 4 6")
    camera_throws(server, "1 5 2 3 3 6")
    expect(laptop.asks).to_contain_text("left hours ago")
    laptop.page.keyboard.press("f")
    expect(laptop.note).to_contain_text("This game is waiting")
    assert server.state(game)["version"] == 1
    laptop.press("Play on")
    laptop.choose("Yes")
    laptop.shows_turn("Bo", 150)


def test_of_two_screens_one_speaks_and_the_other_takes_over_when_it_goes(server, devices):
    game = server.start_game()
    first, second = (Table(devices.screen(script=OVERHEAR)) for _ in range(2))
    second.page.wait_for_timeout(200)
    server.play(game, "score 100")
    for screen in (first, second):
        expect(screen.page.locator("#news")).to_contain_text("Ann banks 100")
    assert [len(screen.page.evaluate("said")) for screen in (first, second)] == [0, 1]
    second.page.goto("about:blank")
    first.page.wait_for_timeout(300)
    server.play(game, "score 200")
    expect(first.page.locator("#news")).to_contain_text("Bo banks 200")
    assert len(first.page.evaluate("said")) == 1
