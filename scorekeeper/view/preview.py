"""What a move or a correction would change, shown before it is made."""

from collections.abc import Iterator
from typing import Any

from scorekeeper.game.fold import with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.state import Seat, State
from scorekeeper.messages import Message, Series, say, say_count
from scorekeeper.view.differences import moved_turns
from scorekeeper.view.turns import turns_json


def preview_json(game: Game, changed: Game, turn: int = 0) -> dict[str, Any]:
    """`turn` is the id of a row that the editor shows."""
    before, after = game.state, changed.state
    totals = {seat.number: seat.total for seat in before.seats}
    players = [(seat.name, totals.get(seat.number, 0), seat.total) for seat in after.seats]
    changes = [
        say("{name} goes from {old} to {new}.", name=name, old=old, new=new) for name, old, new in players if old != new
    ]
    outcome, misfits = list(_outcome(before, after)), len(changed.conflicts) - len(game.conflicts)
    if misfits > 0:
        outcome.append(
            say_count("{count} later entry no longer fits.", "{count} later entries no longer fit.", misfits)
        )
    return {
        "version": game.version,
        "players": [{"name": name, "before": old, "after": new} for name, old, new in players],
        "changes": [*changes, *_play_goes_on(before, after)] or [say("No total changes.")][: not outcome],
        "warnings": outcome,  # these need a yes, even where a correction is otherwise made at one tap
        "moved": [
            say(
                "{other}’s {points} goes to {name}.",
                other=after.seats[was.seat].name,
                points=now.points if now.outcome == "open" else now.banked,
                name=after.seats[now.seat].name,
            )
            for was, now in moved_turns(game, changed)
        ],
        "turn": next((each for each in turns_json(changed) if each["id"] == turn), None) if turn else None,
    }


def _outcome(before: State, after: State) -> Iterator[Message]:
    if after.winners and after.winners != before.winners:
        names = Series(after.seats[number].name for number in after.winners)
        yield say_count(
            "The game ends, and {names} wins.", "The game ends, and {names} win.", len(after.winners), names=names
        )
    elif after.over and (not before.over or before.winners != after.winners):
        yield say("The game ends, with no winner.")
    elif before.over and not after.over:
        yield say("The game is open again.")
    elif after.ending and not before.ending:
        yield say("This becomes the last round.")
    elif before.ending and not (after.ending or after.over):
        yield say("This is no longer the last round.")


def _play_goes_on(before: State, after: State) -> Iterator[Message]:
    for seat in before.playing:
        if seat.number < len(after.seats) and after.seats[seat.number].removed:
            yield from _leaving(before, seat)
    old, new = (with_best_keep(state).turn.points for state in (before, after))
    if after.current and (before.over or after.turn.seat != before.turn.seat):
        yield say("It becomes {name}’s turn.", name=after.player.name)
    elif after.current and old != new:
        yield say("This turn goes from {old} to {new}.", old=old, new=new)


def _leaving(state: State, seat: Seat) -> Iterator[Message]:
    yield say("{name} leaves with {total}, and has that again if added back.", name=seat.name, total=seat.total)
    if seat.number in state.to_play:
        yield say("{name} still had a last turn to play.", name=seat.name)
    if seat is state.current and (points := with_best_keep(state).turn.points):
        yield say("The {points} of this turn are lost.", points=points)
