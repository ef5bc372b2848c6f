"""A tap has one meaning, shown before it counts."""

import pytest
from playwright.sync_api import expect

from scorekeeper.formats.records import read_record, write_record
from scorekeeper.game.game import Player
from scorekeeper.game.turn_facts import marks_of
from scorekeeper.rules.presets import rules_named
from tests.support.cameras import eventually
from tests.support.pages import check_accessible
from tests.support.table import Table

every_way = pytest.mark.parametrize("way", ["hand", "camera", "photo"])


def after_a_throw(server, devices, way, dice="1 5 2 3 3 6"):
    game = server.start_game()
    phone = Table(devices.phone())
    if way == "hand":
        phone.enter(dice)
    else:
        server.see(game, dice, photo=way == "photo")
    expect(phone.page.locator("#taking")).to_have_text("Ann’s next throw")
    return game, phone


@every_way
def test_dice_that_may_be_this_keep_or_the_next_throws_are_asked_about(server, devices, way):
    _, phone = after_a_throw(server, devices, way)
    phone.enter("1 5")
    expect(phone.page.locator("#taking")).to_have_text("Ann’s keep, or next throw")
    phone.bank()
    expect(phone.pad_question).to_contain_text("The next one: bank 300")
    phone.answer_pad("Kept from this one: bank 150")
    phone.shows_totals(Ann=150, Bo=0)

    phone.undo()
    phone.shows_turn("Ann", 150)
    phone.enter("1")
    phone.bank()
    phone.answer_pad("The next one: bank 250")
    phone.shows_totals(Ann=250, Bo=0)


@every_way
def test_the_next_throws_score_alike_however_the_first_came(server, devices, way):
    game, phone = after_a_throw(server, devices, way)
    phone.enter("1 4 4 2 5 2 3")
    phone.shows_turn("Ann", 300)
    phone.undo()
    phone.undo()
    phone.shows_turn("Ann", 150)

    phone.enter("1 4 2 3 3 6")  # meant for Bo, with no Bank
    phone.shows_entered(2)
    expect(phone.page.locator("#taking")).to_have_text("Ann’s next throw")
    assert [throw["dice"] for throw in server.state(game)["turn"]["throws"]] == [list("152336"), list("1423")]


def test_a_keep_of_more_dice_than_are_due_is_not_taken_for_a_throw(server, devices):
    _, phone = after_a_throw(server, devices, "hand", "1 1 1 5 2 3")
    phone.enter("1 1")
    expect(phone.pad_question).to_contain_text("Which throw?")
    check_accessible(phone.page)
    phone.enter("1 5")
    phone.answer_pad("Kept from this one")
    phone.shows_entered(0)
    phone.shows_turn("Ann", 1050)
    phone.undo()
    phone.enter("1 1 4")  # now they were the next throw, and this begins the one after
    phone.shows_turn("Ann", 1250)
    phone.shows_entered(1)


def test_a_farkle_after_the_stakes_costs_the_bank_only_on_the_first_throw(server, devices):
    game = server.start_game(high_stakes="on")
    server.play(game, "score 600 left 3")
    phone = Table(devices.phone(width=320))
    phone.press("Take the stakes")
    phone.enter("1")
    phone.farkle()
    phone.shows_turn("Ann")
    phone.shows_totals(Ann=600, Bo=0)

    for entered, answer, left in (("2", "The first", 0), ("", "A later one", 600)):
        phone.undo()
        phone.shows_turn("Bo")
        phone.enter(entered) if entered else phone.tap("#mode")
        phone.page.wait_for_timeout(300)
        phone.farkle()
        expect(phone.pad_question).to_contain_text("Which of Bo’s throws farkled?")
        phone.answer_pad(answer)
        phone.shows_turn("Ann")
        phone.shows_totals(Ann=left, Bo=0)
    assert read_record(write_record(server.parts.store.game(game))).state.seats[0].total == 600


def test_bank_waits_for_the_answer_to_an_open_question(server, devices):
    game = server.start_game()
    laptop = Table(devices.screen())
    server.see(game, "1 5 2 3 3 6", "1 5? 4 2")
    expect(laptop.asks).to_contain_text("Is this 1, 5, 4, 2?")
    laptop.bank()
    expect(laptop.pad_question).to_contain_text("Bank waits")
    assert server.totals(game) == {"Ann": 0, "Bo": 0}
    laptop.press("It was 1, 3, 4, 2")
    laptop.shows_totals(Ann=250, Bo=0)
    laptop.shows_turn("Bo", 0)


def test_dice_on_the_pad_are_banked_when_time_runs_out(server, devices, clock):
    game = server.parts.service.create_game(rules_named("classic"), ["Ann", "Bo"], {"timer_seconds": 20}).id
    server.play(game, "score 100")
    phone = Table(devices.phone())
    phone.enter("5 5 5")
    eventually(lambda: [entry.move for entry in server.parts.table.phones_at(game).entries] == ["kept 5 5 5"])
    clock.run(25)
    phone.shows_totals(Ann=100, Bo=500)
    phone.shows_entered(0)
    expect(phone.page.locator("#bank")).to_have_text("Bank")
    assert server.state(game)["turns"][1]["throws"][0]["source"] == "hand"


