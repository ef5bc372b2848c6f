"""Tonight's standings: a game, and those of which it is a rematch."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.game import Game
from scorekeeper.history.listing import is_deleted
from scorekeeper.storage.store import Store

REMATCH_OF = "rematch_of"  # the setting that names the game before
_LONGEST_BREAK_SECONDS = 6 * 3600
_MOST_GAMES = 50


class Standing(NamedTuple):
    name: str
    wins: int
    points: int


class Evening(NamedTuple):
    games: int
    standings: list[Standing]  # most wins first


def evening_of(store: Store, game: Game) -> Evening:
    """Only games that were finished count."""
    played = [game]
    with suppress(ScorekeeperError):  # an earlier one is damaged, or was not imported
        while len(played) < _MOST_GAMES and isinstance(earlier_id := played[-1].settings.get(REMATCH_OF), str):
            earlier = store.game(earlier_id, deleted=True)
            if played[-1].started_at - earlier.played_at > _LONGEST_BREAK_SECONDS:
                break
            played.append(earlier)
    finished = [each.state for each in played if each.status == "finished" and not is_deleted(store, each.id)]
    wins, points = Counter(state.player.name for state in finished), Counter[str]()
    for state in finished:
        points.update({seat.name: seat.total for seat in state.playing})
    standings = (Standing(name, wins[name], total) for name, total in points.items())
    return Evening(len(finished), sorted(standings, key=lambda each: (-each.wins, -each.points)))
