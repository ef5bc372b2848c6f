"""Takes the camera's sightings in order, shows the best story of them at once, and asks when it cannot tell."""

import time
from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import structs

from scorekeeper.game.game import Game
from scorekeeper.game.log import Entry
from scorekeeper.game.question import Question
from scorekeeper.game.sighting import Sighting, Story, faces
from scorekeeper.limits import MAX_WAITING_THROWS
from scorekeeper.referee import costs, doubts, ending, stories
from scorekeeper.referee.double_entry import already_entered, entered_while_unseen
from scorekeeper.referee.explain import explanations, read_again
from scorekeeper.referee.questions import SIX_DICE_STAKES
from scorekeeper.referee.retelling import cut_after
from scorekeeper.referee.stories import with_watch
from scorekeeper.rules.dice import are_among, without
from scorekeeper.rules.scoring import as_counted


def is_watching(game: Game) -> bool:
    return game.status == "playing" and any(seat.throws_real_dice for seat in game.state.playing)


def is_listening(game: Game, now: float) -> bool:
    """The camera's last farkle may yet turn out to be half a throw, and its last bank a pause for thought."""
    if game.status != "finished":
        return is_watching(game)
    ended = game.entries[game.undo_stack.done[-1] - 1]
    return game.watch.is_live and ended.source == "camera" and now - ended.time < costs.AFTER_THE_END_SECONDS


def see(game: Game, sighting: Sighting, *, now: float | None = None) -> Game:
    """A game that nobody is throwing for is returned as it is."""
    now = time.time() if now is None else now
    if not is_listening(game, now):
        return game
    start, last_seen = game, game.watch.time
    game = game if game.watch.start else stories.restarted(game)
    sighting = structs.replace(sighting, number=game.watch.sightings + 1, time=now, jpeg=b"")
    game = with_watch(game, sightings=sighting.number, time=now)
    if game.status == "playing" and not game.state.player.throws_real_dice:
        return _waiting(game, sighting)
    if entry := already_entered(game, sighting):
        game = game.with_entry(Entry("confirm", time=now, source="camera", target=entry))
    elif not entered_while_unseen(game, sighting, last_seen):
        taken = _taken(game, sighting, now)
        if ending.is_after_the_end(game, taken, sighting):
            is_ended_by_it = taken.state.over and not game.state.over
            taken = with_watch(taken if is_ended_by_it else ending.concluded(game, now), is_live=False)
        game = taken
    return at_rest(game, now).as_news_since(start)


def see_while_idle(game: Game, sighting: Sighting, now: float) -> Game:
    """Nothing is scored in a game that was left long ago. The latest throw is asked about if it is carried on."""
    if not is_watching(game) or not _was_thrown(sighting):
        return game
    game = game if game.watch.start else stories.restarted(game)
    sighting = structs.replace(sighting, number=game.watch.sightings + 1, time=now, jpeg=b"")
    return _waiting(with_watch(game, sightings=sighting.number, waiting=()), sighting)


def is_due(game: Game, since: float, now: float, watched_since: float | None = 0.0) -> bool:
    """Whether a moment has come between these two at which `wait` may have something to do."""
    moments = (ending.due_at(game, watched_since) or 0.0, game.watch.time + costs.ASK_AFTER_SECONDS)
    return game.status == "playing" and bool(game.watch.time) and any(since < moment <= now for moment in moments)


def wait(game: Game, now: float, watched_since: float | None = 0.0) -> Game:
    """Time has passed with no throw: asks what is still in doubt, and concludes a bank that ends the game."""
    start, due = game, ending.due_at(game, watched_since)
    if due is not None and due <= now:
        game = ending.concluded(game, now)
    return asking(game, doubts.new_questions(game, now), now, start.version).as_news_since(start)


def stop(game: Game, now: float) -> Game:
    """No later throw will settle what is still in doubt."""
    return asking(game, doubts.new_questions(game, None), now, game.version)


def around_a_persons_change(game: Game, change: Callable[[Game], Game], now: float) -> Game:
    """The stories go on if the change leaves their turns alone. Otherwise their doubts are asked, and they end."""
    changed, first = change(game), max(stories.last_before(game).row, 0)
    own = game.rows[first:]
    is_a_move = any(entry.action in ("move", "confirm") for entry in changed.entries[game.version :])
    if game.watch.start is None:
        return changed
    is_a_confirmation = changed.entries[-1].action == "correction" and not changed.entries[game.version].edits
    is_touched = is_a_move or is_a_confirmation or changed.rows[len(changed.rows) - len(own) :] != own
    if is_touched or not _are_as_told(changed, game):
        # What is typed by hand takes the place of a throw that was still landing.
        is_entered = is_a_move and any(entry.source == "hand" for entry in changed.entries[game.version :])
        doubted = stories.with_stories(game, _without_short(game)) if is_entered else game
        if asked := doubts.new_questions(doubted, None if is_entered or not game.watch.stories[0].short else now):
            changed = change(game.with_questions(asked, now, since=game.version))
        changed = stories.restarted(changed, keeping_short=not is_entered)
    was_undone = changed.entries[-1].action == "undo"
    return at_rest(_with_the_waiting(changed, now, game.version), now, counting=not was_undone)


