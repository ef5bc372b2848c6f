"""The `score` and `replay` commands."""

import io
import sys
from collections.abc import Iterator
from functools import partial
from typing import cast

import click

from scorekeeper.cli.common import Result, json_option, rules_from, run_batch, set_option
from scorekeeper.errors import BadInput
from scorekeeper.formats.records import read_record
from scorekeeper.formats.text import as_text
from scorekeeper.limits import MAX_RECORD_BYTES
from scorekeeper.rules.dice import dice_text, parse_dice
from scorekeeper.rules.options import Rules
from scorekeeper.rules.scoring import best_keep, score_keep
from scorekeeper.view.table import state_json
from scorekeeper.words import listed


@click.command()
@click.argument("rules")
@click.argument("dice", nargs=-1, required=True, metavar="DIE...")
@set_option
@json_option
def score(rules: str, dice: tuple[str, ...], sets: tuple[str, ...], as_json: bool) -> None:
    """Score a throw.

    RULES is a preset, such as classic or spicy. A DIE is 1 to 6, or 4r for a red 4.
    With - in place of the dice, one throw a line is read from standard input.
    """
    chosen = rules_from(rules, sets)
    throws = _throws_from_input() if dice == ("-",) else [("", " ".join(dice))]
    run_batch(((label, partial(_score, chosen, throw)) for label, throw in throws), as_json)


def _throws_from_input() -> Iterator[tuple[str, str]]:
    """Each line as it comes, so that a person or a program can wait for its answer."""
    source = io.BufferedReader(cast(io.RawIOBase, sys.stdin.buffer))
    with as_text(source, source.peek()) as text:
        for number, line in enumerate(iter(partial(text.readline, MAX_RECORD_BYTES), ""), start=1):
            if throw := line.partition("#")[0].strip("\ufeff\x1a \t\n"):
                yield f"Line {number}: ", throw


def _score(rules: Rules, text: str) -> Result:
    dice = parse_dice(text)
    whole, best = score_keep(rules, dice), best_keep(rules, dice)
    data = {
        "points_if_all_kept": whole.points if whole else None,
        "best_points": best.points if best else 0,
        "best_keep": [str(die) for die in best.dice] if best else [],
    }
    outcome = f"keep {dice_text(best.dice)} for {best.points:,} ({best.explanation})" if best else "a farkle"
    return data, f"{dice_text(dice)}: {outcome}"


@click.command()
@click.argument("records", nargs=-1, required=True, metavar="RECORD...")
@json_option
def replay(records: tuple[str, ...], as_json: bool) -> None:
    """Play game records, and show how each game stands.

    A RECORD is a text file, or - for standard input.
    """
    run_batch(((f"{click.format_filename(name)}: ", partial(_replay, name)) for name in records), as_json)


def _replay(name: str) -> Result:
    try:
        with click.open_file(name, "rb") as file:
            record = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise BadInput(error.strerror or "It cannot be read") from None
    state = state_json(read_record(record))
    totals = ", ".join(f"{player['name']} {player['total']:,}" for player in state["players"])
    outcome = f"{state['current']} to play" if state["current"] else "Nobody wins"
    if winners := state["winners"]:
        outcome = f"{listed(winners, 'and')} {'wins' if len(winners) == 1 else 'win'}"
    if state["turn_points"]:
        outcome += f", with {state['turn_points']:,} so far"
    return state, f"{click.format_filename(name)}: {totals}. {outcome}."
