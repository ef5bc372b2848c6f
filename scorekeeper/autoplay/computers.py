"""How computer players and the stand-in decide, and the moves that they send."""

from scorekeeper.autoplay.virtual_dice import VirtualDice, virtual_throw
from scorekeeper.coach.advice import Choice, Coach, advise
from scorekeeper.coach.duel import Duel
from scorekeeper.game.state import State
from scorekeeper.rules.dice import dice_text

# The turn points from which each banks, with 1 to 6 dice left.
_BANKS_FROM = {"easy": (0, 0, 0, 0, 0, 0), "steady": (300, 300, 400, 1000, 2000, 10_000)}


def choose(state: State, strength: str, duel: Duel | None = None) -> Choice:
    coach, choices = advise(state, duel if strength == "coach" else None)
    return choices[0] if strength == "coach" else _by_rule_of_thumb(coach, choices, _BANKS_FROM[strength])


def richest_bank(state: State) -> Choice | None:
    banks = (choice for choice in advise(state)[1] if choice.action == "bank")
    return max(banks, key=lambda choice: choice.points, default=None)


def _by_rule_of_thumb(coach: Coach, choices: list[Choice], banks_from: tuple[int, ...]) -> Choice:
    """Keeps all that scores and never takes High Stakes, but does not miss a win or settle for second place."""
    if choices[0].wins or all(choice.action != "throw" for choice in choices):
        return choices[0]
    throws = (choice for choice in choices if choice.action == "throw")
    throw = max(throws, key=lambda choice: (choice.points, choice.dice))
    enough = max(banks_from[throw.dice - 1], coach.situation.to_lead or 0)
    banks = (choice for choice in choices if choice.action == "bank" and choice.keep == throw.keep)
    return next(banks, throw) if throw.points >= enough else throw


def next_move(state: State, choice: Choice, dice: VirtualDice) -> str:
    """The next step of a choice. A keep goes alone, so that the table can see it before the dice fly again."""
    if choice.keep:
        keep = f"keep {dice_text(choice.keep)}"
        return keep if choice.action == "throw" else f"{keep}; {choice.action}"
    return virtual_throw(state, dice) if choice.action == "throw" else choice.action
