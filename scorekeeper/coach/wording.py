"""The coach's advice in a player's words."""

from typing import Any

from scorekeeper.coach.advice import Choice, Coach, advise
from scorekeeper.coach.duel import Duel
from scorekeeper.coach.outcomes import Hand
from scorekeeper.game.state import State
from scorekeeper.rules.dice import ALL_DICE, dice_text
from scorekeeper.words import count_of_dice, listed


def percent(chance: float) -> str:
    if 0 < chance < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def action_text(choice: Choice) -> str:
    return {
        "bank": f"bank {choice.points:,}" + " and win" * choice.wins,
        "throw": f"throw {count_of_dice(choice.dice)}",
        "pass": "give the turn up",
        "stakes": f"take High Stakes, {choice.points:,} with {count_of_dice(choice.dice)}",
    }[choice.action]


def choice_text(choice: Choice) -> str:
    return f"keep {dice_text(choice.keep)}, {action_text(choice)}" if choice.keep else action_text(choice)


def advice_json(state: State, duel: Duel | None) -> dict[str, Any]:
    coach, choices = advise(state, duel, keep_may_change=True)
    return {
        "player": state.player.name,
        "aim": coach.aim,
        "aim_text": _aim_text(coach),
        "chance_of": {"win": "Win", "lead": "Lead", "points": None}[coach.aim],
        "notes": _notes(state, coach, choices[0]),
        "choices": [
            {
                "keep": [str(die) for die in choice.keep],
                "action": action_text(choice),
                "farkle": percent(choice.farkle_chance) if choice.action in ("throw", "stakes") else None,
                "expected_points": round(choice.expected_points),
                "chance": None if choice.chance is None else percent(choice.chance),
            }
            for choice in choices
        ],
    }


def _aim_text(coach: Coach) -> str:
    situation = coach.situation
    if coach.aim == "win":
        return f"Playing for the best chance of winning the game{'' if coach.is_exact else ', by an estimate'}."
    if coach.aim == "lead":
        prize = "win" if situation.to_win else "take the lead, then for points"
        return f"Playing for the {situation.to_lead:,} needed to {prize}."
    return "Playing for points." + (f" A bank of {situation.to_win:,} wins." if situation.to_win else "")


def _notes(state: State, coach: Coach, best: Choice) -> list[str]:
    notes = []
    if cost := coach.situation.farkle_cost:
        notes.append(f"A farkle now is the third running, and costs {cost:,}.")
    if state.rules.high_stakes == "on" and best.action == "bank" and not best.wins and len(state.order) > 1:
        risk = percent(coach.throwing(best.points, Hand(best.dice)).farkle_chance)
        counted = ", which the chances allow for" * (coach.aim == "win")
        notes.append(f"If the next player takes High Stakes, the chance of losing this bank is {risk}{counted}.")
    if state.rules.counts_red:
        notes.append("The dice left are taken to be a random draw from the six.")
    if coach.situation.first_farkle_cost and not state.turn.throws:
        notes.append(f"A farkle on the first throw costs {coach.situation.first_farkle_cost:,}.")
    if left_out := _left_out(state, coach):
        notes.append(f"It leaves out {listed(left_out)}.")
    return notes


def _left_out(state: State, coach: Coach) -> list[str]:
    rules, for_the_win = state.rules, coach.aim == "win"
    reasons = {
        "the chance of six 1s to come": rules.six_ones == "wins" and rules.dice == ALL_DICE,
        "what farkles cost in later turns": rules.three_farkles or rules.first_farkle,
        "High Stakes in later turns": rules.high_stakes != "off" and for_the_win,
        "points that others must give away": rules.finish == "welfare",
        "the exact finish in later throws": rules.must_hit_target and not for_the_win,
        "a last round's starting again": rules.finish == "until_unbeaten" and for_the_win,
        "playoffs": rules.tie == "playoff" and for_the_win and not rules.ends_at_once,
    }
    return [words for words, applies in reasons.items() if applies]
