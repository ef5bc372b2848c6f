from collections.abc import Iterator
from pathlib import Path

import pytest

from scorekeeper.rules.presets import PRESETS
from scorekeeper.service import Service


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    return tmp_path / "dätä #1"


@pytest.fixture
def service(folder: Path) -> Iterator[Service]:
    with Service(folder) as opened:
        yield opened


@pytest.fixture
def game_id(service: Service) -> str:
    return service.create_game(PRESETS["classic"], ["Ann", "Bo"]).id
