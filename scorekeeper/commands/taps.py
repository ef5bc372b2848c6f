"""A move from a page means what it meant when the person began it, however the game has gone on since."""

from scorekeeper.commands.corrections import CORRECTIONS
from scorekeeper.commands.play import names_its_moment, play
from scorekeeper.commands.targets import id_of, turn_before, turn_of
from scorekeeper.errors import StaleVersion, Unlikely
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Score, TurnMove
from scorekeeper.game.notation import TURN_VERBS, find_seat, move_text, parse_move
from scorekeeper.game.state import State, Turn
from scorekeeper.referee.conclusions import moves_after
from scorekeeper.rules.dice import dice_text, without
from scorekeeper.rules.totals import can_be_made
from scorekeeper.words import count_of_dice, parse_names, parse_number, split_outside_quotes, split_verb

_MOST_MISREAD = 2  # dice; with more that differ, it is another throw


def is_part_of_a_turn(text: str) -> bool:
    return split_verb(text)[0] in (*TURN_VERBS, "choose")


def as_meant(game: Game, text: str, version: int | None, *, sure: bool = True) -> str | None:
    """The move that does now what `text` would have done at `version`, or None if that is done already.

    Unless the person is `sure`, a total that no dice can make raises `Unlikely`.
    """
    verb, rest = split_verb(text)
    if version is not None and not 0 <= version <= game.version:
        raise StaleVersion("The game is not as this page shows it, so that was not counted")
    if verb == "add" and (seat := find_seat(game.state.seats, parse_names(rest)[0])) and seat.removed:
        return f"return {rest}"
    late = version is not None and version < game.version and not names_its_moment(text)
    then = game.with_log(game.entries[:version]) if late else game
    if verb == "score" and not sure:
        _refuse_if_unlikely(then.state, text)
    if not late:
        return text
    if verb in ("undo", "redo") and then.undo_stack.next_to(verb) != game.undo_stack.next_to(verb):
        raise StaleVersion(f"Another move has been made since, so nothing was {verb}ne")
    if verb in CORRECTIONS and _pointed_at(then, verb, rest) != _pointed_at(game, verb, rest):
        raise StaleVersion("That was changed while you were correcting it. Look at it again")
    return _in_its_turn(game, then, text) if is_part_of_a_turn(text) else text


def _refuse_if_unlikely(state: State, text: str) -> None:
    move, offer = parse_move(text, state), state.past.turn if state.past and state.turn.stakes else None
    if isinstance(move, Score) and move.left and move.points > state.turn.inherited:
        thrown = offer.dice_left if offer else state.rules.dice
        if not can_be_made(state.rules, move.points - state.turn.inherited, thrown, move.left):
            raise Unlikely(f"No keeps come to {move.points:,} with {count_of_dice(move.left)} left")


def _pointed_at(game: Game, verb: str, text: str) -> object:
    played = game.find(parse_number(split_verb(text)[0]))
    if played is None or verb in ("fix", "rekeep", "strike", "edit", "insert"):
        return played and played.slot.move
    return [(each.slot.move, each.steps and turn_before(each).seat) for each in turn_of(game, played)]


def _in_its_turn(game: Game, then: Game, text: str) -> str | None:
    last = game.find(id_of(then.played[-1])) if then.played else None
    start = last.after if last else game.played[0].before if game.played else game.state
    since = moves_after(game, last) if last else [each for each in game.played if isinstance(each.slot.move, TurnMove)]
    own = [each for each in since if each.turn_index == start.turns_finished]
    now = game.state.turns[start.turns_finished] if since else game.state.turn
    same_throws = _throws(start.turn) == _throws(then.state.turn) or split_verb(text)[0] == "score"
    if (then.played and not last) or now.seat != then.state.turn.seat or not same_throws:
        raise StaleVersion("That turn was changed meanwhile, so this was not counted")
    if not since:
        return text
    sources = {each.slot.origin.source for each in own}
    if sources - {"camera", "stand-in"}:
        raise StaleVersion("Someone else moved first, so this was not counted")
    wanted = play(then, text)
    turn = wanted.state.turns[then.state.turns_finished]
    stood_in = any(throw.origin.source == "stand-in" for throw in now.throws)
    if turn.outcome != "open" and not stood_in and (turn.outcome, turn.banked) == (now.outcome, now.banked):
        return None
    move = split_outside_quotes(text, ";")[-1].strip()
    if "stand-in" not in sources:
        if split_verb(move)[0] in ("score", "farkle", "pass", "skip"):
            if now.outcome == "open":
                return move
        elif own or len(turn.throws) == len(start.turn.throws):
            return _beside_the_camera(turn, start.turn, now)
    steps = (step for step in wanted.steps if step.before.turns_finished == then.state.turns_finished)
    moves = "; ".join(move_text(step.move, game.state.seats) for step in steps if isinstance(step.move, TurnMove))
    assert now.start
    return f"{'retake' if then.state.player.plays == 'real' else 'edit-turn'} {now.start.entry} {moves}"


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
    raise StaleVersion("The camera saw something else meanwhile, so this was not counted")


def _throws(turn: Turn) -> object:
    return turn.stakes, [(throw.dice, throw.kept) for throw in turn.throws]
