"""The table code, and the devices that have traded it for a pass."""

import hashlib
import logging
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from scorekeeper.messages import say
from web import limits
from web.private_files import write_privately

CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no code spells a word
CODE_LENGTH = 6
MINUTE = 60

log = logging.getLogger(__name__)


class WrongCode(Exception):
    pass


class TooManyTries(Exception):
    pass


class _Saved(Struct):
    code: str
    passes: list[str]


class GuestList:
    """Kept on disk, so that phones stay joined across a restart. Only a digest of each pass is stored."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path = folder / "guests.json"
        self._clock = clock
        self._lock = threading.Lock()
        self._wrong_tries: deque[tuple[float, str]] = deque()
        self.code = ""
        self._digests: list[str] = []
        with suppress(OSError, ValueError, msgspec.DecodeError):  # phones simply join again
            saved = msgspec.json.decode(self._path.read_bytes(), type=_Saved)
            self.code, self._digests = saved.code, saved.passes
        if len(self.code) != CODE_LENGTH:
            self.change_code()

    def change_code(self) -> None:
        """Also revokes every pass."""
        with self._lock:
            self.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            self._digests = []
            self._save()

    def admit(self, typed: str, device: str) -> str:
        """Trade the table code for a new pass."""
        with self._lock:
            self._check_tries(device)
            tidied = "".join(filter(str.isalnum, typed)).upper()
            if not secrets.compare_digest(tidied.encode(), self.code.encode()):
                self._wrong_tries.append((self._clock(), device))
                raise WrongCode(say("That is not the table code. Check it on the computer’s screen."))
            guest_pass = secrets.token_urlsafe(32)
            self._digests = [*self._digests, _digest(guest_pass)][-limits.GUESTS :]
            self._save()
            return guest_pass

    def knows(self, guest_pass: str | None) -> bool:
        return guest_pass is not None and _digest(guest_pass) in self._digests

    def _check_tries(self, device: str) -> None:
        while self._wrong_tries and self._wrong_tries[0][0] <= self._clock() - MINUTE:
            self._wrong_tries.popleft()
        own = sum(who == device for _, who in self._wrong_tries)
        if own >= limits.WRONG_CODES_PER_DEVICE or len(self._wrong_tries) >= limits.WRONG_CODES_IN_ALL:
            raise TooManyTries(say("Too many wrong codes. Wait a minute, then try again."))

    def _save(self) -> None:
        try:
            write_privately(self._path, msgspec.json.encode(_Saved(self.code, self._digests)))
        except OSError as error:
            log.warning("The table code could not be saved, so this change lasts only until a restart: %s", error)


def _digest(guest_pass: str) -> str:
    return hashlib.sha256(guest_pass.encode(errors="replace")).hexdigest()
