"""The `farklecam` command, and the commands that need both a camera and a game."""

from web.cli.root import main

__all__ = ["main"]  # installed `farklecam` scripts import it from here
