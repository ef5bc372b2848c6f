"""A phone's whole way in, at a name that is not loopback, through the browser's real certificate warning."""

from contextlib import closing

import cv2
import numpy as np
import pytest
from playwright.sync_api import Error, expect

from tests.support.cameras import eventually, film_of, plug_in_webcams
from tests.support.other_browsers import program
from tests.support.pages import CHROMIUM_ARGS, Devices
from tests.support.server import PHONE_HOST
from vision.capture.pictures import to_jpeg
from vision.drawing.habits import Act

DICE = ["1", "2", "3", "3", "5r", "6"]


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    file = tmp_path_factory.mktemp("camera") / "throw.mjpeg"
    file.write_bytes(b"".join(to_jpeg(picture, 640, 90) for _, picture in film_of(Act(tuple(DICE)), rate=30)))
    return file


@pytest.fixture
def phone(browser, server, film, monkeypatch):
    """A whole Chromium of its own, which has never seen the certificate."""
    plug_in_webcams(monkeypatch)
    monkeypatch.setattr(server.parts.site, "lan_names", lambda: [PHONE_HOST])
    camera = "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"
    arguments = [*CHROMIUM_ARGS, *camera, f"--use-file-for-fake-video-capture={film}"]
    with closing(browser.browser_type.launch(executable_path=program("chromium"), args=arguments)) as chromium:
        yield Devices(chromium, server).open("about:blank", 390, has_touch=True)


def scanned(picture):
    picture.scroll_into_view_if_needed()
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    return cv2.QRCodeDetector().detectAndDecode(cv2.imdecode(np.frombuffer(picture.screenshot(), np.uint8), 0))[0]


def go_past_the_warning(phone):
    expect(phone.get_by_text("Your connection is not private")).to_be_visible()
    phone.get_by_role("button", name="Advanced").click()
    phone.get_by_role("link", name=f"Proceed to {PHONE_HOST}").click()


def lends_its_camera(phone, server):
    game_id = server.start_game("spicy")
    phone.get_by_role("button", name="Start the camera").click()
    turns = eventually(lambda: server.state(game_id)["turns"], 60)
    assert sorted(turns[0]["throws"][0]["dice"]) == DICE
    assert phone.evaluate("fetch('/_/camera/source').then((reply) => reply.status)") == 403  # it is only a guest


def test_by_the_camera_pages_qr_code(server, devices, phone):
    link = scanned(devices.screen("/camera").get_by_alt_text("QR code that makes a phone the camera"))
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        phone.goto(link)
    go_past_the_warning(phone)
    lends_its_camera(phone, server)


def test_by_typing_the_address_and_the_table_code(server, devices, phone):
    screen = devices.screen("/new")
    screen.get_by_role("button", name="Join with a phone").click()
    expect(address := screen.locator("#invite .address")).to_contain_text(PHONE_HOST)
    phone.goto(f"http://{address.inner_text()}")
    assert not phone.evaluate("isSecureContext")
    phone.get_by_label("Table code").fill(screen.locator("#invite .code").inner_text().lower())
    phone.keyboard.press("Enter")
    phone.get_by_role("link", name="Set up the camera").click()
    phone.get_by_role("link", name="Use this device's camera").click()
    phone.get_by_role("link", name="Open the secure page").click()
    go_past_the_warning(phone)
    lends_its_camera(phone, server)
