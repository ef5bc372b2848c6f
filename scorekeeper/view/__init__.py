"""A game as JSON, rich enough that a page does no scoring."""

from scorekeeper.view.preview import preview_json
from scorekeeper.view.standing import summary_json
from scorekeeper.view.table import state_json
from scorekeeper.view.turns import turns_json

__all__ = ["preview_json", "state_json", "summary_json", "turns_json"]
