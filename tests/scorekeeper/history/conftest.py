import io

import pytest

from scorekeeper.history.importing import import_file
from scorekeeper.storage.store import Store


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def other_store(tmp_path):
    with Store(tmp_path / "other") as opened:
        yield opened


@pytest.fixture
def add(store):
    """Stores a game from its record, with `; ` between lines, and gives its id."""
    ids = (f"game{number}" for number in range(1000))

    def add_game(lines, day=1):
        game_id = next(ids)
        record = f"id {game_id}; date 2025-03-{day:02}T12:00; {lines}".replace("; ", "\n")
        import_file(store, io.BytesIO(record.encode()))
        return game_id

    return add_game
