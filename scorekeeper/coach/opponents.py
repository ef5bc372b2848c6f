"""How computer players and the stand-in decide, and the moves that they send."""

from scorekeeper.coach.advice import Choice, Coach, advise
from scorekeeper.coach.duel import Duel
from scorekeeper.coach.virtual_dice import VirtualDice
from scorekeeper.dice import ALL_DICE, Dice, dice_text, positions_of
from scorekeeper.fold import with_best_keep
from scorekeeper.state import State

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
    if choices[0].wins:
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


def virtual_throw(state: State, dice: VirtualDice) -> str:
    """A throw that still waits for its keep gets the best one first, which is the one that the table shows."""
    if state.open_throw:
        state = with_best_keep(state)
        return f"keep {dice_text(state.turn.throws[-1].kept)}; {virtual_throw(state, dice)}"
    thrown = dice.throw(state.turn.dice_left, with_red=state.rules.counts_red, earlier=_since_all_six(state))
    return f"roll {dice_text(thrown)}"


def _since_all_six(state: State) -> list[tuple[Dice, Dice]]:
    """What was kept and left from each throw that led to the dice now in hand, through High Stakes too."""
    earlier: list[tuple[Dice, Dice]] = []
    if state.turn.dice_left == ALL_DICE:
        return earlier
    for turn in state.turns_newest_first():
        for throw in reversed(turn.throws):
            kept = positions_of(throw.kept, throw.dice)
            earlier.insert(0, (throw.kept, tuple(die for place, die in enumerate(throw.dice) if place not in kept)))
            if throw.count == ALL_DICE:
                return earlier
        if turn.as_total or not turn.stakes:
            break
    return []
