"""Failures that end a command with one plain line."""


class StartError(Exception):
    """The table cannot be served; the message says why, and what to do."""