def test_an_entry_whose_turn_the_stand_in_played_is_never_the_next_players(server, devices, clock):
    game = server.parts.service.create_game(rules_named("classic"), ["Ann", "Bo"], {"timer_seconds": 300}).id
    phone = Table(devices.phone())
    phone.page.route("**/tab", lambda route: route.abort())
    phone.enter("5 5 5")
    while server.state(game)["current"] == "Ann":
        clock.run(2)
    expect(phone.pad_question).to_contain_text("Ann’s turn ended")
    expect(phone.page.locator("#bank")).to_have_text("Bank")
    phone.answer_pad("Bank it for Ann")
    phone.shows_totals(Ann=500, Bo=0)
    assert not marks_of(server.parts.store.game(game).state.turns[0])


def double_tap(table, selector, gap_ms):
    script = """async ([selector, gap]) => {
        document.querySelector(selector).click();
        await new Promise((wake) => setTimeout(wake, gap));
        document.querySelector(selector)?.click();
    }"""
    table.page.evaluate(script, [selector, gap_ms])
    table.page.wait_for_timeout(200)


def test_a_double_tap_strikes_one_throw_and_says_which(server, devices):
    game = server.start_game()
    phone = Table(devices.phone())
    server.see(game, "1 5 2 3 3 6", "1 4 4 2")
    phone.shows_turn("Ann", 250)
    double_tap(phone, "#felt .repair", 400)
    phone.shows_turn("Ann", 150)
    expect(phone.note).to_contain_text("Struck out the throw 1, 4, 4, 2")


def test_virtual_dice_are_thrown_once_and_fall_the_same_after_an_undo(server, devices):
    game = server.start_game("spicy", [Player(name, plays="virtual") for name in ("Ann", "Bo")])
    phone = Table(devices.phone())
    phone.page.keyboard.press("1")
    expect(phone.note).to_contain_text("Ann has virtual dice")
    double_tap(phone, "#virtual-throw", 200)
    first = server.state(game)
    assert first["version"] == 1
    phone.undo()
    expect(phone.page.locator(".thrown.waiting")).to_be_visible()
    phone.tap("#virtual-throw")
    expect(phone.page.locator(".thrown button")).to_have_count(6)
    assert server.state(game)["throw"]["dice"] == first["throw"]["dice"]


def test_the_page_makes_no_move_for_a_computer_though_the_route_does(server, devices, clock):
    game = server.start_game("classic", ["Ann", Player("Bot", plays="easy")], high_stakes="on")
    server.play(game, "score 600 left 3")
    laptop = Table(devices.screen())
    expect(laptop.asks).to_be_empty()
    for key in "af":
        laptop.page.keyboard.press(key)
    expect(laptop.note).to_contain_text("Bot is a computer")
    assert server.state(game)["version"] == 1
    assert laptop.page.request.post(f"{server.url}/api/games/{game}/moves", data={"move": "stakes"}).ok


def test_a_total_that_no_keeps_make_is_questioned_on_the_page_alone(server, devices):
    game = server.start_game(high_stakes="on")
    phone = Table(devices.phone())
    phone.tap("#mode")
    phone.page.get_by_label("Dice left").select_option("1")
    phone.total(50)
    expect(phone.pad_question).to_contain_text("No keeps come to 50 with one die left")
    assert server.state(game)["version"] == 0
    phone.answer_pad("Bank it anyway")
    phone.shows_totals(Ann=50, Bo=0)
    assert phone.page.request.post(f"{server.url}/api/games/{game}/moves", data={"move": "score 50 left 1"}).ok


def test_the_heading_button_felt_and_sheet_agree(server, devices):
    game = server.start_game(high_stakes="on")
    server.play(game, "score 1100 left 2", "stakes", "roll 2 3", "roll 4 4 4 2 3 6")
    phone = Table(devices.phone())
    phone.shows_turn("Ann", 400)
    phone.press("Sheet")
    expect(phone.page.locator("#turns li")).to_contain_text(["400 so far", "Farkle", "total 0, lost to High Stakes"])
    phone.press("Close")
    phone.enter("5")
    expect(phone.page.locator("#bank")).to_have_text("Bank 450 for Ann")
    phone.shows_turn("Ann", 450)


def test_a_question_about_who_threw_stays_until_it_is_answered(server, devices):
    game = server.start_game()
    laptop = Table(devices.screen())
    server.see(game, "1 2 3 4 5 6", "5 2 3 3 4 6", "1 2 3 4 4")
    expect(laptop.asks).to_contain_text("Who threw 5, 2, 3, 3, 4, 6")
    server.see(game, "5 2 3 4")
    server.play(game, "add Cy")
    expect(laptop.page.locator("#scores li")).to_have_count(3)
    expect(laptop.asks).to_contain_text("Who threw 5, 2, 3, 3, 4, 6")
    server.play(game, "score 500")  # from a program, which cannot be asked to wait
    expect(laptop.asks.or_(laptop.note).filter(has_text="Who threw")).to_be_visible()
