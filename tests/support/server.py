"""A real server on a free port, driven in a player's verbs."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

from msgspec import structs

from scorekeeper.rules.presets import rules_named
from scorekeeper.view.table import state_json
from tests.support.sightings import sighting
from web.cli.serve import serving

PHONE_HOST = "farkle.test"  # unlike 127.0.0.1, not a secure origin: what a phone on the Wi-Fi gets


class Server:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.port = 0
        self._running = ExitStack()
        self.start()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def phone_url(self) -> str:
        return f"http://{PHONE_HOST}:{self.port}"

    def start(self) -> None:
        self.parts = self._running.enter_context(serving(self.folder, "127.0.0.1", self.port, [PHONE_HOST]))
        self.port = self.parts.site.port

    def stop(self) -> None:
        self._running.close()

    def restart(self) -> None:
        self.stop()
        self.start()

    def start_game(self, rules: str = "classic", players: Any = ("Ann", "Bo"), **options: object) -> str:
        return self.parts.service.create_game(rules_named(rules, options), list(players)).id

    def play(self, game_id: str, *moves: str) -> dict[str, Any]:
        for move in moves:
            self.parts.service.play(game_id, move)
        return self.state(game_id)

    def see(self, game_id: str, *throws: str, photo: bool = False) -> None:
        """Made-up throws, as if from the camera."""
        for dice in throws:
            self.parts.service.see(game_id, structs.replace(sighting(dice), asked_for=photo))

    def state(self, game_id: str) -> dict[str, Any]:
        return state_json(self.parts.store.game(game_id))

    def totals(self, game_id: str) -> dict[str, int]:
        return {player["name"]: player["total"] for player in self.state(game_id)["players"]}
