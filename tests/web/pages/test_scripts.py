"""The pages' scripts that touch no page, under `node --test`."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.needs import missing


@pytest.mark.parametrize("tests", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_under_node(tests):
    node = shutil.which("node") or missing("Node is not installed")
    run = subprocess.run([node, "--test", tests], capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr
