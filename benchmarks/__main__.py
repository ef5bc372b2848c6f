"""Runs every benchmark, or those named, and prints the tables of docs/figures.md."""

from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context

import click

TITLES = {
    "reading": "Real photos and clips",
    "hands_free": "Whole drawn games",
    "demo": "The demo",
    "evenings": "Whole evenings",
    "watching": "The cost of watching",
    "screens": "Screens",
    "startup": "Starting and stopping",
    "kills": "Killing the server",
    "upgrades": "Upgrading",
    "long_games": "Long games",
    "open_questions": "Open questions",
    "history": "A long history",
    "coach": "The coach",
    "coach_matches": "Playing for the win",
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(TITLES)))
def benchmarks(names: tuple[str, ...]) -> None:
    """Run the benchmarks one after another. Leave the machine otherwise idle."""
    for name in names or TITLES:
        # In a process of its own, or it would find in a cache what an earlier one worked out.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            figures = process.submit(import_module(f"benchmarks.{name}").run).result()
        rows = "".join(f"| {what} | {figure} |\n" for what, figure in figures.items())
        click.echo(f"## {TITLES[name]}\n\n| Measure | Figure |\n|---|---|\n{rows}")


if __name__ == "__main__":
    benchmarks()
