"""What the camera tells a page, in that page's language and that game's terms."""

import pytest

from scorekeeper.rules.presets import rules_named
from tests.support.cameras import photo_of
from tests.support.pseudo_language import CODE, add_pseudo_language, pseudo
from vision.errors import VisionError
from web.languages.language import languages
from web.live.camera_start import Opening


@pytest.mark.parametrize(("rules", "shown"), [("classic", "3"), ("spicy", "3r")])
def test_a_photo_shows_a_red_only_where_reds_count(parts, client, rules, shown):
    game = parts.service.create_game(rules_named(rules), ["Ann", "Bo"])
    dice = client.post(f"/_/camera/photo?game={game.id}", data=photo_of("1 2 3r 4 4 6")).json["dice"]
    assert [each["die"] for each in dice] == ["1", "2", shown, "4", "4", "6"]


def test_a_cameras_faults_are_worded_in_another_language(parts, monkeypatch, tmp_path):
    add_pseudo_language(monkeypatch, tmp_path)
    worded = languages()[CODE].worded
    with pytest.raises(VisionError) as refusal:
        parts.camera.read_photo(b"", None)
    assert worded(refusal.value.args[0]) == pseudo("The photo cannot be read. The file is empty.")
    Opening(parts.camera, "gone.mp4", asked_for=True).first_try()
    notice = pseudo("There is no video file called {name}. It will be used as soon as it works.")
    assert worded(parts.camera.news)["advice"] == [notice.format(name="gone.mp4")]
