"""A move from a page is for the turn that was shown when the person began it, however the game has gone on since."""

from contextlib import suppress

from scorekeeper.commands.corrections import first_entry
from scorekeeper.commands.play import game_at, names_its_moment, play
from scorekeeper.errors import IllegalMove, StaleVersion, Unlikely
from scorekeeper.game.fold import apply
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Adjust, Change, Farkle, Kept, Roll, Score, Stakes, TurnMove
from scorekeeper.game.notation import TURN_VERBS, find_seat, move_text, parse_move
from scorekeeper.game.playback import Played
from scorekeeper.game.state import State, Turn
from scorekeeper.messages import say, say_count
from scorekeeper.rules.dice import dice_text, without
from scorekeeper.rules.totals import can_be_made, most_likely_points
from scorekeeper.words import parse_names, split_outside_quotes, split_verb

_MOST_MISREAD = 2  # dice; with more that differ, it is another throw
SAME_FARKLE_SECONDS = 3.0  # nobody picks up the dice and farkles so soon after a farkle


def is_part_of_a_turn(text: str) -> bool:
    return split_verb(text)[0] in (*TURN_VERBS, "choose")


def as_meant(game: Game, text: str, version: int | None, *, sure: bool = True) -> str | None:
    """The move that does now what `text` would have done at `version`, or None if that is done already.

    Unless the person is `sure`, points that are probably a slip raise `Unlikely`.
    """
    verb, rest = split_verb(text)
    then = game if names_its_moment(text) else game_at(game, version)
    if verb == "add" and (seat := find_seat(game.state.seats, parse_names(rest)[0])) and seat.removed:
        return f"return {rest}"
    if verb == "score" and not sure:
        _refuse_if_unlikely(then.state, text)
    if verb == "kept" or text.startswith("stakes; kept "):
        text = _with_the_stakes(then.state, text, sure)
    if verb in ("add", "adjust", "change"):
        _refuse_if_stranded(game, text)
    if then is game:
        return text
    if verb in ("undo", "redo") and (wanted := then.undo_stack.next_to(verb)) not in _next_to(game, verb):
        if wanted in (game.undo_stack.undone if verb == "undo" else game.undo_stack.done):
            return None
        raise StaleVersion(say("Another move has been made since, so nothing was changed"))
    return _in_its_turn(game, then, text) if is_part_of_a_turn(text) else text


def _next_to(game: Game, verb: str) -> list[int]:
    return (game.undo_stack.done if verb == "undo" else game.undo_stack.undone)[-1:]


def repeated_farkle(game: Game, text: str, key: str | None, now: float) -> int:
    """The entry of a farkle that has only just been counted from its dice, or from another screen, or 0.

    A key begins with the name of its screen and a dot.
    """
    step = game.played[-1].steps[-1] if game.played and game.played[-1].steps else None
    turn = game.played[-1].turn if step else None
    if split_verb(text)[0] != "farkle" or not step or not turn or turn.outcome != "farkle":
        return 0
    first = game.entries[game.undo_stack.done[-1] - 1]
    elsewhere = isinstance(step.move, Farkle) and (first.key or "").partition(".")[0] != (key or "").partition(".")[0]
    is_fresh = now - game.time_of(step.origin) <= SAME_FARKLE_SECONDS and not game.is_confirmed(step.origin.entry)
    is_real = step.origin.source in ("hand", "camera")
    return (
        step.origin.entry if is_fresh and is_real and (isinstance(step.move, Roll) or (elsewhere and first.key)) else 0
    )


def _refuse_if_unlikely(state: State, text: str) -> None:
    move = parse_move(text, state)
    if not isinstance(move, Score) or (own := move.points - state.turn.inherited) <= 0:
        return
    if own > most_likely_points(state.rules):
        raise Unlikely(say("{points} in one turn is far more than usual", points=move.points))
    thrown = state.past.turn.dice_left if state.past and state.turn.stakes else state.rules.dice
    if move.left and not can_be_made(state.rules, own, thrown or state.rules.dice, move.left):
        raise Unlikely(
            say_count(
                "A turn cannot make {points} with {count} die left",
                "A turn cannot make {points} with {count} dice left",
                move.left,
                points=move.points,
            )
        )


