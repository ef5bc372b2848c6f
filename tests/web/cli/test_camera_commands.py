"""`watch`, `doctor`, and `serve --camera` given something that is no camera."""

import json
from collections.abc import Callable
from pathlib import Path

import cv2
import pytest

from scorekeeper.formats.records import read_record
from scorekeeper.view.table import state_json
from tests.support.cameras import RATE, SIZE, empty_table, plug_in_webcams, throw_of
from vision.capture.pictures import to_jpeg
from vision.reader.seen import Reading
from web.cli.root import main

Run = Callable[..., tuple[object, str, str]]


@pytest.fixture
def farklecam(capsys: pytest.CaptureFixture[str]) -> Run:
    def run(*words: object) -> tuple[object, str, str]:
        with pytest.raises(SystemExit) as ending:
            main([str(word) for word in words])
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def video(tmp_path: Path) -> Path:
    file = tmp_path / "würfel.mjpeg"
    pictures = throw_of("1 2 3 3 5r 6")
    file.write_bytes(b"".join(to_jpeg(picture, 640, 90) for picture in pictures + pictures[-1:] * 10))
    return file


def test_watch_lists_throws_for_people_and_for_programs(farklecam: Run, video: Path) -> None:
    status, out, _ = farklecam("watch", video)
    assert (status, out.split()[1:]) == (0, ["s", "1", "2", "3", "3", "5r", "6"])
    (throw,) = map(json.loads, farklecam("watch", video, "--json")[1].splitlines())
    assert sorted(die["value"] for die in throw["dice"]) == [1, 2, 3, 3, 5, 6]
    assert throw["sure"]
    assert throw["t"] == pytest.approx(float(out.split()[0]), abs=0.01)


def test_watch_takes_house_rules_and_leaves_the_last_throw_open(farklecam: Run, video: Path) -> None:
    game = ["--game", "spicy", "--players", '"Lee, Jr.",Zoë', "--set", "target=1000"]
    state = json.loads(farklecam("watch", video, *game, "--json")[1])
    assert (state["current"], state["turn_points"]) == ("Lee, Jr.", 0)
    assert read_record(state["record"]).rules.target == 1000
    assert sorted(state["record"].splitlines()[-1].split()) == ["1", "2", "3", "3", "5r", "6", "roll"]


def test_watch_explains_each_throw_apart_from_the_record(farklecam: Run, video: Path) -> None:
    _, record, why = farklecam("watch", video, "--game", "spicy", "--players", "Ann,Bo", "--explain")
    assert read_record(record).state.open_throw
    assert ("Best: roll" in why, " 1.00  throw\n" in why, "in all" in why) == (True, True, True)


def test_watch_gives_the_questions_that_a_table_would_have_asked(farklecam: Run, tmp_path: Path) -> None:
    video = write_video(tmp_path / "five.avi", throw_of("1 2 3 3 5"))
    state = json.loads(farklecam("watch", video, "--game", "classic", "--players", "Ann,Bo", "--json")[1])
    ((question),) = state["questions"]
    assert (question["text"], 0 < question["t"] < 3) == ("Was this Ann’s whole throw?", True)


@pytest.mark.parametrize("game", [[], ["--game", "spicy", "--players", "Ann,Bo"]])
def test_a_cut_file_gives_what_it_shows_and_names_the_cut(farklecam: Run, tmp_path: Path, game: list[str]) -> None:
    pictures = throw_of("1 2 3 3 5r 6")
    video = write_video(tmp_path / "cut.avi", pictures + pictures[-1:] * 60)
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    status, out, error = farklecam("watch", video, *game)
    assert (status != 0, "5r" in out, "cut.avi is cut off: it stops after" in error) == (True, True, True)


def write_video(file: Path, pictures: list) -> Path:
    writer = cv2.VideoWriter(str(file), cv2.VideoWriter.fourcc(*"MJPG"), RATE, SIZE)
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return file


@pytest.mark.parametrize("film", ["aside-2", "away-1"])
def test_a_drawn_film_is_scored_as_its_record(farklecam: Run, shared: Path, film: str) -> None:
    def outcome(record: str | bytes) -> object:
        state = state_json(read_record(record))
        return [(each["name"], each["total"]) for each in state["players"]], state["current"], state["turn_points"]

    folder = shared / "photos/clips/drawn"
    status, record, _ = farklecam("watch", folder / f"{film}.mp4", "--game", "spicy", "--players", "Ann,Bo")
    assert (status, outcome(record)) == (0, outcome((folder / f"{film}.txt").read_bytes()))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("watch gone.mp4", "There is no video file called gone.mp4."),
        ("watch notes.mp4 --json", "notes.mp4 is not a video that can be played."),
        ("watch notes.mp4 --game spicy", "give both --game RULES and --players A,B"),
        ("watch notes.mp4 --set target=500", "give both --game RULES and --players A,B"),
        ("watch notes.mp4 --game poker --players Ann", "There are no rules called"),
        ("watch notes.mp4 --game spicy --players Ann,ann", "Two players are called"),
        ("serve --data data --no-browser --camera gone.mp4", "There is no video file called gone.mp4."),
        ("serve --data data --no-browser --camera made-up://ann:hunter2@x", "A network camera's address starts with"),
        ("demo --speed nan", "not a number"),
        ("demo --set target=7", "target must be"),
    ],
)
def test_bad_input_gets_one_clear_line(
    farklecam: Run, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, words: str, message: str
) -> None:
    monkeypatch.chdir(tmp_path)
    Path("notes.mp4").write_bytes(b"a shopping list")
    status, out, error = farklecam(*words.split())
    assert status != 0
    assert (out, error.count("\n")) == ("", 1)
    assert message in error
    assert "hunter2" not in error


def test_doctor_passes_a_sound_machine(farklecam: Run, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    plug_in_webcams(monkeypatch)[1] = empty_table()
    monkeypatch.setattr("web.cli.doctor.lan_addresses", lambda: ["192.0.2.5", "192.0.2.6"])
    status, out, _ = farklecam("doctor", "--data", tmp_path)
    assert status == 0
    for words in ("Webcam 1 gives", "six drawn dice correctly", "can be written", "192.0.2.5, or else 192.0.2.6"):
        assert words in out


def test_doctor_says_what_to_do(farklecam: Run, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    plug_in_webcams(monkeypatch)
    monkeypatch.setattr("web.cli.doctor.lan_addresses", list)
    (tmp_path / "camera.json").write_text('{"source": "2", "areas": {}}', encoding="utf-8")
    status, out, _ = farklecam("doctor", "--data", tmp_path)
    assert status == 0  # a game can still be scored by hand
    for words in ("Plug one in", "webcam 2, is not there", "Connect it to the Wi-Fi"):
        assert words in out

    monkeypatch.setattr("vision.reader.reader.Reader.read", lambda *_: Reading(()))
    status, out, _ = farklecam("doctor", "--data", tmp_path / "camera.json")
    assert (status, out.count("FAULT")) == (1, 2)
    assert "as nothing. Install farklecam again" in out
