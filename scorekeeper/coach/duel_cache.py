"""Winning chances take seconds to solve, so each set is solved once, in the background, and kept on disk."""

import hashlib
import json
import os
import threading
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from scorekeeper.coach.duel import Duel, has_exact_chances, solve_duel
from scorekeeper.rules.options import POINT_STEP, Rules

_FORMAT = 1  # raise it when the solver's results change
_MOST_IN_MEMORY = 16


class DuelCache:
    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "coach"
        self._solved: dict[Rules, Duel] = {}
        self._solving = threading.Lock()

    def if_ready(self, rules: Rules) -> Duel | None:
        """Never waits. One set is solved at a time, so another is started by a later call."""
        if not has_exact_chances(rules):
            return None
        duel = self._known(rules)
        if duel is None and self._solving.acquire(blocking=False):
            threading.Thread(target=self._solve_in_background, args=(rules,), name="coach", daemon=True).start()
        return duel

    def solved(self, rules: Rules) -> Duel:
        duel = self._known(rules)
        if duel is None:
            duel = self._remember(solve_duel(rules))
            self._save(duel)
        return duel

    def _solve_in_background(self, rules: Rules) -> None:
        try:
            self.solved(rules)
        finally:
            self._solving.release()

    def _known(self, rules: Rules) -> Duel | None:
        if duel := self._solved.get(rules):
            return duel
        try:
            with self._path(rules).open("rb") as file, np.load(file) as saved:
                wins = saved["wins"]
        except (OSError, ValueError, KeyError, EOFError, BadZipFile):
            return None  # missing or damaged: solving again replaces it
        return self._remember(Duel(rules, wins)) if wins.shape == (rules.target // POINT_STEP,) * 2 else None

    def _remember(self, duel: Duel) -> Duel:
        self._solved = dict([*self._solved.items(), (duel.rules, duel)][-_MOST_IN_MEMORY:])
        return duel

    def _save(self, duel: Duel) -> None:
        path = self._path(duel.rules)
        unfinished = path.with_suffix(f".{os.getpid()}.part")
        with suppress(OSError):  # a cache that cannot be written only costs time
            self._folder.mkdir(parents=True, exist_ok=True)
            with unfinished.open("wb") as file:
                np.savez(file, wins=duel.wins)
            unfinished.replace(path)

    def _path(self, rules: Rules) -> Path:
        options = json.dumps([_FORMAT, rules.options()], sort_keys=True)
        return self._folder / f"{hashlib.sha256(options.encode()).hexdigest()[:24]}.npz"
