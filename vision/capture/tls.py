"""Whom an `https` or `rtsps` camera may be signed by. Python and FFmpeg must agree on it."""

import os
import ssl
import warnings

import certifi


def _roots() -> str:
    """The FFmpeg in OpenCV's wheels knows of no root certificates, and neither do some Pythons."""
    return os.environ.get("SSL_CERT_FILE") or certifi.where()


def options_for_ffmpeg(trusted: bool) -> dict[str, str]:
    """`trusted` is for a camera whose own certificate the host has accepted, and which has just shown it."""
    return {"rtsp_transport": "tcp"} | ({"tls_verify": "0"} if trusted else {"ca_file": _roots()})


def context(verify: bool) -> ssl.SSLContext:
    """For asking a camera what is wrong. Cameras are seldom updated, so it speaks all the old TLS that it can."""
    made = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        made.minimum_version = ssl.TLSVersion.MINIMUM_SUPPORTED
    made.set_ciphers("DEFAULT:@SECLEVEL=0")
    if verify:
        made.load_verify_locations(_roots())
    else:
        made.check_hostname, made.verify_mode = False, ssl.CERT_NONE
    return made
