# mypy: ignore-errors
"""Run inside a copy of the first release, whose modules these are: FOLDER GAMES.

Leaves a data folder, its export, and what each game showed at every step of its undo history.
"""

import json
import random
import sys
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path


def main(folder: Path, count: int) -> None:
    from observe import observed

    games, errors = import_module("tests.scorekeeper.test_properties"), import_module("scorekeeper.errors")
    view, records = import_module("scorekeeper.view"), import_module("scorekeeper.records")
    expected = {}
    with import_module("scorekeeper.storage.store").Store(folder) as store:
        for seed in range(count):
            chance = random.Random(seed)
            game = store.create_game(games.random_rules(chance), games.NAMES[: chance.randint(1, 4)])
            for step in range(chance.randint(30, 120)):
                with suppress(errors.ScorekeeperError):
                    if seed % 4 and chance.random() < 0.45:
                        jpeg = b"\xff\xd8 picture %d" % (step % 3)
                        game = store.see(game.id, replace(games.random_sighting(chance), jpeg=jpeg))
                    else:
                        game = store.play(game.id, games.random_move(chance, game))
            for _ in range(seed % 3):
                with suppress(errors.ScorekeeperError):
                    game = store.play(game.id, "undo")
            for _ in range(3 * (seed % 2)):
                game = store.see(game.id, replace(games.random_sighting(chance), placed=True, jpeg=b"\xff\xd8 waits"))
            expected[game.id] = observed(game, games.play, view.state_json, view.turns_json, records.write_record)
        export = import_module("scorekeeper.history.exporting").history_json(store, pictures=True)
        (folder / "export.json").write_text("".join(export))
    (folder / "expected.json").write_text(json.dumps(expected, separators=(",", ":")))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
