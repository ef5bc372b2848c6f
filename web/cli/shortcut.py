"""The `shortcut` command: an icon on the desktop that starts the table."""

import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import platformdirs

from scorekeeper.cli.common import data_option
from scorekeeper.storage.data_folder import default_folder
from web.cli.serve import FROM_AN_ICON

_ICON = Path(__file__).parents[1] / "static" / "common" / "icon.svg"


@click.command()
@data_option
@click.option("--at-login/--not-at-login", default=None, help="Also start the table at each login, or stop doing so.")
def shortcut(data: Path | None, at_login: bool | None) -> None:
    """Put an icon on the desktop that starts the table, or shows it if it is running.

    Closing the window that it opens stops the table.
    """
    # -P, or a folder called web in the starting directory would be run instead.
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-P", "-m", "web"]
    command = [*program, "serve", FROM_AN_ICON, *(["--data", str(data.absolute())] if data else [])]
    icon = _desktop_icon(command, data)
    click.echo(f"Made {icon}. Open it to start the table.")
    if at_login is False:
        _login_item().unlink(missing_ok=True)
        click.echo("The table does not start at login.")
    elif at_login or _login_item().exists():
        _start_at_login(icon)
        click.echo("The table starts at each login. To undo that: farklecam shortcut --not-at-login")


def _desktop_icon(command: list[str], data: Path | None) -> Path:
    desktop = platformdirs.user_desktop_path()
    desktop.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":
        from web.cli.windows_link import write_link

        made = desktop / "farklecam.lnk"
        picture = draw_icon((data or default_folder()).absolute() / "farklecam.ico")
        write_link(made, command[0], subprocess.list2cmdline(command[1:]), picture)
    elif sys.platform == "darwin":
        # Through Terminal, since macOS gives the camera only to an app that can ask for it.
        made = _executable(desktop / "farklecam.command", f"#!/bin/sh\nexec {shlex.join(command)}\n")
    else:
        made = _executable(desktop / "farklecam.desktop", _desktop_entry(command))
        _executable(platformdirs.user_data_path() / "applications" / made.name, _desktop_entry(command))
    return made


def _login_item() -> Path:
    if sys.platform == "win32":
        return platformdirs.user_data_path(roaming=True) / "Microsoft/Windows/Start Menu/Programs/Startup/farklecam.lnk"
    if sys.platform == "darwin":
        return Path.home() / "Library/LaunchAgents/farklecam.plist"
    return platformdirs.user_config_path() / "autostart/farklecam.desktop"


def _start_at_login(icon: Path) -> None:
    item = _login_item()
    item.parent.mkdir(parents=True, exist_ok=True)
    if sys.platform == "darwin":
        opening = ["/usr/bin/open", "-a", "Terminal", str(icon)]
        item.write_bytes(plistlib.dumps({"Label": "farklecam", "ProgramArguments": opening, "RunAtLoad": True}))
    else:
        shutil.copy(icon, item)
    if "LocalCache" in item.resolve().parts:  # where Windows puts what a Microsoft Store Python writes to AppData
        item.unlink()
        raise click.ClickException(
            "Python from the Microsoft Store may not add to what starts at login. "
            "Press Windows+R, enter shell:startup, and copy the desktop icon into the folder that opens."
        )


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


def draw_icon(file: Path) -> Path:
    """A die's red five."""
    from PIL import Image, ImageDraw

    icon = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((12, 12, 244, 244), 48, "#fffaf0", "#b5301a", 12)
    for x, y in ((72, 72), (184, 72), (128, 128), (72, 184), (184, 184)):
        pen.circle((x, y), 23, "#cf1f14")
    file.parent.mkdir(parents=True, exist_ok=True)
    icon.save(file)
    return file
