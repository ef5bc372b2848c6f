"""A game from a notebook: its final totals, or what each turn scored."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from scorekeeper.errors import BadInput, ScorekeeperError
from scorekeeper.game.game import Game, seats_for
from scorekeeper.game.moves import End, Farkle, GiveTurn, Move, Result, Score, Skip
from scorekeeper.game.notation import seat_number
from scorekeeper.game.turn_order import refuse_if_over
from scorekeeper.limits import MAX_TURN_POINTS
from scorekeeper.rules.options import Rules
from scorekeeper.words import listed, parse_number, parse_signed_number, quoted

_NOTHING = ("0", "f", "x", "-", "farkle")


def total_of(name: str, text: str) -> int:
    if not name.strip():
        raise BadInput(f"{quoted(text)} has no player's name")
    try:
        return parse_signed_number(text.strip())
    except BadInput as error:
        raise BadInput(f"For {quoted(name)}, {error}") from None


def from_totals(rules: Rules, date: float, totals: Sequence[tuple[str, int]], winner: str = "") -> Game:
    """The highest total wins. Only a tie needs a `winner`."""
    game = Game("", rules, seats_for([name for name, _ in totals]), date)
    points = tuple(total for _, total in totals)
    if max(map(abs, points)) > MAX_TURN_POINTS:
        raise BadInput(f"A total is at most {MAX_TURN_POINTS:,}")
    highest = [seat for seat, total in zip(game.first_seats, points, strict=True) if total == max(points)]
    if not winner and len(highest) > 1:
        raise BadInput(f"{listed(seat.name for seat in highest)} are level on {max(points):,}: say who the winner was")
    return _with(game, Result(seat_number(game.first_seats, winner) if winner else highest[0].number, points))


def from_turns(rules: Rules, date: float, turns: Sequence[tuple[str, str]]) -> Game:
    """Each player's points, turn by turn, with 0 for a farkle. If the rules have not ended it by then, it ends."""
    game = Game("", rules, seats_for([name for name, _ in turns]), date)
    columns = [re.findall(r"[0-9]{1,3}(?:[,.][0-9]{3})+(?![0-9])|[^\s,;]+", text.lower()) for _, text in turns]
    if not any(columns):
        raise BadInput("Give at least one turn")
    words = [word for turn in zip_longest(*columns) for word in turn]
    while words[-1] is None:
        words.pop()
    for place, word in enumerate(words):
        number, seat = divmod(place, len(columns))
        try:
            refuse_if_over(game.state)
            if game.state.turn.seat != seat:
                game = _with(game, GiveTurn(seat))
            move = Skip() if word is None else Farkle(later=True) if word in _NOTHING else Score(parse_number(word))
            game = _with(game, move)
        except ScorekeeperError as error:
            raise BadInput(f"{game.first_seats[seat].name}'s turn {number + 1}: {error}") from None
    return game if game.state.over else _with(game, End())


def _with(game: Game, move: Move) -> Game:
    return game.with_each_move([(move, "hand")])
