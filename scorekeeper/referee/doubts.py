"""Questions about what the dice show."""

from collections.abc import Collection
from dataclasses import replace

from scorekeeper.game.game import Game
from scorekeeper.game.sighting import SightedDie, Sighting
from scorekeeper.game.state import Turn
from scorekeeper.referee.asking import Choice, Question, ask, fits, settled, tried
from scorekeeper.rules.dice import ALL_DICE, Dice, Die, are_among, dice_words, red_twice, without, without_red
from scorekeeper.rules.scoring import as_counted, legal_keeps


def kept_since_six(turn: Turn) -> Dice:
    """The dice that are off the table: those kept since all six were last thrown."""
    kept: Dice = ()
    for throw in turn.throws:
        kept = throw.kept if throw.count == ALL_DICE else kept + throw.kept
    return kept if len(kept) < ALL_DICE else ()


def only(sighting: Sighting, places: list[int]) -> Sighting:
    return replace(sighting, seen=tuple(sighting.seen[place] for place in places), huddle=(), first_batch=0)


def all_but(sighting: Sighting, places: Collection[int]) -> Sighting:
    return only(sighting, [place for place in range(len(sighting.seen)) if place not in places])


def least_sure_first(sighting: Sighting) -> list[int]:
    return sorted(range(len(sighting.seen)), key=lambda place: sighting.seen[place].confidence)


def with_maybe(sighting: Sighting) -> Sighting:
    likeliest = max(sighting.maybe, key=lambda each: each.confidence)
    others = tuple(each for each in sighting.maybe if each is not likeliest)
    return replace(sighting, seen=(*sighting.seen, replace(likeliest, value_in_doubt=False)), maybe=others)


def huddle_question(game: Game, sighting: Sighting) -> Question | None:
    """Six dice moved at once, but some may only have been pushed aside as a keep."""
    state = game.state
    if len(sighting.seen) != ALL_DICE or not 0 < len(sighting.huddle) < ALL_DICE or not state.turn.throws:
        return None
    huddle = as_counted(game.rules, (sighting.dice[place] for place in sighting.huddle))
    earlier = kept_since_six(state.turn)
    keep = without(huddle, earlier)
    if state.open_throw:
        matches = any(each.dice == tuple(sorted(keep)) for each in legal_keeps(game.rules, state.open_throw.dice))
    else:
        matches = not keep
    rest = replace(all_but(sighting, sighting.huddle), left_over=keep)
    if not (matches and are_among(earlier, huddle) and fits(game, rest)):
        return None
    name = state.player.name
    choices = [
        Choice("kept", f"{name} kept {dice_words(huddle)} and threw {dice_words(rest.dice)}", rest),
        Choice("six", "All six were thrown", replace(sighting, huddle=())),
    ]
    # One die lying apart that happens to match is no strong sign.
    text = f"Did {name} keep {dice_words(huddle)}, or were all six thrown?"
    return ask(sighting, "huddle", text, *(choices if len(huddle) > 1 else reversed(choices)))


def maybe_question(game: Game, sighting: Sighting) -> Question | None:
    """Something like a die matters only if the rules leave room for one more."""
    if not sighting.maybe:
        return None
    more, as_read = with_maybe(sighting), replace(sighting, maybe=())
    if not fits(game, more):
        return None
    choices = [Choice("more", f"Yes: {dice_words(more.dice)}", more)]
    if sighting.seen:
        place = 0 if fits(game, as_read) else 1
        choices.insert(place, Choice("as-read", f"No: {dice_words(as_read.dice)}", as_read))
    return ask(
        sighting,
        "maybe",
        f"Is there {'another' if sighting.seen else 'a'} die, a {dice_words(more.dice[-1:])}?",
        *choices,
    )


