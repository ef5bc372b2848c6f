"""A table in memory, played in the user's verbs."""

import json
from typing import Any

from scorekeeper.commands.play import play
from scorekeeper.formats.records import write_record
from scorekeeper.formats.shapes import checked, to_text
from scorekeeper.formats.stored import StoredGame, game_from, stored_game
from scorekeeper.game.game import Game, new_game
from scorekeeper.game.sighting import SightedDie, Sighting
from scorekeeper.referee.referee import see
from scorekeeper.rules.dice import parse_die
from scorekeeper.rules.presets import rules_named
from scorekeeper.view.table import state_json

FARKLE = "2 2 3 3 4 6"


def sighted(word: str) -> SightedDie:
    """`4` is sure, `4?2` may be a 2, and `4~` or `4r~` has a doubtful colour."""
    die, _, runner_up = word.removesuffix("~").partition("?")
    confidence = 0.5 if runner_up or word.endswith("~") else 1.0
    return SightedDie(parse_die(die), None, confidence, int(runner_up or 0), bool(runner_up), word.endswith("~"))


def sighting(dice: str, maybe: str = "", left_over: str = "", **details: Any) -> Sighting:
    seen, maybes = (tuple(map(sighted, text.split())) for text in (dice, maybe))
    return Sighting(seen, maybes, left_over=tuple(map(parse_die, left_over.split())), **details)


class Table:
    def __init__(self, rules: str = "classic", players: str = "Ann Bo", **options: object) -> None:
        self.game = new_game(rules_named(rules, options), players.split())
        self.now = 1000.0

    def play(self, *moves: str, after: float = 60.0) -> "Table":
        for move in moves:
            self.now += after
            self.game = play(self.game, move, now=self.now)
        return self

    def see(self, *throws: str, after: float = 60.0, guess: bool = False, **details: Any) -> "Table":
        for dice in throws:
            self.now += after
            self.game = see(self.game, sighting(dice, **details), now=self.now, guess=guess)
        return self

    def answer(self, choice: str) -> "Table":
        asked = self.state["question"] or self.state["prompts"][0]
        return self.play(f"answer {asked['id']} {choice}", after=1)

    @property
    def state(self) -> dict[str, Any]:
        return state_json(self.game)

    @property
    def totals(self) -> list[int]:
        return [player["total"] for player in self.state["players"]]

    @property
    def standing(self) -> tuple[list[int], str | None, int]:
        """The totals, whose turn it is, and the turn's points."""
        return self.totals, self.state["current"], self.state["turn_points"]

    @property
    def asked(self) -> str | None:
        return self.state["question"] and self.state["question"]["kind"]

    @property
    def choices(self) -> list[str]:
        return [choice["id"] for choice in self.state["question"]["choices"]]

    @property
    def events(self) -> list[str]:
        return [event["kind"] for event in self.state["events"]]

    @property
    def moves(self) -> list[str]:
        lines = write_record(self.game).splitlines()
        return [line for line in lines if line.split()[0] not in ("rules", "players", "set", "id", "date")]


def loaded(data: object) -> Game:
    game = game_from(checked(data, StoredGame))
    return game.with_log(game.entries)


def through_json(game: Game) -> Game:
    return loaded(json.loads(to_text(stored_game(game))))
