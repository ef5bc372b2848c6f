"""Random games played through each release, and then opened by today's code."""

from benchmarks.upgrades.compare import run

__all__ = ["run"]
