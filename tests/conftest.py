"""Fixtures for every package's tests. Each test gets a real, empty data folder."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from flask import Flask
from flask.testing import FlaskClient
from playwright.sync_api import Browser, Error, Page, expect, sync_playwright

from tests.support.needs import missing
from tests.support.pages import CHROMIUM_ARGS, PATIENCE_MS, Devices
from tests.support.server import PHONE_HOST, Server
from web.app import create_app
from web.parts import Parts, open_parts


def pytest_configure() -> None:
    """Each core has a worker of its own, so more threads would only spin while they wait for one."""
    for threads in ("OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(threads, "1")


@pytest.fixture(scope="session")
def shared() -> Path:
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        missing(f"the reference data is not at {folder}")
    return folder


@pytest.fixture
def parts(tmp_path: Path) -> Iterator[Parts]:
    with open_parts(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def app(parts: Parts) -> Flask:
    return create_app(parts, [PHONE_HOST])


@pytest.fixture
def client(app: Flask) -> FlaskClient:
    """The host."""
    return app.test_client()


@pytest.fixture
def stranger(app: Flask) -> FlaskClient:
    """Another device on the network, which has not joined."""
    device = app.test_client()
    device.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    return device


@pytest.fixture
def guest(app: Flask, parts: Parts) -> FlaskClient:
    device = app.test_client()
    device.environ_base["REMOTE_ADDR"] = "192.0.2.8"
    assert device.post("/join", data={"code": parts.guests.code}).status_code == 303
    return device


@pytest.fixture
def server(tmp_path: Path) -> Iterator[Server]:
    running = Server(tmp_path / "served")
    yield running
    running.stop()


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")  # the first opens pages faster
        try:
            chromium = playwright.chromium.launch(executable_path=program, args=CHROMIUM_ARGS)
        except Error:
            missing("Chromium is not installed: run `playwright install chromium`")
        yield chromium
        chromium.close()


@pytest.fixture
def devices(browser: Browser, server: Server) -> Iterator[Devices]:
    opened = Devices(browser, server)
    yield opened
    opened.close()
    assert opened.faults == []


@pytest.fixture
def open_screen(devices: Devices) -> Callable[..., Page]:
    return devices.screen


@pytest.fixture
def open_phone(devices: Devices) -> Callable[..., Page]:
    return devices.phone
