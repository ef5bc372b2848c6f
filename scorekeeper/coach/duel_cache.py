"""Winning chances take seconds to solve, so each set is solved once, in the background, and kept on disk."""

import hashlib
import json
import os
import threading
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from scorekeeper.coach.duel import Duel, simplified, solve_duel
from scorekeeper.rules.options import POINT_STEP, Rules

_Key = tuple[Rules, bool]  # and whether it is solved exactly

_FORMAT = 2  # raise it when the solver's results change
_MOST_IN_MEMORY = 16


class DuelCache:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "coach"
        self._solved: dict[_Key, Duel] = {}
        self._solving = threading.Lock()

    def if_ready(self, rules: Rules, *, is_exact: bool = True) -> Duel | None:
        """Never waits. One set is solved at a time, so another is started by a later call."""
        key = simplified(rules), is_exact
        duel = self._known(key)
        if duel is None and self._solving.acquire(blocking=False):
            threading.Thread(target=self._solve_in_background, args=key, name="coach", daemon=True).start()
        return duel

    def solved(self, rules: Rules, *, is_exact: bool = True) -> Duel:
        duel = self._known((simplified(rules), is_exact))
        if duel is None:
            duel = self._remember(solve_duel(simplified(rules), is_exact=is_exact))
            self._save(duel)
        return duel

    def _solve_in_background(self, rules: Rules, is_exact: bool) -> None:
        try:
            self.solved(rules, is_exact=is_exact)
        finally:
            self._solving.release()

    def _known(self, key: _Key) -> Duel | None:
        if duel := self._solved.get(key):
            return duel
        try:
            with self._path(key).open("rb") as file, np.load(file) as saved:
                wins = saved["wins"]
        except (OSError, ValueError, KeyError, EOFError, BadZipFile):
            return None  # missing or damaged: solving again replaces it
        rules, is_exact = key
        return self._remember(Duel(rules, wins, is_exact)) if wins.shape == (rules.target // POINT_STEP,) * 2 else None

    def _remember(self, duel: Duel) -> Duel:
        self._solved = dict([*self._solved.items(), ((duel.rules, duel.is_exact), duel)][-_MOST_IN_MEMORY:])
        return duel

    def _save(self, duel: Duel) -> None:
        path = self._path((duel.rules, duel.is_exact))
        unfinished = path.with_suffix(f".{os.getpid()}.part")
        with suppress(OSError):  # a cache that cannot be written only costs time
            self._folder.mkdir(parents=True, exist_ok=True)
            with unfinished.open("wb") as file:
                np.savez(file, wins=duel.wins)
            unfinished.replace(path)

    def _path(self, key: _Key) -> Path:
        options = json.dumps([_FORMAT, key[0].options(), key[1]], sort_keys=True)
        return self._folder / f"{hashlib.sha256(options.encode()).hexdigest()[:24]}.npz"
