"""What real webcams and their drivers do wrong. `tests/elsewhere` tries Linux's through the real OpenCV too."""

import sys
import threading
import time
from itertools import count, islice

import cv2
import numpy as np
import pytest

from tests.support.cameras import FakeWebcam, empty_table, eventually, photo_of, plug_in_webcams, throw_of
from vision.camera import TOO_SLOW
from vision.capture import feeds, sources, webcams
from vision.capture.captures import MOTION_JPEG
from vision.capture.frame_rate import FrameRate
from vision.capture.pictures import to_jpeg
from vision.capture.sources import Video
from vision.capture.webcams import Webcam, list_webcams
from web.live.camera_start import Opening, start_camera


@pytest.fixture(autouse=True)
def plugged_in(monkeypatch):
    return plug_in_webcams(monkeypatch)


def send_frame(phone, t=1.0, jpeg=None):
    return phone.post(f"/_/camera/frames?phone=a&t={t}", data=jpeg or photo_of("1 5"))


@pytest.mark.parametrize("back_end", [cv2.CAP_V4L2, cv2.CAP_DSHOW], ids=["V4L2", "DirectShow"])
def test_a_webcam_ends_up_compressed_at_its_full_rate(plugged_in, monkeypatch, back_end):
    granted = {cv2.CAP_PROP_FOURCC: 0, cv2.CAP_PROP_FPS: 15}

    def set_as_the_driver_does(self, setting, value):
        granted[setting] = value
        if back_end == cv2.CAP_DSHOW and setting == cv2.CAP_PROP_FPS:
            granted[cv2.CAP_PROP_FOURCC] = 0
        if back_end == cv2.CAP_V4L2 and granted[cv2.CAP_PROP_FOURCC] != MOTION_JPEG:
            granted[cv2.CAP_PROP_FPS] = 10

    plugged_in[0] = empty_table()
    monkeypatch.setattr(webcams, "_back_ends", lambda: (back_end,))
    monkeypatch.setattr(FakeWebcam, "set", set_as_the_driver_does)
    Video("0").close()
    assert (granted[cv2.CAP_PROP_FOURCC], granted[cv2.CAP_PROP_FPS]) == (MOTION_JPEG, 30)


