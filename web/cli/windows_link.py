"""Writes a Windows shortcut, through the shell's own COM object."""

import ctypes
import sys
from pathlib import Path
from uuid import UUID

_SHELL_LINK, _LINK_INTERFACE, _FILE_INTERFACE = (
    UUID(f"{start}-0000-0000-C000-000000000046").bytes_le for start in ("00021401", "000214F9", "0000010B")
)
# Each method's place in its interface.
_QUERY, _SAVE, _SET_ARGUMENTS, _SET_SHOW, _SET_ICON, _SET_PATH = 0, 6, 11, 15, 17, 20
_IN_THIS_PROCESS, _MINIMISED = 1, 7


def write_link(path: Path, program: str, arguments: str, icon: Path) -> None:
    """Raises OSError if Windows refuses."""
    if sys.platform != "win32":
        raise OSError("Only Windows has such shortcuts")

    def call(interface: ctypes.c_void_p, method: int, *values: object) -> None:
        methods = ctypes.cast(interface, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p)))[0]
        kinds = (ctypes.c_int if isinstance(value, int) else ctypes.c_void_p for value in (interface, *values))
        ctypes.WINFUNCTYPE(ctypes.HRESULT, *kinds)(methods[method])(interface, *values)

    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    ctypes.oledll.ole32.CoInitialize(None)
    ctypes.oledll.ole32.CoCreateInstance(_SHELL_LINK, None, _IN_THIS_PROCESS, _LINK_INTERFACE, ctypes.byref(link))
    call(link, _SET_PATH, program)
    call(link, _SET_ARGUMENTS, arguments)
    call(link, _SET_ICON, str(icon), 0)
    call(link, _SET_SHOW, _MINIMISED)
    call(link, _QUERY, _FILE_INTERFACE, ctypes.byref(file))
    call(file, _SAVE, str(path), 1)
