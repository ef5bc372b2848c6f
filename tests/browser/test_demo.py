"""The demo, watched from its first throw to its winner with no taps."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.client import call
from benchmarks.serving import FARKLECAM, ROOT
from scorekeeper.formats.records import read_record
from scorekeeper.game.game import Game, new_game
from scorekeeper.rules.dice import parse_dice
from scorekeeper.rules.presets import rules_named
from scorekeeper.rules.scoring import best_keep, score_keep
from tests.support.cameras import eventually
from tests.support.pages import Devices
from tests.support.table import Table
from vision.capture.sources import Frame
from web.live.demo_film import DemoFilm
from web.live.demo_players import acts_for
from web.parts import Parts

SEED = 8  # hot dice twice, the last round, and a game that ends on a bank


def as_the_drawn_players_played_it(start: Game, seed: int) -> Game:
    rules, lines = start.rules, [f"rules {start.rules.preset}", "players Ann, Bo", f"set target {start.rules.target}"]
    for act in acts_for(start, seed):
        dice = " ".join(act.dice)
        lines.append(f"roll {dice}")
        if act.keep:
            lines.append(f"keep {' '.join(act.dice[place] for place in act.keep)}")
        elif score_keep(rules, parse_dice(dice)):
            lines.append(f"keep {dice}")
        elif best_keep(rules, parse_dice(dice)):
            lines.append("bank")
    return read_record("\n".join(lines))


def test_the_demo_plays_to_a_winner_with_no_taps(
    devices: Devices, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    played = as_the_drawn_players_played_it(new_game(rules_named("spicy", {"target": 1000}), ["Ann", "Bo"]), SEED).state
    options = f"--seed {SEED} --speed 6 --set target=1000 --no-browser --host 127.0.0.1 --port 0".split()
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    with subprocess.Popen([*FARKLECAM, "demo", *options], cwd=ROOT, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)", demo.stdout.readline())
            table = Table(page := devices.open(address[0], 1280))
            expect(page.locator("#camera-advice")).to_contain_text("a drawn game")
            for width in (320, 800, 1280):
                page.set_viewport_size({"width": width, "height": 640})
                expect(page.get_by_text("Demo: drawn dice")).to_be_in_viewport()
            page.wait_for_selector("#camera-picture .mark")
            expect(page.locator("#felt")).to_contain_text(re.compile("and (Ann|Bo) wins"), timeout=120_000)
            expect(page.locator("#whose-turn")).to_contain_text("wins!", timeout=120_000)
            table.shows_winner(played.seats[played.winner].name)
            table.shows_totals(**{seat.name: seat.total for seat in played.seats})

            turns = call(int(address[1]), f"/_/games/{page.url.rpartition('/')[2]}/sheet")[1]["turns"]
            throws = [throw for turn in turns for throw in turn["throws"]]
            assert {throw["source"] for throw in throws} == {"camera"}
            drawn = [sorted(map(str, throw.dice)) for turn in played.turns for throw in turn.throws]
            assert [sorted(throw["dice"]) for throw in throws] == drawn

            table.press("Rematch")
            table.shows_totals(Bo=0, Ann=0)
            expect(page.locator(".thrown .die[role=img]")).to_have_count(6)
            assert len(list(scratch.iterdir())) == 1
        finally:
            demo.terminate()
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize("preset", ["classic", "spicy", "boxed", "zilch", "kingdom"])
def test_the_drawn_players_finish_a_legal_game_under_any_rules(preset: str) -> None:
    start = new_game(rules_named(preset), ["Ann", "Bo"])
    for seed in range(3):
        assert as_the_drawn_players_played_it(start, seed).status == "finished"


@pytest.mark.parametrize("paused", ["camera", "game"])
def test_a_pause_as_the_dice_land_does_not_lose_the_throw(parts: Parts, paused: str) -> None:
    game = parts.service.create_game(rules_named("spicy"), ["Ann", "Bo"])
    camera = parts.camera.camera

    def paused_for_a_second() -> Iterator[Frame]:
        for t, picture in DemoFilm(parts.service, parts.camera, SEED):
            if order := {3.2: "pause", 4.2: "resume"}.get(round(t, 2)):  # the first dice land at 3.2 s
                getattr(camera, order)() if paused == "camera" else parts.service.play(game.id, order)
            yield t, picture

    parts.camera.use_film(paused_for_a_second(), 20, "")
    throw = eventually(lambda: parts.store.game(game.id).state.latest_throw)
    assert sorted(map(str, throw.dice)) == sorted(next(acts_for(game, SEED)).dice)
