"""A house rule is added in one file, as docs/architecture.md says."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from scorekeeper.rules.presets import PRESETS
from scorekeeper.storage.summaries import rules_key

ROOT = Path(__file__).parents[3]
TRY_IT = """
import json, sys
from pathlib import Path
from scorekeeper.storage.summaries import rules_key
from web.app import create_app
from web.parts import open_parts

with open_parts(Path("data")) as parts:
    client = create_app(parts).test_client()
    body = {"rules": "classic", "players": ["A"]}
    game = client.post("/api/games", json=body | {"options": {"two_pairs": 750}}).location
    client.post(f"{game}/moves", json={"move": "kept 4 4 2 2; bank"})
    parts.store.forget()
    shown = [client.get(path).text for path in ("/new", game.replace("/api/games", "/play"), f"{game}/record")]
    classic = parts.store.game(client.post("/api/games", json=body).json["id"])
    json.dump([client.get(game).json["players"][0]["total"], rules_key(classic.rules), *shown], sys.stdout)
"""


def test_the_manuals_two_pairs_reaches_pages_records_and_storage(tmp_path):
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    option, pattern = manual.split("```text\n")[1].split("```")[0].splitlines()
    shutil.copytree(ROOT / "scorekeeper", tmp_path / "scorekeeper")
    source = tmp_path / "scorekeeper" / "rules" / "options.py"
    text = source.read_text(encoding="utf-8").replace("    opening: int", f"    {option}\n    opening: int")
    source.write_text(text.replace("PATTERNS = (", f"PATTERNS = ({pattern}"), encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    output = subprocess.check_output([sys.executable, "-c", TRY_IT], cwd=tmp_path, env=environment)
    total, classic_key, set_up, table, record = json.loads(output)
    assert total == 750
    assert 'name="two_pairs"' in set_up
    assert "Two pairs" in table
    assert "set two_pairs 750" in record
    assert classic_key == rules_key(PRESETS["classic"]), "older games stay in the same figures"
