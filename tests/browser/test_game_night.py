"""A game that is changed on the way, its end, games from the notebook, and all of it on a small phone."""

from playwright.sync_api import expect

from scorekeeper.rules.presets import rules_named
from scorekeeper.storage.summaries import rules_key
from tests.support.pages import check_accessible
from tests.support.table import Table

LONG_NAMES = [
    f"{name} Featherstonehaugh-Smith"
    for name in ("Alexandra", "Bartholomew", "Cordelia", "Demetrius", "Evangeline", "Fitzwilliam")
]
SMALL_PHONE = {"viewport": {"width": 375, "height": 553}}


def test_a_game_is_changed_from_the_menu_and_each_change_is_on_the_sheet(server, devices):
    game = server.start_game()
    server.play(game, "score 500", "score 300")
    phone = Table(devices.phone(width=320))
    page = phone.page
    phone.menu("Rules", "Change this game")
    check_accessible(page)
    page.get_by_label("Total to win").fill("3,025")
    phone.press("Play to this")
    expect(phone.note).to_contain_text("must be a multiple of 50")
    page.get_by_label("Total to win").fill("500")
    phone.press("Play to this")
    expect(page.locator("#confirm")).to_contain_text("The game ends, and Ann wins")
    phone.press("Back")
    page.get_by_label("Total to win").fill("3.000")
    phone.press("Play to this")
    expect(page.locator("#scores .needs").first).to_have_text("needs 2,500")

    phone.menu("Rules", "Change this game")
    page.get_by_label("Another rule").select_option(label="Red dice")
    page.get_by_label("Red dice", exact=True).select_option("on")
    phone.press("Change it")
    expect(page.locator("#rules-card")).to_contain_text("Each red die doubles")
    phone.enter("1r")
    phone.bank()

    phone.menu("Rules", "Change this game")
    page.locator("#adjust select").select_option("Bo")
    page.locator("#adjust input").fill("100")
    phone.press("Take away")
    phone.menu("Players")
    page.get_by_label("New player’s name").fill("Gran")
    phone.press("Add")
    phone.press("Start Gran on 200, the lowest total")
    phone.press("Close")
    phone.shows_totals(Ann=700, Bo=200, Gran=200)

    phone.menu("Finish…")
    phone.choose("Finish this round")
    expect(page.locator("#ending")).to_contain_text("Last round")
    phone.press("Sheet")
    expect(page.locator("#paper .adjustment")).to_contain_text(
        ["3,000", "Red dice", "Bo loses 100", "Gran gets 200", "last round"]
    )
    page.get_by_role("row", name="Bo loses 100").get_by_role("button").click()
    phone.confirm("Bo goes from 200 to 300")
    phone.press("Close")
    phone.menu("Finish…")
    phone.choose("End it now")
    phone.confirm("Ann wins")
    phone.shows_winner("Ann")
    phone.undo()
    phone.shows_turn("Bo")


def test_the_win_screen_ranks_everyone_and_keeps_tonights_standings(server, devices):
    first = server.start_game("classic", ["Ann", "Bo", "Cy"])
    server.play(first, "score 300", "score 2000", "kept 1 1 1", "farkle", "score 4700")
    laptop = Table(devices.screen())
    page = laptop.page
    expect(page.locator("#ranking bdi")).to_have_text(["Ann", "Bo", "Cy"])
    expect(page.locator("#moments dd")).to_have_text(["Ann, 4,700", "Cy, 1,000", "Ann, from 1,700 behind"])
    expect(page.locator("#finish polyline")).to_have_count(3)
    laptop.press("Rematch")
    laptop.shows_totals(Bo=0, Cy=0, Ann=0)
    server.play(server.parts.service.current_id, "score 5000")
    expect(page.locator("#tonight li")).to_have_text(["Bo1 win7,000", "Ann1 win5,000", "Cy0 wins0"])
    check_accessible(page)


