"""The `odds` command."""

import json
from pathlib import Path
from typing import Any

import click

from scorekeeper.cli.common import data_option, json_option, rules_from, set_option
from scorekeeper.rules.card import public_title
from scorekeeper.rules.options import Rules
from scorekeeper.storage.data_folder import default_folder


@click.command()
@click.argument("preset", metavar="RULES")
@set_option
@data_option
@json_option
def odds(preset: str, sets: tuple[str, ...], data: Path | None, as_json: bool) -> None:
    """Print the coach's tables for RULES: what a turn is worth, and when to bank.

    Two players' winning chances take some seconds to solve, and are then kept in the data folder.
    """
    rules = rules_from(preset, sets)
    figures = _figures(rules, data or default_folder())
    click.echo(json.dumps(figures) if as_json else _for_a_person(rules, figures))


def _figures(rules: Rules, folder: Path) -> dict[str, Any]:
    # NumPy is slow to load, and other commands do without it.
    from scorekeeper.coach.duel import has_exact_chances
    from scorekeeper.coach.duel_cache import DuelCache
    from scorekeeper.coach.outcomes import Hand, outcomes_of
    from scorekeeper.coach.tables import points_table

    table, farkle = points_table(rules), outcomes_of(rules).farkle[: rules.dice].tolist()
    return {
        "turn_points": table.throw(0, Hand(rules.dice)) - farkle[-1] * rules.first_farkle,
        "farkle": farkle,
        "bank_from": [table.bank_from(dice) for dice in range(1, rules.dice + 1)],
        "first_player_wins": float(DuelCache(folder).solved(rules).wins[0, 0]) if has_exact_chances(rules) else None,
    }


def _for_a_person(rules: Rules, figures: dict[str, Any]) -> str:
    lines = [f"{public_title(rules)}: {figures['turn_points']:,.2f} points a turn, played for points", ""]
    lines.append("Dice left   Farkle   Bank from")
    for dice, (farkle, bank_from) in enumerate(zip(figures["farkle"], figures["bank_from"], strict=True), start=1):
        lines.append(f"{dice:>9} {farkle:>8.2%} {'never' if bank_from is None else f'{bank_from:,}':>11}")
    lines.append("")
    if rules.opening or rules.three_farkles:
        lines.append("These are for a player who is on the board, and not one farkle from a penalty.")
    if rules.add_to_set == "on":
        lines.append("The rows are for a turn with no set kept yet.")
    if rules.must_hit_target:
        lines.append("They are for a player who is far from the target.")
    if rules.counts_red:
        lines.append("The dice left are taken to be a random draw from the six.")
    wins = figures["first_player_wins"]
    lines.append(
        "Winning chances are not solved for these rules."
        if wins is None
        else f"The first of two perfect players wins {wins:.2%} of games."
    )
    return "\n".join(lines)
