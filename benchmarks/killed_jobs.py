"""Kill an upgrade or an import at a random moment. It must have been done whole or not at all."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from benchmarks.serving import ROOT
from benchmarks.upgrades.compare import changed_games
from scorekeeper.service import Service
from scorekeeper.storage.files import DATABASE_NAME
from scorekeeper.storage.schema import MIGRATIONS

FIRST_FORMAT = ROOT / "tests" / "scorekeeper" / "storage" / "formats" / "random-1"
_JOB = """
import sys, chardet, ijson
from pathlib import Path
from scorekeeper.service import Service
print(flush=True)
service = Service(Path(sys.argv[1]))
for file in sys.argv[2:]:
    service.import_file(open(file, "rb"))
print(flush=True)
sys.stdin.read()
"""


def _run(folder: Path, job: str, seconds: float | None) -> float:
    """Kills it after so long, or else once it is done. Gives how long it ran."""
    shutil.rmtree(folder, ignore_errors=True)
    if job == "upgrade":
        shutil.copytree(FIRST_FORMAT, folder)
    files = [FIRST_FORMAT / "export.json"] * (job == "import")
    command = [sys.executable, "-c", _JOB, str(folder), *map(str, files)]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        begun = time.perf_counter()
        if seconds is None:
            process.stdout.readline()
        else:
            time.sleep(seconds)
        process.kill()
        return time.perf_counter() - begun


def kill_at_work(folder: Path, job: str, kills: int, seed: int = 0) -> str:
    chance, outcomes = random.Random(seed), Counter[str]()
    expected, usual = json.loads((FIRST_FORMAT / "expected.json").read_bytes()), _run(folder, job, None)
    for _ in range(kills):
        _run(folder, job, chance.uniform(0, 1.2 * usual))
        if job == "upgrade":
            with closing(sqlite3.connect(folder / DATABASE_NAME)) as connection:
                was_done = connection.execute("PRAGMA user_version").fetchone()[0] == len(MIGRATIONS)
        with Service(folder) as service:
            if job == "import":
                with (FIRST_FORMAT / "export.json").open("rb") as file:
                    again = service.import_file(file)
                was_done = not again.added
                outcomes["harmed"] += bool(again.added and again.already_here)
            outcomes["harmed"] += bool(changed_games(service, expected))
        outcomes["done" if was_done else "undone"] += 1
    return f"{outcomes['undone']} not yet done, {outcomes['done']} done, {outcomes['harmed']} with a game harmed"
