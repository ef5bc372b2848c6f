"""The rules in plain words: their title, the house-rules editor's options, and a card to read during play."""

from typing import Any

from scorekeeper.messages import Number, Series, say
from scorekeeper.rules.dice import ALL_DICE, parse_dice
from scorekeeper.rules.options import COMMON_OPTIONS, OPTIONS, PATTERNS, Rules, value_words
from scorekeeper.rules.presets import PRESET_WORDS, PRESETS, house_rules
from scorekeeper.rules.scoring import alike, best_keep, of_a_kind

_EXAMPLE_THROWS = ("1 5 2 3 3 6", "4 4 4r 1 2 6", "2 2 2 2 6 6", "1 2 3 4 5 3", "1 1 1 5 5 5", "2 2 3 3 4 6")


def rules_title(rules: Rules) -> str:
    """For pages: a saved set's name, or else such as "Spicy Farkle, High Stakes" or "Classic, house rules"."""
    return _title(rules, PRESET_WORDS[rules.preset][0])


def public_title(rules: Rules) -> str:
    """For files and the public routes, where a preset goes by the name that records give it: "Boxed"."""
    return str(_title(rules, rules.preset.replace("_", " ").title()))


def full_title(rules: Rules) -> str:
    """For pages that must tell any two sets of house rules apart."""
    changes = house_rules(rules)
    settings = [option_setting(name, value) for name, value in changes.items() if name != "high_stakes"]
    if rules.name or not settings:
        return rules_title(rules)
    return Series([_with_stakes(rules, PRESET_WORDS[rules.preset][0]), *settings], ",")


def option_setting(name: str, value: int | str) -> str:
    return say("{option}: {value}", option=OPTIONS[name].label, value=value_words(name, value))


def _title(rules: Rules, game: str) -> str:
    changed = set(house_rules(rules))
    if rules.name or not changed:
        return rules.name or game
    if changed != {"high_stakes"}:
        return say("{game}, house rules", game=game)
    return _with_stakes(rules, game)


def _with_stakes(rules: Rules, game: str) -> str:
    if rules.high_stakes == "off":
        return game
    if rules.high_stakes == "safe":
        return say("{game}, safe High Stakes", game=game)
    return say("{game}, High Stakes", game=game)


def describe_presets() -> list[dict[str, Any]]:
    return [
        {"name": name, "title": title, "summary": summary, "options": PRESETS[name].options()}
        for name, (title, summary) in PRESET_WORDS.items()
    ]


def describe_options() -> list[dict[str, Any]]:
    """The common ones come first, in a group with no name."""
    names = [*COMMON_OPTIONS, *(name for name in OPTIONS if name not in COMMON_OPTIONS)]
    return [
        {
            "name": name,
            "group": "" if name in COMMON_OPTIONS else OPTIONS[name].group,
            "label": OPTIONS[name].label,
            "help": OPTIONS[name].help,
            "choices": OPTIONS[name].choices,
        }
        for name in names
    ]


def options_that_apply(rules: Rules) -> list[str]:
    return [name for name, option in OPTIONS.items() if option.applies(rules)]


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
                "explanation": keep.explanation if keep else say("Nothing to keep: a farkle"),
            }
        )
    return examples


def rules_card(rules: Rules) -> dict[str, Any]:
    return {
        "title": rules_title(rules),
        "scoring": _scoring_rows(rules),
        "notes": [*_turn_notes(rules), *_ending_notes(rules)],
        "examples": worked_examples(rules),
    }


