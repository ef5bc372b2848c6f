"""Webcams by name, and streams as people type them."""

import sys
import time
from contextlib import closing
from itertools import islice
from unittest.mock import Mock

import pytest

from tests.support.cameras import (
    FakeWebcam,
    NetworkCamera,
    empty_table,
    eventually,
    photo_of,
    plug_in_webcams,
    throw_of,
)
from vision.capture import run_loop, streams, webcams
from vision.capture.names import shown, stream_address, trusting
from vision.capture.sources import Video
from vision.capture.webcams import Webcam
from vision.errors import VisionError
from web.app import create_app
from web.live.camera_start import start_camera
from web.parts import open_parts


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("RTSP://192.168.1.9/Live", "rtsp://192.168.1.9/Live"),
        ("rtsp://ann:p@ss#1/x@192.168.1.9:554/a@b", "rtsp://ann:p%40ss%231%2Fx@192.168.1.9:554/a@b"),
        ("rtsp://admin:123/456@camera/s", "rtsp://admin:123%2F456@camera/s"),
        ("http://ann@home.example:100%@cam.local/v", "http://ann%40home.example:100%25@cam.local/v"),
        ("http://ann:p%40ss@cam.local/v", "http://ann:p%40ss@cam.local/v"),
        ("http://cam.local:8080/v?user=ann@home.example", "http://cam.local:8080/v?user=ann@home.example"),
    ],
)
def test_an_address_is_put_as_ffmpeg_needs_it(typed, meant):
    assert stream_address(typed) == (meant, "")
    assert "ss" not in shown(trusting(typed, "a" * 64))


def test_a_wrong_password_is_told_from_no_camera():
    with closing(NetworkCamera(photo_of("1 5"))) as camera:
        for url, cause in (
            (camera.url.replace(camera.PASSWORD, "wrong"), "refuses that user name and password"),
            (camera.url.replace(f"ann:{camera.PASSWORD}@", ""), "needs user:password@"),
        ):
            with pytest.raises(VisionError, match=cause):
                Video(url)
    with pytest.raises(VisionError, match="that the camera is on"):
        Video(camera.url)


def test_an_opencv_with_no_ffmpeg_says_so(monkeypatch):
    monkeypatch.setattr(streams, "has_ffmpeg", lambda: False)
    with pytest.raises(VisionError, match="has no FFmpeg"):
        Video("rtsp://127.0.0.1:1/dice")


def test_a_webcam_is_remembered_by_what_it_is_and_not_by_its_number(tmp_path, monkeypatch):
    pictures, lid, lead = plug_in_webcams(monkeypatch), ("Lid", "1:1", "a"), ("On a lead", "2:2", "b")

    def plug_in(*order):
        pictures.clear()
        pictures.update(
            {number: throw_of("1 5")[-1] if each == lead else empty_table() for number, each in enumerate(order)}
        )
        monkeypatch.setattr(webcams, "plugged_in", lambda _=None: [Webcam(n, *each) for n, each in enumerate(order)])

    plug_in(lid, lead)
    with open_parts(tmp_path) as parts:
        client = create_app(parts).test_client()
        assert [each["name"] for each in client.post("/_/camera/webcams").json["webcams"]] == ["Lid", "On a lead"]
        assert client.post("/_/camera/source", json={"source": "1"}).json == {"source": "On a lead", "webcam": 1}
        chosen = parts.camera.source
    plug_in(lead, lid)
    with open_parts(tmp_path) as parts:
        start_camera(parts.camera, None)
        eventually(lambda: len(parts.camera.news["dice"]) == 2)
        assert parts.camera.webcam == 0
    plug_in(lid)
    with pytest.raises(VisionError, match="camera On a lead"):
        Video(chosen)


def test_a_webcam_that_never_waits_for_a_frame_is_not_spun_on(monkeypatch):
    plug_in_webcams(monkeypatch)[0] = empty_table()
    monkeypatch.setattr(FakeWebcam, "grab", lambda self: True)
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    assert len(list(islice(Video("0").frames(), 20))) == 20
    assert len(waits) >= 20
    assert max(waits) > 0.005


def test_on_a_mac_the_main_thread_turns_the_run_loop(monkeypatch):
    core = Mock()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(run_loop, "ctypes", Mock(CDLL=lambda path: core))
    run_loop.idle(0)
    core.CFRunLoopRunInMode.assert_called_once()
