"""Everything that a person does to a game: a line of text becomes entries in its log."""

import time
from collections.abc import Callable
from dataclasses import replace

import msgspec

from scorekeeper.commands.corrections import CORRECTIONS, correction, keep_from, late_bank
from scorekeeper.errors import BadInput, IllegalKeep, IllegalMove
from scorekeeper.game.fold import apply, is_spare_bank
from scorekeeper.game.game import Game
from scorekeeper.game.log import CHANGES, STATUS_ACTIONS, Entry
from scorekeeper.game.moves import Add, Bank, Rename
from scorekeeper.game.notation import NAMING_VERBS, parse_move
from scorekeeper.game.playback import made_now
from scorekeeper.game.turn_order import refuse_if_over
from scorekeeper.limits import MAX_MOVE_LENGTH
from scorekeeper.referee import referee
from scorekeeper.referee.both_ways import after_camera
from scorekeeper.referee.conclusions import concluded
from scorekeeper.words import split_outside_quotes, split_verb, without_comment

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
    now = time.time() if now is None else now
    text = without_comment(text, has_names=split_verb(text)[0] in (*NAMING_VERBS, "give", "was", "since", "add-turn"))
    verb, rest = split_verb(text)
    if verb not in STATUS_ACTIONS and game.set_aside != "playing":
        raise IllegalMove(f"This game is {game.set_aside}: resume it first")
    start = game.version
    if verb == "answer":
        game = referee.answer(game, rest, now, source)
    elif verb in _ALONE:
        game = game.with_entries([replace(_alone(game, verb, rest), source=source)], now)
        game = referee.after_moves(game, game.entries[start:], now)
    else:
        # A correction's own moves may have `;` between them.
        pieces = (
            [text] if verb in CORRECTIONS else [piece for piece in split_outside_quotes(text, ";") if piece.strip()]
        )
        if not pieces:
            raise BadInput("No move is given")
        joined = False
        for piece in pieces:
            if joined and piece.strip().lower() == "bank" and is_spare_bank(game.state, Bank()):
                continue
            drafts = []
            for draft in _drafts(game, piece, source, now):
                if isinstance(move := draft.move, Add | Rename) and move.name:
                    draft = replace(draft, move=msgspec.structs.replace(move, person=person_for(move.name)))
                drafts.append(replace(draft, source=source if draft.source == "hand" else draft.source, joined=joined))
                joined = joined or draft.action in CHANGES
            game = concluded(game, drafts, now)
        game = referee.after_moves(game, game.entries[start:], now)
    if key is not None:
        entries = game.entries
        game = replace(game, entries=(*entries[:start], replace(entries[start], key=key), *entries[start + 1 :]))
    return game


def _alone(game: Game, verb: str, rest: str) -> Entry:
    if rest:
        raise BadInput(f"{verb} takes nothing after it")
    if verb in STATUS_ACTIONS:
        refuse_if_over(game.state)
        if game.set_aside == STATUS_ACTIONS[verb] and verb != "resume":  # a game may also be waiting for the table
            raise IllegalMove(f"This game is already {game.status}")
        return Entry(verb)
    return Entry(verb, target=game.undo_stack.next_to(verb))


def _drafts(game: Game, text: str, source: str, now: float) -> list[Entry]:
    verb, rest = split_verb(text)
    state = game.state
    if verb in (*_ALONE, "answer"):
        raise BadInput(f"{verb} cannot be joined to other moves")
    if verb in CORRECTIONS:
        return correction(game, verb, rest)
    if verb == "bank" and split_verb(rest)[0] == "after":
        return late_bank(game, split_verb(rest)[1])
    if verb == "choose":
        throw = game.find(state.turn.throws[-1].origin.entry) if state.turn.throws else None
        if throw is None:
            raise IllegalKeep("There is no throw to keep from")
        apply(throw.after, parse_move(f"keep {rest}", state))
        return keep_from(game, throw, rest)
    move = parse_move(text, state)
    if source == "hand" and (drafts := after_camera(game, move, now)):
        return drafts
    apply(state, move)
    return [made_now(state, move)]
