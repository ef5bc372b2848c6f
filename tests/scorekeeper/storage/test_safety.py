import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from scorekeeper.cli import data as cli
from scorekeeper.errors import DataDamaged, DataTooNew, StorageError
from scorekeeper.rules.presets import PRESETS
from scorekeeper.service import Service
from scorekeeper.storage import files, schema
from scorekeeper.storage.backups import BACKUPS_KEPT, back_up
from scorekeeper.storage.checkup import check_data_folder
from scorekeeper.storage.files import DATABASE_NAME, backups_in


@pytest.fixture
def database(service: Service, game_id: str, folder: Path) -> Path:
    """Of a closed store, whose one game stands at 300 to 0."""
    service.play(game_id, "score 300")
    service.store.close()
    return folder / DATABASE_NAME


def first_total(folder: Path) -> int:
    with Service(folder) as service:
        return int(service.store.list_games()[0][0]["players"][0]["total"])


def version_of(path: Path) -> int:
    with closing(sqlite3.connect(path)) as connection:
        return int(connection.execute("PRAGMA user_version").fetchone()[0])


def scribble_on(path: Path, table: str) -> None:
    with closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


# SQLite's own limits give the same errors as a full disk and a read-only file.
@pytest.mark.parametrize(("pragma", "words"), [("max_page_count = 1", "is full"), ("query_only = ON", "is read-only")])
def test_a_move_that_cannot_be_written_is_refused_and_play_goes_on(
    service: Service, game_id: str, pragma: str, words: str
) -> None:
    with service.store.reading() as connection:
        connection.execute(f"PRAGMA {pragma}")
    made = 0
    with pytest.raises(StorageError, match=words):
        for number in range(200):
            made = service.play(game_id, "farkle", key=f"{number:0200}").version
    assert service.store.game(game_id).version == made
    with service.store.reading() as connection:
        connection.execute("PRAGMA max_page_count = 100000")
    assert service.play(game_id, "farkle", made, f"{made:0200}").version == made + 1


def test_making_the_database_writable_again_is_enough(database: Path, folder: Path, game_id: str) -> None:
    database.chmod(0o444)
    Service(folder).store.close()
    (side := Path(f"{database}-shm")).touch()
    side.chmod(0o444)
    database.chmod(0o644)
    with Service(folder) as service:
        assert service.play(game_id, "score 100").state.seats[1].total == 100
        assert side.stat().st_mode & 0o200


def test_a_data_folder_that_is_a_file(tmp_path: Path) -> None:
    (path := tmp_path / "file").write_text("")
    with pytest.raises(StorageError, match="cannot be used"):
        Service(path)
    assert not check_data_folder(path)[0].ok


@pytest.mark.parametrize("damage", ["emptied", "cut short", "overwritten", "one page"])
def test_a_damaged_database_is_left_alone_and_a_backup_is_offered(database: Path, folder: Path, damage: str) -> None:
    whole = database.read_bytes()
    if damage == "one page":
        scribble_on(database, "entries")
    else:
        database.write_bytes({"emptied": b"", "cut short": whole[:9000], "overwritten": b"junk" * 2000}[damage])
    broken = database.read_bytes()
    with pytest.raises(DataDamaged, match="farklecam restore"):
        Service(folder)
    assert [finding.ok for finding in check_data_folder(folder)] == [True, False]
    assert database.read_bytes() == broken

    (folder / "backups" / "99999999.sqlite3").write_bytes(b"the newest backup is damaged too" * 10)
    assert "Restored the backup" in CliRunner().invoke(cli.restore, ["--data", str(folder)]).stdout
    assert first_total(folder) == 300
    assert [path.read_bytes() for path in folder.glob("damaged-*.sqlite3")] == [broken]


def test_a_lost_database_is_not_quietly_replaced_by_an_empty_one(database: Path, folder: Path) -> None:
    database.unlink()
    with pytest.raises(DataDamaged, match="farklecam restore"):
        Service(folder)
    assert CliRunner().invoke(cli.restore, ["--data", str(folder)]).exit_code == 0
    assert first_total(folder) == 300


def test_damage_found_late_stops_writes_and_spares_the_backups(
    database: Path, folder: Path, game_id: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(files, "SMALL_DATABASE_BYTES", 0)
    scribble_on(database, "saved_rules")
    backups = backups_in(folder)
    with pytest.raises(DataDamaged):
        back_up(folder)
    with Service(folder) as service:
        with pytest.raises(DataDamaged):
            service.store.save_rules("Ours", PRESETS["spicy"])
        with pytest.raises(DataDamaged):
            service.play(game_id, "farkle")
        assert service.store.warning and "damaged" in service.store.warning
    assert backups_in(folder) == backups


def test_a_sound_database_is_never_restored_over(database: Path, folder: Path) -> None:
    result = CliRunner().invoke(cli.restore, ["--data", str(folder)])
    assert isinstance(result.exception, StorageError) and "not damaged" in str(result.exception)
    assert all(finding.ok for finding in check_data_folder(folder))


def test_a_win_is_backed_up_and_only_a_few_backups_are_kept(service: Service, game_id: str, folder: Path) -> None:
    service.play(game_id, "score 5000")
    service.store.close()
    assert len(backups_in(folder)) == 1
    made = [back_up(folder) for _ in range(BACKUPS_KEPT + 1)]
    assert backups_in(folder) == made[:0:-1]


def test_newer_data_is_refused_untouched(database: Path, folder: Path) -> None:
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = database.read_bytes()
    with pytest.raises(DataTooNew, match="newer farklecam"):
        Service(folder)
    assert CliRunner().invoke(cli.restore, ["--data", str(folder)]).exit_code == 1
    assert database.read_bytes() == before


def test_a_migration_backs_up_first_and_is_whole_or_nothing(
    database: Path, folder: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    released = schema.MIGRATIONS
    step = "ALTER TABLE games ADD COLUMN weather TEXT"
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, (step, "NOT SQL")))
    with pytest.raises(StorageError, match="unchanged"):
        Service(folder)
    assert version_of(database) == len(released)

    backups = len(backups_in(folder))
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, (step,)))
    assert (first_total(folder), version_of(database)) == (300, len(released) + 1)
    assert version_of(backups_in(folder)[-backups - 1]) == len(released)


def test_the_checkup_makes_nothing(tmp_path: Path) -> None:
    assert check_data_folder(tmp_path / "new")[1] == (True, "No games are stored yet")
    assert list(tmp_path.iterdir()) == []
