"""Choosing players and rules."""

from playwright.sync_api import Page, expect

from scorekeeper.history.exporting import turns_csv
from scorekeeper.rules.presets import rules_named
from tests.support.pages import Devices, check_accessible
from tests.support.server import Server
from tests.support.table import Table, set_up, start


def open_rules(page: Page, *groups: str) -> None:
    page.get_by_role("button", name="House rules").click()
    for group in groups:
        page.get_by_text(group, exact=True).click()


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def test_known_players_take_a_tap_each_and_the_start_rotates(server: Server, devices: Devices) -> None:
    server.play(server.start_game("classic", ["Ann", "Bo", "Cy"]), "score 5000")
    page = devices.phone("/new", width=320)
    press(page, "Start the game")
    expect(page.locator("#setup-error")).to_have_text("Add at least one player.")
    for name in ("Ann", "Bo", "Cy"):
        press(page, f"Add {name}")
    expect(page.locator("#setup-error")).to_be_empty()
    expect(page.locator("#players strong")).to_have_text(["Bo", "Cy", "Ann"])
    set_up(page, ["ann"])
    expect(page.locator("#name-error")).to_contain_text("playing already")
    press(page, "Move Bo to the end")
    press(page, "Move Bo up")
    page.get_by_label("Player’s name").fill("Di")
    start(page).shows_totals(Cy=0, Bo=0, Ann=0, Di=0)


def test_partners_sit_alternately_and_the_same_game_again_is_one_tap(server, devices):
    page = devices.phone("/new", width=320)
    expect(page.locator("#again")).to_have_count(0)
    set_up(page, ["Ann", "Bo", "Cy"], "Zilch")
    expect(page.get_by_label("Play in teams")).to_be_hidden()
    set_up(page, ["Di"], "Zilch")
    page.get_by_label("Play in teams").select_option(label="2 teams")
    press(page, "Move Di up")
    expect(page.locator("#partners li")).to_have_text(["Ann and Di", "Bo and Cy"])
    page.click("#no-dice summary")
    page.get_by_label("Cy", exact=True).check()
    check_accessible(page)
    start(page)
    page.wait_for_url("**/play/*")
    server.play(server.parts.store.current_game().id, "score 350", "end")

    page.goto(f"{server.phone_url}/new")
    page.get_by_role("button", name="Same as last time Bo, Di, Cy and Ann · Zilch").click()
    page.wait_for_url("**/play/*")
    game = server.parts.store.current_game()
    assert (game.rules.preset, game.version) == ("zilch", 0)
    seats = [(seat.name, seat.team, seat.plays) for seat in game.state.seats]
    assert seats == [("Bo", 0, "real"), ("Di", 1, "real"), ("Cy", 0, "virtual"), ("Ann", 1, "real")]


def test_a_game_played_alongside_is_replaced_without_touching_the_table(server, devices):
    at_the_table = server.start_game("classic", ["Ann", "Bo"])
    other = server.parts.service.create_game(rules_named("zilch"), ["Cy", "Di"], alongside=True).id
    page = devices.phone(f"/new?from={other}")
    page.get_by_role("button", name="Same as last time").click()
    expect(page.locator("#two-games")).to_contain_text("Playing in it: Cy and Di.")
    page.get_by_role("button", name="Put it aside").click()
    page.wait_for_url("**/play/*")
    store, new = server.parts.store, page.url.rpartition("/")[2]
    assert [store.place_of(game) for game in (at_the_table, other, new)] == [
        ("table", None),
        ("", new),
        ("alongside", None),
    ]


def test_the_editor_shows_only_the_options_that_apply(devices):
    page = devices.screen("/new", locale="de")
    expect(page.locator("#rule-sets input:visible")).to_have_count(3)
    page.click("#more-games summary")
    page.locator("#other-games input").last.check()
    page.click("#edit-rules")
    expect(page.locator("[name=target]")).to_have_value("5.000")
    expect(page.locator("[name=three_pairs]")).to_be_hidden()
    page.locator("#options summary").last.click()
    page.check("[name=dice][value='6']")
    expect(page.locator("[name=three_pairs]")).to_be_visible()
    page.click("#options .primary")
    expect(page.locator("#changes")).to_contain_text("1 ")


