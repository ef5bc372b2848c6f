"""Opening a network camera, and finding out why it will not open, which FFmpeg does not say."""

import base64
import hashlib
import re
import secrets
import socket
import ssl
from contextlib import nullcontext
from http.client import HTTPException, parse_headers
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import parse_http_list, parse_keqv_list

import cv2

from vision.arrays import Picture
from vision.capture import tls
from vision.capture.captures import Capture
from vision.capture.ffmpeg_options import ffmpeg_options
from vision.capture.names import NOT_AN_ADDRESS, SCHEMES, shown, stream_address
from vision.errors import UntrustedCertificate, VisionError
from vision.messages import say

NO_FFMPEG = say("This OpenCV has no FFmpeg, which network cameras and most video files need. Webcams and phones work.")

_OPEN_TIMEOUT_MS = 5000
_READ_TIMEOUT_MS = 15_000  # a stream that stalls may yet send what it has held back
_ASK_TIMEOUT_SECONDS = 2.0
_PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}


def has_ffmpeg() -> bool:
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


def open_stream(source: str) -> tuple[Capture, Picture]:
    url, trusted = stream_address(source)
    scheme = url.partition("://")[0]
    if scheme not in SCHEMES:
        raise VisionError(NOT_AN_ADDRESS)
    if not has_ffmpeg():
        raise VisionError(NO_FFMPEG)
    if scheme.endswith("s"):  # not every FFmpeg checks certificates
        _refuse_with_the_cause(source, certificate_only=True)
    timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _OPEN_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _READ_TIMEOUT_MS]
    with ffmpeg_options(tls.options_for_ffmpeg(bool(trusted)) if scheme.endswith("s") else {}):
        capture = Capture(cv2.VideoCapture(url, cv2.CAP_FFMPEG, timeouts))
    if (frame := capture.first_frame()) is None:
        _refuse_with_the_cause(source)
        raise VisionError(
            say(
                "No picture from {camera}. Something answers there: check the rest of the address.",
                camera=shown(source),
            )
        )
    return capture, frame


def _refuse_with_the_cause(source: str, *, certificate_only: bool = False) -> None:
    (url, trusted), camera = stream_address(source), shown(source)
    try:
        address = urlsplit(url)
        if address.scheme.endswith("s") and (unsigned := _unsigned_certificate(address)) not in ("", trusted):
            raise UntrustedCertificate(_certificate_fault(camera, was_trusted=bool(trusted)), unsigned)
        if certificate_only:
            return
        status = _status(address)
    except ssl.SSLError:
        raise VisionError(
            say(
                "The camera at {camera} answers, but its encryption cannot be used. "
                "Try its http:// or rtsp:// address.",
                camera=camera,
            )
        ) from None
    except (OSError, ValueError, HTTPException):
        raise VisionError(
            say("No picture from {camera}. Check the address, and that the camera is on.", camera=camera)
        ) from None
    if status in (401, 403) and address.username:
        raise VisionError(say("The camera at {camera} refuses that user name and password.", camera=camera))
    if status in (401, 403):
        raise VisionError(say("The camera at {camera} needs user:password@ before its address.", camera=camera))


def _certificate_fault(camera: str, was_trusted: bool) -> str:
    if was_trusted:
        return say(
            "The certificate of {camera} has changed. If it is your camera, trust it on the camera page.", camera=camera
        )
    return say(
        "The certificate of {camera} is not signed by anyone that this computer trusts. "
        "If it is your camera, trust it on the camera page.",
        camera=camera,
    )


def _connect(address: SplitResult, *, verify: bool = False) -> socket.socket:
    plain = socket.create_connection(
        (address.hostname or "?", address.port or _PORTS[address.scheme]), _ASK_TIMEOUT_SECONDS
    )
    if not address.scheme.endswith("s"):
        return plain
    return tls.context(verify).wrap_socket(plain, server_hostname=address.hostname)


def _unsigned_certificate(address: SplitResult) -> str:
    """Its fingerprint, or nothing if it is properly signed."""
    try:
        _connect(address, verify=True).close()
        return ""
    except ssl.SSLCertVerificationError:
        with _connect(address) as link:
            assert isinstance(link, ssl.SSLSocket)
            return hashlib.sha256(link.getpeercert(binary_form=True) or b"").hexdigest()


def _status(address: SplitResult) -> int:
    """That of a request with the address's own login. HTTP and RTSP are alike that far."""
    host, path = address.netloc.rpartition("@")[2], (address.path or "/") + f"?{address.query}" * bool(address.query)
    is_rtsp = address.scheme.startswith("rtsp")
    method, uri = ("DESCRIBE", f"{address.scheme}://{host}{path}") if is_rtsp else ("GET", path)

    def ask(link: socket.socket, *lines: str) -> tuple[int, list[str]]:
        link.sendall(
            "\r\n".join(
                [f"{method} {uri} {'RTSP' if is_rtsp else 'HTTP'}/1.0", f"Host: {host}", *lines, "", ""]
            ).encode()
        )
        with link.makefile("rb") as reply:
            status = re.match(rb"\S+ ([0-9]{3})", reply.readline(1000))
            return int(status[1]) if status else 0, parse_headers(reply).get_all("WWW-Authenticate", [])

    with _connect(address) as link:
        status, challenges = ask(link, "CSeq: 1")
        if status != 401 or not address.username:
            return status
        digest = next((each[7:] for each in challenges if each.startswith("Digest ") and "SHA" not in each), "")
        # An RTSP camera's challenge holds only on its own connection, which an HTTP one has closed.
        with nullcontext(link) if is_rtsp else _connect(address) as again:
            return ask(again, "CSeq: 2", f"Authorization: {_login(address, digest, method, uri)}")[0]


def _login(address: SplitResult, challenge: str, method: str, uri: str) -> str:
    user, password = unquote(address.username or ""), unquote(address.password or "")
    if not challenge:
        return f"Basic {base64.b64encode(f'{user}:{password}'.encode()).decode()}"

    def md5(*parts: str) -> str:
        return hashlib.md5(":".join(parts).encode(), usedforsecurity=False).hexdigest()

    asked, own = parse_keqv_list(parse_http_list(challenge)), secrets.token_hex(8)
    realm, nonce = asked.get("realm", ""), asked.get("nonce", "")
    counted = ("00000001", own, "auth") if "qop" in asked else ()
    response = md5(md5(user, realm, password), nonce, *counted, md5(method, uri))
    fields = f'username="{user}", realm="{realm}", nonce="{nonce}", uri="{uri}", response="{response}"'
    return f"Digest {fields}" + f', qop=auth, nc=00000001, cnonce="{own}"' * bool(counted)
