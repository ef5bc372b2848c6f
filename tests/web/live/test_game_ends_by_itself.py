"""A film served as the camera, with nobody at a screen."""

from pathlib import Path

from tests.support.cameras import eventually
from tests.support.server import Server
from vision.capture.sources import Video


def test_a_film_ends_with_its_winner_and_no_taps(server: Server, shared: Path) -> None:
    game_id = server.start_game("spicy", target=1300, finish="at_once")
    server.parts.camera.use_film(Video(str(shared / "films/one/plain-21.mp4")).frames(), 20, "")
    eventually(lambda: server.parts.store.game(game_id).state.over, seconds=180)
    assert (server.state(game_id)["winner"], server.totals(game_id)) == ("Ann", {"Ann": 1300, "Bo": 300})
    assert {entry.source for entry in server.parts.store.game(game_id).entries} == {"camera"}
