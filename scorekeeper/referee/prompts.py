"""Guesses shown for a tap to confirm or overturn, while play goes on."""

from collections.abc import Iterator

from scorekeeper.game.fold import apply, bank_refusal, with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.log import NEW_TURN, SAME_TURN, Entry
from scorekeeper.game.moves import Bank, Roll, Score, dice_of
from scorekeeper.game.playback import Played, made_now
from scorekeeper.game.sighting import SightedDie
from scorekeeper.game.state import State
from scorekeeper.game.turn_order import next_seat
from scorekeeper.referee.asking import Choice, Question, edited, turning_point
from scorekeeper.rules.dice import ALL_DICE


def prompts(game: Game) -> list[Question]:
    if game.status != "playing":
        return []
    return [*hot_dice_prompts(game, len(game.state.order))[:1], *_stakes_prompt(game), *_bank_prompt(game)]


def could_be_next_player(played: Played) -> bool:
    """Whether a throw was taken as hot dice when a bank and the next player would look just the same."""
    move, clues = played.slot.move, played.slot.clues
    if not isinstance(move, Roll) or len(move.dice) != ALL_DICE or clues.turn or clues.seat is not None:
        return False
    if played.conflict or len(played.before.order) == 1:
        return False
    before = played.steps[-1].before
    return bool(before.turn.throws) and not bank_refusal(before)


def hot_dice_words(before: State) -> tuple[str, str, str]:
    """The question, and its answers for the same player and for the next."""
    name, other = before.player.name, next_seat(before)
    points = with_best_keep(before).turn.points
    if other is None:
        return f"{name} again, or did {name} bank?", f"{name} again", f"{name} banked {points:,}"
    return f"{name} again, or {other.name}?", f"{name} again", f"{other.name}: {name} banked {points:,}"


def hot_dice_prompts(game: Game, turns_back: int) -> list[Question]:
    """Earliest first. Tapping Bank for a player settles that the whole turn was theirs."""
    found, vouched_for = [], -1
    for played in reversed(game.played):
        if played.turn_index < game.state.turns_finished - turns_back:
            break
        move = played.slot.move
        if isinstance(move, Bank | Score) and played.slot.origin.source == "hand" and not played.conflict:
            vouched_for = played.turn_index
        elif move and played.turn_index != vouched_for and could_be_next_player(played):
            text, again, other = hot_dice_words(played.before)
            same, new = edited(played, turn=SAME_TURN), edited(played, turn=NEW_TURN)
            choices = Choice("same", again, entries=(same,)), Choice("next", other, entries=(new,))
            found.append(_prompt(played, "hot_dice", text, *choices))
    return found[::-1]


def _prompt(played: Played, kind: str, text: str, *choices: Choice) -> Question:
    origin, dice = played.slot.origin, tuple(map(SightedDie, dice_of(played.slot.move)))
    return Question(f"{kind}-e{origin.entry}", kind, text, choices, None, origin.picture, dice)


def _stakes_prompt(game: Game) -> Iterator[Question]:
    state = game.state
    turn = next(state.turns_newest_first(), None)
    if not (turn and turn.stakes and turn.start and turn.start.source == "inferred"):
        return
    played = game.find(turn.start.entry)
    if not played or not played.slot.move or game.is_confirmed(turn.start.entry):
        return
    name, move = state.seats[turn.seat].name, played.slot.move
    choices = [Choice("yes", "Yes", entries=(Entry("confirm", target=turn.start.entry),))]
    past = played.before.past
    if len(dice_of(move)) == ALL_DICE:
        afresh = edited(played, may_take_stakes=False)
        choices.append(Choice("afresh", f"No, {name} started afresh", entries=(afresh,)))
    elif past and past.turn.end and past.turn.throws and not played.before.turn.begun:
        unbank = Entry("strike", target=past.turn.end.entry)
        label = f"No, {state.seats[past.turn.seat].name} threw on"
        choices.append(Choice("threw-on", label, entries=(unbank,)))
    choices.append(Choice("no", "Not a throw", entries=(Entry("strike", target=turn.start.entry),)))
    yield _prompt(played, "stakes", f"{name} took the stakes of {turn.inherited:,}?", *choices)


def _bank_prompt(game: Game) -> Iterator[Question]:
    """No throw follows a bank that ends the game or hands over to a computer, so the camera can never see it."""
    state = game.state
    throw = state.turn.throws[-1] if state.turn.throws else None
    if game.waiting or not throw or throw.origin.source != "camera" or bank_refusal(state):
        return
    played = game.find(throw.origin.entry)
    if played and (weight := turning_point(state, apply(state, Bank()))):
        name, points = state.player.name, with_best_keep(state).turn.points
        choice = Choice("bank", f"Bank {points:,} for {name}", entries=(made_now(state, Bank()),))
        yield _prompt(played, "bank", f"Does {name} bank {points:,}? {weight}", choice)
