"""The rules in plain words: for the house-rules editor, and as a card to read during play."""

from typing import Any

from scorekeeper.rules.dice import ALL_DICE, parse_dice
from scorekeeper.rules.options import ARGUED_ABOUT, OPTIONS, PATTERNS, Rules
from scorekeeper.rules.presets import PRESET_SUMMARIES, PRESETS, house_rules, preset_title
from scorekeeper.rules.scoring import best_keep, of_a_kind
from scorekeeper.words import NUMBER_WORDS, count_of_dice

_EXAMPLE_THROWS = ("1 5 2 3 3 6", "4 4 4r 1 2 6", "2 2 2 2 6 6", "1 2 3 4 5 3", "1 1 1 5 5 5", "2 2 3 3 4 6")


def rules_title(rules: Rules) -> str:
    """A saved set's name, or else such as "Spicy", "Spicy, High Stakes" or "Classic, house rules"."""
    if rules.name:
        return rules.name
    title, changed = preset_title(rules.preset), set(house_rules(rules))
    if changed - {"high_stakes"}:
        return f"{title}, house rules"
    return f"{title}, {'safe ' * (rules.high_stakes == 'safe')}High Stakes" if changed else title


def describe_presets() -> list[dict[str, Any]]:
    return [
        {"name": name, "title": preset_title(name), "summary": summary, "options": PRESETS[name].options()}
        for name, summary in PRESET_SUMMARIES.items()
    ]


def describe_options() -> list[dict[str, Any]]:
    """Those that families argue about come first, in a group with no name."""
    first = [{"name": name, **OPTIONS[name]._asdict(), "group": ""} for name in ARGUED_ABOUT]
    return first + [{"name": name, **option._asdict()} for name, option in OPTIONS.items() if name not in ARGUED_ABOUT]


def worked_examples(rules: Rules) -> list[dict[str, Any]]:
    examples = []
    for throw in _EXAMPLE_THROWS:
        dice = (throw if rules.counts_red else throw.replace("r", "")).split()[: rules.dice]
        keep = best_keep(rules, parse_dice(" ".join(dice)))
        examples.append(
            {
                "dice": dice,
                "keep": [str(die) for die in keep.dice] if keep else [],
                "points": keep.points if keep else 0,
                "explanation": keep.explanation if keep else "nothing to keep: a farkle",
            }
        )
    return examples


def rules_card(rules: Rules) -> dict[str, Any]:
    return {
        "title": rules_title(rules),
        "scoring": _scoring_rows(rules),
        "notes": _notes(rules),
        "examples": worked_examples(rules),
    }


def _scoring_rows(rules: Rules) -> list[dict[str, Any]]:
    rows = [(f"A single {value}", str(value), rules.single(value)) for value in (1, 5)]
    rows += [(f"Three {value}s", f"{value} " * 3, rules.triple(value)) for value in range(1, 7)]
    long_sets = {
        "double": ("2 times the triple", "4 times the triple", "8 times the triple"),
        "add": ("2 times the triple", "3 times the triple", "4 times the triple"),
        "flat": tuple(f"{of_a_kind(rules, 4, count):,}" for count in (4, 5, 6)),
        "off": (),
    }[rules.long_sets]
    others = [
        *(
            (each.name.capitalize(), " ".join(map(str, each.example)), each.points(rules, each.example))
            for each in PATTERNS
        ),
        ("Six dice with nothing else to keep", "2 2 3 3 4 6", rules.no_score_six),
    ]
    worded = [
        *((name, dice, f"{points:,}") for name, dice, points in rows if points),
        *((f"{NUMBER_WORDS[n].title()} of a kind", "4 " * n, worth) for n, worth in enumerate(long_sets, start=4)),
        *((name, dice, f"{points:,}") for name, dice, points in others if points),
    ]
    possible = (row for row in worded if len(row[1].split()) <= rules.dice)
    return [{"name": name, "dice": dice.split(), "points": worth} for name, dice, worth in possible]


def _notes(rules: Rules) -> list[str]:
    notes = [
        f"Throw {count_of_dice(rules.dice)} and keep at least one that scores. Then bank, or throw the rest. "
        f"{OPTIONS['add_to_set'].choices[rules.add_to_set]}.",
        "A throw with nothing to keep is a farkle: the turn's points are lost.",
        f"Keep them all and you have hot dice. {OPTIONS['hot_dice'].choices[rules.hot_dice]}.",
    ]
    if rules.counts_red:
        notes.append(f"{OPTIONS['red_doubles'].choices[rules.red_doubles]}.")
    if rules.opening:
        notes.append(f"Your first bank must be {rules.opening:,} or more.")
    if rules.min_bank:
        notes.append(f"Every bank must be {rules.min_bank:,} or more.")
    if rules.three_farkles:
        notes.append(f"A third farkle running costs {rules.three_farkles:,}.")
    if rules.first_farkle:
        notes.append(f"A farkle on a turn's first throw costs {rules.first_farkle:,}.")
    if rules.floor == "zero" and (rules.three_farkles or rules.first_farkle):
        notes.append("No such cost takes a total below 0.")
    if rules.toxic_twos == "on":
        notes.append("A throw with four or more 2s is a farkle, whatever else it holds.")
    if rules.six_ones == "wins" and rules.dice == ALL_DICE:
        notes.append("Keeping six 1s from one throw wins the game at once.")
    if rules.high_stakes != "off":
        risk = "loses that bank too" if rules.high_stakes == "on" else "loses nothing"
        notes.append(
            "High Stakes: after a bank, the next player may throw the dice that were left and start from the "
            f"same points. If that first throw farkles, the previous player {risk}."
        )
    if rules.finish == "at_once":
        notes.append(f"The first to bank {rules.target:,} wins at once.")
    elif rules.must_hit_target:
        notes.append(f"The first to bank {rules.target:,} wins. {OPTIONS['finish'].choices[rules.finish]}.")
    else:
        ending = OPTIONS["finish"].choices[rules.finish].lower()
        tie = OPTIONS["tie"].choices[rules.tie].lower()
        notes.append(f"Once someone has {rules.target:,}, {ending}. The highest total wins. In a tie, {tie}.")
    return notes
