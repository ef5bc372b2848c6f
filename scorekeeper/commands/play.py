"""Everything that a person does to a game: a line of text, or the editor's corrections, becomes entries in its log."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec import structs

from scorekeeper.commands import corrections, editor, verbs
from scorekeeper.errors import BadInput, IllegalKeep, IllegalMove, StaleVersion
from scorekeeper.game.fold import is_spare_bank
from scorekeeper.game.game import Game, Position
from scorekeeper.game.log import CHANGES, STATUS_ACTIONS, Entry
from scorekeeper.game.moves import Add, Bank, DiceLeft, Keep, Kept, Move, Rename, Roll, Score
from scorekeeper.game.notation import NAMING_VERBS, parse_move
from scorekeeper.game.playback import written
from scorekeeper.game.sheet import Line
from scorekeeper.game.state import Origin
from scorekeeper.game.turn_order import refuse_if_over
from scorekeeper.limits import MAX_MOVE_LENGTH
from scorekeeper.messages import say
from scorekeeper.referee import double_entry
from scorekeeper.referee.answers import answer
from scorekeeper.referee.conclusions import as_inferred, leading_to
from scorekeeper.referee.questions import overtaken
from scorekeeper.referee.referee import around_a_persons_change
from scorekeeper.referee.retelling import retold
from scorekeeper.rules.dice import are_among, dice_text
from scorekeeper.rules.scoring import as_counted
from scorekeeper.words import parse_number, split_outside_quotes, split_verb, without_comment

_ALONE = ("undo", "redo", *STATUS_ACTIONS)


def names_its_moment(text: str) -> bool:
    """Whether a move says what it is about, and so needs no check of the game's version."""
    words = text.lower().split() if ";" not in text else []
    return words[:1] == ["answer"] or words[:2] == ["bank", "after"]


def play(
    game: Game,
    text: str,
    *,
    source: str = "hand",
    now: float | None = None,
    key: str | None = None,
    person_for: Callable[[str], str] = lambda name: "",
) -> Game:
    """Moves with `;` between them are made together or not at all, and are undone together."""
    if len(text) > MAX_MOVE_LENGTH:
        raise BadInput(f"A move is a line of text, of at most {MAX_MOVE_LENGTH:,} characters")
    when = time.time() if now is None else now
    text = without_comment(text, has_names=split_verb(text)[0] in (*NAMING_VERBS, "give", "was", "since", "add-turn"))
    verb, rest = split_verb(text)
    if verb not in STATUS_ACTIONS:
        _refuse_if_set_aside(game)
    if verb == "answer":
        return _as_one_change(game, answer(game, rest, when, source), key)
    # A correction's own moves may have `;` between them.
    pieces = [text] if verb in verbs.VERBS else [piece for piece in split_outside_quotes(text, ";") if piece.strip()]
    if not pieces:
        raise BadInput("No move is given")

    def change(game: Game) -> Game:
        if verb in _ALONE:
            return game.with_entry(structs.replace(_alone(game, verb, rest), time=when, source=source))
        start = game.version
        for piece in pieces:
            joined = any(entry.action in CHANGES for entry in game.entries[start:])
            if not (joined and piece.strip().lower() == "bank" and is_spare_bank(game.state, Bank())):
                game = _made(game, piece, Entry("move", time=when, source=source, joined=joined), person_for)
        return game

    return _as_one_change(game, around_a_persons_change(game, change, when), key)


def correct(
    game: Game,
    wanted: Sequence[editor.Correction],
    version: int | None = None,
    *,
    answering: int = 0,
    now: float | None = None,
    key: str | None = None,
) -> Game:
    """`version` is the one that the editor showed. It closes the question that it is `answering`."""
    _refuse_if_set_aside(game)
    when, then = time.time() if now is None else now, game_at(game, version)
    closed = tuple(each.id for each in game.questions if each.id == answering)
    entry = Entry("correction", time=when, closed=closed)
    changed = around_a_persons_change(game, lambda game: editor.corrected(game, then, wanted, entry), when)
    return _as_one_change(game, changed, key)


def game_at(game: Game, version: int | None) -> Game:
    if version is not None and not 0 <= version <= game.version:
        raise StaleVersion(say("The game is not as this page shows it, so that was not counted"))
    return game if version is None else game.at(version)


def _refuse_if_set_aside(game: Game) -> None:
    if game.set_aside == "paused":
        raise IllegalMove(say("This game is paused: resume it first"))
    if game.set_aside == "abandoned":
        raise IllegalMove(say("This game is abandoned: resume it first"))


def _as_one_change(before: Game, game: Game, key: str | None) -> Game:
    entries, first = game.entries, before.version
    if key is not None:
        game = replace(
            game, entries=(*entries[:first], structs.replace(entries[first], key=key), *entries[first + 1 :])
        )
    return game.as_news_since(before)


def _alone(game: Game, verb: str, rest: str) -> Entry:
    if rest:
        raise BadInput(f"{verb} takes nothing after it")
    if verb in STATUS_ACTIONS:
        refuse_if_over(game.state)
        if game.set_aside == STATUS_ACTIONS[verb] and verb != "resume":  # a game may also be waiting for the table
            raise IllegalMove(
                say("This game is already paused") if verb == "pause" else say("This game is already abandoned")
            )
        return Entry(verb)
    return Entry(verb, target=game.undo_stack.next_to(verb))


