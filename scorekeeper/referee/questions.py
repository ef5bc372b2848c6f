"""What must be asked before the first waiting throw can be scored."""

from dataclasses import replace

from scorekeeper.errors import CannotBank, GameOver
from scorekeeper.game.fold import bank_refusal, with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.log import BEGINS_TURN, NEW_TURN, SAME_TURN, Entry
from scorekeeper.game.moves import Bank, Farkle, Keep, Roll, dice_of
from scorekeeper.game.playback import Step, made_now
from scorekeeper.game.sighting import MISSED, THROWN, TURNED_OVER, Sighting
from scorekeeper.game.turn_order import next_seat
from scorekeeper.referee import doubts
from scorekeeper.referee.asking import (
    NOT_A_THROW,
    Choice,
    Question,
    ask,
    edited,
    fits,
    settled,
    tried,
    turning_point,
    vouched,
)
from scorekeeper.referee.conclusions import concluded, try_next
from scorekeeper.referee.prompts import could_be_next_player, hot_dice_prompts, hot_dice_words
from scorekeeper.rules.dice import ALL_DICE, are_among, dice_words, positions_of
from scorekeeper.rules.scoring import as_counted, best_keep
from scorekeeper.words import count_of_dice


def can_judge(game: Game) -> bool:
    return bool(game.waiting) and game.status == "playing" and game.state.player.throws_real_dice


def open_question(game: Game) -> Question | None:
    if not can_judge(game):
        return None
    for check in _CHECKS:
        if question := check(game, game.waiting[0]):
            if len(game.waiting) > 2:
                drop = Choice("none", f"Drop all {len(game.waiting)} waiting throws", drops_all=True)
                return replace(question, choices=(*question.choices, drop))
            return question
    return None


def _out_of_turn(game: Game, sighting: Sighting) -> Question | None:
    if not sighting.out_of_turn:
        return None
    count_it = Choice("yes", "Yes, count it", replace(sighting, out_of_turn=False))
    text = f"These dice fell during an earlier turn. Do they count now, with {game.state.player.name} to play?"
    return ask(sighting, "out_of_turn", text, NOT_A_THROW, count_it)


def _missed(game: Game, sighting: Sighting) -> Question | None:
    if sighting.kind != MISSED:
        return None
    if unsettled := _earlier_hot_dice(game, sighting):
        return unsettled
    state, other = game.state, next_seat(game.state)
    name = state.player.name
    choices = [Choice("farkle", f"{name} farkled", entries=(made_now(state, Farkle()),))]
    next_farkles = Entry("move", Farkle(), clues=BEGINS_TURN)
    if other and state.turn.begun and not try_next(game, next_farkles).conflict:
        ended = "gave the turn up" if bank_refusal(state) else f"banked {with_best_keep(state).turn.points:,}"
        choice = Choice("next-farkle", f"{name} {ended}, and {other.name} farkled", entries=(next_farkles,))
        six_by_another = len(sighting.seen) == ALL_DICE and not _is_hot_dice(game, sighting)
        choices.insert(0 if six_by_another else 1, choice)
    glimpse = vouched(sighting, sighting.dice)
    if fits(game, glimpse):
        place = 0 if best_keep(game.rules, glimpse.dice) else len(choices)
        choices.insert(place, Choice("glimpse", f"It was {dice_words(glimpse.dice)}", glimpse))
    return ask(sighting, "missed", "Missed a throw: a farkle?", *choices)


def _is_hot_dice(game: Game, sighting: Sighting) -> bool:
    return fits(game, sighting) and tried(game, sighting).turn_index == game.state.turns_finished


def _turned_over(game: Game, sighting: Sighting) -> Question | None:
    if sighting.kind != TURNED_OVER:
        return None
    thrown = replace(sighting, kind=THROWN)
    choices = [Choice("knocked", "It was knocked: leave the score")]
    throw = game.state.latest_throw
    played = game.find(throw.origin.entry) if throw and throw.whole else None
    if throw and played and played.slot.move and sighting.was and len(sighting.seen) == 1:
        for place in positions_of(as_counted(game.rules, [sighting.was]), throw.dice):
            dice = list(throw.dice)
            dice[place] = sighting.dice[0]
            edit = edited(played, Roll(tuple(dice)))
            fixed = concluded(game, [edit], sighting.time).find(throw.origin.entry)
            if fixed and not fixed.conflict:
                label = f"The {sighting.was.value} is really a {dice_words(sighting.dice)}"
                choices.append(Choice("fix", label, entries=(edit,)))
    if fits(game, thrown):
        # With one die left to throw, it may well land where it lay.
        place = 0 if throw and throw.count <= 2 else len(choices)
        choices.insert(place, Choice("thrown", f"It was thrown: {dice_words(thrown.dice)}", thrown))
    question = ask(sighting, "turned_over", "One die was turned over where it lay. Was that a throw?", *choices)
    return replace(question, choices=tuple(choices))


