"""Options for the FFmpeg inside OpenCV, which takes them only through the environment."""

import ctypes
import os
import re
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_VARIABLE = "OPENCV_FFMPEG_CAPTURE_OPTIONS"
_one_at_a_time = threading.Lock()  # the environment is the whole process's


@contextmanager
def ffmpeg_options(options: Mapping[str, str]) -> Iterator[None]:
    """They hold for the captures that are opened inside, on top of any that the user has set."""
    with _one_at_a_time:
        before = os.environ.get(_VARIABLE, "")
        added = [f"{name};" + re.sub(r"([\\';|])", r"\\\1", value) for name, value in options.items()]
        _set("|".join(filter(None, [before, *added])))
        try:
            yield
        finally:
            _set(before)


def _set(value: str) -> None:
    if value:
        os.environ[_VARIABLE] = value
    else:
        os.environ.pop(_VARIABLE, None)
    if sys.platform == "win32":  # there FFmpeg uses the old C runtime, which has its own copy of the environment
        ctypes.cdll.msvcrt._wputenv(f"{_VARIABLE}={value}")
