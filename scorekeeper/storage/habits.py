"""What a table has said of its habits. They are settings of its games, and each new game takes them from the last."""

import json
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

from scorekeeper.referee.questions import SIX_DICE_STAKES
from scorekeeper.referee.rematch import STARTS_BY_ITSELF
from scorekeeper.rules.options import Rules

_GAMES_LOOKED_AT = 200


def remembered(connection: Connection, rules: Rules) -> dict[str, Any]:
    """A habit of play goes with the preset or the saved set, whatever tonight's target or other options."""
    query = "SELECT preset, rules, settings FROM games ORDER BY started_at DESC LIMIT ?"
    habits: dict[str, Any] = {}
    for preset, stored_rules, stored_settings in connection.execute(query, (_GAMES_LOOKED_AT,)):
        with suppress(ValueError, TypeError, AttributeError):  # a damaged game must not stop a new one
            is_alike = (preset, json.loads(stored_rules).get("name", "")) == (rules.preset, rules.name)
            names = (STARTS_BY_ITSELF, SIX_DICE_STAKES) if is_alike else (STARTS_BY_ITSELF,)
            habits = {name: value for name, value in json.loads(stored_settings).items() if name in names} | habits
    return habits
