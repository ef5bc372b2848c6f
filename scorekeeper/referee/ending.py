"""The end of a game. No throw follows its last bank, so the table counts down to that bank."""

from functools import reduce

from scorekeeper.game.fold import apply, bank_refusal, keeps_of, with_best_keep, with_keep
from scorekeeper.game.game import Game
from scorekeeper.game.log import Entry
from scorekeeper.game.moves import Bank, Keep, Move
from scorekeeper.game.playback import written
from scorekeeper.game.sighting import Sighting
from scorekeeper.game.state import State
from scorekeeper.referee import costs
from scorekeeper.referee.conclusions import as_inferred, end_of_turn
from scorekeeper.referee.sides import thrower
from scorekeeper.referee.stories import with_watch


def last_bank(state: State) -> list[Move]:
    """The moves that would end the game if the player threw no more, after a throw that the camera saw."""
    turn, rules = state.turn, state.rules
    if not turn.throws or turn.throws[-1].origin.source != "camera":
        return []
    if rules.hot_dice == "must" and with_best_keep(state).turn.dice_left == rules.dice:
        return []
    endings = [end_of_turn(state)]
    if rules.must_hit_target and state.open_throw:  # a lesser keep may hit it
        endings += [[Keep(keep.dice), Bank()] for keep in keeps_of(state) if not bank_refusal(with_keep(state, keep))]
    for moves in endings:
        if reduce(apply, moves[:-1], state).over:  # six 1s need no bank
            return moves[:-1]
        if reduce(apply, moves, state).over:
            return moves
    return []


def countdown_seconds(state: State) -> float:
    """Someone who would lose by stopping is more likely to be thinking."""
    return costs.WINNING_BANK_SECONDS if _would_win(state) else costs.LOSING_BANK_SECONDS


def _would_win(state: State) -> bool:
    return state.turn.seat in reduce(apply, last_bank(state), state).winners


def due_at(game: Game, watched_since: float | None) -> float | None:
    """When the last bank is concluded. The camera must watch the whole countdown, or it could miss a throw."""
    if not game.watch.bank_at or game.status != "playing" or watched_since is None:
        return None
    return max(game.watch.bank_at, watched_since + countdown_seconds(game.state))


def concluded(game: Game, now: float) -> Game:
    if game.status == "playing" and (moves := last_bank(game.state)):
        rows = written(game.rows, game.state, as_inferred(moves))
        game = game.with_rows(rows, Entry("move", time=now, source="camera"))
    return with_watch(game, bank_at=0.0)


def is_after_the_end(game: Game, taken: Game, sighting: Sighting) -> bool:
    """Whether these dice were toyed with, or begin the next game. `taken` has them weighed as part of this game."""
    state, best = game.state, taken.watch.stories[0]
    if not (state.over or last_bank(state)):
        return False
    told = next((each for each in best.told[-1:] if each.sighting == sighting.number), None)
    if told is None:
        are_gathered = sum(each.presence > 0 for each in sighting.arrived) >= state.rules.dice - 1
        return state.over and (are_gathered or (best.short is not None and taken.state.over))
    if told.move is None:
        return True
    seat, dice = next(state.turns_newest_first()).seat, state.rules.dice
    is_anothers = thrower(sighting.side, game.watch.stories[0].habits, seat) != seat
    rolled = sum(each.presence > 0 and each.tumbled > 0 for each in sighting.arrived)
    is_all_dice = len(told.fallen) == dice
    if told.doubt == "count":
        return state.over or is_anothers or is_all_dice
    if not (state.over or _would_win(state)):
        return False  # a player who is behind has every reason to throw on
    if is_anothers or rolled > len(told.fallen):
        return True
    # A win that has been announced is not reopened for another turn, nor for the winner's hot dice.
    is_the_next_turn = next(taken.state.turns_newest_first()).seat != seat
    return state.over and (is_the_next_turn or (is_all_dice and seat in state.winners))
