"""The `serve` command: open the data, listen, say where, and run until Ctrl-C."""

import signal
import threading
import time
import webbrowser
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import click

from scorekeeper.errors import AlreadyRunning
from scorekeeper.storage.data_folder import default_folder
from scorekeeper.storage.files import sole_use
from vision.capture.run_loop import idle
from web.access.addresses import as_ip
from web.app import create_app
from web.cli.console_qr import print_qr
from web.live.camera_start import check_camera_option, start_camera
from web.parts import Parts, open_parts
from web.routes.joining import join_links
from web.server.ports import DEFAULT_PORT, listening

FROM_AN_ICON = "--from-icon"

_ADDRESS_FILE = "table.address"
_LOOKS_FOR_THE_ADDRESS = 50

Command = TypeVar("Command", bound=Callable[..., None])


def network_options(command: Command) -> Command:
    """The options of every command that serves the table, named as `run_table` takes them."""
    options = (
        click.option(
            "--host",
            default="0.0.0.0",
            metavar="H",
            help="Address to listen on. The default is the whole local network; 127.0.0.1 keeps phones out.",
        ),
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            metavar="P",
            help=f"Port to listen on. The default is {DEFAULT_PORT}, or the next free one. HTTPS takes the one after.",
        ),
        click.option(
            "--allow-host",
            "allowed_names",
            multiple=True,
            metavar="NAME",
            help="A name, such as kitchen.local, by which browsers may reach the table. May be repeated.",
        ),
        click.option("--no-browser", is_flag=True, help="Do not open the table in a browser."),
    )
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.option(
    "--camera",
    metavar="N|FILE|URL|none",
    help="A webcam's number, a video file, a stream's URL, or none to score by hand. "
    "The default is the one last chosen on the camera page, or else webcam 0.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Folder for games and pictures. The default is your user data folder.",
)
@click.option(
    FROM_AN_ICON, is_flag=True, expose_value=False, help="If the table cannot start, say why in the browser too."
)
@network_options
def serve(
    camera: str | None, data: Path | None, host: str, port: int | None, allowed_names: Sequence[str], no_browser: bool
) -> None:
    """Serve the table, and print its address and a QR code for phones."""
    check_camera_option(camera)
    folder = data or default_folder()
    try:
        run_table(folder, lambda parts: start_camera(parts.camera, camera), host, port, allowed_names, no_browser)
    except AlreadyRunning:
        # The desktop icon was opened twice. Anyone who asks for something else is told why they cannot have it.
        is_the_same = not (no_browser or camera or port is not None or allowed_names)
        if not (address := is_the_same and _running_at(folder)):
            raise
        click.echo(f"The table is already running, at {address}")
        webbrowser.open(address)


def _running_at(folder: Path) -> str:
    """It may only just be starting."""
    for _ in range(_LOOKS_FOR_THE_ADDRESS):
        with suppress(OSError):
            if address := (folder / _ADDRESS_FILE).read_text(encoding="utf-8"):
                return address
        time.sleep(0.2)
    return ""


def _note_address(folder: Path, address: str) -> None:
    with suppress(OSError):
        (folder / _ADDRESS_FILE).write_text(address, encoding="utf-8")


@contextmanager
def serving(folder: Path, host: str, port: int | None, allowed_names: Sequence[str]) -> Iterator[Parts]:
    names = [*allowed_names, *([] if as_ip(host) else [host])]
    with sole_use(folder):
        _note_address(folder, "")
        with open_parts(folder, host) as parts, listening(create_app(parts, names), parts.site, port, folder, names):
            _note_address(folder, parts.site.own_url)
            try:
                yield parts
            finally:
                parts.screens.close()  # before the listeners, which wait for open streams


def run_table(
    folder: Path,
    on_ready: Callable[[Parts], None],
    host: str,
    port: int | None,
    allowed_names: Sequence[str],
    no_browser: bool,
) -> None:
    """`on_ready` runs once the page is up, on the main thread, which is where macOS asks for the camera."""
    _on_stop_signals(signal.default_int_handler)
    with serving(folder, host, port, allowed_names) as parts:
        with suppress(KeyboardInterrupt):
            say_where(parts)
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[parts.site.own_url], daemon=True).start()
            on_ready(parts)
            while True:
                idle(1)
        _on_stop_signals(signal.SIG_DFL)  # a second Ctrl-C stops at once; every move is on disk already


def _on_stop_signals(handler: Callable[..., object] | signal.Handlers) -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):  # the last is its window being closed
        if (number := getattr(signal, name, None)) and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(number, handler)


def say_where(parts: Parts) -> None:
    click.echo(f"The table is at {parts.site.own_url}")
    if links := join_links(parts):
        click.echo(f"Phones on the same Wi-Fi scan this, or open {parts.site.lan_urls()[0]}", nl=False)
        click.echo(f" and type the table code {parts.guests.code}")
        print_qr(links[0])
    else:
        click.echo("Phones cannot join: the table is not listening on a network.")
    click.echo("Press Ctrl-C to stop.")
