"""The rules in plain words: for the house-rules editor, and as a card to read during play."""

from typing import Any

from scorekeeper.dice import parse_dice
from scorekeeper.limits import MAX_OPTION_POINTS
from scorekeeper.rules import CHOICES, NEVER_ZERO, POINT_STEP, PRESETS, Rules
from scorekeeper.scoring import best_keep
from scorekeeper.words import NUMBER_WORDS

PRESET_WORDS = {
    "classic": ("Classic", "First to 5,000 wins on the spot."),
    "spicy": ("Spicy", "Red dice double the score. To 25,000, with a last round."),
    "boxed": ("Boxed", "To 10,000, with 500 needed to get on the board."),
    "zilch": ("Zilch", "To 10,000. Bank 300 or more, and three farkles running cost 500."),
    "kingdom": ("Kingdom", "First to 4,000. Runs of five score, and pairs do not."),
}

# Group, then each option's label and help.
_OPTION_WORDS = {
    "Winning": {
        "target": ("Points to win", "Reached by banking. Passing it is enough."),
        "finish": ("When someone gets there", "How the game ends."),
        "tie": ("If the top totals are level", "Who wins a tie."),
    },
    "Singles and triples": {
        "single_one": ("A single 1", "0 means that it does not score."),
        "single_five": ("A single 5", "0 means that it does not score."),
        "three_ones": ("Three 1s", ""),
        "three_twos": ("Three 2s", ""),
        "three_threes": ("Three 3s", ""),
        "three_fours": ("Three 4s", ""),
        "three_fives": ("Three 5s", ""),
        "three_sixes": ("Three 6s", ""),
    },
    "Bigger combinations": {
        "long_sets": ("Four, five and six of a kind", "What the dice beyond a triple add."),
        "straight": ("A straight, 1 to 6", "0 turns it off."),
        "three_pairs": ("Three pairs", "Of three different faces. 0 turns it off."),
        "two_triplets": ("Two triplets", "Of two different faces. 0 turns it off."),
        "four_and_pair": ("Four of a kind with a pair", "Such as 2 2 2 2 6 6."),
        "short_straights": ("Runs of five", "1 to 5, or 2 to 6."),
        "no_score_six": ("Six dice with nothing to keep", "They score this and are hot dice. 0 makes it a farkle."),
        "red_doubles": ("Red dice", "Each spicy die has one face with red pips."),
    },
    "Banking and risk": {
        "opening": ("Least first bank", "Needed in one turn to get on the board. 0 for none."),
        "min_bank": ("Least bank", "Needed in every turn. 0 for none."),
        "three_farkles": ("Cost of three farkles running", "Taken from the total. 0 for none."),
        "hot_dice": ("After keeping all six dice", "Hot dice."),
        "high_stakes": ("High Stakes", "The next player may carry on with the dice left and the points just banked."),
    },
}

_CHOICE_WORDS = {
    "finish": {
        "at_once": "They win at once",
        "last_round": "Everyone else gets one more turn",
        "equal_turns": "The round is finished, so that all have had the same number of turns",
    },
    "tie": {
        "first": "The total that has stood longest wins",
        "playoff": "The tied players take a turn each until one leads",
    },
    "long_sets": {
        "double": "Each extra die doubles the triple",
        "add": "Each extra die adds the triple again",
        "flat": "1,000, 2,000 and 3,000",
        "off": "Nothing extra",
    },
    "four_and_pair": {"on": "Counts as three pairs", "off": "Is not three pairs"},
    "short_straights": {"on": "1 to 5 is 500, and 2 to 6 is 750", "off": "Do not score"},
    "red_doubles": {
        "on": "Each red die doubles the combination it is in",
        "sets": "Each red die doubles the combination it is in, but single dice do not double",
        "off": "Red makes no difference",
    },
    "hot_dice": {"may": "Bank, or throw all six again", "must": "You must throw all six again"},
    "high_stakes": {
        "off": "Off",
        "on": "On: if the first throw farkles, the previous player loses that bank too",
        "safe": "Safe: the previous player risks nothing",
    },
}

_EXAMPLE_THROWS = ("1 5 2 3 3 6", "4 4 4r 1 2 6", "2 2 2 2 6 6", "1 2 3 4 5 3", "1 1 1 5 5 5", "2 2 3 3 4 6")