def _first_batch_alone(game: Game, sighting: Sighting) -> list[Choice]:
    first = replace(doubts.only(sighting, list(range(sighting.first_batch))), placed=False, maybe=())
    return [Choice("first", f"Only {dice_words(first.dice)} were thrown", first)] if fits(game, first) else []


def _placed(game: Game, sighting: Sighting) -> Question | None:
    if not sighting.placed:
        return None
    thrown = replace(sighting, placed=False)
    yes, first = Choice("yes", f"Yes: {dice_words(thrown.dice)}", thrown), _first_batch_alone(game, sighting)
    turn = game.state.turn
    # Kept dice are often picked up and put down again.
    handled = doubts.kept_since_six(turn) + (turn.throws[-1].dice if game.state.open_throw else ())
    put_down = len(thrown.dice) < ALL_DICE and are_among(as_counted(game.rules, thrown.dice), handled)
    if sighting.first_batch:
        likely = len(thrown.dice) == ALL_DICE or not first
    else:
        likely = len(thrown.dice) == ALL_DICE or (fits(game, thrown) and not put_down)
    choices = [yes, *first] if likely else [*(first or [NOT_A_THROW]), yes]
    return ask(sighting, "placed", "These dice were not seen to roll. Was that a throw?", *choices)


def _can_follow(game: Game, sighting: Sighting) -> bool:
    """A throw after a bank that would end the game is no misfit: it is the sign of that bank."""
    return 1 <= len(sighting.seen) <= ALL_DICE and isinstance(tried(game, sighting).conflict, GameOver | None)


def _count(game: Game, sighting: Sighting) -> Question | None:
    state, count = game.state, len(sighting.seen)
    if _can_follow(game, sighting):
        return None
    conflict = tried(game, sighting).conflict if 1 <= count <= ALL_DICE else None
    name, other = state.player.name, next_seat(state)
    same_player = Choice("same", f"Still {name}, as thrown", replace(sighting, turn=SAME_TURN, forced=True))
    new_turn = replace(sighting, turn=NEW_TURN)
    other_name = other.name if other else "the next player"
    if isinstance(conflict, CannotBank):
        given_up = Choice("next", f"{name} gave the turn up: this is {other_name}", new_turn)
        return ask(sighting, "cannot_bank", f"{conflict}. Same player, or turn given up?", given_up, same_player)
    choices = [*_first_batch_alone(game, sighting), *_other_readings(game, sighting), *_other_keep(game, sighting)]
    if state.turn.begun and fits(game, new_turn):
        choices.append(Choice("stakes", f"{name} banked, and {other_name} took the stakes", new_turn))
    if 1 <= count <= ALL_DICE and not state.turn.begun:
        as_thrown = Choice("same", f"{name} threw just these", replace(sighting, forced=True))
        choices += [as_thrown] if count > ALL_DICE // 2 else [NOT_A_THROW, as_thrown]
    elif 1 <= count <= ALL_DICE:
        next_player = Choice("next", f"This is {other_name}, as thrown", replace(new_turn, forced=True))
        too_many = count > state.turn.dice_left - bool(state.open_throw)
        choices += [next_player, same_player] if too_many and count > ALL_DICE // 2 else [same_player, next_player]
    choices = [choice for choice in choices if not choice.then or choice.entries or _can_follow(game, choice.then)]
    why = "no keep from the last throw leaves that many"
    if not state.open_throw:
        why = f"{name} has {count_of_dice(state.turn.dice_left)} to throw"
    return ask(sighting, "count", f"{count_of_dice(count).capitalize()} fell, but {why}. What happened?", *choices)


