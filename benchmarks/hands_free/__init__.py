"""Whole drawn games through the real reader, tracker and referee, with a simulated player."""

from benchmarks.hands_free.score import run

__all__ = ["run"]