def test_directshow_gives_each_frame_once(plugged_in, monkeypatch):
    plugged_in[0], reads = empty_table(), count()
    monkeypatch.setattr(webcams, "_back_ends", lambda: (cv2.CAP_DSHOW,))
    monkeypatch.setattr(FakeWebcam, "grab", lambda self: True)
    monkeypatch.setattr(FakeWebcam, "retrieve", lambda self: (True, np.full((9, 16, 3), next(reads) // 3, np.uint8)))
    assert [frame[0, 0, 0] for _, frame in islice(Video("0").frames(), 4)] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("gaps", "rate"), [([1 / 30] * 200, 30), ([0.2] * 40, 5), ([*[0.05] * 100, 5], 20), ([1], None)]
)
def test_the_rate_is_measured_and_one_stall_does_not_count(gaps, rate):
    measured = FrameRate()
    for t in np.cumsum([0, *gaps]):
        measured.count(t)
    assert measured.per_second == rate


def test_the_page_is_told_the_rate_and_warned_while_it_is_low(parts, guest, monkeypatch):
    monkeypatch.setattr("web.live.phone_camera.monotonic", count().__next__)
    t = 0.0
    for rate, warned in ((5, True), (15, False)):
        for _ in range(7 * rate):
            send_frame(guest, t := t + 1 / rate)
        deadline = time.monotonic() + 20
        while (news := send_frame(guest, t := t + 1 / rate).json)["rate"] != rate:
            assert time.monotonic() < deadline, news
        assert (TOO_SLOW in news["advice"]) == warned


def test_damaged_frames_are_skipped_from_the_very_first(parts, plugged_in, monkeypatch, caplog):
    real, reads = FakeWebcam.retrieve, count()

    def mostly_empty(self):
        if next(reads) % 3 < 2:
            raise cv2.error("!buf.empty()")
        return real(self)

    monkeypatch.setattr(FakeWebcam, "retrieve", mostly_empty)
    plugged_in[0] = empty_table()
    start_camera(parts.camera, "0")
    plugged_in[0] = throw_of("1 5")[-1]
    eventually(lambda: len(parts.camera.news["dice"]) == 2)
    assert not caplog.records


@pytest.mark.parametrize("fault", [cv2.error, RuntimeError])
def test_a_webcam_that_keeps_failing_is_opened_again(parts, plugged_in, monkeypatch, fault):
    def fail():
        raise fault("the driver gave up")

    monkeypatch.setattr(sources, "_FROZEN_AFTER", 0.5)
    monkeypatch.setattr(feeds, "_RETRY_AFTER", 0.05)
    plugged_in[0] = empty_table()
    broken = parts.camera.camera.open("0")
    broken._capture.opencv.retrieve = fail
    parts.camera.camera.use("0", broken)
    eventually(parts.camera.preview)


def test_choosing_a_lost_webcam_again_opens_it_at_once(parts, plugged_in, client, monkeypatch):
    monkeypatch.setattr("vision.camera._LOST_AFTER", 0.2)
    monkeypatch.setattr(feeds, "_RETRY_AFTER", 600)
    plugged_in[0] = empty_table()
    start_camera(parts.camera, "0")
    plugged_in.clear()
    eventually(lambda: parts.camera.news["state"] == "lost")
    assert "No picture from camera 0" in client.post("/_/camera/source", json={"source": "0"}).json["error"]
    plugged_in[0] = empty_table()
    assert client.post("/_/camera/source", json={"source": "0"}).status_code == 200
    eventually(parts.camera.preview)


@pytest.mark.parametrize("shape", [(1, 4000), (4000, 1), (60, 500)])
def test_a_strip_is_no_frame(parts, guest, shape):
    strip = to_jpeg(np.zeros((*shape, 3), np.uint8), 4000)
    assert "too narrow" in send_frame(guest, jpeg=strip).json["error"]
    assert parts.camera.source == "none"
    assert [send_frame(guest, jpeg=jpeg).status_code for jpeg in (None, strip)] == [200, 422]


@pytest.mark.parametrize("ending", [b"stray bytes, as a Logitech sends\xff\xd9", b""])
def test_a_webcams_untidy_jpegs_are_read_in_silence(plugged_in, monkeypatch, capfd, ending):
    settings, jpeg = {}, np.frombuffer(photo_of("1 5")[:-2] + ending, np.uint8)

    def retrieve(self):
        return True, jpeg[None] if settings.get(cv2.CAP_PROP_CONVERT_RGB) == 0 else cv2.imdecode(jpeg, 1)

    plugged_in[0] = empty_table()
    monkeypatch.setattr(webcams, "_back_ends", lambda: (cv2.CAP_V4L2,))
    monkeypatch.setattr(FakeWebcam, "set", lambda self, setting, value: settings.update({setting: value}) or True)
    monkeypatch.setattr(FakeWebcam, "get", lambda self, setting: settings[setting])
    monkeypatch.setattr(FakeWebcam, "retrieve", retrieve)
    assert cv2.absdiff(webcams.open_webcam("0")[1], throw_of("1 5")[-1]).mean() < 4
    assert capfd.readouterr().err == ""


@pytest.mark.skipif(sys.platform == "win32", reason="it needs symbolic links")
def test_a_raspberry_pis_image_processors_are_not_opened(plugged_in, monkeypatch, tmp_path):
    places = {
        0: "platform/soc/fe801000.csi",
        2: "platform/scb/fd500000.pcie/pci0000:00/0000:01:00.0/usb1/1-1/1-1.3/1-1.3:1.0",
        14: "platform/soc/fe00b840.mailbox/bcm2835-isp",
        40: "virtual",
    }
    for number, place in places.items():
        (tmp_path / f"video{number}").symlink_to(f"devices/{place}/video4linux/video{number}")
        plugged_in[number] = empty_table()
    monkeypatch.setattr(webcams, "_LINUX_VIDEO_DEVICES", tmp_path)
    monkeypatch.setattr(webcams, "plugged_in", lambda _=None: [Webcam(n, f"Node {n}", "", "") for n in places])
    assert list(list_webcams()) == [2, 40]


@pytest.mark.parametrize("slow", ["scan", "preview", "start"])
def test_a_webcam_that_hangs_does_not_hold_up_a_phones_frames(parts, plugged_in, guest, monkeypatch, slow):
    hanging, let_go = threading.Event(), threading.Event()
    plugged_in[0] = empty_table()
    monkeypatch.setattr(FakeWebcam, "grab", lambda self: (hanging.set(), let_go.wait(20)) and self.isOpened())
    jobs = {
        "scan": parts.camera.webcam_stills,
        "preview": lambda: parts.camera.webcam_preview(0),
        "start": Opening(parts.camera, "0", asked_for=True).first_try,
    }
    (job := threading.Thread(target=jobs[slow])).start()
    assert hanging.wait(20)
    assert send_frame(guest).json["kind"] == "phone"
    assert job.is_alive()
    let_go.set()
    job.join()
    assert parts.camera.source == "phone"