def rules_title(rules: Rules) -> str:
    """Such as "Spicy", "Spicy, High Stakes" or "Classic, house rules"."""
    title, changed = PRESET_WORDS[rules.preset][0], set(rules.changes())
    if changed - {"high_stakes"}:
        return f"{title}, house rules"
    return f"{title}, {'safe ' * (rules.high_stakes == 'safe')}High Stakes" if changed else title


def describe_presets() -> list[dict[str, Any]]:
    return [
        {"name": name, "title": title, "summary": summary, "options": PRESETS[name].options()}
        for name, (title, summary) in PRESET_WORDS.items()
    ]


def describe_options() -> list[dict[str, Any]]:
    """Each option has either `choices`, or `min`, `max` and `step`."""
    return [
        {"name": name, "group": group, "label": label, "help": help_text, **_values(name)}
        for group, options in _OPTION_WORDS.items()
        for name, (label, help_text) in options.items()
    ]


def _values(name: str) -> dict[str, Any]:
    if name in CHOICES:
        return {"choices": [{"value": value, "label": _CHOICE_WORDS[name][value]} for value in CHOICES[name]]}
    return {"min": POINT_STEP if name in NEVER_ZERO else 0, "max": MAX_OPTION_POINTS, "step": POINT_STEP}


def worked_examples(rules: Rules) -> list[dict[str, Any]]:
    examples = []
    for throw in _EXAMPLE_THROWS:
        dice = (throw if rules.counts_red else throw.replace("r", "")).split()
        keep = best_keep(rules, parse_dice(throw))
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
        "flat": ("1,000", "2,000", "3,000"),
        "off": (),
    }[rules.long_sets]
    short_straights = rules.short_straights == "on"
    others = [
        ("A run from 1 to 5", "1 2 3 4 5", 500 * short_straights),
        ("A run from 2 to 6", "2 3 4 5 6", 750 * short_straights),
        ("A straight", "1 2 3 4 5 6", rules.straight),
        ("Three pairs", "2 2 4 4 6 6", rules.three_pairs),
        ("Four of a kind and a pair", "2 2 2 2 6 6", rules.three_pairs * (rules.four_and_pair == "on")),
        ("Two triplets", "2 2 2 3 3 3", rules.two_triplets),
        ("Six dice with nothing else to keep", "2 2 3 3 4 6", rules.no_score_six),
    ]
    worded = [
        *((name, dice, f"{points:,}") for name, dice, points in rows if points),
        *((f"{NUMBER_WORDS[n].title()} of a kind", "4 " * n, worth) for n, worth in enumerate(long_sets, start=4)),
        *((name, dice, f"{points:,}") for name, dice, points in others if points),
    ]
    return [{"name": name, "dice": dice.split(), "points": worth} for name, dice, worth in worded]


def _notes(rules: Rules) -> list[str]:
    notes = [
        "Throw six dice and keep at least one that scores. Then bank, or throw the rest. "
        "Combinations count within one throw only.",
        "A throw with nothing to keep is a farkle: the turn's points are lost.",
        f"Keep all six and you have hot dice. {_CHOICE_WORDS['hot_dice'][rules.hot_dice]}.",
    ]
    if rules.counts_red:
        notes.append(f"{_CHOICE_WORDS['red_doubles'][rules.red_doubles]}.")
    if rules.opening:
        notes.append(f"Your first bank must be {rules.opening:,} or more.")
    if rules.min_bank:
        notes.append(f"Every bank must be {rules.min_bank:,} or more.")
    if rules.three_farkles:
        notes.append(f"A third farkle running costs {rules.three_farkles:,}.")
    if rules.high_stakes != "off":
        risk = "loses that bank too" if rules.high_stakes == "on" else "loses nothing"
        notes.append(
            "High Stakes: after a bank, the next player may throw the dice that were left and start from the "
            f"same points. If that first throw farkles, the previous player {risk}."
        )
    if rules.finish == "at_once":
        notes.append(f"The first to bank {rules.target:,} wins at once.")
    else:
        ending = _CHOICE_WORDS["finish"][rules.finish].lower()
        tie = _CHOICE_WORDS["tie"][rules.tie].lower()
        notes.append(f"Once someone has {rules.target:,}, {ending}. The highest total wins. In a tie, {tie}.")
    return notes
