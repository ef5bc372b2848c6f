"""The games that come ready-made."""

import re
from collections.abc import Mapping

from scorekeeper.errors import BadRules
from scorekeeper.messages import Series, say
from scorekeeper.rules.options import Rules
from scorekeeper.words import name_key, quoted

# Each preset's title and summary on pages. The set-up page shows the first three, and folds the rest away.
PRESET_WORDS = {
    "classic": (say("Classic"), say("A short game. The first to 5,000 wins.")),
    "boxed": (say("Farkle to 10,000"), say("The rules that come in the box. You need 500 to get on the board.")),
    "spicy": (say("Spicy Farkle"), say("For dice with red faces, which double the points. To 25,000.")),
    "zilch": (say("Zilch"), say("To 10,000. Bank 300 or more, and three farkles in a row cost 500.")),
    "kingdom": (say("Kingdom Come"), say("The first to 4,000 wins. Runs of five score, and pairs do not.")),
    "ten_thousand": (say("Ten Thousand"), say("You need 1,000 to get on the board. Hot dice must be thrown again.")),
    "five_dice": (say("Five Dice"), say("To 5,000, with 350 to get on the board. A run of five is 1,500.")),
}

PRESETS = {
    rules.preset: rules
    for rules in (
        Rules("classic"),
        Rules("spicy", target=25000, finish="last_round", three_ones=300, long_sets="flat", red_doubles="on"),
        Rules(
            "boxed",
            target=10000,
            finish="last_round",
            three_ones=300,
            long_sets="flat",
            four_and_pair="on",
            opening=500,
        ),
        Rules(
            "zilch",
            target=10000,
            finish="last_round",
            two_triplets=0,
            four_and_pair="on",
            no_score_six=500,
            min_bank=300,
            three_farkles=500,
        ),
        Rules("kingdom", target=4000, three_pairs=0, two_triplets=0, short_straights="on"),
        Rules(
            "ten_thousand",
            target=10000,
            finish="last_round",
            opening=1000,
            three_pairs=1000,
            two_triplets=0,
            hot_dice="must",
        ),
        Rules(
            "five_dice",
            dice=5,
            finish="last_round",
            opening=350,
            short_straights="on",
            low_straight=1500,
            high_straight=1500,
        ),
    )
}


_ALSO_CALLED = {
    "dice_ten_thousand": "ten_thousand",
    "5_dice": "five_dice",
    "kingdom_come": "kingdom",
    "to_ten_thousand": "boxed",
}


def rules_named(preset: object, options: Mapping[str, object] | None = None) -> Rules:
    rules = PRESETS.get(_preset_key(preset)) if isinstance(preset, str) else None
    if rules is None:
        raise BadRules(f"There are no rules called {quoted(preset)}: choose {Series(PRESETS, 'or')}")
    return rules if options is None else rules.with_options(options)


def _preset_key(title: str) -> str:
    """A preset also goes by its title: "Spicy Farkle", "Five dice", "10,000"."""
    words = re.findall(r"[^\W_]+", re.sub(r"10[,. ]?000", "ten thousand", title.lower()))
    key = "_".join(word for word in words if word not in ("farkle", "rules", "the"))
    return _ALSO_CALLED.get(key, key) if key else "classic" if "farkle" in words else ""


def house_rules(rules: Rules) -> dict[str, int | str]:
    """The options that differ from the preset."""
    usual = PRESETS[rules.preset].options()
    return {name: value for name, value in rules.options().items() if value != usual[name]}


def rules_by_any_name(name: str, saved: Mapping[str, Rules]) -> Rules:
    """A saved set, or else a preset."""
    return next((rules for title, rules in saved.items() if name_key(title) == name_key(name)), None) or rules_named(
        name
    )