def _made(game: Game, text: str, entry: Entry, person_for: Callable[[str], str]) -> Game:
    (verb, rest), state = split_verb(text), game.state
    if verb in (*_ALONE, "answer"):
        raise BadInput(f"{verb} cannot be joined to other moves")
    if verb in verbs.VERBS:
        return verbs.corrected(game, verb, rest, structs.replace(entry, action="correction"))
    if verb == "bank" and split_verb(rest)[0] == "after":
        return _late_bank(game, split_verb(rest)[1], entry)
    if verb == "choose":
        if not state.turn.throws:
            raise IllegalKeep(say("There is no throw to keep from"))
        if not state.open_throw:
            throw = verbs.target(game, state.turn.throws[-1].origin.entry, entry.source)
            return corrections.logged(game, verbs.rekeep(throw._replace(source=entry.source), rest), entry, ())
        text = f"keep {rest}"
    move = parse_move(text, state)
    if isinstance(move, Add | Rename) and move.name:
        move = structs.replace(move, person=person_for(move.name))
    throw_before = state.latest_throw
    if entry.source == "hand" and throw_before and throw_before.origin.source == "camera":
        return _after_the_camera(game, move, entry)
    return _next(game, [Line(move, Origin(0, entry.source))], entry)


def _next(game: Game, lines: Sequence[Line], entry: Entry) -> Game:
    rows = written(game.rows, game.state, lines)
    if isinstance(lines[-1].move, Score) and game.questions:  # it takes the place of the turn's throws
        entry = structs.replace(entry, closed=overtaken(game, game.trying(rows), [rows[-1].id]))
    return game.with_rows(rows, entry)


def _after_the_camera(game: Game, move: Move, entry: Entry) -> Game:
    """The move may repeat the camera's last throw, put it right, keep from it, or follow it with nothing tapped."""
    state = game.state
    if seen := double_entry.already_seen(game, move, entry.time):
        return _confirmed(game, seen, entry)
    if isinstance(move, Roll) and (seen := double_entry.misread_throw(game, move)):
        return verbs.corrected(
            game, "fix", f"{seen} {dice_text(move.dice)}", structs.replace(entry, action="correction")
        )
    if (
        isinstance(move, Kept)
        and state.open_throw
        and are_among(as_counted(state.rules, move.dice), state.open_throw.dice)
    ):
        move = Keep(as_counted(state.rules, move.dice))
    lead = leading_to(state, move) if isinstance(move, Roll) and state.turn.begun else []
    if lead and game.trying(written(game.rows, state, as_inferred(lead))).state.over:
        raise IllegalMove(
            say("A bank by {name} would end the game: tap Bank if that is what happened", name=state.player.name)
        )
    return _next(game, [*as_inferred(lead), Line(move, Origin(0, entry.source))], entry)


def _confirmed(game: Game, throw: int, entry: Entry) -> Game:
    return game.with_entry(structs.replace(entry, action="confirm", target=throw))


def _late_bank(game: Game, text: str, entry: Entry) -> Game:
    """It names the throw that it follows, so that a slow tap can never bank for the next player."""
    number, keep = split_verb(text)
    keep_verb, dice = split_verb(keep)
    if keep_verb not in ("", "keep"):
        raise BadInput("Write it like bank after 12, or bank after 12 keep 1 5")
    found = game.find(thrown := parse_number(number))
    turn = found and game.played[found.row].turn
    if not found or not turn or all(throw.origin.entry != thrown for throw in turn.throws):
        raise StaleVersion(say("That throw has been taken back, so nothing was banked"))
    is_last = turn.throws[-1].origin.entry == thrown
    if is_last and turn.outcome == "bank" and turn.end and turn.end.source != "inferred":
        return _confirmed(game, thrown, entry)
    if is_last and turn.outcome == "farkle":
        raise StaleVersion(say("That turn has ended in a farkle, so nothing was banked"))
    it = verbs.target(game, thrown, entry.source)
    later = [line for line in it.after if not line.is_inferred and not isinstance(line.move, Keep)]
    moved_on = StaleVersion(say("Play has moved on since that throw, so nothing was banked"))
    if any(line.origin.source != "camera" for line in later):
        raise moved_on
    keeps = [line for line in it.after[:1] if isinstance(line.move, Keep) and (is_last or not line.is_inferred)]
    keeps = [Line(parse_move(keep, game.state), Origin(0, entry.source))] if dice else keeps
    banked = [*it.before, it.line, *keeps, Line(Bank(), Origin(0, entry.source))]
    trial = corrections.change(game, found.row, banked)
    if later:
        # The camera's later throws were the next player's, if they can have been.
        row, last = trial.rows[found.row], Position(found.row, len(trial.rows[found.row].lines) - 1)
        longer = row.holding(
            (*row.lines, *it.after[len([line for line in it.after[:1] if isinstance(line.move, Keep)]) :])
        )
        trial = game.trying(
            retold(trial.trying([longer if each is row else each for each in trial.rows]), last, []).rows
        )
        forced = (line for row in trial.rows[found.row + 1 : found.row + 2] for line in row.lines[:1])
        if len(trial.conflicts) > len(game.conflicts) or any(isinstance(line.move, DiceLeft) for line in forced):
            raise moved_on
    return corrections.logged(game, trial, entry, ())
