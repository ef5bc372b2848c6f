"""A table in memory, played in the user's verbs."""

import json
from itertools import count
from typing import Any

from msgspec import structs

from scorekeeper.commands.editor import Correction
from scorekeeper.commands.play import correct, play
from scorekeeper.formats.records import write_record
from scorekeeper.formats.shapes import checked, to_text
from scorekeeper.formats.stored import StoredGame, game_from, stored_game
from scorekeeper.game.game import Game, new_game
from scorekeeper.game.sighting import SightedDie, Sighting, faces
from scorekeeper.referee.referee import see, wait
from scorekeeper.rules.dice import dice_text, parse_die
from scorekeeper.rules.presets import rules_named
from scorekeeper.view.table import state_json
from scorekeeper.view.turns import turns_json

FARKLE = "2 2 3 3 4 6"


SOUTH, WEST, NORTH, EAST = 1.6, 3.1, -1.6, 0.0
_TRACKS = count(10_000)  # above any id that a test gives by hand


def sighted(word: str, **evidence: Any) -> SightedDie:
    """`4` is sure, `4?2` may be a 2, and `4~` or `4r~` has a doubtful colour."""
    die, _, runner_up = word.removesuffix("~").partition("?")
    margin, colour_margin = 1.5 if runner_up else 9.0, 1.5 if word.endswith("~") else 9.0
    return SightedDie(parse_die(die), None, int(runner_up or 0), margin, colour_margin, **evidence)


def sighting(dice: str, **details: Any) -> Sighting:
    """Dice that were seen to roll, with nothing known of what lay there before."""
    return Sighting(tuple(map(sighted, dice.split())), **details)


def gone(dice: str, seconds_ago: float) -> tuple[SightedDie, ...]:
    return tuple(SightedDie(parse_die(word), age=seconds_ago) for word in dice.split())


class Table:
    def __init__(self, rules: str = "classic", players: str = "Ann Bo", **options: object) -> None:
        self.game = new_game(rules_named(rules, options), players.split())
        self.now = 1000.0
        self._lying: list[SightedDie] = []

    def play(self, *moves: str, after: float = 60.0) -> "Table":
        for move in moves:
            self.now += after
            self.game = play(self.game, move, now=self.now)
        return self

    def see(self, *throws: str, after: float = 5.0, lying: str = "", tumbled: float = 4.0, **details: Any) -> "Table":
        """Each is picked up, shaken out of sight and thrown. The `lying` dice stay in view from the throw before."""
        for dice in throws:
            self._change(dice, lying, tumbled, after, {"away": 3.0, "clear_ago": 1.0} | details)
        return self

    def slide(self, dice: str, lying: str = "", tumbled: float = -2.7, **details: Any) -> "Table":
        """These come out from under a hand that has only just covered the others."""
        return self._change(dice, lying, tumbled, details.pop("after", 3.0), {"away": 0.5, "clear_ago": 2.0} | details)

    def wait(self, seconds: float = 25.0, **details: Any) -> "Table":
        return self._change("", dice_text(faces(self._lying)), 0.0, seconds, details)

    def photo(self, dice: str) -> "Table":
        return self.hear(sighting(dice, asked_for=True))

    def hear(self, seen: Sighting, after: float = 5.0) -> "Table":
        self.now += after
        self.game = see(self.game, seen, now=self.now)
        return self

    def lying(self, dice: str) -> list[SightedDie]:
        """These stay where they were, and the others are left to be taken away."""
        stayed = []
        for die in map(parse_die, dice.split()):
            stayed.append(next(each for each in self._lying if each.die == die))
            self._lying.remove(stayed[-1])
        return [structs.replace(each, stayed=True) for each in stayed]

    def _change(self, dice: str, lying: str, tumbled: float, after: float, details: Any) -> "Table":
        stayed, away, hidden = self.lying(lying), details.pop("away", 0.0), details.pop("hidden", 0.0)
        left = tuple(SightedDie(each.die, age=away) for each in self._lying)
        arrived = [sighted(word, track=next(_TRACKS), tumbled=tumbled, hidden=hidden) for word in dice.split()]
        self._lying = [*stayed, *arrived]
        return self.hear(Sighting(tuple(self._lying), left, **details), after)

    def answer(self, choice: str) -> "Table":
        """By its number, by the start of its label or its dice, or as `no` or `dice 1 2 3`."""
        numbers = [number for number, label in enumerate(self.choices, start=1) if label.startswith(choice)]
        word = choice if len(choice) == 1 or not numbers else numbers[0]
        return self.play(f"answer {self.question['id']} {word}", after=1)

    def correct(self, *corrections: Correction, **details: Any) -> "Table":
        self.now += 1
        self.game = correct(self.game, corrections, now=self.now, **details)
        return self

    def pause(self, seconds: float) -> "Table":
        """Time passes, and the camera reports nothing."""
        self.now += seconds
        self.game = wait(self.game, self.now)
        return self

    def turn(self, number: int) -> int:
        """The id of the game's turn with this number, from 1."""
        return turns_json(self.game)[number - 1]["id"]

    @property
    def turns(self) -> list[tuple[str, int]]:
        return [(turn["player"], turn["points"] * (turn["outcome"] == "bank")) for turn in turns_json(self.game)]

    @property
    def question(self) -> dict[str, Any]:
        return self.state["open_questions"][0]

    @property
    def news(self) -> str:
        return " ".join(event["text"] for event in self.state["events"])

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
        return self.game.questions[0].kind if self.game.questions else None

    @property
    def choices(self) -> list[str]:
        return [" ".join([answer["label"], *answer["dice"]]).strip() for answer in self.question["answers"]]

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
