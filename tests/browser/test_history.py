"""The history pages, used as a family would."""

import csv
import json
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from scorekeeper.storage.summaries import rules_key
from tests.support.pages import Devices, check_accessible
from tests.support.server import Server
from tests.support.sightings import sighting
from tests.support.table import Table

MARKUP = "<b>Bo</b>"


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).click()


@pytest.fixture
def game(server: Server) -> str:
    game = server.start_game("spicy", ["Ann", MARKUP], target=2000, finish="at_once", high_stakes="on")
    server.parts.service.see(game, sighting("1 5r 3 3 4 6"))
    server.play(game, "keep 1 5r", "bank", "stakes", "roll 2 3 4 6", "score 600")
    server.parts.service.play(game, "roll 1 2 3 3 4 6; bank", source="stand-in")
    server.play(game, "roll 1 2 3 4 5 6", "bank")
    return game


def test_a_game_is_found_replayed_reviewed_and_printed(server: Server, devices: Devices, game: str) -> None:
    server.start_game("classic", ["Cy", "Di"])
    page = devices.phone("/history", width=320)
    page.click(".filters summary")
    check_accessible(page)
    page.locator("[name=player]").select_option(label="Ann")
    press(page, "Search")
    expect(page.locator(".games li")).to_have_count(1)
    page.click(".games a")

    expect(page.locator("h1")).to_have_text("Ann won with 2,100")
    expect(page.locator(".sheet thead")).to_contain_text(MARKUP)
    expect(page.locator(".sheet tbody td")).to_contain_text(
        ["lost to High Stakes", "Farkle", "+600", "by the computer", "2,100"]
    )
    expect(page.locator(".chart polyline")).to_have_count(2)
    page.locator(".racer text").last.tap()
    expect(page.locator(".racer svg").first).to_have_css("opacity", "0.15")
    expect(page.locator(".racer svg").last).to_have_css("opacity", "1")
    frame = page.locator("#frame")
    expect(frame.locator("img")).to_have_js_property("naturalWidth", 640)
    expect(frame.locator(".kept")).to_have_count(2)
    press(page, "Next")
    expect(frame).to_contain_text(f"{MARKUP}Turn 2Took High Stakes: 200")
    page.click("#every-turn summary")
    check_accessible(page)
    press(page, "Watch turn 4")
    expect(frame).to_contain_text("the kept dice were not enteredplayed by the computer")

    page.emulate_media(media="print")
    expect(page.locator("#replay")).to_be_hidden()
    expect(page.locator("#every-turn li:visible")).to_have_count(5)
    page.emulate_media(media="screen")
    press(page, "Luck or skill?")
    slip = "Better: Keep 1. Throw 5 dice. On average, that costs 289 points."
    expect(page.locator(".slips").first).to_contain_text(slip)
    check_accessible(page)


def test_an_unfinished_game_is_resumed_at_the_table(server: Server, devices: Devices) -> None:
    page = devices.screen("/history")
    for moves in (["score 100"], ["score 100", "abandon"]):
        earlier = server.start_game()
        server.play(earlier, *moves)
        server.play(server.start_game("classic", ["Cy"]), "score 5000")
        page.goto(f"{server.url}/history")
        page.get_by_role("button", name="Resume").first.click()
        Table(page).shows_turn("Bo")
        assert server.parts.service.current_id == earlier
        page.goto(f"{server.url}/history")  # left open, the table screen would follow the next game


def test_players_are_ranked_renamed_and_merged(server: Server, devices: Devices, game: str) -> None:
    server.play(server.start_game("classic", ["Annie", "Cy"]), "score 5000")
    page = devices.screen("/players", width=320, color_scheme="dark")
    page.click(".filters summary")
    page.get_by_label("Rules").select_option(rules_key(server.parts.store.game(game).rules))
    press(page, "Show")
    expect(page.locator(".ranked tbody tr").first).to_contain_text("Ann 1 of 1 100% 2,100 700 1,500")
    assert page.eval_on_selector("#live .scrolls", "(e) => e.scrollWidth <= e.clientWidth"), "a figure is out of view"
    check_accessible(page)
    page.click(".ranked tbody a")
    expect(page.locator("main")).to_contain_text("For 1 turn only the points were entered")
    page.click(".tidy summary")
    check_accessible(page)
    page.get_by_label("Name, in every game").fill("Cy")
    press(page, "Rename")
    expect(page.get_by_role("alert")).to_contain_text("already called Cy")
    page.get_by_label("Name, in every game").fill("Anna")
    press(page, "Rename")
    expect(page.locator("h1")).to_have_text("Anna")
    page.click(".tidy summary")
    page.get_by_label("The same person as").select_option(label="Annie")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Merge")
    expect(page.locator("h1")).to_have_text("Annie")
    assert server.state(game)["winner"] == "Annie"


