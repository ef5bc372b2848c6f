"""A phone as the camera, with Chromium's fake camera playing a drawn film."""

import re
import shutil
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, Page, expect

from tests.support.cameras import eventually, film_of, plug_in_webcams
from tests.support.pages import CHROMIUM_ARGS, Devices, check_accessible
from tests.support.server import PHONE_HOST, Server
from tests.support.table import Table
from tests.support.voices import OVERHEAR
from vision.capture.pictures import to_jpeg
from vision.drawing.habits import Act

DICE = ("1", "2", "3", "3", "5r", "6")
FILMING = re.compile("Camera ready|Camera watching|Waiting for the dice to rest")
WAKE_LOCK = "navigator.wakeLock.request = async () => { window.keptAwake = true; return new EventTarget(); }"
NO_WAKE_LOCK = "delete Navigator.prototype.wakeLock"
NO_PERMISSION = "navigator.mediaDevices.getUserMedia = async () => { throw new DOMException('', 'NotAllowedError'); }"


@pytest.fixture(scope="module")
def browser_with_camera(browser: Browser, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Browser]:
    film = tmp_path_factory.mktemp("camera") / "throw.mjpeg"
    film.write_bytes(b"".join(to_jpeg(picture, 640, 90) for _, picture in film_of(Act(DICE), rate=30)))
    fake_camera = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
    ]
    chromium = browser.browser_type.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_ARGS + fake_camera)
    yield chromium
    chromium.close()


@pytest.fixture
def devices(browser_with_camera: Browser, server: Server, monkeypatch: pytest.MonkeyPatch) -> Iterator[Devices]:
    plug_in_webcams(monkeypatch)
    opened = Devices(browser_with_camera, server)
    yield opened
    opened.close()
    assert opened.faults == []


def start_filming(devices: Devices, script: str) -> Page:
    """From the plain page, as a phone that has joined the table does."""
    phone = devices.phone("/camera/phone", width=320, ignore_https_errors=True)
    phone.add_init_script(script)
    phone.get_by_role("link", name="Open the secure page").click()
    phone.get_by_role("button", name="Start the camera").click()
    return phone


