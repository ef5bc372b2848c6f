"""What the last change did, in words that can be shown large and spoken."""

from collections.abc import Iterator
from typing import Any, assert_never

from scorekeeper.game import moves
from scorekeeper.game.fold import keeps_of
from scorekeeper.game.game import Game
from scorekeeper.game.log import CHANGES, STATUS_ACTIONS, Entry, change_at, resolve
from scorekeeper.game.moves import GameMove, Move, SeatMove, dice_of
from scorekeeper.game.notation import move_text
from scorekeeper.game.playback import Step
from scorekeeper.game.state import State
from scorekeeper.game.turn_order import leader
from scorekeeper.rules.dice import dice_words
from scorekeeper.rules.options import OPTIONS, value_words
from scorekeeper.words import count_of_dice, listed

Event = dict[str, Any]

_STATUS_WORDS = {"pause": "The game is paused.", "resume": "The game goes on.", "abandon": "The game is abandoned."}
_SEAT_WORDS = {
    moves.Add: "joins the game",
    moves.Return: "is back in the game",
    moves.Remove: "leaves the game",
    moves.Away: "is away",
    moves.Back: "is back",
}
_PLAYS_WORDS = {"real": "throws real dice", "virtual": "throws virtual dice"}


def _event(kind: str, text: str, player: str | None = None, points: int = 0) -> Event:
    return {"kind": kind, "player": player, "points": points, "text": text}


def change_words(game: Game, first: int) -> str:
    """The change that begins at entry `first`, as a button would name it."""
    entries = [entry for entry in change_at(game.entries, first) if entry.action in CHANGES]
    if entries[0].action == "answer":
        return "an answer"
    if any(entry.action != "move" for entry in entries):
        return "a correction"
    return "; ".join(move_text(entry.move, game.state.seats) for entry in entries if entry.move)


def bend_words(move: GameMove, state: State) -> str:
    match move:
        case moves.Change(option, value):
            return f"{OPTIONS[option].label}, from here on: {value_words(option, value).lower()}"
        case moves.Adjust(seat, points):
            return f"{state.seats[seat].name} {'gets' if points > 0 else 'loses'} {abs(points):,}"
        case moves.End(after_round):
            return "This is the last round" if after_round else "The game is ended here"
        case moves.Result():
            return "Only the final totals are known"
    assert_never(move)


def events_json(game: Game) -> list[Event]:
    if not game.entries:
        return [_next(game.state)]
    last = game.entries[-1]
    if last.action in STATUS_ACTIONS:
        return [_event(last.action, _STATUS_WORDS[last.action])]
    if last.action in ("undo", "redo"):
        words = f"{'Undone' if last.action == 'undo' else 'Redone'}: {change_words(game, last.target)}."
        return [_event(last.action, words), _next(game.state)]
    if last.action == "confirm" and last.source == "hand" and not last.joined:
        return [_event("counted", "That was counted already.")]
    done = game.undo_stack.done
    entries = list(change_at(game.entries, done[-1])) if done else []
    # A confirmation that came later, by itself, is no news.
    if not entries or entries[0].time != last.time:
        return []
    changes = [entry for entry in entries if entry.action in CHANGES and entry.action != "answer"]
    if not changes:
        return []
    if entries[0].source == "camera" and any(entry.action != "move" for entry in changes):
        return _revision(game, changes)
    if all(entry.action == "move" for entry in changes):
        steps = [step for played in game.played[-len(changes) :] for step in played.steps]
        return [event for step in steps for event in _step_events(step)]
    kept = game.find(changes[0].target) if len(changes) == 1 and isinstance(changes[0].move, moves.Keep) else None
    if kept and kept is game.played[-1] and not kept.conflict:
        return list(_step_events(kept.steps[-1]))
    return [_event("edit", _correction(game, changes)), _totals(game.state), _next(game.state)]


def _correction(game: Game, changes: list[Entry]) -> str:
    first = changes[0]
    played = game.find(first.target)
    if first.action == "strike" and played and (dice := dice_of(_move_until_now(game, first.target))):
        return f"Struck out the throw {dice_words(dice)}."
    if first.action == "edit" and played and played.steps:
        step, dice = played.steps[-1], dice_of(first.move)
        if dice and dice != dice_of(_move_until_now(game, first.target)):
            did = "threw" if isinstance(first.move, moves.Roll) else "kept"
            return f"Corrected: {step.before.player.name} {did} {dice_words(dice)}."
    return "The score is corrected."


def _move_until_now(game: Game, entry: int) -> Move | None:
    """As it stood before the last change."""
    slots = resolve(game.entries[: game.undo_stack.done[-1] - 1])
    return next((slot.move for slot in slots if slot.origin.entry == entry), None)


def _totals(state: State) -> Event:
    return _event("totals", listed(f"{seat.name} has {seat.total:,}" for seat in state.playing) + ".")