def _scoring_rows(rules: Rules) -> list[dict[str, Any]]:
    """Each row's points are those of the dice that it shows. Its `rule` says how other faces differ."""
    rows: list[tuple[str, tuple[int, ...], int, str]] = []
    rows += [(alike(face, 1), (face,), rules.single(face), "") for face in (1, 5)]
    rows += [(alike(face, 3), (face,) * 3, rules.triple(face), "") for face in range(1, 7)]
    for count, option in enumerate(("four_of_a_kind", "five_of_a_kind", "six_of_a_kind"), start=4):
        points = of_a_kind(rules, 4, count)
        rule: str = say("{times} times the points for three", times=points // rules.triple(4))
        rows.append((OPTIONS[option].label, (4,) * count, points, "" if rules.long_sets == "flat" else rule))
    for pattern in PATTERNS:
        is_full_house = pattern.name == OPTIONS["full_house"].label
        rule = say("The points for the three, plus {points}", points=rules.full_house) if is_full_house else ""
        rows.append((pattern.name, pattern.example, pattern.points(rules, pattern.example), rule))
    rows.append((OPTIONS["no_score_six"].label, (2, 2, 3, 3, 4, 6), rules.no_score_six, ""))
    return [
        {"name": name, "dice": list(map(str, dice)), "points": Number(points), "rule": rule}
        for name, dice, points, rule in rows
        if points and len(dice) <= rules.dice
    ]


def _turn_notes(rules: Rules) -> list[str]:
    has_penalty = rules.three_farkles or rules.first_farkle
    notes = (
        (
            True,
            say("Throw {dice} dice and keep at least one that scores. Then bank, or throw the rest.", dice=rules.dice),
        ),
        (rules.add_to_set == "off", say("Combinations count only within one throw.")),
        (
            rules.add_to_set == "on",
            say("Until hot dice, a die may be added to three of a kind kept earlier in the turn."),
        ),
        (True, say("A throw with nothing to keep is a farkle: the turn’s points are lost.")),
        (rules.hot_dice == "may", say("Keep them all and you have hot dice. Bank, or throw them all again.")),
        (rules.hot_dice == "must", say("Keep them all and you have hot dice. You must throw them all again.")),
        (rules.counts_red, say("Each red die doubles the combination it is in.")),
        (rules.red_doubles == "sets", say("A single red 1 or 5 does not double.")),
        (rules.opening, say("You need {points} in one turn to get on the board.", points=rules.opening)),
        (rules.min_bank, say("You need {points} in a turn to bank.", points=rules.min_bank)),
        (rules.three_farkles, say("A third farkle in a row costs {points}.", points=rules.three_farkles)),
        (rules.first_farkle, say("A farkle on the first throw costs {points}.", points=rules.first_farkle)),
        (rules.floor == "zero" and has_penalty, say("A penalty never takes a total below 0.")),
        (rules.toxic_twos == "on", say("A throw with four or more 2s is a farkle, whatever else it holds.")),
        (
            rules.high_stakes == "on",
            say(
                "High Stakes: after a bank, the next player may start from those points, with the dice that were "
                "left. If that first throw is a farkle, the player who banked loses the points too."
            ),
        ),
        (
            rules.high_stakes == "safe",
            say(
                "High Stakes: after a bank, the next player may start from those points, with the dice that were "
                "left. The player who banked always keeps the points."
            ),
        ),
    )
    return [note for applies, note in notes if applies]


def _ending_notes(rules: Rules) -> list[str]:
    target = rules.target
    endings = {
        "at_once": say("The first to reach {target} wins at once.", target=target),
        "last_round": say("Once someone has {target}, everyone else gets one last turn.", target=target),
        "equal_turns": say("Once someone has {target}, the round is played out.", target=target),
        "until_unbeaten": say(
            "Once someone has {target}, everyone else gets one last turn, and another whenever the lead changes.",
            target=target,
        ),
        "exact": say("The first to reach exactly {target} wins. A turn that goes over scores nothing.", target=target),
        "welfare": say(
            "The first to reach exactly {target} wins. A turn that goes over is given to the player in last place.",
            target=target,
        ),
    }
    ties = {
        "first": say("The highest total wins. In a tie, whoever reached it first wins."),
        "playoff": say("The highest total wins. In a tie, the tied players take a turn each until one leads."),
        "shared": say("The highest total wins. In a tie, the win is shared."),
    }
    notes: list[str] = [endings[rules.finish]] if rules.ends_at_once else [endings[rules.finish], ties[rules.tie]]
    if rules.six_ones == "wins" and rules.dice == ALL_DICE:
        notes.append(say("Keeping six 1s from one throw wins the game at once."))
    return notes