def _other_readings(game: Game, sighting: Sighting) -> list[Choice]:
    """The same picture with the kept dice, or the least certain one, left out."""
    count = len(sighting.seen)
    kept = doubts.kept_since_six(game.state.turn)
    found = positions_of(kept, as_counted(game.rules, sighting.dice))
    unsure = doubts.least_sure_first(sighting)[: max(1, count - ALL_DICE)]
    believable = count > ALL_DICE or any(sighting.seen[place].confidence < 0.9 for place in unsure)
    readings = {
        "not-kept": found if kept and len(found) == len(kept) else [],
        "fewer": unsure if believable else [],
    }
    others = {name: doubts.all_but(sighting, out) for name, out in readings.items() if out}
    return [
        Choice(name, f"It was {dice_words(other.dice)}", other) for name, other in others.items() if fits(game, other)
    ]


def _other_keep(game: Game, sighting: Sighting) -> list[Choice]:
    """The player may have kept something other than what was tapped."""
    last = game.played[-1].slot if game.played else None
    if not last or not isinstance(last.move, Keep):
        return []
    strike = Entry("strike", target=last.origin.entry)
    untapped = concluded(game, [strike], sighting.time)
    if not fits(untapped, sighting):
        return []
    label = f"{game.state.player.name} kept {dice_words(dice_of(tried(untapped, sighting).steps[0].move))}"
    return [Choice("rekeep", label, sighting, (strike,))]


def _earlier_hot_dice(game: Game, sighting: Sighting) -> Question | None:
    prompt = next(iter(hot_dice_prompts(game, 0)), None)
    if prompt is None:
        return None
    choices = tuple(replace(choice, then=sighting) for choice in prompt.choices)
    return replace(prompt, choices=choices, sighting=sighting)


def _hot_dice(game: Game, sighting: Sighting) -> Question | None:
    """Whose points they are must be settled before a farkle wipes them."""
    played = tried(game, sighting)
    throw = played.after.latest_throw
    if played.conflict or not (throw and throw.farkle) or played.turn_index != game.state.turns_finished:
        return None
    if unsettled := _earlier_hot_dice(game, sighting):
        return unsettled
    if not could_be_next_player(played):
        return None
    text, again, other = hot_dice_words(game.state)
    same, new = replace(sighting, turn=SAME_TURN), replace(sighting, turn=NEW_TURN)
    return ask(sighting, "hot_dice", f"A farkle. {text}", Choice("same", again, same), Choice("next", other, new))


def _ending(game: Game, sighting: Sighting) -> Question | None:
    for step in tried(game, sighting).steps:
        weight = turning_point(step.before, step.after)
        name = step.before.player.name
        if weight and not isinstance(step.move, Roll) and "bank" not in sighting.settled:
            banks = isinstance(step.move, Bank)
            text = f"Did {name} {f'bank {step.before.turn.points:,}' if banks else 'give the turn up'}? {weight}"
            again = Choice("same", f"No, still {name}", replace(sighting, turn=SAME_TURN, forced=True))
            return ask(sighting, "ending", text, _turn_did_end(game, sighting, step), again)
        if weight and isinstance(step.move, Roll) and "farkle" not in sighting.settled:
            farkle = Choice("yes", "Yes, a farkle", settled(sighting, "farkle"))
            return ask(sighting, "last_farkle", f"Did {name} farkle? {weight}", farkle)
    return None


def _turn_did_end(game: Game, sighting: Sighting, ending: Step) -> Choice:
    after = ending.after
    if after.winner is None and after.player.throws_real_dice:
        return Choice("yes", "Yes", settled(sighting, "bank"))
    # No throw will carry this bank as its inference, so it is entered for itself.
    moves = [ending.move]
    if isinstance(ending.move, Bank) and bank_refusal(game.state):
        moves.insert(0, Keep(ending.before.turn.throws[-1].kept))
    entries = tuple(made_now(game.state, move) for move in moves)
    return Choice("yes", "Yes", replace(sighting, turn=""), entries)


_CHECKS = (
    _out_of_turn,
    _missed,
    _turned_over,
    _placed,
    doubts.huddle_question,
    doubts.maybe_question,
    doubts.doubt_question,
    doubts.reds_question,
    doubts.surplus_question,
    _count,
    _hot_dice,
    _ending,
)
