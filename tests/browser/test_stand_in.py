"""The coach, computer opponents, virtual dice, the timer and the stand-in, at a live table."""

import time

import pytest
from playwright.sync_api import expect

from scorekeeper.game.game import Player
from tests.support.pages import PATIENCE_MS, Devices, check_accessible
from tests.support.server import Server
from tests.support.sightings import sighting
from tests.support.table import Table, set_up, start


@pytest.fixture(autouse=True)
def quick_pace(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("scorekeeper.autoplay.schedule.PACE_SECONDS", 0.02)
    monkeypatch.setattr("web.live.table.LOOK_SECONDS", 0.02)


def wait_for_turns(server: Server, game: str, turns: int) -> None:
    give_up_at = time.monotonic() + PATIENCE_MS / 1000
    while server.parts.store.game(game).state.turns_finished < turns:
        assert time.monotonic() < give_up_at, "the table has jammed"
        time.sleep(0.01)


def test_one_person_plays_a_computer_with_virtual_dice_on_a_phone(server: Server, devices: Devices) -> None:
    page = devices.phone("/new", width=320)
    set_up(page, ["Ann"], "Spicy")
    page.click("#no-dice summary")
    page.get_by_label("Add the coach computer").click()
    page.locator("#virtual-seats").get_by_label("Ann").check()
    page.get_by_label("Turn timer").select_option(label="5 minutes")
    check_accessible(page)
    phone = start(page)
    expect(page.locator("#timer")).to_contain_text("4:")
    expect(page.locator("#dice-keys")).to_be_hidden()
    check_accessible(page)
    store, game = server.parts.store, server.parts.service.current_id
    assert game
    for turns in (2, 4):
        expect(page.locator("#virtual-throw")).to_have_text("Throw 6 dice")
        with page.expect_response("**/throw") as thrown:
            page.click("#virtual-throw")
        if not thrown.value.json()["throw"]["farkle"]:
            phone.bank()
        wait_for_turns(server, game, turns)
        page.reload()
        phone.wait_until_live()
    sources = [{throw.origin.source for throw in turn.throws} for turn in store.game(game).state.turns]
    assert sources == [{"virtual"}, {"computer"}] * 2


def test_a_whole_game_is_played_on_two_phones(server: Server, devices: Devices) -> None:
    game = server.start_game("classic", [Player(name, plays="virtual") for name in ("Ann", "Bo")], target=300)
    phones = {"Ann": Table(devices.phone()), "Bo": Table(devices.phone())}
    while name := (state := server.state(game))["current"]:
        phone = phones[name]
        phone.shows_turn(name, 0)
        with phone.page.expect_response("**/throw") as thrown:
            phone.page.keyboard.press("d")
        if thrown.value.json()["bank"]:
            expect(phone.page.locator("#bank")).to_contain_text(f"for {name}")
            phone.bank()
        else:
            phone.page.wait_for_timeout(300)  # or the other phone's next Bank would pass for a bounce of its last
        wait_for_turns(server, game, state["turn_count"] + 1)
    for phone in phones.values():
        phone.shows_winner(state["winner"])


def test_a_virtual_throw_follows_the_keep_just_tapped(server: Server, devices: Devices) -> None:
    game = server.start_game()
    server.play(game, "roll 1 5 3 3 4 6")
    phone = Table(devices.phone())
    phone.more()
    phone.press("Ann: Virtual dice")
    check_accessible(phone.page)
    phone.press("Close")
    expect(phone.page.locator("#virtual-throw")).to_have_text("Throw 4 dice")
    phone.tap_thrown(0)
    with phone.page.expect_response("**/throw"):
        phone.page.evaluate(
            "for (const id of ['#misread .row button', '#virtual-throw']) document.querySelector(id).click()"
        )
    first, second = server.state(game)["turns"][0]["throws"]
    assert (first["kept"], second["count"], second["source"]) == (["5"], 5, "virtual")


def test_the_coach_is_off_until_asked_for_and_then_follows_the_game(server: Server, devices: Devices) -> None:
    game = server.start_game(target=1000)
    server.play(game, "score 950", "roll 4 4 4 5 2 3")
    phone, screen = Table(devices.phone(width=320)), Table(devices.screen())
    coach = phone.page.locator("#coach")
    expect(coach).to_be_hidden()
    assert not (server.folder / "coach").exists()
    phone.more()
    phone.page.check("#coach-wanted")
    phone.press("Close")
    expect(coach).to_contain_text("to win")
    phone.press("Why?")
    expect(phone.dialog).to_contain_text("Playing for the best chance of winning the game.")
    expect(phone.dialog.locator("tbody tr").filter(has_text="2 dice")).to_contain_text("44.4%")
    check_accessible(phone.page)
    phone.press("Close")
    server.play(game, "bank", "kept 5")
    expect(coach).to_contain_text("Bank 50 and win")
    expect(screen.page.locator("#coach")).to_be_hidden()


def test_the_timer_waits_for_a_question_and_then_the_stand_in_banks(server: Server, devices: Devices) -> None:
    game = server.start_game()
    server.parts.service.see(game, sighting("1 5? 3 3 4 6"))
    screen = Table(devices.screen())
    expect(screen.page.locator("#timer")).to_be_hidden()
    server.parts.service.update_settings(game, {"timer_seconds": 1})
    screen.page.wait_for_timeout(1300)
    expect(screen.page.locator("#timer")).to_have_text("0:01, paused")
    screen.choose("Ann has 150")
    wait_for_turns(server, game, 1)
    server.parts.service.update_settings(game, {"timer_seconds": 300})
    turn = server.state(game)["turns"][0]
    assert (turn["outcome"], turn["points"], turn["end_source"]) == ("bank", 150, "stand-in")
    expect(screen.page.locator("#timer")).to_contain_text("4:")
    screen.more()
    with screen.page.expect_response("**/timer"):
        screen.page.get_by_label("Turn timer").select_option(label="Off")
    expect(screen.page.locator("#timer")).to_be_hidden()


def test_a_seat_that_is_away_is_played_until_its_player_is_back(server: Server, devices: Devices) -> None:
    game = server.start_game("spicy", target=1_000_000)
    screen = Table(devices.screen())
    screen.more()
    screen.press("Ann: Away")
    screen.press("Close")
    screen.shows_turn("Bo")
    screen.press("Ann is back")
    expect(screen.page.locator("#unattended")).to_be_hidden()
    screen.total(100)
    screen.shows_turn("Ann", 0)
    screen.page.wait_for_timeout(300)
    assert [turn["end_source"] for turn in server.state(game)["turns"]] == ["stand-in", "hand"]


def test_a_phone_that_has_gone_loses_its_seat_only_once_time_is_up(
    server: Server, devices: Devices, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("web.live.screens.PING_SECONDS", 0.05)  # a write is what finds that a phone has gone
    game = server.start_game("spicy", target=1_000_000)
    screen, phone = Table(devices.screen()), Table(devices.phone())
    phone.more()
    with phone.page.expect_response("**/events?*seat=0*"):
        phone.page.select_option("#seat", label="Ann")
    table_page = phone.page.url
    phone.page.goto("about:blank")
    screen.page.wait_for_timeout(500)
    assert (server.parts.table.phones_at(game).online, server.state(game)["version"]) == (set(), 0)

    server.parts.service.update_settings(game, {"timer_seconds": 1})
    wait_for_turns(server, game, 1)
    server.parts.service.update_settings(game, {"timer_seconds": 300})
    expect(screen.page.locator("#unattended")).to_contain_text("Ann is back")
    screen.shows_turn("Bo")
    phone.page.goto(table_page)
    expect(screen.page.locator("#unattended")).to_be_hidden()
