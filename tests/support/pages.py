"""Opening pages in Chromium, and the checks that every page must pass."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from playwright.sync_api import Browser, ConsoleMessage, Page

from tests.support.needs import missing
from tests.support.server import PHONE_HOST, Server

CHROMIUM_ARGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {PHONE_HOST} 127.0.0.1",
]
HEIGHTS = {320: 568, 390: 750, 1280: 720, 1920: 1080}
PATIENCE_MS = 15_000

# A link inside a sentence is exempt, and a tick box is tapped by its label.
SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, input, select, summary")]
  .filter((e) => e.checkVisibility() && !(e.matches("p a") && getComputedStyle(e).display === "inline"))
  .map((e) => e.closest("label") ?? e)
  .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44)
  .map((e) => `${e.offsetWidth}x${e.offsetHeight} ${e.outerHTML.slice(0, 120)}`)"""


class Devices:
    """Each page is a separate device, with its own cookies and storage."""

    def __init__(self, browser: Browser, server: Server) -> None:
        self.faults: list[str] = []
        self._browser = browser
        self._server = server
        self._pages: list[Page] = []

    def screen(self, path: str = "/", width: int = 1280, **context: Any) -> Page:
        return self.open(self._server.url + path, width, **context)

    def phone(self, path: str = "/", width: int = 390, **context: Any) -> Page:
        query = urlencode({"code": self._server.parts.guests.code, "next": path})
        return self.open(f"{self._server.phone_url}/join?{query}", width, has_touch=True, is_mobile=True, **context)

    def open(self, url: str, width: int, script: str = "", **context: Any) -> Page:
        """`script` runs before the page's own."""
        options = {"viewport": {"width": width, "height": HEIGHTS.get(width, 800)}, "reduced_motion": "reduce"}
        page = self._browser.new_page(**options | context)
        self._pages.append(page)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(f"{error.message}\n{error.stack}"))
        page.on("console", self._note_policy_breach)
        if script:
            page.add_init_script(script)
        page.goto(url)
        return page

    def close(self) -> None:
        for page in self._pages:
            page.close()

    def _note_policy_breach(self, message: ConsoleMessage) -> None:
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)


def check_accessible(page: Page) -> None:
    """Nothing serious for axe-core, touch targets of 44 px, and no sideways scrolling."""
    axe = Path(os.environ.get("AXE_JS") or Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js")
    if not axe.is_file():
        missing("axe-core is not installed: run `npm install --no-package-lock`, or set AXE_JS to axe.min.js")
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe.read_text(encoding="utf-8") + "; null")
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then((all) => all.violations)")
    serious = [
        f"{violation['id']}: {node['html'][:150]} {node['failureSummary']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious, "\n".join(serious)
    small = page.evaluate(SMALL_TARGETS)
    assert not small, "\n".join(small)
    assert page.viewport_size
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"the page is {width} px wide"
