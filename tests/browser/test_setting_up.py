"""Choosing players and rules."""

from playwright.sync_api import Page, expect

from scorekeeper.history.exporting import turns_csv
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
    expect(page.get_by_label("Bo starts")).to_have_attribute("aria-pressed", "true")
    set_up(page, ["ann"])
    expect(page.locator("#name-error")).to_contain_text("playing already")
    page.get_by_label("Player's name").fill("Di")
    press(page, "Cy starts")
    start(page).shows_totals(Cy=0, Di=0, Ann=0, Bo=0)


def test_house_rules_apply_to_their_own_game_only(server: Server, devices: Devices) -> None:
    page = devices.phone(width=320)
    set_up(page, ["Ann", "Bo"])
    open_rules(page, "Bigger combinations")
    example = page.locator("#examples li").nth(2)
    expect(example).to_contain_text("400")
    page.get_by_label("Counts as three pairs").check()
    expect(example).to_contain_text("1,500")

    page.get_by_label("Three pairs Of three").fill("0")
    press(page, "Use these rules")
    expect(page.locator("#rules-error")).to_contain_text("does not go with “Three pairs”")
    page.get_by_label("Three pairs Of three").fill("1,500")
    page.get_by_label("Six dice with nothing to keep").fill("500")
    press(page, "Use these rules")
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
    set_up(page, ["Ann", "Bo"], "First to 5,000")
    press(page, "Start the game")
    press(page, "Replace it")
    phone = Table(page)
    phone.enter("2 2 2 2 6 6")
    other_phone.shows_turn("Bo", 400)
    phone.press("Rules")
    expect(phone.dialog).not_to_contain_text("Four of a kind and a pair")


def test_changing_a_saved_set_leaves_a_begun_game_alone(server: Server, devices: Devices) -> None:
    page = devices.screen()
    set_up(page, ["Ann", "Bo"], "Kingdom")
    open_rules(page, "Singles and triples")
    page.get_by_label("A single 1").fill("200")
    page.get_by_label("Name for these rules").fill("Gran's")
    press(page, "Use these rules")
    expect(page.get_by_role("radio", name="Gran's")).to_be_checked()
    screen = start(page)

    editor = devices.phone("/new")
    set_up(editor, [], "Gran's")
    open_rules(editor, "Singles and triples")
    expect(editor.get_by_label("A single 1")).to_have_value("200")
    editor.get_by_label("A single 1").fill("300")
    press(editor, "Use these rules")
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
    press(editor, "Delete")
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
    page.get_by_label("Points to win").fill("3,000")
    press(page, "Use these rules")
    set_up(page, [], "Kingdom")
    set_up(page, [], "Five Dice")
    phone = start(page)
    phone.enter("1 2 3 4 5")
    expect(page.locator("#throw")).to_contain_text("Hot dice: all 5")
    assert server.parts.store.current_game().rules.target == 3000

    page.go_back()
    expect(page.locator("#players strong")).to_have_text(["Cy", "Di"])
    expect(page.locator("#changes")).to_have_text("1 changed from Five Dice")