def test_house_rules_apply_to_their_own_game_only(server: Server, devices: Devices) -> None:
    page = devices.phone(width=320)
    set_up(page, ["Ann", "Bo"])
    open_rules(page, "Bigger combinations")
    example = page.locator("#examples li").nth(2)
    expect(example).to_contain_text("400")
    page.get_by_label("Counts as three pairs", exact=True).check()
    expect(example).to_contain_text("1,500")

    page.get_by_label("Three pairs 0 turns").fill("0")
    press(page, "Use for this game")
    expect(page.locator("#rules-error")).to_contain_text("does not go with “Three pairs”")
    page.get_by_label("Three pairs 0 turns").fill("1,500")
    page.get_by_label("Six dice with nothing to keep").fill("500")
    press(page, "Use for this game")
    phone = start(page)
    screen, other_phone = Table(devices.screen()), Table(devices.phone())

    phone.enter("2 2 2 2 6 6")
    screen.shows_turn("Ann", 1500)
    phone.enter("2 2 3 3 4 6")
    other_phone.shows_turn("Ann", 2000)
    expect(screen.page.locator("#throw")).to_contain_text("Hot dice")
    other_phone.press("Rules")
    expect(other_phone.dialog.get_by_role("row", name="Four of a kind and a pair")).to_contain_text("1,500")

    page.goto(f"{server.phone_url}/new")
    set_up(page, ["Ann", "Bo"], "A short game")
    press(page, "Start the game")
    page.get_by_role("button", name="Put it aside").click()
    phone = Table(page)
    phone.enter("2 2 2 2 6 6")
    other_phone.shows_turn("Bo", 400)
    phone.press("Rules")
    expect(phone.dialog).not_to_contain_text("Four of a kind and a pair")


def test_changing_a_saved_set_leaves_a_begun_game_alone(server: Server, devices: Devices) -> None:
    page = devices.screen()
    set_up(page, ["Ann", "Bo"], "Kingdom")
    open_rules(page, "Single dice and three of a kind")
    page.get_by_label("One 1").fill("200")
    press(page, "Save…")
    page.get_by_label("Name for these rules").fill("Gran's")
    press(page, "Save")
    expect(page.get_by_role("radio", name="Gran's")).to_be_checked()
    screen = start(page)

    editor = devices.phone("/new")
    set_up(editor, [], "Gran's")
    open_rules(editor, "Single dice and three of a kind")
    expect(editor.get_by_label("One 1")).to_have_value("200")
    editor.get_by_label("One 1").fill("300")
    press(editor, "Use for this game")
    expect(editor.locator("#changes")).to_have_text("1 rule is changed from Gran's.")
    assert server.parts.store.saved_rules()["Gran's"].single_one == 200
    open_rules(editor)
    press(editor, "Save…")
    press(editor, "Save")
    expect(editor.locator("#sure")).to_contain_text("Other rules are saved as Gran's")
    check_accessible(editor)
    press(editor, "Replace them")
    expect(editor.locator("#house-rules")).to_be_hidden()
    assert server.parts.store.saved_rules()["Gran's"].single_one == 300
    screen.enter("1")
    screen.bank()
    screen.shows_totals(Ann=200, Bo=0)
    expect(page.locator(".game-title")).to_contain_text("Gran's")

    open_rules(editor)
    press(editor, "Delete these saved rules")
    assert "Gran's" in server.parts.store.saved_rules()
    press(editor, "Delete them")
    expect(editor.get_by_role("radio", name="Gran's")).to_have_count(0)
    assert "Gran's" in "".join(turns_csv(server.parts.store))
    page.goto(f"{server.url}/history")
    expect(page.locator(".games li")).to_contain_text("Gran's")


def test_edits_outlast_another_game_and_back_and_a_family_is_offered_its_last_rules(server, devices):
    server.play(server.start_game("zilch", ["Cy", "Di"], target=2000), "score 2000", "farkle")
    server.play(server.start_game("spicy", ["Ann", "Bo"]), "score 25000", "farkle")
    page = devices.phone("/new")
    expect(page.get_by_role("radio", name="Spicy")).to_be_checked()
    for name in ("Cy", "Di"):
        press(page, f"Add {name}")
    expect(page.get_by_role("radio", name="Zilch, house rules")).to_be_checked()

    set_up(page, [], "Five Dice")
    open_rules(page)
    page.get_by_label("Total to win").fill("3,000")
    press(page, "Use for this game")
    set_up(page, [], "Kingdom")
    set_up(page, [], "Five Dice")
    phone = start(page)
    phone.enter("1 2 3 4 5")
    expect(page.locator("#throw")).to_contain_text("Hot dice: throw all 5")
    assert server.parts.store.current_game().rules.target == 3000

    page.go_back()
    expect(page.locator("#players strong")).to_have_text(["Cy", "Di"])
    expect(page.locator("#changes")).to_have_text("1 rule is changed from Five Dice.")
