"""Opens what each release stored, and compares each game with what that release showed."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.serving import ROOT
from benchmarks.upgrades.observe import observed
from scorekeeper.commands.play import play
from scorekeeper.formats.records import write_record
from scorekeeper.service import Service
from scorekeeper.view.table import state_json
from scorekeeper.view.turns import turns_json

RELEASES = ("6e3fc9d", "5953fe3")
GAMES = 250  # 5953fe3 itself never returns from a throw in the 267th


def play_release(commit: str, folder: Path, games: int) -> None:
    with tempfile.TemporaryDirectory() as release:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", release], input=archive, check=True)
        command = [sys.executable, str(Path(__file__).with_name("in_a_release.py")), str(folder), str(games)]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": release}, check=True)


def changed_games(service: Service, expected: dict[str, Any]) -> list[str]:
    changed = []
    for game_id, shown in expected.items():
        game = service.store.game(game_id)
        same = observed(game, play, state_json, turns_json, write_record) == shown
        if not same or not all(map(service.store.pictures.get, game.pictures)):
            changed.append(game_id)
    return changed


def run() -> dict[str, str]:
    return {f"{commit}: {name}": figure for commit in RELEASES for name, figure in _figures(commit).items()}


def _figures(commit: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "data"
        play_release(commit, folder, GAMES)
        expected = json.loads((folder / "expected.json").read_bytes())
        started = time.perf_counter()
        with Service(folder) as upgraded, Service(Path(name) / "other") as other:
            seconds = time.perf_counter() - started
            with (folder / "export.json").open("rb") as export:
                other.import_file(export)
            opened, imported = changed_games(upgraded, expected), changed_games(other, expected)
    steps = sum(len(shown["steps"].split()) for shown in expected.values())
    return {
        f"games unchanged at all {steps:,} steps of their undo histories": f"{GAMES - len(opened)} of {GAMES}",
        "the same, imported from their export": f"{GAMES - len(imported)} of {GAMES}",
        "upgrading the folder": f"{seconds:.1f} s",
    }