def _with_the_stakes(state: State, text: str, sure: bool) -> str:
    """Just the dice on offer take the stakes. If they could also be kept from a fresh throw, a person must say."""
    pieces = [piece.strip() for piece in split_outside_quotes(text, ";")]
    said_so = pieces[0] == "stakes"
    first, *rest = pieces[said_so:]
    kept, offer = parse_move(first, state), state.offer
    if not isinstance(kept, Kept) or offer is None or len(kept.dice) != offer.dice:
        return text
    if not said_so:
        with suppress(IllegalMove):
            apply(state, kept)
            if sure:
                return text
            raise Unlikely(say("Did {name} take the stakes?", name=state.player.name))
    scores = apply(apply(state, Stakes(offer.dice)), Roll(kept.dice)).turn.begun
    return "; ".join(("stakes", f"roll {dice_text(kept.dice)}", *(rest if scores else ())))


def _refuse_if_stranded(game: Game, text: str) -> None:
    """With an exact finish, someone who is not on the board needs room for an opening bank."""
    state = game.state
    for piece in split_outside_quotes(text, ";"):
        state = apply(state, move := parse_move(piece, state))
        rules = state.rules
        for seat in state.playing if rules.must_hit_target and isinstance(move, Adjust | Change) else ():
            if not state.has_opened(seat) and state.total_of(seat) + rules.opening > rules.target:
                raise IllegalMove(
                    say(
                        "{name} could never win: a first bank of {opening} would pass the exact target of {target}",
                        name=seat.name,
                        opening=rules.opening,
                        target=rules.target,
                    )
                )


def _turn_meant(game: Game, then: Game) -> Played | None:
    """The row of the turn that was open or due then, if it has begun."""
    last = then.rows[-1] if then.rows else None
    at = game.find_row(last.id) if last else -1
    if at is None:
        raise _changed()
    if then.state.turn.begun:
        return game.played[at]
    return next(
        (played for played in game.played[at + 1 :] if played.row.seat is not None and played.row.place is not None),
        None,
    )


def _changed() -> StaleVersion:
    return StaleVersion(say("That turn was changed meanwhile, so this was not counted"))


def _in_its_turn(game: Game, then: Game, text: str) -> str | None:
    played, start = _turn_meant(game, then), then.state.turn
    now = played.turn if played else game.state.turn
    known = then.rows[-1].lines if start.begun else ()
    if now is None or now.seat != start.seat or (not played and game.state.over and not then.state.over):
        raise _changed()
    if played and played.row.lines[: len(known)] != known and (now.outcome != "open" or split_verb(text)[0] != "score"):
        raise _changed()
    since = [line for line in played.row.lines[len(known) :] if isinstance(line.move, TurnMove)] if played else []
    if not since:
        if now.outcome != "open":
            raise _changed()
        return text
    wanted = play(then, text)
    turn = wanted.played[len(then.rows) - start.begun].turn or start
    stood_in = any(throw.origin.source == "stand-in" for throw in now.throws)
    ended_alike = turn.outcome != "open" and (turn.outcome, turn.banked) == (now.outcome, now.banked)
    was_inferred = now.end and now.end.source == "inferred" and turn.banked and len(turn.throws) == len(now.throws) > 0
    if ended_alike and not stood_in and not was_inferred:
        return None
    sources = {line.origin.source for line in since}
    if sources - {"camera", "inferred", "stand-in"}:
        raise StaleVersion(say("Someone else moved first, so this was not counted"))
    move = split_outside_quotes(text, ";")[-1].strip()
    if "stand-in" not in sources:
        if split_verb(move)[0] in ("score", "farkle", "pass", "skip"):
            if now.outcome == "open":
                return move
        elif "camera" in sources or len(turn.throws) == len(start.throws):
            return _beside_the_camera(turn, start, now)
    steps = wanted.played[len(then.rows) - start.begun].steps
    moves = "; ".join(move_text(step.as_typed, game.state.seats) for step in steps if isinstance(step.move, TurnMove))
    assert played
    return f"{'retake' if then.state.player.plays == 'real' else 'edit-turn'} {first_entry(played.row)} {moves}"


def _beside_the_camera(wanted: Turn, start: Turn, now: Turn) -> str | None:
    """The camera has seen the throw that was being entered, or a later one."""
    place = len(wanted.throws) - 1
    if place < 0 and now.stakes:
        return None
    if 0 <= place < len(now.throws):
        entered, seen = wanted.throws[place], now.throws[place]
        entry, others = seen.origin.entry, len(without(entered.dice, seen.dice))
        if entered.kept and not others:
            keep = dice_text(entered.kept)
            return f"bank after {entry} keep {keep}" if wanted.outcome == "bank" else f"rekeep {entry} {keep}"
        if entered.whole and place == len(start.throws) and entered.count == seen.count and others <= _MOST_MISREAD:
            return f"fix {entry} {dice_text(entered.dice)}" if others else None
    raise StaleVersion(say("The camera saw something else meanwhile, so this was not counted"))
