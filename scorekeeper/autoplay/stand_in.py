"""The move to make when the table would otherwise wait: for a computer, a seat that is away, or a turn out of time."""

from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from scorekeeper.autoplay.virtual_dice import VirtualDice
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Away
from scorekeeper.game.notation import move_text
from scorekeeper.game.state import Seat

if TYPE_CHECKING:
    from scorekeeper.coach.duel import Duel

STAND_IN = "stand-in"
_STRENGTH = "steady"
_EMPTY_ROUNDS_BEFORE_PAUSE = 2


class UnattendedMove(NamedTuple):
    text: str
    source: str
    key: str | None = None


def plays_itself(seat: Seat) -> bool:
    return seat.is_computer or seat.away


def unattended_move(game: Game, dice: VirtualDice, duel: "Duel | None", *, phone_gone: bool = False) -> UnattendedMove:
    """For the seat that is up. If that is a person who is not away, their time has run out."""
    from scorekeeper.autoplay.computers import choose, next_move, richest_bank  # NumPy is slow to load

    state = game.state
    seat, turn = state.player, state.turn
    source = "computer" if seat.is_computer else STAND_IN
    undone = game.undo_stack.undone
    if plays_itself(seat) and undone and game.entries[undone[-1] - 1].source == source:
        return UnattendedMove("redo", source)  # undoing a computer's throw must not get it other dice
    if seat.is_computer:
        return UnattendedMove(next_move(state, choose(state, seat.plays, duel), dice), source)
    if not turn.begun:
        if (not seat.away or seat.number in seats_sent_away(game)) and _nobody_is_playing(game):
            return UnattendedMove("pause", source)
        if phone_gone and not seat.away:
            return UnattendedMove(move_text(Away(seat.number), state.seats), source)
    thrown_by_player = turn.throws and turn.throws[-1].origin.source != STAND_IN
    choice = (thrown_by_player and richest_bank(state)) or choose(state, _STRENGTH)
    return UnattendedMove(next_move(state, choice, dice), source)


def seats_sent_away(game: Game) -> set[int]:
    """Those that are away because their phone had gone, and not because someone said so."""
    if not any(seat.away for seat in game.state.playing):
        return set()
    sources = {step.move.seat: step.origin.source for step in game.steps if isinstance(step.move, Away)}
    return {seat.number for seat in game.state.playing if seat.away and sources.get(seat.number) == STAND_IN}


def _nobody_is_playing(game: Game) -> bool:
    """A timer must not play out a whole game for a table that has gone to dinner."""
    count = _EMPTY_ROUNDS_BEFORE_PAUSE * len(game.state.order)
    recent = list(islice(game.state.turns_newest_first(), count))
    if len(recent) < count or not recent[-1].start:
        return False
    return all(entry.source in (STAND_IN, "computer") for entry in game.entries[recent[-1].start.entry - 1 :])
