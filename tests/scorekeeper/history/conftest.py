import io

import pytest

from scorekeeper.service import Service


@pytest.fixture
def other_service(tmp_path):
    with Service(tmp_path / "other") as opened:
        yield opened


@pytest.fixture
def add(service):
    """Stores a game from its record, with `; ` between lines, and gives its id."""
    ids = (f"game{number}" for number in range(1000))

    def add_game(lines, day=1):
        game_id = next(ids)
        record = f"id {game_id}; date 2025-03-{day:02}T12:00; {lines}".replace("; ", "\n")
        service.import_file(io.BytesIO(record.encode()))
        return game_id

    return add_game
