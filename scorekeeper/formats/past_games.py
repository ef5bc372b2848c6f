"""A game from a notebook: its final totals, or what each turn scored."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.errors import BadInput, ScorekeeperError
from scorekeeper.game.game import Game, Player, seats_for
from scorekeeper.game.moves import End, Farkle, GiveTurn, Move, Result, Score, Skip
from scorekeeper.game.notation import seat_number
from scorekeeper.game.sheet import lines_in
from scorekeeper.game.turn_order import leader, level_with, refuse_if_over
from scorekeeper.limits import MAX_TURN_POINTS
from scorekeeper.messages import Series, say
from scorekeeper.rules.options import POINT_STEP, Rules
from scorekeeper.words import parse_number, parse_signed_number, quoted

Scores = Sequence[tuple[str | Player, str]]  # each player's total or turns, as typed

_NOTHING = ("0", "f", "x", "-", "farkle")
# A mark sets off thousands only after a number that could not be a turn by itself, so 350,500 is two turns.
_TURN = re.compile(r"(?!0|50\b)[0-9]{1,2}[,.'’\xa0\u202f][0-9]{3}(?![0-9])|[^\s,;.]+")


class NeedsAWinner(BadInput):
    def __init__(self, level: list[list[str]], total: int) -> None:
        names = Series(name for side in level for name in side)
        super().__init__(
            say("{names} are level on {total}: say who won, or that they shared it", names=names, total=total)
        )
        self.level = level  # each player, or each team


def total_of(name: str, text: str) -> int:
    if not name.strip():
        raise BadInput(say("{total} has no player's name", total=quoted(text)))
    if not text.strip():
        raise BadInput(say("{name} has no total. If they did not play, clear their name", name=name))
    try:
        return parse_signed_number(re.sub(r" ?(pts\.?|points)$", "", text.strip(), flags=re.IGNORECASE))
    except BadInput:
        raise BadInput(
            say("For {name}, {text} is not a whole number: write it like 5200", name=quoted(name), text=quoted(text))
        ) from None


def from_totals(
    rules: Rules, date: float, totals: Sequence[tuple[str | Player, int]], winners: Sequence[str] = ()
) -> Game:
    """The highest total wins. Only a tie needs `winners`: one of those who are level, or all of them."""
    game = Game("", rules, seats_for([player for player, _ in totals]), date)
    state, points = game.state, tuple(total for _, total in totals)
    if max(map(abs, points)) > MAX_TURN_POINTS:
        raise BadInput(say("A total is at most {most}", most=MAX_TURN_POINTS))
    for seat, total in enumerate(points):
        state = state.with_seat(seat, total=total)
    best = leader(state)
    level = level_with(state, best)
    named = [state.seats[seat_number(state.seats, name)] for name in winners]
    level_sides, named_sides = ({state.team_of(seat) for seat in seats} for seats in (level, named))
    winner = next((seat for seat in named if seat not in level), named[0] if named else best)
    is_unsettled = len(named_sides) not in (1, len(level_sides)) and len(level_sides) > 1 and winner in level
    if is_unsettled and rules.tie != "shared":
        sides = sorted(level_sides, key=lambda side: side[0].number)
        raise NeedsAWinner([[seat.name for seat in side] for side in sides], state.total_of(best))
    return _with(game, Result(winner.number, points, shared=len(named_sides) > 1))


def from_turns(rules: Rules, date: float, turns: Scores) -> Game:
    """Each player's points, turn by turn, with 0 for a farkle. If the rules have not ended it by then, it ends."""
    game = Game("", rules, seats_for([player for player, _ in turns]), date)
    columns = [_TURN.findall(text.lower()) for _, text in turns]
    if not any(columns):
        raise BadInput(say("Give at least one turn"))
    words = [word for turn in zip_longest(*columns) for word in turn]
    while words[-1] is None:
        words.pop()
    for place, word in enumerate(words):
        number, seat = divmod(place, len(columns))
        try:
            refuse_if_over(game.state)
            if game.state.turn.seat != seat:
                game = _with(game, GiveTurn(seat))
            game = _with(game, _turn_in(word))
        except ScorekeeperError as error:
            name = game.first_seats[seat].name
            raise BadInput(
                say("{name}'s turn {number}: {cause}", name=name, number=number + 1, cause=error.message)
            ) from None
    return game if game.state.over else _with(game, End())


def _turn_in(word: str | None) -> Move:
    if word is None or word in _NOTHING:
        return Farkle(later=True) if word else Skip()
    if word.startswith("0") or (points := parse_number(word)) % POINT_STEP:
        raise BadInput(say("{text} cannot be one turn's points. Write them like 350 0 1000", text=quoted(word)))
    return Score(points)


def _with(game: Game, move: Move) -> Game:
    return game.with_each_move([(move, "hand")])


class Typed(NamedTuple):
    by_turns: bool
    scores: list[str]  # by seat


def as_typed(game: Game) -> Typed | None:
    """What to type to get this game again. None for one that holds more than a notebook does."""
    moves = [step.move for step in game.steps]
    if not moves:  # its result may have been taken back
        logged = [line.move for entry in game.entries for edit in entry.edits for line in lines_in(edit)]
        moves += [move for move in logged if isinstance(move, Result)][-1:]
    if len(moves) == 1 and isinstance(result := moves[0], Result) and len(result.totals) == len(game.first_seats):
        return Typed(False, list(map(str, result.totals)))
    was_typed_at_once = game.state.over and all(entry.time == game.started_at for entry in game.entries)
    if not was_typed_at_once or not all(isinstance(move, Score | Farkle | Skip | GiveTurn | End) for move in moves):
        return None
    turns = [turn for turn in game.state.turns if turn.outcome != "skip"]
    scores = [" ".join(str(turn.points) for turn in turns if turn.seat == seat.number) for seat in game.first_seats]
    return Typed(True, scores) if turns and game.state.rules.high_stakes == "off" else None
