"""How the turns of two versions of a game differ, in words."""

from collections.abc import Iterator

from scorekeeper.game.fold import with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.playback import Played
from scorekeeper.game.sheet import rows_alike
from scorekeeper.game.state import Turn
from scorekeeper.messages import Message, say
from scorekeeper.rules.dice import dice_words


def turn_differences(old: Game, new: Game) -> Iterator[Message]:
    """A sentence for each turn that was put in, taken out or changed, in order of play."""
    same = rows_alike(old.rows, new.rows)
    was, now = ({each.row.id: each for each in game.played[same:] if each.turn} for game in (old, new))
    names = [seat.name for seat in max(old.state.seats, new.state.seats, key=len)]
    for row_id, played in was.items():
        if row_id not in now and new.find_row(row_id) is None:
            yield say("{name}’s turn is taken out.", name=names[_turn(played).seat])
    for row_id, played in now.items():
        if row_id not in was or was[row_id].row != played.row:
            yield from _changes(_turn(was[row_id]) if row_id in was else None, _turn(played), names)


def moved_turns(old: Game, new: Game) -> Iterator[tuple[Turn, Turn]]:
    """Those that now count for another player, as they were and as they are."""
    same = rows_alike(old.rows, new.rows)
    was = {each.row.id: each for each in old.played[same:] if each.turn}
    for played in new.played[same:]:
        if played.turn and played.row.id in was and was[played.row.id].row.seat != played.row.seat:
            yield _turn(was[played.row.id]), _turn(played)


def _turn(played: Played) -> Turn:
    """An open one has the points that the felt shows."""
    return with_best_keep(played.after).turn if played.is_open else played.turn or played.after.turn


def _changes(was: Turn | None, turn: Turn, names: list[str]) -> Iterator[Message]:
    name = names[turn.seat]
    if was and was.seat != turn.seat:
        yield say("That turn was {name}’s, not {other}’s.", name=name, other=names[was.seat])
    old_dice = [sorted(throw.dice) for throw in was.throws] if was else []
    for throw in [throw for throw in turn.throws if throw.whole and sorted(throw.dice) not in old_dice][-1:]:
        yield say("{name} threw {dice}.", name=name, dice=dice_words(throw.dice))
    if was and (was.outcome, was.points) == (turn.outcome, turn.points):
        return
    if turn.outcome == "open":
        yield say("{name} has {points} this turn.", name=name, points=turn.points)
    elif turn.outcome == "farkle":
        yield say("{name} farkled.", name=name)
    elif turn.outcome == "skip":
        yield say("{name}’s turn is taken out.", name=name)
    else:
        yield say("{name} scored {points}.", name=name, points=turn.banked)
