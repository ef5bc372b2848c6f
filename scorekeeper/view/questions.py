"""A question in words, with what each answer does to the score. Only the players' names can change while it waits."""

from typing import Any, assert_never

from scorekeeper.game.game import Game
from scorekeeper.game.moves import Farkle, Keep, Roll, Stakes
from scorekeeper.game.question import Answer, Question
from scorekeeper.messages import Message, Series, say
from scorekeeper.referee.first_throw import begins_with_its_dice, first_turns
from scorekeeper.referee.questions import turn_of
from scorekeeper.rules.dice import Dice, dice_words

_HABITS = (say("Never"), say("Always"), say("Ask each time"))


def question_json(game: Game, question: Question) -> dict[str, Any]:
    row = turn_of(game, question)
    return {
        "id": question.id,
        "kind": question.kind,
        "text": question_words(game, question),
        "time": question.time,
        "turn": None if row is None else game.rows[row].id,
        "picture": question.picture or None,
        "dice": [
            {"die": str(each.die), "box": each.box and [round(edge, 4) for edge in each.box], "doubtful": each.doubtful}
            for each in question.dice
        ],
        "answers": [
            {
                "move": f"answer {question.id} {number + 1}",
                "label": _label(game, question, number),
                "dice": [str(die) for die in _dice_beside(question, answer)],
                "effect": _effect(game, question, answer) if question.kind != "stakes_habit" or number < 2 else "",
            }
            for number, answer in enumerate(question.answers)
        ],
    }


def question_words(game: Game, question: Question) -> Message:
    thrown = next((each for each in question.answers if each.lines), question.answers[0])
    name = _name(game, thrown.seat)
    match question.kind:
        case "die":
            return say("Which dice did {name} throw?", name=name)
        case "who":
            return say("Who threw these dice?")
        case "before":
            return say("What happened just before these dice were thrown?")
        case "count":
            return say("Was this {name}’s whole throw?", name=name)
        case "unseen" if not question.dice:
            return say("Did the camera miss a throw?")
        case "throw" | "unseen":
            return say("Did {name} throw these dice?", name=name)
        case "unscored":
            return say("Do these dice count as {name}’s throw?", name=name)
        case "first_throw":
            return say("Did the game begin with these dice?")
        case "stakes":
            return say("Did {name} take the stakes?", name=name)
        case "stakes_habit":
            return say("When someone banks hot dice, does the next player here take the stakes?")
    assert_never(question.kind)


def _name(game: Game, seat: int | None) -> str:
    seats = game.state.seats
    return seats[seat].name if seat is not None and seat < len(seats) else game.state.player.name


def _dice(answer: Answer) -> Dice:
    return next((line.move.dice for line in reversed(answer.lines) if isinstance(line.move, Roll)), ())


def _dice_beside(question: Question, answer: Answer) -> Dice:
    """Those that an answer's button shows."""
    is_another_throw = question.kind != "first_throw" and _differ(
        _dice(answer), tuple(each.die for each in question.dice)
    )
    return _dice(answer) if question.kind == "die" or is_another_throw else ()


def _differ(dice: Dice, shown: Dice) -> bool:
    return sorted(dice) != sorted(shown)


def _has(answer: Answer, kind: type) -> bool:
    return any(isinstance(line.move, kind) for line in answer.lines)


def _label(game: Game, question: Question, number: int) -> str:
    """Empty where the answer's dice say it all."""
    answer, shown = question.answers[number], tuple(each.die for each in question.dice)
    if question.kind == "stakes_habit":
        return _HABITS[number]
    if question.kind == "stakes":
        return say("Yes") if _has(answer, Stakes) else say("No")
    if question.kind == "first_throw":
        return say("Yes") if begins_with_its_dice(question, answer) else say("No")
    if not shown:
        return say("Yes: {before}", before=_what_came_before(game, answer)) if _has(answer, Farkle) else say("No")
    if not _dice(answer):
        return say("Not a throw") if question.kind in ("die", "who", "before", "count") else say("No")
    if question.kind == "who":
        return _name(game, answer.seat)
    if question.kind == "before":
        return _what_came_before(game, answer)
    if question.kind == "die":
        return ""
    if _differ(_dice(answer), shown):
        return say("No, these")
    is_the_only_yes = sum(not _differ(_dice(each), shown) for each in question.answers) == 1
    return say("Yes") if is_the_only_yes else say("Yes: {before}", before=_what_came_before(game, answer))


def _what_came_before(game: Game, answer: Answer) -> Message:
    name = _name(game, answer.seat)
    if _has(answer, Farkle):
        return say("{name} farkled", name=_name(game, answer.farkler))
    if _has(answer, Stakes):
        return say("{name} took the stakes", name=name)
    if answer.banker is not None:
        return say("{name} banked", name=_name(game, answer.banker))
    kept = next((line.move.dice for line in answer.lines if isinstance(line.move, Keep)), ())
    return say("{name} kept {dice}", name=name, dice=dice_words(kept)) if kept else say("{name} was up", name=name)


def _effect(game: Game, question: Question, answer: Answer) -> Series:
    name, parts = _name(game, answer.seat), list[str]()
    if question.kind == "first_throw":
        banks = (turn for turn in game.trying(first_turns(game, answer)).state.turns if turn.banked)
        parts += (say("{name} banks {points}", name=_name(game, turn.seat), points=turn.banked) for turn in banks)
        return Series([say("{name} starts", name=name), *parts], ",")
    if answer.banker is not None:
        parts.append(say("{name} banks {points}", name=_name(game, answer.banker), points=answer.banked))
    if answer.farkle:
        parts.append(say("{name} farkles", name=name))
    elif answer.points:
        parts.append(say("{name} has {points} this turn", name=name, points=answer.points))
    return Series(parts or [say("{name} is still to throw", name=name)], ",")