def _without_short(game: Game) -> list[Story]:
    best, *others = game.watch.stories
    return [structs.replace(best, short=None), *others]


def _are_as_told(changed: Game, game: Game) -> bool:
    """Whether the stories still begin at the same point of play, and the best one is still legal."""
    start, was = (cut_after(each, stories.last_before(each)).state for each in (changed, game))
    same_start = (start.turn.seat, start.turn.begun, start.over) == (was.turn.seat, was.turn.begun, was.over)
    is_found = (game.watch.start == (0, 0) and changed.rows == game.rows) or stories.last_before(changed).row >= 0
    return is_found and same_start and bool(list(stories.tell(changed, game.watch.stories[:1])))


def asking(game: Game, questions: Iterable[Question | None], now: float, since: int) -> Game:
    known = len(game.questions)
    game = game.with_questions(filter(None, questions), now, since=since)
    new = tuple(each.id for each in game.questions[known:] if not each.kind.startswith(("stakes", "unscored")))
    return with_watch(game, asked=game.watch.asked + new) if new else game


def at_rest(game: Game, now: float, *, counting: bool = True) -> Game:
    """Lets go of what can no longer change, and starts or stops the countdown to the game's last bank."""
    game = stories.trimmed(game)
    watch = game.watch
    close = [story for story in watch.stories if story.cost < costs.STAYS_ASKED_WITHIN]
    asked = tuple(each.id for each in game.questions if each.id in watch.asked and doubts.is_disputed(each, close))
    is_counting = counting and watch.is_live and game.status == "playing" and not watch.stories[0].short
    seconds = ending.countdown_seconds(game.state) if is_counting and ending.last_bank(game.state) else 0
    return with_watch(game, asked=asked, bank_at=now + seconds if seconds else 0.0)


def _was_thrown(sighting: Sighting) -> bool:
    return any(each.tumbled >= 0 for each in sighting.arrived)


def _waiting(game: Game, sighting: Sighting) -> Game:
    waiting = (*game.watch.waiting, structs.replace(sighting, out_of_turn=True))[-MAX_WAITING_THROWS:]
    return with_watch(game, waiting=waiting) if _was_thrown(sighting) else game


def _with_the_waiting(game: Game, now: float, since: int) -> Game:
    """Once someone is due to throw real dice again. Of those that fell out of turn, the last is asked about."""
    waiting = game.watch.waiting
    if not waiting or (game.status == "playing" and not game.state.player.throws_real_dice):
        return game
    if game.status != "playing":
        return with_watch(game, waiting=()) if game.status == "finished" else game
    game = with_watch(game, waiting=())
    if not waiting[0].out_of_turn:
        game = _taken(game, waiting[0], now)
    return asking(game, [doubts.unscored(game, each) for each in waiting[-1:] if each.out_of_turn], now, since)


def _taken(game: Game, sighting: Sighting, now: float) -> Game:
    since, again = game.version, _is_the_last_throw_again(game, sighting)
    if again:
        return asking(game, [doubts.unscored(game, sighting)] * (again == "ask"), now, since)
    best = best_stories(game, sighting)
    game = with_watch(stories.shown(game, best, now, doubts.settled(game, best)), is_live=not sighting.asked_for)
    if game.status == "playing" and not game.state.player.throws_real_dice and _is_for_a_later_turn(game, sighting):
        game = with_watch(game, waiting=(sighting,))
    return asking(game, doubts.new_questions(game, now), now, since)


def best_stories(game: Game, sighting: Sighting) -> list[Story]:
    """Those that follow from the game's stories so far."""
    takes_six = game.settings.get(SIX_DICE_STAKES) == "always"
    known = [
        structs.replace(story, habits=structs.replace(story.habits, takes_six=takes_six))
        for story in game.watch.stories
    ]
    reread = [each for story in known for each in read_again(story, sighting, game.state.rules)]
    played = list(stories.tell(game, reread)) or list(stories.tell(game, known))
    return stories.best_few(game, explanations(played, sighting))


def _is_for_a_later_turn(game: Game, sighting: Sighting) -> bool:
    return any(told.move is None and told.sighting == sighting.number for told in game.watch.stories[0].told)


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
