"""A QR code in a terminal."""

import io
import os
import sys

import click


def print_qr(link: str) -> None:
    import segno  # slow to load, and the page comes first

    code = segno.make_qr(link)
    drawing = io.StringIO()
    code.terminal(drawing, compact=True, border=2)
    if not _draws_half_blocks():
        for row in code.matrix_iter(border=2):
            cells = (
                click.style("##", "black", "black") if dark else click.style("  ", bg="bright_white") for dark in row
            )
            click.echo("".join(cells))
    else:
        for line in drawing.getvalue().splitlines():
            click.secho(line, fg="bright_white", bg="black")  # a scanner needs dark on light, whatever the theme


def _draws_half_blocks() -> bool:
    """The classic Windows console has the characters, but leaves gaps that a scanner cannot read."""
    is_classic = sys.platform == "win32" and not {"WT_SESSION", "TERM_PROGRAM"} & os.environ.keys()
    return not is_classic and b"?" not in "▀▄█".encode(sys.stdout.encoding or "ascii", "replace")
