from collections.abc import Iterator
from pathlib import Path

import pytest

from scorekeeper.rules import PRESETS
from scorekeeper.storage.store import Store


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    return tmp_path / "dätä #1"


@pytest.fixture
def store(folder: Path) -> Iterator[Store]:
    with Store(folder) as opened:
        yield opened


@pytest.fixture
def game_id(store: Store) -> str:
    return store.create_game(PRESETS["classic"], ["Ann", "Bo"]).id
