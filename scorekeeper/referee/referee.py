"""Takes the camera's sightings in order, shows the best story of them at once, and takes a person's answers."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from msgspec import structs

from scorekeeper.errors import IllegalMove, StaleVersion
from scorekeeper.game.game import Game
from scorekeeper.game.log import CHANGES, Clues, Entry
from scorekeeper.game.moves import Farkle, Roll, Score
from scorekeeper.game.sighting import SightedDie, Sighting, faces
from scorekeeper.limits import MAX_WAITING_THROWS
from scorekeeper.referee import costs, stories
from scorekeeper.referee.both_ways import already_entered
from scorekeeper.referee.conclusions import concluded, edited, keep_following, try_instead, try_next
from scorekeeper.referee.explain import explanations, read_again
from scorekeeper.referee.questions import Choice, Question, questions
from scorekeeper.rules.dice import Dice, are_among, parse_dice, without
from scorekeeper.rules.scoring import as_counted, as_scored
from scorekeeper.words import split_verb


def is_watching(game: Game) -> bool:
    return game.status == "playing" and any(seat.throws_real_dice for seat in game.state.playing)


def is_listening(game: Game, now: float) -> bool:
    """A farkle that ended the game may yet turn out to be half a throw, or no throw."""
    just_ended = game.status == "finished" and now - game.updated_at < costs.AFTER_THE_END_SECONDS
    return is_watching(game) or (just_ended and game.entries[-1].source == "camera")


def see(game: Game, sighting: Sighting, *, now: float | None = None) -> Game:
    """A game that nobody is throwing for is returned as it is."""
    now = time.time() if now is None else now
    if not is_listening(game, now):
        return game
    if (
        game.watch.time < game.updated_at
        and game.entries
        and game.entries[-1].source != "camera"
        and not sighting.arrived
    ):
        sighting = structs.replace(sighting, unseen=0.0)  # people have been scoring by hand meanwhile
    sighting = structs.replace(sighting, number=game.watch.sightings + 1, time=now, jpeg=b"")
    game = _with(game, sightings=sighting.number, time=now)
    if game.status == "playing" and not game.state.player.throws_real_dice:
        if not any(each.tumbled >= 0 for each in sighting.arrived):
            return game
        sighting = structs.replace(sighting, held="out_of_turn")
    if game.waiting and not sighting.arrived:
        return game
    if len(game.waiting) >= MAX_WAITING_THROWS:
        raise IllegalMove(f"{MAX_WAITING_THROWS} throws are waiting: answer the open question first")
    return _work_through(_with(game, waiting=(*game.waiting, sighting)), now)


def see_while_idle(game: Game, sighting: Sighting, now: float) -> Game:
    """Nothing is scored in a game that was left long ago. The latest throw is asked about if it is carried on."""
    if not is_watching(game) or not any(each.tumbled >= 0 for each in sighting.arrived):
        return game
    held = structs.replace(sighting, number=game.watch.sightings + 1, time=now, jpeg=b"", held="earlier")
    from_then = (each for each in game.waiting if each.time <= game.watch.time)
    return _with(game, sightings=held.number, waiting=(*from_then, held))


def after_moves(game: Game, entries: Sequence[Entry], now: float) -> Game:
    """`entries` are those that a person, the stand-in or a computer has just added."""
    for entry in entries:
        if entry.action in ("undo", "redo") and entry.target in game.watches:
            game = _watch_brought_back(game, entry)
    by_hand = [entry for entry in entries if entry.source == "hand"]
    if any(entry.action == "confirm" for entry in by_hand):
        game = stories.settled(game)
    if any(entry.action == "move" and isinstance(entry.move, Score | Farkle) for entry in by_hand):
        # Throws that waited while their turn was entered by hand must not be scored again for the next player.
        game = _with(game, waiting=tuple(structs.replace(each, held="out_of_turn") for each in game.waiting))
    elif game.waiting and game.waiting[0].held == "ending" and any(entry.action in CHANGES for entry in entries):
        game = _with(game, waiting=(structs.replace(game.waiting[0], held=""), *game.waiting[1:]))
    return _work_through(stories.following_the_log(game), now)


def answer(game: Game, text: str, now: float, source: str = "hand") -> Game:
    """`text` is a question's id, then a choice's id, or `dice` and the dice as they really fell."""
    question_id, rest = split_verb(text)
    choice_id, typed = split_verb(rest)
    # Later play can change what kind of question it is, between its being shown and answered.
    about_it = (each for each in questions(game) if each.id.partition("-")[2] == question_id.partition("-")[2])
    question = max(about_it, key=lambda each: each.id == question_id, default=None)
    if question is None:
        raise StaleVersion("That question has already been answered")
    if choice_id == "dice" and question.entry is not None:
        choice = _with_dice(game, question, as_scored(game.state.rules, parse_dice(typed)))
    elif (offered := next((each for each in question.choices if each.id == choice_id), None)) is None:
        raise StaleVersion("That is not one of this question's answers")
    else:
        choice = offered
    if question.kind == "bank":
        game = concluded(game, [replace(choice.entries[0], source=source)], now)
        return after_moves(game, game.entries[-1:], now)
    first = Entry("answer", source=source)
    game = replace(game, watches={**game.watches, game.version + 1: game.watch})
    if choice.stories:
        game = stories.shown(game, stories.best_few(game, choice.stories), now, first)
    else:
        drafts = [first, *(replace(entry, source=source, joined=True) for entry in choice.entries)]
        game = stories.following_the_log(concluded(game, drafts, now))
        game = stories.settled(game, keeping_short=True) if choice.id == "dice" else game
    if game.waiting and question.kind == game.waiting[0].held:
        held, *others = game.waiting
        going_on = [structs.replace(held, held="", asked_for=False, dice=_sure(held))] if choice.id == "yes" else []
        game = _with(game, waiting=() if choice.id == "none" else (*going_on, *others))
    return _work_through(game, now, joined=True)


def _watch_brought_back(game: Game, entry: Entry) -> Game:
    """Undoing an answer brings back its question and the throws behind it. Any that have come since go on waiting."""
    undoings = (each.id for each in reversed(game.entries) if each.action == "undo" and each.target == entry.target)
    then, now = game.watches.get(entry.target if entry.action == "undo" else next(undoings)), game.watch
    if then is None:
        return game
    waiting = (*then.waiting, *(each for each in now.waiting if each.number > then.sightings))
    watch = structs.replace(then, waiting=waiting, sightings=now.sightings, time=now.time)
    return replace(game, watch=watch, watches={**game.watches, entry.id: now})


def _with(game: Game, **changes: Any) -> Game:
    return replace(game, watch=structs.replace(game.watch, **changes))


def _sure(sighting: Sighting) -> tuple[SightedDie, ...]:
    return tuple(
        each if each.stayed else SightedDie(each.die, each.box, track=each.track)
        for each in sighting.dice
        if each.presence > 0
    )


def _with_dice(game: Game, question: Question, dice: Dice) -> Choice:
    if played := game.find(question.entry or 0):
        drafts = keep_following(game, played, dice)
        draft = edited(played, Roll(dice), forced=False, **({"turn": ""} if played.slot.clues.forced else {}))
        tried = try_instead(played, draft)
    else:
        drafts = []
        draft = Entry("move", Roll(dice), clues=Clues(may_take_stakes=True), picture=question.picture)
        tried = try_next(game, draft)
    if tried.conflict:
        raise tried.conflict
    return Choice("dice", "", entries=(draft, *drafts))


def _work_through(game: Game, now: float, *, joined: bool = False) -> Game:
    """With `joined`, what is scored is undone together with the change before it."""
    start = game.version
    while game.waiting and (
        game.status == "finished" or (game.status == "playing" and game.state.player.throws_real_dice)
    ):
        sighting, *others = game.waiting
        if entry := already_entered(game, sighting):
            game = game.with_entries([Entry("confirm", target=entry, source="camera")], now)
        elif sighting.held and game.status == "playing":
            break
        elif held := _is_the_last_throw_again(game, sighting):
            others = [structs.replace(sighting, held="same_dice"), *others] if held == "ask" else others
        elif (scored := _weighed(game, sighting, now)) is None:
            others = [structs.replace(sighting, held="ending"), *others]
        else:
            game = scored
        game = _with(game, waiting=tuple(others))
    if joined and game.version > start:
        game = game.with_log([*game.entries[:start], *(replace(each, joined=True) for each in game.entries[start:])])
    asked = tuple(each.id.partition("-")[2] for each in questions(game) if each.due)
    return game if asked == game.watch.asked else _with(game, asked=asked)


def _is_the_last_throw_again(game: Game, sighting: Sighting) -> Literal["", "yes", "ask"]:
    """A photo cannot show whether its dice were thrown anew. Once that turn is over, they may have been."""
    throw = game.state.latest_throw
    if not sighting.asked_for or throw is None or not throw.whole:
        return ""
    dice = as_counted(game.state.rules, faces(each for each in sighting.arrived if each.presence > 0))
    turn = next(game.state.turns_newest_first())
    if not are_among(throw.dice, dice) or not are_among(
        without(dice, throw.dice), [die for each in turn.throws[:-1] for die in each.kept]
    ):
        return ""
    return "yes" if game.state.turn.begun else "ask"


def _weighed(game: Game, sighting: Sighting, now: float) -> Game | None:
    """None if the best story is a bank that only a person may confirm."""
    reread = [again for story in game.watch.stories for again in read_again(story, sighting, game.state.rules)]
    tellings = list(stories.tell(game, reread)) or list(stories.tell(game, game.watch.stories))
    found = explanations(tellings, sighting)
    if min(found, key=lambda each: each.story.cost).ends_play and game.state.turn.begun:
        return None
    return stories.shown(game, stories.best_few(game, (each.story for each in found if not each.ends_play)), now)
