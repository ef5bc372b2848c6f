"""The news of a game's last change: a move, a correction, an undo, or the referee's second thoughts."""

from collections.abc import Iterator, Sequence
from itertools import islice

from scorekeeper.game.game import Game
from scorekeeper.game.log import CHANGES, STATUS_ACTIONS, Entry, change_at
from scorekeeper.game.moves import Keep
from scorekeeper.game.playback import Step
from scorekeeper.game.sheet import rows_alike
from scorekeeper.messages import Message, say
from scorekeeper.view.differences import turn_differences
from scorekeeper.view.play_events import Event, event, next_events, step_events, totals_event
from scorekeeper.view.questions import question_words

_MOST_DIFFERENCES = 4
_WHAT_FOLLOWS = ("next", "needs", "round", "win", "ended", "last_round", "playoff", "hot_dice")
_STATUS_WORDS = {
    "pause": say("The game is paused."),
    "resume": say("The game goes on."),
    "abandon": say("The game is abandoned."),
}


def events_json(game: Game) -> list[Event]:
    if not game.entries:
        return list(next_events(game.state))
    earlier = game.earlier or game.at(_before_the_last_change(game))
    entries = game.entries[earlier.version :]
    return [*_news(earlier, game, entries), *_closed_unanswered(earlier, game, entries)]


def _before_the_last_change(game: Game) -> int:
    return next((entry.id - 1 for entry in reversed(game.entries) if not entry.joined), 0)


def _news(earlier: Game, game: Game, entries: Sequence[Entry]) -> Iterator[Event]:
    first = next((entry for entry in entries if entry.action != "note"), None)
    if first is None:
        return
    if first.action in STATUS_ACTIONS:
        yield event(first.action, _STATUS_WORDS[first.action])
    elif first.action in ("undo", "redo"):
        undone = first.action == "undo"
        change = list(change_at(game.entries, first.target))
        for what in _change_words(*((game, earlier) if undone else (earlier, game)), change):
            yield event(first.action, say("Undone: {what}", what=what) if undone else say("Redone: {what}", what=what))
        yield from next_events(game.state)
    elif any(entry.action in CHANGES for entry in entries):
        yield from _change_events(earlier, game, entries)
    elif first.source == "hand":
        yield event("counted", say("That was counted already."))


def _new_steps(earlier: Game, game: Game) -> list[Step] | None:
    """If play has only gone on, or the last keep has been chosen again."""
    start = max(rows_alike(earlier.rows, game.rows) - 1, 0)
    old, new = ([step for played in each.played[start:] for step in played.steps] for each in (earlier, game))
    alike = ((a.move, a.before.turn.seat) == (b.move, b.before.turn.seat) for a, b in zip(old, new, strict=False))
    same = next((at for at, is_alike in enumerate(alike) if not is_alike), min(len(old), len(new)))
    return new[same:] if all(isinstance(step.move, Keep) for step in old[same:]) else None


def _change_events(earlier: Game, game: Game, entries: Sequence[Entry]) -> Iterator[Event]:
    actions, steps = {entry.action for entry in entries}, _new_steps(earlier, game)
    if steps is not None and not actions & {"correction", "revision"}:
        yield from (each for step in steps for each in step_events(step))
        return
    if "revision" in actions and earlier.state.over and not game.state.over:
        yield event("taken_back", say("The game is not over after all."))
    elif "revision" in actions:
        yield event("revised", say("On second thoughts:"))
    else:
        yield event("edit", say("Corrected."))
    yield from (event("difference", words) for words in islice(turn_differences(earlier, game), _MOST_DIFFERENCES))
    yield totals_event(game.state)
    yield from next_events(game.state)


def _change_words(without: Game, with_it: Game, change: Sequence[Entry]) -> list[str]:
    """What a change that is undone or redone had done."""
    steps, actions = _new_steps(without, with_it), {entry.action for entry in change}
    if steps is not None and "correction" not in actions:
        told = [each["text"] for step in steps for each in step_events(step) if each["kind"] not in _WHAT_FOLLOWS]
    else:
        told = list(turn_differences(without, with_it))
    other: Message = say("An answer to a question.") if "answer" in actions else say("A correction.")
    if not told and actions == {"move"} and not with_it.state.over:
        other = say("{name}’s turn.", name=with_it.state.player.name)
    return told[-2:] or [other]


def _closed_unanswered(earlier: Game, game: Game, entries: Sequence[Entry]) -> Iterator[Event]:
    """A question never goes without a word."""
    answered = {entry.closed[0] for entry in entries if entry.action == "answer" and entry.closed}
    by_later_play = all(entry.source == "camera" for entry in entries)
    for question in earlier.questions:
        if question.id not in answered and all(each.id != question.id for each in game.questions):
            asked = question_words(earlier, question)
            if by_later_play:
                yield event("settled", say("Later play has settled this: {question}", question=asked))
            else:
                yield event("settled", say("This no longer needs an answer: {question}", question=asked))
