"""What the main thread does while the table runs."""

import ctypes
import sys
import time

_CORE_FOUNDATION = "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation"
_TURN_SECONDS = 0.1


def idle(seconds: float) -> None:
    """Unlike a wait on a lock, Ctrl-C interrupts this on Windows too."""
    if sys.platform == "darwin":
        # macOS notices a newly plugged camera only while the main run loop turns.
        core = ctypes.CDLL(_CORE_FOUNDATION)
        mode = ctypes.c_void_p.in_dll(core, "kCFRunLoopDefaultMode")
        core.CFRunLoopRunInMode(mode, ctypes.c_double(_TURN_SECONDS), ctypes.c_bool(False))
    time.sleep(seconds)