def _revision(game: Game, changes: list[Entry]) -> list[Event]:
    """The referee has changed its mind, which is never slipped in."""
    state, words = game.state, []
    for entry in changes:
        played, earlier = (
            game.find(entry.target if entry.action == "edit" else entry.id),
            game.entries[entry.target - 1],
        )
        if entry.action == "strike":
            words.append(f"{dice_words(dice_of(earlier.move)) or 'that'} was not a throw")
        elif entry.action != "move" and played and played.steps:
            dice = dice_words(dice_of(entry.move))
            words.append(f"{played.steps[-1].before.player.name} {f'threw {dice}' if dice else 'farkled'}")
    new = [
        step for entry in changes if entry.action == "move" and (played := game.find(entry.id)) for step in played.steps
    ]
    told = [event for step in new for event in _step_events(step)]
    return [
        _event("revised", f"On second thoughts, {listed(words[:3] or ['that was wrong'])}."),
        *told,
        _totals(state),
        _next(state),
    ]


def _next(state: State) -> Event:
    seat = state.player
    if state.winner is not None:
        return _event("win", f"{seat.name} wins with {seat.total:,}!", seat.name, seat.total)
    return _event("next", f"{seat.name}'s turn.", seat.name)


def _step_events(step: Step) -> Iterator[Event]:
    before, after = step.before, step.after
    if isinstance(step.move, GameMove):
        yield _event("bend", f"{bend_words(step.move, after)}.")
    else:
        yield from _seat_events(step, step.move) if isinstance(step.move, SeatMove) else _throw_events(step)
    turn_ended = after.turns_finished > before.turns_finished
    if turn_ended:
        yield from _turn_end_events(after)
    if after.ending == "last_round" and not before.ending:
        name, total = leader(after).name, leader(after).total
        yield _event("last_round", f"Last round! {name} has {total:,} to beat.", name, total)
    elif after.ending == "playoff" and len(before.to_play) <= 1 < len(after.to_play):
        yield _event("playoff", f"A tie! {listed(after.seats[seat].name for seat in after.to_play)} play off.")
    if turn_ended or after.turn.seat != before.turn.seat or after.winner != before.winner:
        yield _next(after)


def _throw_events(step: Step) -> Iterator[Event]:
    move, turn, name = step.move, step.after.turn, step.before.player.name
    throw = step.after.latest_throw
    if isinstance(move, moves.Stakes):
        text = f"{name} takes the stakes: {turn.inherited:,} with {count_of_dice(turn.dice_left)}."
        yield _event("stakes", text, name, turn.inherited)
    elif isinstance(move, moves.Roll) and throw:
        keep = None if throw.farkle else keeps_of(step.after)[0]
        worth = f": {keep.points:,}" if keep else ""
        yield _event("throw", f"{name} throws {dice_words(throw.dice)}{worth}.", name, keep.points if keep else 0)
    elif isinstance(move, moves.Keep | moves.Kept) and throw:
        yield _event("keep", f"{name} keeps {dice_words(throw.kept)}: {throw.points:,}.", name, throw.points)
        if turn.dice_left == step.after.rules.dice and turn.begun:
            yield _event("hot_dice", f"Hot dice! {name} has {turn.points:,}.", name, turn.points)


def _turn_end_events(state: State) -> Iterator[Event]:
    if state.past is None:
        return
    turn, earlier = state.past.turn, state.past.earlier
    name = state.seats[turn.seat].name
    text = {
        "bank": f"{name} banks {turn.points:,}, making {turn.total:,}.",
        "farkle": f"Farkle! {name} loses {turn.points:,}." if turn.points else f"Farkle! Nothing for {name}.",
        "over": f"Too many! {turn.points:,} would take {name} past the target.",
        "pass": f"{name} gives the turn up.",
        "skip": f"{name}'s turn is skipped.",
    }[turn.outcome]
    yield _event(turn.outcome, text, name, turn.points)
    if earlier and earlier.turn.taken_back:
        loser = state.seats[earlier.turn.seat].name
        yield _event("stakes_lost", f"{loser} loses the {turn.inherited:,} staked.", loser, turn.inherited)
    if turn.penalty:
        yield _event("penalty", f"That farkle costs {name} {turn.penalty:,}.", name, turn.penalty)
    if turn.given_to is not None:
        yield _event("welfare", f"{state.seats[turn.given_to].name} gets them.", name, turn.points)


def _seat_events(step: Step, move: SeatMove) -> Iterator[Event]:
    if isinstance(move, moves.Order):
        yield _event("seats", f"The order is now {listed(seat.name for seat in step.after.playing)}.")
        return
    name = step.after.seats[-1 if move.seat is None else move.seat].name
    match move:
        case moves.Rename(seat):
            yield _event("seats", f"{step.before.seats[seat].name} is now {name}.", name)
        case moves.Plays(_, plays):
            yield _event("seats", f"{name} {_PLAYS_WORDS.get(plays, 'is played by the computer')}.", name)
        case moves.Add() | moves.Return() | moves.Remove() | moves.Away() | moves.Back():
            yield _event("seats", f"{name} {_SEAT_WORDS[type(move)]}.", name)
        case moves.GiveTurn():
            pass  # the next player is announced
        case _:
            assert_never(move)