def test_a_phone_opens_the_link_and_its_throws_are_scored(
    server: Server, devices: Devices, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(server.parts.site, "lan_names", lambda: [PHONE_HOST])
    game_id = server.start_game("spicy")
    screen = devices.screen("/camera")
    qr = screen.get_by_alt_text("QR code")
    qr.scroll_into_view_if_needed()
    expect(qr).not_to_have_js_property("naturalWidth", 0)
    link = screen.locator(".invite a").get_attribute("href")
    assert link.startswith(f"https://{PHONE_HOST}:{server.parts.site.secure_port}/join?")
    screen.get_by_role("link", name="Done").click()
    Table(screen)

    phone = devices.open(link, 390, script=WAKE_LOCK, ignore_https_errors=True, has_touch=True, is_mobile=True)
    phone.get_by_role("button", name="Start the camera").click()
    expect(screen.locator(".thrown .die[role=img]")).to_have_count(6, timeout=30_000)
    throw = server.state(game_id)["turns"][0]["throws"][0]
    assert (tuple(sorted(throw["dice"])), throw["source"]) == (DICE, "camera")
    expect(phone.locator("#state")).to_have_text(FILMING)
    assert phone.evaluate("window.keptAwake")
    expect(phone.locator("#sleep-warning")).to_be_empty()
    expect(screen.locator("#camera-state")).to_be_visible()

    phone.get_by_role("button", name="Stop").click()
    expect(screen.locator("#camera-state")).to_be_hidden()
    assert phone.evaluate("document.querySelector('video').srcObject.active") is False


def test_a_phone_says_when_it_may_sleep_and_when_another_is_the_camera(server: Server, devices: Devices) -> None:
    first = start_filming(devices, NO_WAKE_LOCK)
    expect(first.locator("#sleep-warning")).to_contain_text("cannot be kept awake")
    expect(first.locator("#state")).to_have_text(FILMING)
    second = start_filming(devices, "")
    expect(second.locator("#phone-error")).to_contain_text("Another phone is the camera")
    check_accessible(second)
    server.parts.camera.use("none")
    expect(first.locator("#phone-error")).to_have_text("The table has changed to another camera.")
    expect(first.locator("#state")).to_have_text("The camera is off")


def test_a_refused_camera_is_explained(devices: Devices) -> None:
    phone = start_filming(devices, NO_PERMISSION)
    expect(phone.locator("#phone-error")).to_contain_text("Allow it in this site's settings")
    expect(phone.get_by_role("button", name="Start the camera")).to_be_enabled()


def test_a_lens_is_chosen_and_the_phone_films_again_after_a_reload_or_a_restart(server, devices):
    two_lenses = """const list = navigator.mediaDevices?.enumerateDevices.bind(navigator.mediaDevices);
    const open = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
    Object.assign(navigator.mediaDevices ?? {}, {
        enumerateDevices: async () => [...(await list()), { kind: "videoinput", deviceId: "wide", label: "Wide" }],
        getUserMedia: (wanted) => ((window.lens = wanted.video.deviceId?.exact), open({ video: true })),
    });"""
    server.restart()  # from now on its secure port is the one after its own, as a real table's is
    phone = start_filming(devices, two_lenses)
    phone.get_by_label("Lens").select_option(label="Wide")
    eventually(lambda: phone.evaluate("window.lens") == "wide")
    expect(phone.locator("#state")).to_have_text(FILMING)
    phone.reload()
    expect(phone.locator("#state")).to_have_text(FILMING)
    assert phone.evaluate("window.lens") == "wide"
    phone.get_by_text("Tap this screen once").click()
    expect(phone.locator("#tap-once")).to_be_hidden()

    server.restart()
    eventually(lambda: server.parts.camera.source == "phone")
    phone.get_by_role("button", name="Stop").click()
    phone.reload()
    expect(phone.locator("#state")).to_have_text("The camera is off")


def test_the_phone_alone_starts_shows_and_speaks_an_evening(
    server: Server, devices: Devices, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(server.parts.camera, "_score", lambda change: None)  # the throws below are made up
    server.play(server.start_game(target=1000), "score 1000")
    phone = start_filming(devices, OVERHEAR + WAKE_LOCK.replace("navigator.wakeLock.", "(navigator.wakeLock ?? {})."))
    expect(phone.locator("#latest")).to_have_text("Ann wins with 1,000!")
    phone.get_by_role("main").get_by_role("link", name="New game").click()
    phone.wait_for_url("**/new*")  # until its script has loaded, a tap does nothing
    phone.locator("#again").click()
    expect(phone.locator("#state")).to_have_text(FILMING)
    phone.get_by_text("Tap this screen once").click()

    game_id = server.parts.service.current_id
    server.see(game_id, "1? 2 2 4 4 6")
    expect(phone.locator("#question h2")).to_have_text("Which dice did Bo throw?")
    check_accessible(phone)
    phone.locator("#question button").first.click()
    expect(phone.locator("#question")).to_be_hidden()
    server.see(game_id, "1 1 1 2 3 4")
    expect(phone.locator("#totals li")).to_have_text(["Bo 100", "Ann 0"])
    expect(phone.locator("#countdown")).to_contain_text("Bank 1,000 and Ann wins")
    server.see(game_id, "1 2 3 3 4 6")
    expect(phone.locator("#rematch")).to_contain_text("A rematch! Ann starts.")
    said = " ".join(phone.evaluate("said"))
    assert all(words in said for words in ("Bank 1,000 and Ann wins.", "Ann wins with 1,000!", "A rematch!"))
    eventually(lambda: server.parts.table._tabs.speaker(game_id))
