"""What the bundled program runs. With arguments it is the `farklecam` command; with none it was double-clicked."""

import os
import shutil
import sys
import traceback

from web.server.failure_page import show_failure

TERMINALS = (
    ["xdg-terminal-exec"],
    ["x-terminal-emulator", "-e"],
    ["ptyxis", "--"],
    ["gnome-terminal", "--"],
    ["konsole", "-e"],
)


def hide_bundled_libraries() -> None:
    """PyInstaller points this variable at them. A browser started from here must load the system's own."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = before


def move_to_a_window(arguments: list[str]) -> None:
    """Closing its window stops the table, and a Linux file manager gives a program none."""
    on_a_desktop = {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys() and "XDG_CURRENT_DESKTOP" in os.environ
    terminal = next((words for words in TERMINALS if shutil.which(words[0])), None)
    if on_a_desktop and terminal and not any(map(os.isatty, range(3))):
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
        os.execvp(terminal[0], [*terminal, sys.executable, *arguments])


def launch(typed: list[str]) -> None:
    arguments = typed or ["serve", "--from-icon"]
    if sys.platform == "linux":
        hide_bundled_libraries()
        if not typed:
            move_to_a_window(arguments)
    try:
        from web.cli import main
    except Exception:  # such as a file that a virus scanner has taken away
        if "--from-icon" in arguments:
            show_failure(None, traceback.format_exc())
        raise
    main(arguments)


if __name__ == "__main__":
    launch(sys.argv[1:])
