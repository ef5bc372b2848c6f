"""The camera in a browser: real footage on the table page, the set-up page, and a photo from a phone."""

import io
import re
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import Page, expect

from benchmarks.client import call
from benchmarks.serving import served
from tests.support.cameras import (
    DrawnTable,
    NetworkCamera,
    empty_table,
    eventually,
    photo_of,
    plug_in_webcams,
    throw_of,
)
from tests.support.pages import Devices, check_accessible
from tests.support.server import Server
from tests.support.table import Table
from vision.arrays import Picture

Open = Callable[..., Page]
SIX = "1 2 3 3 5r 6"


@pytest.fixture(autouse=True)
def webcams(monkeypatch: pytest.MonkeyPatch) -> dict[int, Picture]:
    return plug_in_webcams(monkeypatch)


@pytest.fixture
def table(server: Server) -> DrawnTable:
    drawn = DrawnTable()
    server.parts.camera.use_film(drawn, 20, "")
    eventually(server.parts.camera.preview)
    return drawn


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).click()


def test_a_real_clip_as_the_camera_puts_its_dice_on_the_page(devices: Devices, shared: Path, tmp_path: Path) -> None:
    with served(tmp_path / "clip", "--camera", str(shared / "photos/clips/c4570/tirada_4.mp4")) as (_, port):
        call(port, "/api/games", {"rules": "classic", "players": ["Ann", "Bo"]})
        table = Table(page := devices.open(f"http://127.0.0.1:{port}", 1280))
        # The clip's throw is of five dice, so the table asks before it scores them.
        expect(table.question).to_contain_text("Was this Ann’s whole throw?", timeout=30_000)
        expect(table.question.locator("img")).to_be_visible()
        expect(table.question.locator(".mark")).to_have_count(5)
        table.choose("Yes")
        dice = page.locator(".thrown .die[role=img]")
        expect(dice).to_have_count(5)
        assert sorted(die.get_attribute("aria-label") for die in dice.all()) == list("22235")
        expect(page.locator("#bank")).to_contain_text("250")


