"""Server-sent events: every open screen is told the newest news of the topics it follows."""

import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from scorekeeper.messages import say
from web import limits
from web.languages.language import Language

PING_SECONDS = 5.0


class TooManyScreens(Exception):
    pass


class _News:
    """Worded once for each language in which it is followed."""

    def __init__(self, data: Any) -> None:
        self._data = data
        self._encoded: dict[Language | None, bytes] = {}

    def encoded(self, language: Language | None = None) -> bytes:
        if language not in self._encoded:
            data = language.worded(self._data) if language else self._data
            self._encoded[language] = json.dumps(data, separators=(",", ":")).encode()
        return self._encoded[language]


class Screens:
    """Each piece of news is a whole state, so a slow screen skips to the newest and nothing queues up."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._news: dict[str, _News] = {}
        self._lasting: set[str] = set()
        self._followers: Counter[str] = Counter()
        self._open = 0
        self._closing = False

    def publish(self, topic: str, news: Any, lasting: bool = True) -> None:
        """News that is not `lasting` is kept only while some screen follows its topic."""
        encoded = (fresh := _News(news)).encoded()
        with self._changed:
            if lasting:
                self._lasting.add(topic)
            old = self._news.get(topic)
            if (lasting or self.is_followed(topic)) and not (old and old.encoded() == encoded):
                self._news[topic] = fresh
                self._changed.notify_all()

    def is_followed(self, topic: str) -> bool:
        return self._followers[topic] > 0

    def wake(self) -> None:
        """Have every stream check that its screen is still welcome."""
        with self._changed:
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()

    def follow(
        self, events: Mapping[str, str], welcome: Callable[[], bool], language: Language | None = None
    ) -> "Stream":
        """`events` maps each topic to the name of its event; an empty name gives a plain message."""
        with self._changed:
            if self._open >= limits.STREAMS:
                raise TooManyScreens(
                    say("{most} screens are open already. Close one, then try again.", most=limits.STREAMS)
                )
            self._open += 1
            self._followers.update(events.keys())
        return Stream(self._events(events, welcome, language), lambda: self._leave(events))

    def _leave(self, events: Mapping[str, str]) -> None:
        with self._changed:
            self._open -= 1
            self._followers -= Counter(events.keys())
            for topic in events.keys() - self._followers.keys() - self._lasting:
                self._news.pop(topic, None)

    def _events(
        self, events: Mapping[str, str], welcome: Callable[[], bool], language: Language | None
    ) -> Iterator[bytes]:
        sent: dict[str, _News] = {}
        ends = time.monotonic() + limits.STREAM_SECONDS
        # A page's script cannot see a comment, and other clients expect nothing but states.
        ping = b"event: ping\ndata: {}\n\n" if all(events.values()) else b": ping\n\n"

        def unsent() -> dict[str, _News]:
            return {topic: news for topic in events if (news := self._news.get(topic)) and news is not sent.get(topic)}

        while time.monotonic() < ends:
            with self._changed:
                self._changed.wait_for(lambda: self._closing or not welcome() or unsent(), PING_SECONDS)
                if self._closing or not welcome():
                    return
                fresh = unsent()
            sent.update(fresh)
            yield b"".join(_event(events[topic], news.encoded(language)) for topic, news in fresh.items()) or ping


class Stream:
    """A response body that gives its place back when closed, even if it was never read."""

    def __init__(self, events: Iterator[bytes], leave: Callable[[], None]) -> None:
        self._events = events
        self._leave: Callable[[], None] | None = leave

    def __iter__(self) -> Iterator[bytes]:
        return self._events

    def close(self) -> None:
        leave, self._leave = self._leave, None
        if leave:
            leave()


def _event(name: str, news: bytes) -> bytes:
    return (f"event: {name}\n".encode() if name else b"") + b"data: " + news + b"\n\n"
