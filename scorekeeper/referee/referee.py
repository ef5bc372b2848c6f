"""Takes the camera's throws in order: scores each that is clear, and holds the rest behind the open question."""

import time
from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.errors import IllegalMove, StaleVersion
from scorekeeper.game.game import Game
from scorekeeper.game.log import CHANGES, Entry
from scorekeeper.game.moves import Farkle, Keep, Roll, Score, dice_of
from scorekeeper.game.sighting import MISSED, THROWN, SightedDie, Sighting
from scorekeeper.limits import MAX_WAITING_THROWS
from scorekeeper.referee.asking import Choice, Question, entry_for, fits, vouched
from scorekeeper.referee.both_ways import already_entered
from scorekeeper.referee.conclusions import concluded
from scorekeeper.referee.prompts import prompts
from scorekeeper.referee.questions import can_judge, open_question
from scorekeeper.rules.dice import ALL_DICE, parse_dice
from scorekeeper.rules.scoring import as_scored
from scorekeeper.words import split_verb

_MOST_DICE_SEEN = 2 * ALL_DICE


def is_watching(game: Game) -> bool:
    return game.status == "playing" and any(seat.throws_real_dice for seat in game.state.playing)


def see(game: Game, sighting: Sighting, *, now: float | None = None, guess: bool = False) -> Game:
    """With `guess`, every question takes its best guess. A game that nobody is throwing for is returned as it is."""
    now = time.time() if now is None else now
    if game.set_aside != "playing" or not (sighting.seen or sighting.maybe or sighting.kind == MISSED):
        return game
    number = game.watch.sightings + 1
    seen, maybe = sighting.seen[:_MOST_DICE_SEEN], sighting.maybe[:ALL_DICE]
    sighting = replace(sighting, seen=seen, maybe=maybe, number=number, time=now, jpeg=b"")
    if sighting.last_untouched and sighting.kind == THROWN:
        game, sighting = _complete_last_throw(game, sighting, now)
    if not is_watching(game):
        return game
    if len(game.waiting) >= MAX_WAITING_THROWS:
        raise IllegalMove(f"{MAX_WAITING_THROWS} throws are waiting: answer the open question first")
    sighting = replace(sighting, out_of_turn=not game.state.player.throws_real_dice)
    game = replace(game, watch=replace(game.watch, waiting=(*game.waiting, sighting), sightings=number))
    return work_through(game, now, guess=guess)


def work_through(game: Game, now: float, *, guess: bool = False) -> Game:
    while can_judge(game):
        sighting = game.waiting[0]
        if entry := already_entered(game, sighting):
            game = _done_with_first(game.with_entries([Entry("confirm", target=entry, source="camera")], now))
        elif (question := open_question(game)) is None:
            game = concluded(game, [entry_for(sighting)], now)
            game = _done_with_first(game, game.version)
        elif guess:
            game = _take(game, question, question.choices[0], "inferred", now)
        else:
            break
    return _with_waiting(game, ()) if game.status == "finished" and game.waiting else game


def after_moves(game: Game, entries: Sequence[Entry], now: float) -> Game:
    """Throws that waited while their turn was entered by hand must not be scored again for the next player."""
    entered = any(
        entry.action == "move" and entry.source == "hand" and isinstance(entry.move, Score | Farkle)
        for entry in entries
    )
    # Whose turn a throw belongs to was answered for the game as it stood before these moves.
    waiting = [replace(each, turn="", forced=False, out_of_turn=entered or each.out_of_turn) for each in game.waiting]
    return work_through(_with_waiting(game, waiting), now)


def answer(game: Game, text: str, now: float) -> Game:
    """`text` is a question's id, then a choice's id, or `dice` and the dice as they really fell."""
    question_id, rest = split_verb(text)
    choice_id, dice = split_verb(rest)
    question = next((each for each in (open_question(game), *prompts(game)) if each and each.id == question_id), None)
    if question is None:
        raise StaleVersion("That question has already been answered")
    if choice_id == "dice" and takes_dice(question) and question.sighting:
        choice = Choice("dice", "", vouched(question.sighting, as_scored(game.rules, parse_dice(dice))))
    elif (offered := next((each for each in question.choices if each.id == choice_id), None)) is None:
        raise StaleVersion("That is not one of this question's answers")
    else:
        choice = offered
    return work_through(_take(game, question, choice, "hand", now), now)


def takes_dice(question: Question) -> bool:
    """Whether the question shows the waiting throw itself, so that its dice can be put right."""
    return question.sighting is not None and question.id == f"{question.kind}-{question.sighting.number}"


def _take(game: Game, question: Question, choice: Choice, source: str, now: float) -> Game:
    drafts = [replace(entry, source=source, joined=place > 0) for place, entry in enumerate(choice.entries)]
    if question.kind == "missed" and drafts:
        # The farkle was not tapped in place of a throw that the camera has yet to report.
        drafts.append(Entry("confirm", target=game.version + 1, source="camera"))
    game = concluded(game, drafts, now)
    if question.sighting is None:
        return game
    if choice.drops_all:
        return _with_waiting(game, ())
    return _with_waiting(game, (choice.then, *game.waiting[1:])) if choice.then else _done_with_first(game)


def _with_waiting(game: Game, waiting: Sequence[Sighting]) -> Game:
    return replace(game, watch=replace(game.watch, waiting=tuple(waiting)))


def _done_with_first(game: Game, entry: int = 0) -> Game:
    first, *rest = game.waiting
    return replace(game, watch=replace(game.watch, waiting=tuple(rest), last=first, last_entry=entry))


def _complete_last_throw(game: Game, more: Sighting, now: float) -> tuple[Game, Sighting]:
    """Dice that land beside a short throw complete it: it is taken back, to be judged again as a whole."""
    first = game.waiting[-1] if game.waiting else game.watch.last
    if first is None or first.number != more.number - 1 or first.kind == MISSED:
        return game, more
    played = None if game.waiting else game.find(game.watch.last_entry)
    move = played.slot.move if played else None
    # The first batch's boxes belong to another picture.
    seen = tuple(map(SightedDie, dice_of(move))) if move else tuple(replace(each, box=None) for each in first.seen)
    if len(seen) + len(more.seen) > ALL_DICE:
        return game, more
    whole = replace(more, seen=seen + more.seen, left_over=first.left_over, huddle=(), first_batch=len(seen))
    if game.waiting:
        return _with_waiting(game, game.waiting[:-1]), whole
    if move is None:
        # The first batch was dismissed, so these dice stand alone if they can.
        return game, more if fits(game, more) else whole
    entry, latest = game.watch.last_entry, game.state.latest_throw
    if latest is None or latest.origin.entry != entry:
        return game, more
    if game.entries[-1].id == entry:
        return game.with_entries([Entry("undo", target=entry, source="camera")], now), whole
    later = game.entries[entry:]
    if any(each.action in CHANGES and each.move and not isinstance(each.move, Roll | Keep) for each in later):
        return game, more
    struck = [entry, *([latest.keep_origin.entry] if latest.keep_origin else [])]
    strikes = [Entry("strike", target=each, source="camera", joined=place > 0) for place, each in enumerate(struck)]
    return concluded(game, strikes, now), whole
