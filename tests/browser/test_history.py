"""The history pages, used as a family would."""

import csv
import json
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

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
    page.get_by_label("Player").select_option(label="Ann")
    press(page, "Find")
    expect(page.locator(".games li")).to_have_count(1)
    page.click(".games a")

    expect(page.locator("h1")).to_have_text("Ann won with 2,100")
    expect(page.locator(".sheet thead")).to_contain_text(MARKUP)
    expect(page.locator(".sheet tbody td")).to_contain_text(
        ["lost to High Stakes", "Farkle", "+600", "stand-in", "2,100"]
    )
    expect(page.locator(".chart polyline")).to_have_count(2)
    frame = page.locator("#frame")
    expect(frame.locator("img")).to_have_js_property("naturalWidth", 640)
    expect(frame.locator(".kept")).to_have_count(2)
    press(page, "Next")
    expect(frame).to_contain_text(f"{MARKUP}Turn 2Took High Stakes: 200")
    page.click("#every-turn summary")
    check_accessible(page)
    press(page, "Replay turn 4")
    expect(frame).to_contain_text("keep inferredstand-in")

    page.emulate_media(media="print")
    expect(page.locator("#replay")).to_be_hidden()
    expect(page.locator("#every-turn li:visible")).to_have_count(5)
    page.emulate_media(media="screen")
    press(page, "Luck or skill?")
    slip = "Chose to keep 1 5r, bank 200. Better: keep 1, throw five dice, by 289 points."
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
    page.get_by_label("Rules").select_option(label="Spicy, target 2,000, finish at once, high stakes on")
    press(page, "Show")
    expect(page.locator(".ranked tbody tr").first).to_contain_text("Ann 1 of 1 100% 700 0% 1,500")
    check_accessible(page)
    page.click(".ranked a")
    expect(page.locator("main")).to_contain_text(
        "Entered as a total: 1 turn. Hot dice and reds in those are not known."
    )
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
    record = saved("Save record")
    press(page, "Export, import")
    everything, turns = saved("With pictures"), saved("Save CSV")
    assert len(json.loads(everything.read_bytes())["pictures"]) == 1
    assert len(list(csv.DictReader(turns.read_text(encoding="utf-8-sig").splitlines()))) == 5
    # Larger than any other request may be.
    (new := tmp_path / "new.txt").write_text("rules classic\nplayers Cy\n" + "# a note\n" * 20_000)
    page.set_input_files("#files", [everything, record, turns, new])
    results = ["0 games added, 1 already here.", "1 already here.", "cannot be imported", "1 game added"]
    expect(page.locator("#imported p")).to_contain_text(results)
    check_accessible(page)
