"""The `shortcut` command: an icon on the desktop that starts the table."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import platformdirs

from scorekeeper.cli.common import data_option
from scorekeeper.storage.files import default_folder

_ICON = Path(__file__).parents[1] / "static" / "common" / "icon.svg"


@click.command()
@data_option
def shortcut(data: Path | None) -> None:
    """Put an icon on the desktop that starts the table, or shows it if it is running.

    Closing the window that it opens stops the table.
    """
    # -P, or a folder called web in the starting directory would be run instead.
    command = [sys.executable, "-P", "-m", "web", "serve", *(["--data", str(data.absolute())] if data else [])]
    desktop = platformdirs.user_desktop_path()
    desktop.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        from web.cli.windows_link import write_link

        made = desktop / "farklecam.lnk"
        write_link(made, command[0], subprocess.list2cmdline(command[1:]), _windows_icon(data or default_folder()))
    elif sys.platform == "darwin":
        # Through Terminal, since macOS gives the camera only to an app that can ask for it.
        made = _executable(desktop / "farklecam.command", f"#!/bin/sh\nexec {shlex.join(command)}\n")
    else:
        made = _executable(desktop / "farklecam.desktop", _desktop_entry(command))
        _executable(platformdirs.user_data_path() / "applications" / made.name, _desktop_entry(command))
    click.echo(f"Made {made}. Open it to start the table.")


def _executable(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    path.chmod(0o755)
    return path


def _desktop_entry(command: list[str]) -> str:
    # Each word is escaped once as an argument, and once more as a value.
    words = (re.sub(r'(["`$\\])', r"\\\1", word).replace("\\", "\\\\").replace("%", "%%") for word in command)
    line = " ".join(f'"{word}"' for word in words)
    return (
        "[Desktop Entry]\nType=Application\nName=farklecam\nComment=Keeps the score of a game of Farkle\n"
        f"Exec={line}\nIcon={_ICON}\nTerminal=true\nCategories=Game;\n"
    )


def _windows_icon(folder: Path) -> Path:
    """A die's red five."""
    from PIL import Image, ImageDraw

    icon = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((12, 12, 244, 244), 48, "#fffaf0", "#b5301a", 12)
    for x, y in ((72, 72), (184, 72), (128, 128), (72, 184), (184, 184)):
        pen.circle((x, y), 23, "#cf1f14")
    folder.mkdir(parents=True, exist_ok=True)
    icon.save(folder / "farklecam.ico")
    return folder.absolute() / "farklecam.ico"
