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
    phone.shows_turn("Ann")
    expect(phone.page.locator(".thrown .kept")).not_to_have_count(0)
    return game, phone


@every_way
def test_dice_that_may_be_this_keep_or_the_next_throws_are_asked_about(server, devices, way):
    _, phone = after_a_throw(server, devices, way)
    phone.enter("1 5")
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
    expect(phone.page.locator("#taking")).to_have_text("Ann’s dice")
    assert [throw["dice"] for throw in server.state(game)["turn"]["throws"]] == [list("152336"), list("1423")]


def test_a_question_about_the_dice_ends_with_their_turn(server, devices):
    game, phone = after_a_throw(server, devices, "hand")
    phone.enter("1")
    phone.bank()
    expect(phone.pad_question).to_contain_text("Which throw")
    server.play(game, "bank")
    expect(phone.pad_question).to_contain_text("Ann’s turn ended")
    phone.answer_pad("Discard it")
    phone.shows_entered(0)


def test_a_keep_of_more_dice_than_are_due_is_not_taken_for_a_throw(server, devices):
    _, phone = after_a_throw(server, devices, "hand", "1 1 1 5 2 3")
    phone.enter("1 1")
    expect(phone.pad_question).to_contain_text("Which throw")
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


def test_bank_counts_while_a_question_is_open_and_the_answer_still_applies(server, devices):
    game = server.start_game()
    laptop = Table(devices.screen())
    server.see(game, "1 5? 2 4 4 6")
    expect(laptop.question).to_contain_text("Which dice did Ann throw?")
    laptop.bank()
    laptop.shows_totals(Ann=150, Bo=0)
    laptop.choose("Ann has 100")
    laptop.shows_totals(Ann=100, Bo=0)
    laptop.shows_turn("Bo", 0)


@pytest.mark.parametrize(
    ("dice", "ending", "answer", "totals"),
    [
        ("1 3", "#bank", None, (600, 700)),
        ("2 3", "#farkle", None, (0, 0)),
        ("1 5", "#bank", "Yes", (600, 750)),
        ("1 5", "#bank", "No", (600, 150)),
    ],
)
def test_entering_just_the_offered_dice_takes_the_stakes(server, devices, dice, ending, answer, totals):
    server.play(server.start_game(high_stakes="on"), "score 600 left 2")
    phone = Table(devices.phone())
    phone.enter(dice)
    phone.tap(ending)
    if answer:
        expect(phone.pad_question).to_contain_text("Did Bo take the stakes?")
        phone.answer_pad(answer)
    phone.shows_turn("Ann")
    phone.shows_totals(Ann=totals[0], Bo=totals[1])


def test_no_thanks_declines_the_stakes(server, devices):
    server.play(server.start_game(high_stakes="on"), "score 600 left 2")
    phone = Table(devices.phone())
    phone.press("No thanks")
    expect(phone.asks).to_be_empty()
    phone.enter("1 5")
    phone.bank()
    phone.shows_totals(Ann=600, Bo=150)


def test_farkle_just_after_a_farkles_dice_is_the_same_farkle(server, devices, monkeypatch):
    monkeypatch.setattr("scorekeeper.commands.taps.SAME_FARKLE_SECONDS", 60)  # however slow this machine is
    game = server.start_game()
    phone = Table(devices.phone())
    phone.enter("2 2 3 3 4 6")
    phone.farkle()
    expect(phone.note).to_contain_text("counted already")
    assert server.state(game)["current"] == "Bo"


def test_points_are_typed_at_once_and_far_too_many_are_asked_about(server, devices):
    server.start_game(target=1_000_000)
    laptop = Table(devices.screen())
    laptop.press("Points")
    laptop.page.keyboard.type("350000\n")
    expect(laptop.pad_question).to_contain_text("far more than usual")
    laptop.answer_pad("Bank it anyway")
    laptop.shows_totals(Ann=350_000, Bo=0)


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


def test_a_double_tap_undoes_one_move(server, devices):
    game = server.start_game()
    server.play(game, "score 100", "score 200")
    phone = Table(devices.phone())
    double_tap(phone, "#undo", 0)
    expect(phone.note).to_contain_text("Undone: Bo banks 200")
    assert server.totals(game) == {"Ann": 100, "Bo": 0}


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
    phone.page.locator("#left").select_option("1")
    phone.total(50)
    expect(phone.pad_question).to_contain_text("A turn cannot make 50 with 1 die left")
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
    expect(phone.page.locator("#paper .turn b")).to_have_text(["Farkle", "400…"])
    expect(phone.page.locator("#paper .turn small")).to_have_text(["0", "0", "0"])
    expect(phone.page.locator("#paper s")).to_have_text("1,100")
    phone.press("Close")
    phone.enter("5")
    expect(phone.page.locator("#bank")).to_have_text("Bank 450 for Ann")
    phone.shows_turn("Ann", 450)