def test_a_past_game_is_added_by_its_totals_or_its_turns(server, devices):
    page = devices.phone("/history", width=320)

    def add(way, *scores):
        page.goto(f"{server.phone_url}/history")
        page.get_by_role("link", name="Add a past game").click()
        page.get_by_label("Date").fill("2019-12-25")
        page.get_by_label(way).check()
        for row, (name, points) in enumerate(scores):
            page.locator("#scores [name=name]").nth(row).fill(name)
            page.locator("#scores [name=points]").nth(row).fill(points)
        page.get_by_role("button", name="Save the game").click()

    add("Final totals", ("Ann", "3,000"), ("Bo", "3000"))
    page.get_by_role("button", name="Bo won").click()
    expect(page.locator("h1")).to_have_text("Bo won with 3,000")
    check_accessible(page)

    add("Turn by turn", ("Ann", "350,0,1,000"), ("Bo", "500 500"))
    expect(page.locator("h1")).to_have_text("Ann won with 1,350")
    page.goto(f"{page.url.partition('?')[0]}/review")
    expect(page.locator("main")).to_contain_text("nothing to judge")
    expect(page.locator("main")).not_to_contain_text("0.0%")


def test_a_merge_names_both_and_is_undone_and_a_rename_keeps_the_rules(server, devices):
    for rules, name in (("classic", "Ann"), ("classic", "Ann"), ("kingdom", "Ann"), ("classic", "Anna")):
        server.play(server.start_game(rules, [name, "Bo"]), "score 5000")
    ann, anna = (server.parts.store.person_for(name) for name in ("Ann", "Anna"))
    page, asked = devices.screen(f"/players/{ann}?rules={rules_key(rules_named('kingdom'))}"), []
    page.get_by_text("Rename or merge").click()
    page.get_by_label("Name, in every game").fill("Annie")
    page.get_by_role("button", name="Rename").click()
    expect(page.locator("h1")).to_have_text("Annie")
    expect(page.locator(".picker option:checked").first).to_have_text("Kingdom Come")

    page.goto(f"{server.url}/players/{anna}")
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.get_by_text("Rename or merge").click()
    page.get_by_label("The same person as").select_option(label="Annie")
    page.get_by_role("button", name="Merge").click()
    page.get_by_role("button", name="Make Anna a separate player again").click()
    expect(page.locator("h1")).to_have_text("Anna")
    assert asked[0].startswith("Give all of Anna’s games to Annie?")


def test_six_long_names_fit_a_small_phone(server, devices):
    game = server.start_game("spicy", LONG_NAMES, high_stakes="on", opening=500, target=1_000_000)
    server.play(game, *["score 10350"] * 90, "score 12350 left 3")
    phone = Table(devices.phone(**SMALL_PHONE))
    page = phone.page
    for _ in ("dice", "points"):
        for part in (*page.locator("#scores .total").all(), page.get_by_role("button", name="Take the stakes")):
            expect(part).to_be_in_viewport(ratio=1)
        phone.tap("#mode")
    phone.tap("#next-throw")
    expect(phone.note).to_contain_text("Tap the dice")
    assert phone.note.bounding_box()["y"] >= sum(page.locator(".view").bounding_box()[side] for side in ("y", "height"))

    page.goto(f"{server.phone_url}/players")
    assert page.locator(".scrolls").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    page.goto(f"{server.phone_url}/history/games/{game}")
    page.click("#next")
    expect(page.locator("#running b")).to_have_text(["10,350", "10,350", "0", "0", "0", "0"])
    page.locator(".scrolls.tall").evaluate("(box) => { box.scrollIntoView(); box.scrollTop = box.scrollHeight; }")
    expect(page.locator(".sheet tfoot")).to_be_in_viewport()
    expect(page.locator(".sheet thead th").nth(1)).to_be_in_viewport()
    check_accessible(page)


def test_a_total_below_the_opening_offers_to_give_up_and_a_costly_farkle_asks_which_throw(server, devices):
    game = server.start_game("boxed", first_farkle=100)
    phone = Table(devices.phone(**SMALL_PHONE))
    phone.total(300)
    expect(phone.pad_question).to_contain_text("Ann needs 500")
    phone.answer_pad("Give up the turn")
    phone.shows_turn("Bo")
    phone.farkle()
    phone.answer_pad("The first")
    phone.shows_totals(Ann=0, Bo=-100)
    assert server.state(game)["turns"][0]["outcome"] == "pass"
