"""The camera's page and the way in for phones, in a made-up language, where any English stands out."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.cameras import NetworkCamera, photo_of, plug_in_webcams
from tests.support.certificates import serving_tls, signed_certificate
from tests.support.pseudo_language import CODE, add_pseudo_language, pseudo
from tests.support.server import PHONE_HOST

WORDS = """(root) => [root.textContent, ...[...root.querySelectorAll("[alt], [aria-label], [title]")]
  .flatMap((e) => ["alt", "aria-label", "title"].map((name) => e.getAttribute(name) ?? ""))].join(" ")"""


@pytest.fixture(autouse=True)
def no_english(server, monkeypatch, tmp_path):
    """Checks a part of a page, with whatever is hidden in it. Addresses and the table code are not words."""
    plug_in_webcams(monkeypatch)
    add_pseudo_language(monkeypatch, tmp_path)
    monkeypatch.setattr(server.parts.site, "lan_names", lambda: [PHONE_HOST, "192.0.2.1"])

    def check(part):
        words = re.sub(rf"\w+://\S+|{PHONE_HOST}|{server.parts.guests.code}", "", part.evaluate(WORDS))
        assert re.findall("[A-Za-z]+", words) == []

    return check


def test_choosing_and_trying_a_camera(devices, no_english, tmp_path):
    page = devices.screen("/camera", locale=CODE)

    def after_it_shows(selector, sentence):
        expect(page.locator(selector)).to_contain_text(pseudo(sentence))
        no_english(page.locator("main"))

    def use(address):
        page.locator("#stream input").fill(address)
        page.locator("#stream button").click()

    expect(page.locator("#none-found")).to_be_visible()
    page.get_by_text(pseudo("A network camera"), exact=True).click()
    use("kitchen")
    after_it_shows("#choice-error", "address starts with")
    with closing(NetworkCamera(photo_of("1 5r"), serving_tls(signed_certificate(tmp_path)[1]))) as camera:
        use(camera.url)
        after_it_shows("#choice-error", "is not signed")
        page.locator("#choice-error button").click()
        expect(page.locator("#picture .mark")).to_have_count(2)
        page.locator("#read-now").click()
        page.locator("#check-reds").click()
        after_it_shows("#practice", "Nothing was scored.")
        page.locator("#photo-file").set_input_files({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"text"})
        after_it_shows("#practice-error", "The photo cannot be read.")
    after_it_shows("#state", "The camera has no picture")


def test_joining(server, devices, no_english):
    screen = devices.screen("/new", locale=CODE)
    screen.locator("[data-invite]").first.click()
    expect(screen.locator("#invite .address")).to_contain_text(PHONE_HOST)
    no_english(screen.locator("#invite"))
    phone = devices.open(f"{server.phone_url}/camera", 390, locale=CODE)
    for code, shown in (("wrong", "main .error"), (server.parts.guests.code, "#placing")):
        phone.locator("[name=code]").fill(code)
        phone.keyboard.press("Enter")
        expect(phone.locator(shown)).to_be_visible()
        no_english(phone.locator("main"))
