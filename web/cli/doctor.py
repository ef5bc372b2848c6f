"""The `doctor` command: checks what a game needs, and says what to do about anything amiss."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

import click

from scorekeeper.storage.checkup import check_data_folder
from scorekeeper.storage.data_folder import default_folder
from vision.capture.names import is_url, is_webcam, shown
from vision.errors import VisionError
from web.access.addresses import lan_addresses
from web.access.firewall import firewall_advice
from web.live.camera_memory import CameraMemory

OK, NOTE, FAULT = "ok", "note", "FAULT"  # a game can be played in spite of a note
Finding = tuple[str, str]

TEST_DICE = ["1", "2", "3r", "4", "5r", "6"]
REINSTALL = "Install farklecam again, in a new environment. Until then, score by hand with --camera none."
ALLOWING = {
    "darwin": "allow your terminal in System Settings > Privacy & Security > Camera",
    "win32": "allow desktop apps in Settings > Privacy & security > Camera",
    "linux": "check that you are in the video group",
}


@click.command()
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The data folder to check. The default is your user data folder.",
)
def doctor(data: Path | None) -> None:
    """Check the cameras, the dice reader, the data folder and the network, and say what to do."""
    folder = data or default_folder()
    checks = {"Cameras": _cameras(folder), "Reader": _reader(), "Data": _data(folder), "Network": _network()}
    faults = 0
    for title, findings in checks.items():
        click.echo(title)
        for verdict, text in findings:
            click.echo(f"  {verdict:<5}  {text}")
            faults += verdict == FAULT
    if faults:
        raise click.ClickException("Put right what is marked FAULT, then run this again.")
    click.echo("Ready to play.")


def _cameras(folder: Path) -> Iterator[Finding]:
    try:
        from vision.capture.sources import Video
        from vision.capture.streams import NO_FFMPEG, has_ffmpeg
        from vision.capture.webcams import list_webcams, number_of, plugged_in
    except ImportError as error:
        yield FAULT, f"OpenCV does not load ({error}). {REINSTALL}"
        return
    webcams, names = list_webcams(), {each.number: f" ({each.name})" for each in plugged_in()}
    if not has_ffmpeg():
        yield NOTE, NO_FFMPEG
    for index in webcams:
        yield OK, f"Webcam {index}{names.get(index, '')} gives a picture."
    if not webcams:
        allow = ALLOWING.get(sys.platform, "allow this program to use it")
        yield NOTE, f"No webcam gives a picture. Plug one in, close any program that is using it, and {allow}."
        yield NOTE, "Without one, use a phone as the camera, or score by hand."
    chosen = CameraMemory(folder).source or "none"
    if is_webcam(chosen) and number_of(chosen) not in webcams:
        yield NOTE, f"The chosen camera, webcam {shown(chosen)}, is not there. Choose again on the camera page."
    elif is_url(chosen):
        try:
            Video(chosen).close()
        except VisionError as error:
            yield NOTE, str(error)
        else:
            yield OK, f"The chosen stream, {shown(chosen)}, gives a picture."


def _reader() -> Iterator[Finding]:
    try:
        from vision.drawing.film import Film
        from vision.drawing.habits import Act
        from vision.reader.reader import Reader

        picture = next(picture for t, picture in Film([Act(tuple(TEST_DICE))], seed=1) if t >= 2)
        reader, started = Reader(), time.perf_counter()
        dice = sorted(map(str, reader.read(picture).dice))
    except Exception as error:  # a broken install can fail in any way, and saying so is this command's job
        yield FAULT, f"The reader does not run ({' '.join(str(error).split())}). {REINSTALL}"
        return
    if dice == TEST_DICE:
        yield OK, f"It read six drawn dice correctly, in {1000 * (time.perf_counter() - started):.0f} ms."
    else:
        yield FAULT, f"It read the drawn dice {' '.join(TEST_DICE)} as {' '.join(dice) or 'nothing'}. {REINSTALL}"


def _data(folder: Path) -> Iterator[Finding]:
    for finding in check_data_folder(folder):
        yield OK if finding.ok else FAULT, finding.text


def _network() -> Iterator[Finding]:
    addresses = lan_addresses()
    if not addresses:
        yield NOTE, "This computer is on no network, so phones cannot join. Connect it to the Wi-Fi."
        return
    others = f", or else {' or '.join(addresses[1:])}" if addresses[1:] else ""
    yield OK, f"Phones are sent to {addresses[0]}{others}."
    yield NOTE, "If one cannot connect: use the main Wi-Fi, not a guest one, and stop any VPN."
    yield NOTE, firewall_advice()
