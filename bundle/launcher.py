"""What the bundled program runs. With arguments it is the `farklecam` command; with none it was double-clicked."""

import os
import subprocess
import sys
import traceback

from web.server.failure_page import show_failure

TERMINALS = (
    ["xdg-terminal-exec"],
    ["x-terminal-emulator", "-e"],
    ["ptyxis", "--"],
    ["gnome-terminal", "--"],
    ["konsole", "-e"],
    ["xterm", "-e"],
)
SECONDS_TO_FAIL = 3  # a terminal that is still running by then has opened


def hide_bundled_libraries() -> None:
    """PyInstaller points this variable at them. A browser started from here must load the system's own."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = before


def started_in_a_window(arguments: list[str]) -> bool:
    """Closing its window stops the table, and a Linux file manager gives a program none."""
    if "XDG_CURRENT_DESKTOP" not in os.environ or any(map(os.isatty, range(3))):
        return False
    afresh = os.environ | {"PYINSTALLER_RESET_ENVIRONMENT": "1"}
    for terminal in TERMINALS:
        try:
            if subprocess.Popen([*terminal, sys.executable, *arguments], env=afresh).wait(SECONDS_TO_FAIL) == 0:
                return True
        except subprocess.TimeoutExpired:
            return True
        except OSError:
            pass  # this desktop has another terminal
    return False


def launch(typed: list[str]) -> None:
    arguments = typed or ["serve", "--from-icon"]
    if sys.platform == "linux":
        hide_bundled_libraries()
        if not typed and started_in_a_window(arguments):
            return
    try:
        from web.cli import main
    except Exception:  # such as a file that a virus scanner has taken away
        if "--from-icon" in arguments:
            show_failure(None, traceback.format_exc())
        raise
    main(arguments)


if __name__ == "__main__":
    launch(sys.argv[1:])
