# mypy: ignore-errors
"""Run inside a copy of a release, whose modules these are: FOLDER GAMES.

Leaves a data folder, its export, and what each game showed at every step of its undo history.
"""

import json
import random
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

IS_THE_FIRST = find_spec("scorekeeper.service") is None


def showing():
    """The release's own functions, as `observed` takes them."""
    names = ("play", "view", "view", "records")
    names = names if IS_THE_FIRST else ("commands.play", "view.table", "view.turns", "formats.records")
    modules = (
        import_module("tests.scorekeeper.test_properties" if name == "play" else f"scorekeeper.{name}")
        for name in names
    )
    return list(map(getattr, modules, ("play", "state_json", "turns_json", "write_record")))


def with_picture(sighting, jpeg):
    if IS_THE_FIRST:
        return import_module("dataclasses").replace(sighting, jpeg=jpeg)
    return import_module("msgspec").structs.replace(sighting, jpeg=jpeg)


def main(folder: Path, count: int) -> None:
    from observe import observed

    games, errors = import_module("tests.scorekeeper.test_properties"), import_module("scorekeeper.errors")
    opened = import_module("scorekeeper.storage.store").Store if IS_THE_FIRST else None
    expected = {}
    with (opened or import_module("scorekeeper.service").Service)(folder) as table:
        for seed in range(count):
            chance = random.Random(seed)
            game = table.create_game(games.random_rules(chance), games.NAMES[: chance.randint(1, 4)])
            for step in range(chance.randint(30, 120)):
                with suppress(errors.ScorekeeperError, IndexError):  # 5953fe3 fails on some corrections
                    if seed % 4 and chance.random() < 0.45:
                        jpeg = b"\xff\xd8 picture %d" % (step % 3)
                        game = table.see(game.id, with_picture(games.random_sighting(chance), jpeg))
                    else:
                        game = table.play(game.id, games.random_move(chance, game))
            for _ in range(seed % 3):
                with suppress(errors.ScorekeeperError):
                    game = table.play(game.id, "undo")
            for _ in range(3 * (seed % 2)):
                game = table.see(game.id, with_picture(games.random_sighting(chance), b"\xff\xd8 last"))
            expected[game.id] = observed(game, *showing())
        store = getattr(table, "store", table)
        export = import_module("scorekeeper.history.exporting").history_json(store, pictures=True)
        (folder / "export.json").write_text("".join(export))
    (folder / "expected.json").write_text(json.dumps(expected, separators=(",", ":")))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
