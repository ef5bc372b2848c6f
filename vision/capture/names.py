"""A source as text: a webcam, a stream's address or a file. It needs no OpenCV."""

import re
from urllib.parse import quote

from vision.messages import say

SCHEMES = ("http", "https", "rtsp", "rtsps")
NOT_AN_ADDRESS = say("A network camera's address starts with http://, https://, rtsp:// or rtsps://.")

_TRUSTED = re.compile(r"#trust=([0-9a-f]{64})$")
_AFTER_A_HOST = r"(:[0-9]+)?([/?]|$)"
_NUMBERED_HOST = re.compile(rf"([0-9]+(\.[0-9]+){{3}}|\[[0-9a-f:]+\]|localhost){_AFTER_A_HOST}", re.IGNORECASE)
_DOTTED_HOST = re.compile(rf"[\w-]+(\.[\w-]+)+{_AFTER_A_HOST}")


def is_webcam(source: str) -> bool:
    """Its number alone, or that with its name, model and path, on a line each."""
    return re.fullmatch(r"[0-9]{1,3}(\n.*\n.*\n.*)?", source) is not None


def is_url(source: str) -> bool:
    return "://" in source and not is_webcam(source)


def shown(source: str) -> str:
    """The source with anything that may be a password hidden."""
    if not is_url(source):
        return source.split("\n")[1] if "\n" in source and is_webcam(source) else source
    address = _TRUSTED.sub("", source)
    return re.sub(r"\?.*", "?…", re.sub(r"(?<=://).*@", "…@", address, flags=re.DOTALL), flags=re.DOTALL)


def trusting(source: str, fingerprint: str) -> str:
    """The source, with the one certificate that it may show though nobody has signed it."""
    return f"{_TRUSTED.sub('', source)}#trust={fingerprint}"


def stream_address(source: str) -> tuple[str, str]:
    """As FFmpeg needs it, however it was typed, and the fingerprint of a certificate that is trusted."""
    trusted = _TRUSTED.search(source)
    scheme, _, rest = _TRUSTED.sub("", source).partition("://")
    signs = [sign.start() for sign in re.finditer("@", rest)]
    if signs and not (_NUMBERED_HOST.match(rest) or _DOTTED_HOST.match(rest)):
        # A password may hold @, # or /, and so may a path: the host is what looks most like one.
        numbered = [at for at in signs if _NUMBERED_HOST.match(rest, at + 1)]
        at = numbered[0] if numbered else ([at for at in signs if _DOTTED_HOST.match(rest, at + 1)] or signs)[-1]
        user, colon, password = (re.sub("%(?![0-9A-Fa-f]{2})", "%25", part) for part in rest[:at].partition(":"))
        rest = f"{quote(user, safe='%')}{colon}{quote(password, safe='%')}{rest[at:]}"
    return f"{scheme.lower()}://{rest}", trusted[1] if trusted else ""
