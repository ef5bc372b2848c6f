"""WebKit and Firefox, through Selenium, and a short game played in them."""

import os
import shutil
import signal
import socket
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.support.ui import WebDriverWait

from tests.support.cameras import eventually
from tests.support.needs import missing
from tests.support.server import Server


def program(name: str) -> str:
    return shutil.which(name) or missing(f"{name} is not installed: see docs/platforms.md")


def free_port() -> int:
    with closing(socket.create_server(("127.0.0.1", 0))) as listener:
        return listener.getsockname()[1]


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(*command: object, **how: object) -> Iterator[subprocess.Popen]:
    """Stops it afterwards, with whatever it has started."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, command)), start_new_session=True, **quiet | how) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def webkit() -> Iterator[WebDriver]:
    port, options = free_port(), webdriver.WebKitGTKOptions()
    driver = program("xvfb-run"), "-a", program("dbus-run-session"), program("WebKitWebDriver"), f"--port={port}"
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    options.ignore_local_proxy_environment_variables()
    with running(*driver):
        eventually(lambda: is_listening(port))
        with webdriver.Remote(f"http://127.0.0.1:{port}", options=options) as browser:
            yield browser


@contextmanager
def firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


def play_a_short_game(browser: WebDriver, server: Server) -> None:
    """Set-up, each way of entering a turn, a camera's throw, a fix, the win screen and history."""
    wait = WebDriverWait(browser, 20, 0.05, [StaleElementReferenceException])

    def find(selector):
        return wait.until(
            lambda _: next((e for e in browser.find_elements("css selector", selector) if e.is_displayed()), None),
            selector,
        )

    def tap(*selectors):
        for selector in selectors:
            wait.until(lambda _, selector=selector: find(selector).click() or True)

    def shows(selector, text):
        wait.until(lambda _: text in find(selector).get_attribute("textContent"), f"{selector} never showed {text}")

    browser.set_window_size(480, 900)
    browser.get(server.url)
    for name in ("Ann", "Bo"):
        find("#name").send_keys(name)
        tap("#add")
    tap("#setup .start .primary")
    find("body[data-link=up]")
    tap(*(f'[data-die="{die}"]' for die in "152336"))
    shows("#bank", "Bank 150 for Ann")
    assert find(".thrown .die").size["width"] >= 36
    tap('.thrown [data-at="2"]', '#misread [aria-label="3"]')
    shows("#bank", "Bank 450 for Ann")
    tap("#bank")
    shows("#whose-turn", "Bo")
    server.see(server.parts.service.current_id, "2 2 3 3 4 6")
    shows("#sum", "Bo farkled")
    tap("#mode", '[data-points="5000"]', "#bank")
    shows("#whose-turn", "Ann wins!")
    shows("#ranking", "5,450")
    tap("#throw a")
    shows("h1", "Ann won with 5,450")
    shows("#frame", "Banked 450")