def surplus_question(game: Game, sighting: Sighting) -> Question | None:
    """Dice that stayed on the table and dice that fell cannot be more than were thrown before."""
    last, count, stayed = game.state.open_throw, len(sighting.seen), len(sighting.left_over)
    if last is None or last.origin.entry != game.watch.last_entry or "surplus" in sighting.settled:
        return None
    if not 1 < count < last.count < count + stayed or not fits(game, sighting):
        return None
    fewer, as_read = all_but(sighting, least_sure_first(sighting)[:1]), settled(sighting, "surplus")
    choices = [Choice("fewer", f"It was {dice_words(fewer.dice)}", fewer)] if fits(game, fewer) else []
    choices.append(Choice("as-read", f"It was {dice_words(as_read.dice)}", as_read))
    text = f"{stayed} of the last {last.count} dice stayed on the table, yet {count} seem to have fallen. What fell?"
    return ask(sighting, "count", text, *choices)


def _changed(sighting: Sighting, place: int, die: Die) -> Sighting:
    seen = list(sighting.seen)
    seen[place] = SightedDie(die, seen[place].box)
    return replace(sighting, seen=tuple(seen))


def _colour_matters(game: Game, sighting: Sighting, each: SightedDie) -> bool:
    if not (each.colour_in_doubt and game.rules.counts_red):
        return False
    red = Die(each.die.value, True)
    if not each.die.red and any(other.die == red and not other.colour_in_doubt for other in sighting.seen):
        return False
    keeps = legal_keeps(game.rules, without_red(sighting.dice[:ALL_DICE]))
    return any(Die(red.value) in keep.dice for keep in keeps)


def doubt_question(game: Game, sighting: Sighting) -> Question | None:
    others: list[Choice] = []
    values = [place for place, each in enumerate(sighting.seen) if each.value_in_doubt]
    colours = [place for place, each in enumerate(sighting.seen) if _colour_matters(game, sighting, each)]
    if not values and not colours:
        return None
    for place in sorted(values, key=lambda place: sighting.seen[place].confidence)[:2]:
        each = sighting.seen[place]
        if each.runner_up in range(1, 7) and each.runner_up != each.die.value:
            other = _changed(sighting, place, Die(each.runner_up, each.die.red))
            others.append(Choice(f"value{place}", f"The {each.die.value} is a {each.runner_up}", other))
    for place in colours[:2]:
        die = sighting.dice[place]
        label = f"The {die.value} is {'not ' * die.red}red"
        others.append(Choice(f"colour{place}", label, _changed(sighting, place, Die(die.value, not die.red))))
    sure = tuple(replace(each, value_in_doubt=False, colour_in_doubt=False) for each in sighting.seen)
    as_read = Choice("as-read", "Yes", replace(sighting, seen=sure))
    text = f"Is this {dice_words(as_counted(game.rules, sighting.dice))}?"
    return ask(sighting, "die" if values else "colour", text, as_read, *others)


def reds_question(game: Game, sighting: Sighting) -> Question | None:
    """No value is red twice among the six dice, whether in one throw or with those already kept."""
    if not game.rules.counts_red:
        return None
    value = red_twice(sighting.dice)
    as_read = []
    if value is None:
        if "reds" in sighting.settled or not fits(game, sighting):
            return None
        kept = kept_since_six(tried(game, sighting).steps[-1].before.turn)
        value = next((die.value for die in sighting.dice if die.red and die in kept), None)
        if value is None:
            return None
        as_read = [Choice("as-read", f"This {value} is red", settled(sighting, "reds"))]
    reds = [place for place, die in enumerate(sighting.dice) if die == Die(value, True)]
    place = min(reds, key=lambda place: sighting.seen[place].confidence)
    label = f"This {value} is not red" if as_read else f"One {value} is not red"
    choices = [*as_read, Choice("plain", label, _changed(sighting, place, Die(value)))]
    runner_up = sighting.seen[place].runner_up
    if runner_up in range(1, 7) and Die(runner_up, True) not in sighting.dice:
        choices.append(Choice("value", f"It is a red {runner_up}", _changed(sighting, place, Die(runner_up, True))))
    seen = f"A red {value} is already kept" if as_read else f"Two {value}s look red"
    return ask(sighting, "reds", f"{seen}, but only one die has a red {value}. Which is right?", *choices)
