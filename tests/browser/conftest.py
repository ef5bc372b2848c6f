"""Fixtures for the tests that open pages."""

import pytest


class Clock:
    """Runs the timer and the stand-in, and stands still until a test moves it."""

    def __init__(self, server, monkeypatch):
        self._server, self.now = server, 0.0
        monkeypatch.setattr(server.parts.service._schedule, "_clock", lambda: self.now)
        monkeypatch.setattr("web.live.tabs.monotonic", lambda: self.now)
        monkeypatch.setattr("web.live.tabs.HEARD_FOR_SECONDS", 1e9)  # pages keep real time
        self._play = server.parts.service.play_unattended
        monkeypatch.setattr(server.parts.service, "play_unattended", lambda phones_at: None)

    def run(self, seconds):
        for _ in range(seconds):
            self._play(self._server.parts.table.phones_at)
            self.now += 1
        self._play(self._server.parts.table.phones_at)


@pytest.fixture
def clock(server, monkeypatch):
    return Clock(server, monkeypatch)
