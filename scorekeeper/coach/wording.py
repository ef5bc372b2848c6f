"""The coach's advice in a player's words."""

from typing import Any

from scorekeeper.coach.advice import Choice, Coach, advise
from scorekeeper.coach.duel import Duel
from scorekeeper.coach.outcomes import Hand
from scorekeeper.game.state import State
from scorekeeper.messages import Percent, say, say_count
from scorekeeper.rules.dice import ALL_DICE, dice_words


def percent(chance: float) -> str:
    if 0 < chance < 0.0005:
        return say("under {percent}", percent=Percent(0.001, 1))
    return say("over {percent}", percent=Percent(0.999, 1)) if 0.9995 <= chance < 1 - 1e-12 else Percent(chance, 1)


def action_text(choice: Choice) -> str:
    """What to do once the dice are kept."""
    points = choice.points
    match choice.action:
        case "bank":
            return say("Bank {points} and win", points=points) if choice.wins else say("Bank {points}", points=points)
        case "throw":
            return say_count("Throw {count} die", "Throw {count} dice", choice.dice)
        case "pass":
            return say("Give up the turn")
        case "stakes":
            return say_count(
                "Take High Stakes: {points} with {count} die",
                "Take High Stakes: {points} with {count} dice",
                choice.dice,
                points=points,
            )


def choice_text(choice: Choice) -> str:
    action = action_text(choice)
    return say("Keep {dice}. {action}", dice=dice_words(choice.keep), action=action) if choice.keep else action


def advice_json(state: State, duel: Duel | None) -> dict[str, Any]:
    coach, choices = advise(state, duel, keep_may_change=True)
    return {
        "player": state.player.name,
        "aim": coach.aim,
        "aim_text": _aim_text(coach),
        "chance_of": {"win": say("Chance to win"), "lead": say("Chance to lead"), "points": None}[coach.aim],
        "notes": [*_notes(state, coach, choices[0]), *_left_out(state, coach)],
        "choices": [
            {
                "keep": [str(die) for die in choice.keep],
                "action": action_text(choice),
                "worth": _worth(coach, choice),
                "farkle": percent(choice.farkle_chance) if choice.action in ("throw", "stakes") else None,
                "expected_points": round(choice.expected_points),
                "chance": None if choice.chance is None else percent(choice.chance),
            }
            for choice in choices
        ],
    }


def _worth(coach: Coach, choice: Choice) -> str:
    if choice.chance is None:
        return say("{points} points on average", points=round(choice.expected_points))
    chance = percent(choice.chance)
    return say("{chance} to win", chance=chance) if coach.aim == "win" else say("{chance} to lead", chance=chance)


def _aim_text(coach: Coach) -> str:
    to_win, to_lead = coach.situation.to_win, coach.situation.to_lead
    if coach.aim == "win" and coach.is_exact:
        return say("Playing for the best chance of winning the game.")
    if coach.aim == "win":
        return say("Playing for the best chance of winning the game, by an estimate.")
    if coach.aim == "lead" and to_win:
        return say("Playing for the {points} needed to win.", points=to_lead)
    if coach.aim == "lead":
        return say("Playing for the {points} needed to take the lead, then for points.", points=to_lead)
    return say("Playing for points. Banking {points} wins.", points=to_win) if to_win else say("Playing for points.")


def _notes(state: State, coach: Coach, best: Choice) -> list[str]:
    notes: list[str] = []
    if cost := coach.situation.farkle_cost:
        notes.append(say("A farkle now is the third in a row, and costs {points}.", points=cost))
    if state.rules.high_stakes == "on" and best.action == "bank" and not best.wins and len(state.order) > 1:
        risk = percent(coach.throwing(best.points, Hand(best.dice)).farkle_chance)
        notes.append(
            say("If the next player takes High Stakes, the chance of losing these points is {risk}.", risk=risk)
        )
        if coach.aim == "win":
            notes.append(say("The chances to win allow for that."))
    if state.rules.counts_red:
        notes.append(say("The coach does not know which red faces are on the dice that are left."))
    if (cost := coach.situation.first_farkle_cost) and not state.turn.throws:
        notes.append(say("A farkle on the first throw costs {points}.", points=cost))
    return notes


def _left_out(state: State, coach: Coach) -> list[str]:
    rules, for_the_win = state.rules, coach.aim == "win"
    notes = (
        (
            rules.six_ones == "wins" and rules.dice == ALL_DICE,
            say("The coach leaves out the chance of six 1s to come."),
        ),
        (rules.three_farkles or rules.first_farkle, say("The coach leaves out penalties in later turns.")),
        (rules.high_stakes != "off" and for_the_win, say("The coach leaves out High Stakes in later turns.")),
        (rules.finish == "welfare", say("The coach leaves out points that others must give away.")),
        (rules.must_hit_target and coach.aim == "lead", say("The coach leaves out the exact finish in later throws.")),
        (rules.finish == "until_unbeaten" and for_the_win, say("The coach leaves out extra last turns.")),
        (rules.tie == "playoff" and for_the_win and not rules.ends_at_once, say("The coach leaves out play-offs.")),
    )
    return [note for applies, note in notes if applies]