def test_a_deleted_game_has_a_way_back(devices: Devices, game: str) -> None:
    page = devices.screen(f"/history/games/{game}")
    press(page, "Delete")
    expect(page.locator(".notice")).to_contain_text("This game is deleted")
    press(page, "Games")
    expect(page.locator(".games")).to_contain_text("No games yet")
    press(page, "Deleted games")
    press(page, "Restore")
    expect(page.get_by_role("button", name="Delete")).to_be_visible()


def test_history_goes_out_and_comes_in_on_the_page(devices: Devices, game: str, tmp_path: Path) -> None:
    def saved(link: str) -> Path:
        with page.expect_download() as download:
            press(page, link)
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        return path

    page = devices.screen(f"/history/games/{game}")
    record = saved("Save as a file")
    press(page, "Import, export")
    everything, turns = saved("With the camera’s pictures"), saved("Save the turns")
    assert len(json.loads(everything.read_bytes())["pictures"]) == 1
    assert len(list(csv.DictReader(turns.read_text(encoding="utf-8-sig").splitlines()))) == 5
    # Larger than any other request may be.
    (new := tmp_path / "new.txt").write_text("rules classic\nplayers Cy\n" + "# a note\n" * 20_000)
    page.set_input_files("#files", [everything, record, turns, new])
    results = ["0 games added, 1 already here.", "1 already here.", "cannot be imported", "1 game added"]
    expect(page.locator("#imported p")).to_contain_text(results)
    check_accessible(page)


def test_a_spreadsheets_doubts_are_settled_before_it_comes_in(server: Server, devices: Devices, tmp_path: Path) -> None:
    server.start_game("classic", ["Ann"])
    rows = ["Date,Ann,Bo,Steps", "01/02/2025,5200,3100,1234", ",5000,5000,987", ",50,5100,777", "Total,10250,13200,"]
    (sheet := tmp_path / "book.csv").write_text("\n".join(rows))
    page = devices.screen("/history/files")
    page.set_input_files("#files", sheet)
    status, lines = page.get_by_role("status"), page.locator("#imported tbody tr")
    expect(status).to_contain_text('Is "Steps" a player')
    expect(page.locator("#imported .primary")).to_have_count(0)
    check_accessible(page)
    page.get_by_label("What Steps holds").select_option("ignored")
    expect(status).not_to_contain_text("Steps")
    page.get_by_label("The dates are written").select_option(label="Day first: 31/12")
    page.get_by_label("Who won?").select_option("shared")
    expect(lines).to_contain_text(["New1 Feb 2025 · Ann won", "Ann and Bo won", "Bo won", "It adds up other rows"])
    expect(page.locator(".people li")).to_have_text(["Ann: has played here", "Bo: a new player"])
    lines.nth(2).get_by_role("checkbox").uncheck()
    press(page, "Add 2 games")
    expect(status).to_contain_text("2 games added")
    assert [game["winners"] for game in server.parts.store.list_games()[0][1:]] == [["Ann", "Bo"], ["Ann"]]


def test_notebook_games_are_added_corrected_and_found_while_the_standings_follow(devices: Devices) -> None:
    def enter(*totals: str) -> None:
        for number, total in enumerate(totals, start=1):
            page.get_by_label(f"Total of player {number}").fill(total)
        press(page, "Save the game")

    tv = devices.screen("/players?period=year&sort=points", width=1920)
    page = devices.phone("/history/add", width=320)
    for number, name in enumerate(["Zoe", "Émile"], start=1):
        page.get_by_label(f"Name of player {number}").fill(name)
    page.get_by_label("Note").fill("Christmas at Gran's")
    enter("5000", "5,000")
    check_accessible(page)
    press(page, "They shared the win")
    expect(page.locator("h1")).to_have_text("Zoe and Émile won with 5,000")
    expect(tv.locator("tbody th")).to_have_text(["1 Émile", "1 Zoe"])
    check_accessible(tv)

    press(page, "Add another")
    enter("5000", "5000")
    press(page, "Zoe won")
    press(page, "Add it as a second game")
    press(page, "Correct")
    enter("5200", "3100")
    expect(page.locator("h1")).to_have_text("Zoe won with 5,200")
    press(page, "Games")
    expect(page.locator(".games strong")).to_have_text(["Zoe won", "Zoe and Émile won"])
    page.click(".filters summary")
    page.get_by_label("Words in the note").fill("gran")
    press(page, "Search")
    expect(page.locator(".games li")).to_have_count(1)
