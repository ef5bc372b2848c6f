"""`https` cameras: signed, self-signed, and with the old TLS of a camera that was never updated."""

import os
from contextlib import closing

import pytest

from tests.support.cameras import NetworkCamera, photo_of
from tests.support.certificates import serving_tls, signed_certificate
from vision.capture.ffmpeg_options import ffmpeg_options
from vision.capture.names import trusting
from vision.capture.sources import Video
from vision.errors import UntrustedCertificate, VisionError

KINDS_OF_TLS = pytest.mark.parametrize("tls", [("TLSv1_3",), ("TLSv1_2", "AES128-SHA"), ("TLSv1", "AES128-SHA")])


@pytest.fixture(scope="module")
def signed(tmp_path_factory):
    return signed_certificate(tmp_path_factory.mktemp("tls") / "O'Brien; Zoë")


@KINDS_OF_TLS
def test_a_properly_signed_camera_opens_with_no_question(signed, monkeypatch, tls):
    monkeypatch.setenv("SSL_CERT_FILE", str(signed[0]))
    with closing(NetworkCamera(photo_of("1 5"), serving_tls(signed[1], *tls))) as camera:
        Video(camera.url).close()
        with pytest.raises(VisionError, match="refuses that user name and password"):
            Video(camera.url.replace(camera.PASSWORD, "wrong"))


@KINDS_OF_TLS
def test_a_camera_signed_by_a_stranger_opens_once_it_is_trusted(signed, monkeypatch, tls):
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    with closing(NetworkCamera(photo_of("1 5"), serving_tls(signed[1], *tls))) as camera:
        with pytest.raises(UntrustedCertificate, match="not signed") as refusal:
            Video(camera.url)
        Video(trusting(camera.url, refusal.value.fingerprint)).close()
        with pytest.raises(UntrustedCertificate, match="not signed"):
            Video(camera.url)


def test_a_stranger_is_refused_even_where_ffmpeg_checks_nothing(signed, monkeypatch):
    monkeypatch.setenv("OPENCV_FFMPEG_CAPTURE_OPTIONS", "tls_verify;0")
    with closing(NetworkCamera(photo_of("1 5"), serving_tls(signed[1]))) as camera, pytest.raises(UntrustedCertificate):
        Video(camera.url)


def test_a_certificate_that_was_signed_for_another_address_is_refused(tmp_path, monkeypatch):
    root, certificate = signed_certificate(tmp_path, "127.0.0.9")
    monkeypatch.setenv("SSL_CERT_FILE", str(root))
    with (
        closing(NetworkCamera(photo_of("1 5"), serving_tls(certificate))) as camera,
        pytest.raises(UntrustedCertificate),
    ):
        Video(camera.url)


def test_a_camera_that_speaks_no_tls_is_not_said_to_be_off():
    with closing(NetworkCamera(photo_of("1 5"))) as camera, pytest.raises(VisionError, match="answers, but its encry"):
        Video(camera.url.replace("http", "https"))


def test_the_users_own_ffmpeg_options_are_kept(monkeypatch):
    monkeypatch.setenv("OPENCV_FFMPEG_CAPTURE_OPTIONS", "probesize;32")
    with ffmpeg_options({"tls_verify": "0"}):
        assert os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] == "probesize;32|tls_verify;0"
    assert os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"] == "probesize;32"