def test_the_host_picks_a_webcam_and_draws_its_area(
    server: Server, open_screen: Open, webcams: dict[int, Picture]
) -> None:
    webcams.update({0: empty_table() // 8, 1: throw_of(SIX)[-1]})
    page = open_screen("/new")
    page.get_by_role("link", name="Set up the camera").click()
    expect(page.locator("#webcams img")).to_have_count(2)
    picture = page.locator("#webcams img").last
    expect(picture).not_to_have_attribute("src", picture.get_attribute("src"))
    check_accessible(page)
    press(page, "Webcam 0")
    expect(page.locator("#advice")).to_contain_text("too dark")
    press(page, "Webcam 1")
    expect(page.locator("#picture .mark")).to_have_count(6)
    expect(page.get_by_role("button", name="Webcam 1")).to_have_attribute("aria-pressed", "true")

    def drag(*corners: tuple[float, float]) -> None:
        picture = page.locator("#picture")
        picture.scroll_into_view_if_needed()
        box = picture.bounding_box()
        for (x, y), button in zip(corners, (page.mouse.down, page.mouse.up), strict=True):
            page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=2)
            button()

    drag((0.9, 0.8), (0.25, -0.05))
    expect(page.locator("#area-words")).to_contain_text("Only dice that land in the bright area")
    assert server.parts.camera.memory.areas["1"] == pytest.approx((0.25, 0, 0.9, 0.8), abs=0.01)
    drag((0.5, 0.5), (0.55, 0.55))
    expect(page.locator("#area-error")).to_contain_text("too small")
    page.get_by_text("Set the edges with sliders").click()
    page.get_by_label("Left").press("ArrowRight")
    eventually(lambda: server.parts.camera.memory.areas["1"][0] == 0.26)
    page.get_by_text("A network camera").click()
    page.get_by_label("The camera's address").fill("<b>kitchen</b>")
    press(page, "Use this camera")
    expect(page.locator("#choice-error")).to_contain_text("starts with http://")
    check_accessible(page)
    press(page, "Clear the area")
    expect(page.locator(".mark.area")).to_have_count(0)
    press(page, "No camera")
    expect(page.locator("#state")).to_have_text("No camera yet")


def test_a_finger_draws_the_area_only_when_asked(server: Server, table: DrawnTable, open_phone: Open) -> None:
    page = open_phone("/camera", width=320)
    touch = page.context.new_cdp_session(page)

    def swipe() -> None:
        box = page.locator("#picture").bounding_box()
        for kind, along in (("touchStart", 0.3), ("touchMove", 0.6), ("touchMove", 0.9), ("touchEnd", None)):
            fingers = [{"x": box["x"] + along * box["width"], "y": box["y"] + along * box["height"]}] if along else []
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    expect(page.locator("#picture")).to_be_visible()
    swipe()
    check_accessible(page)
    assert server.parts.camera.memory.areas == {}
    press(page, "Draw the throwing area")
    swipe()
    expect(page.locator("#clear-area")).to_be_visible()
    assert server.parts.camera.memory.areas["film"] == pytest.approx((0.3, 0.3, 0.9, 0.9), abs=0.02)
    expect(page.get_by_text("Choose a camera")).to_have_count(0)  # that is the host's to do


def test_practice_and_the_six_reds_score_nothing(server: Server, table: DrawnTable, open_phone: Open) -> None:
    game_id = server.start_game("spicy")
    page = open_phone("/camera")
    press(page, "Check my reds")
    expect(page.locator("#reds-verdict")).to_contain_text("Pause the game first")
    press(page, "Pause it, and practise")
    expect(page.locator("#scoring")).to_contain_text("throws are practice")
    press(page, "Check my reds")
    table.throw("1r 2r 3r 4 5r 6r")
    expect(page.locator("#practice .die")).to_have_count(6)
    expect(page.locator("#practice")).to_contain_text("Nothing was scored")
    expect(page.locator("#reds-verdict")).to_contain_text("Not yet seen as red: 4.")
    check_accessible(page)
    table.throw("4r")
    expect(page.locator("#reds-verdict")).to_contain_text("The camera sees all six reds.")
    table.throw("1r 2r 3r 4r 5r 6r")
    expect(page.locator("#reds-verdict")).to_have_text("The camera sees all six reds. It has learnt this set's red.")
    assert server.parts.camera.memory.reds["film"] > 0
    press(page, "Resume the game")
    expect(page.locator("#scoring")).to_contain_text("throws are scored")
    assert (server.state(game_id)["turns"], server.state(game_id)["open_questions"]) == ([], [])


def test_no_webcam_is_no_news_above_a_network_camera_that_works(open_screen: Open) -> None:
    page = open_screen("/camera")
    expect(none_found := page.get_by_text("No webcam was found")).to_be_visible()
    expect(page.get_by_role("button", name="Start recording")).to_be_hidden()
    with closing(NetworkCamera(photo_of("1 5"))) as camera:
        page.get_by_text("A network camera").click()
        page.get_by_label("The camera's address").fill(camera.url)
        press(page, "Use this camera")
        expect(page.locator("#picture")).to_be_visible()
        expect(none_found).to_be_hidden()
        page.clock.install()
        press(page, "Find webcams")
        expect(page.locator("#chosen")).to_contain_text("No webcam was found")
        page.clock.fast_forward(5000)
        expect(page.locator("#chosen")).to_have_text(re.compile(r"In use: \S+/video$"))
        press(page, "No camera")
        expect(none_found).to_be_visible()


def test_a_phone_on_plain_http_scores_a_photo(server: Server, open_phone: Open) -> None:
    server.start_game("spicy")
    table = Table(page := open_phone())
    assert not page.evaluate("isSecureContext")

    def take_photo(photo: bytes) -> None:
        with page.expect_file_chooser() as chooser:
            table.press("Take a photo")
        chooser.value.set_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo})

    take_photo(b"not a photo")
    expect(table.note).to_contain_text("The photo cannot be read")
    table.note.click()
    # As large as a phone's, so that the page shrinks it.
    large = np.asarray(Image.open(io.BytesIO(photo_of(SIX))).resize((3200, 1800)))
    grain = np.random.default_rng(1).integers(0, 8, large.shape, np.uint8)
    Image.fromarray(large ^ grain).save(photo := io.BytesIO(), "JPEG", quality=97)
    assert photo.tell() > 1e6
    take_photo(photo.getvalue())
    expect(table.note).to_have_text("The photo shows 1, 2, 3, 3, red 5 and 6.")
    expect(page.locator(".thrown .die[role=img]")).to_have_count(6)
