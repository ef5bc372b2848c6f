"""Tonight's standings: a game, and those of which it is a rematch."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.game import Game
from scorekeeper.history.listing import is_deleted
from scorekeeper.history.standings import shared_ranks
from scorekeeper.storage.store import Store

REMATCH_OF = "rematch_of"  # the setting that names the game before
_LONGEST_BREAK_SECONDS = 6 * 3600
_MOST_GAMES = 50


class Standing(NamedTuple):
    name: str
    wins: int
    points: int
    rank: int


class Evening(NamedTuple):
    games: int
    standings: list[Standing]  # most wins first


def evening_of(store: Store, game: Game) -> Evening:
    """Only games that were won count."""
    played = [game]
    with suppress(ScorekeeperError):  # an earlier one is damaged, or was not imported
        while len(played) < _MOST_GAMES and isinstance(earlier_id := played[-1].settings.get(REMATCH_OF), str):
            earlier = store.game(earlier_id, deleted=True)
            if played[-1].started_at - earlier.played_at > _LONGEST_BREAK_SECONDS:
                break
            played.append(earlier)
    wins, points = Counter[str](), Counter[str]()
    names: dict[str, str] = {}
    renamed: dict[str, str] = {}  # a new name during a game is a new person to history, but not to the table
    finished = 0
    for each in played:  # the latest first
        state = each.state
        sitting = [renamed.get(seat.person, seat.person) for seat in state.seats]
        renamed |= {seat.person: sitting[seat.number] for seat in each.first_seats}
        for seat in state.seats:
            names.setdefault(sitting[seat.number], seat.name)
        if state.winners and not is_deleted(store, each.id):
            finished += 1
            wins.update(sitting[number] for number in state.winners)
            points.update({sitting[seat.number]: seat.total for seat in state.playing})
    order = sorted(points, key=lambda person: (-wins[person], -points[person]))
    ranks = shared_ranks([wins[person] for person in order])
    return Evening(
        finished, [Standing(names[p], wins[p], points[p], rank) for p, rank in zip(order, ranks, strict=True)]
    )
