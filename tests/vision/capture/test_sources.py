"""Webcams are stood in for by a fake capture that behaves as real ones are documented to."""

import itertools
import queue
import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from vision import camera
from vision.camera import Camera
from vision.capture import feeds, sources
from vision.capture.names import shown
from vision.capture.pictures import load_picture
from vision.capture.sources import Video
from vision.errors import VisionError
from vision.reader.advice import advice_for


class FakeWebcam:
    plugged_in = True
    frozen = False

    def __init__(self, *arguments):
        self.noise = np.random.default_rng(0)

    def set(self, *arguments):
        return False

    def isOpened(self):
        return True

    def grab(self):
        return FakeWebcam.plugged_in

    def retrieve(self):
        return True, self.noise.integers(90, 91 if FakeWebcam.frozen else 94, (90, 160, 3), np.uint8)

    def get(self, setting):
        return 0

    def release(self):
        pass


@pytest.fixture
def webcam(monkeypatch):
    monkeypatch.setattr(cv2, "VideoCapture", FakeWebcam)
    monkeypatch.setattr(FakeWebcam, "plugged_in", True)
    monkeypatch.setattr(FakeWebcam, "frozen", False)
    return FakeWebcam


def test_a_camera_that_opens_but_gives_no_frame_is_missing(webcam):
    webcam.plugged_in = False
    with pytest.raises(VisionError, match="No picture from camera 0"):
        Video("0")


@pytest.mark.parametrize(("frozen", "frames"), [(True, 0), (False, 50)])
def test_a_camera_that_repeats_one_frame_is_given_up(webcam, monkeypatch, frozen, frames):
    webcam.frozen = frozen
    monkeypatch.setattr(sources, "time", SimpleNamespace(monotonic=itertools.count().__next__, sleep=time.sleep))
    assert len(list(itertools.islice(Video("0").frames(), 50))) == frames


@pytest.mark.parametrize(("fault", "broken"), [("plugged_in", False), ("frozen", True)])
def test_an_unplugged_or_frozen_camera_is_noticed_and_reopened(webcam, monkeypatch, fault, broken):
    monkeypatch.setattr(sources, "_FROZEN_AFTER", 0.05)
    monkeypatch.setattr(camera, "_LOST_AFTER", 0.2)
    monkeypatch.setattr(feeds, "_RETRY_AFTER", 0.05)
    statuses = queue.Queue()
    watcher = Camera(lambda throw: None, statuses.put)

    def next_status(wanted):
        while not wanted(status := statuses.get(timeout=30)):
            pass
        return status

    try:
        watcher.use("0")
        next_status(lambda status: status.size == (160, 90))
        setattr(webcam, fault, broken)
        next_status(lambda status: status.state == "lost")
        with pytest.raises(VisionError, match="no picture"):
            watcher.read_now()
        setattr(webcam, fault, not broken)
        assert next_status(lambda status: status.state != "lost").state in ("watching", "hand")
    finally:
        watcher.close()


@pytest.mark.parametrize(
    "url", ["rtsp://ann:s3cret@camera/live", "http://ann:s3cret@1@camera/", "http://camera/video?pwd=s3cret"]
)
def test_a_password_in_an_address_is_hidden(url):
    assert "s3cret" not in shown(url)
    assert "camera" in shown(url)


def test_only_video_addresses_and_files_are_opened(tmp_path):
    (tmp_path / "notes.mp4").write_text("not a video")
    for source, cause in [
        ("file:///x", "starts with"),
        ("gone.mp4", "no video file"),
        (tmp_path / "notes.mp4", "not a"),
    ]:
        with pytest.raises(VisionError, match=cause):
            Video(str(source))


@pytest.mark.parametrize(
    ("sample", "spoil", "words"),
    [
        ("white-on-felt", lambda picture: picture, None),
        ("dim-warm-lamp", lambda picture: picture, None),
        ("no-dice", lambda picture: picture // 6, "too dark"),
        ("white-on-felt", lambda picture: cv2.resize(picture, (230, 144), interpolation=cv2.INTER_AREA), "too small"),
        ("white-on-felt", lambda picture: cv2.GaussianBlur(picture, (0, 0), 3), "out of focus"),
        ("low-angle", lambda picture: picture, "camera is low"),
    ],
)
def test_advice_names_what_is_wrong_with_the_picture(reader, samples, sample, spoil, words):
    picture = spoil(load_picture(samples / f"{sample}.jpg"))
    advice = advice_for(picture, reader.read(picture).dice)
    assert [words in sentence for sentence in advice] == [True] if words else advice == ()
