import csv
import math
import re
from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from pathlib import Path

import pytest

from scorekeeper.errors import BadInput, BadRules
from scorekeeper.rules.card import describe_options, describe_presets, rules_card, rules_title
from scorekeeper.rules.dice import Die, parse_dice
from scorekeeper.rules.options import OPTIONS
from scorekeeper.rules.presets import PRESETS, rules_named
from scorekeeper.rules.scoring import KeptSet, best_keep, legal_keeps, score_keep


def points(dice: str, rules: str = "classic", **options: object) -> int | None:
    keep = score_keep(rules_named(rules, options), parse_dice(dice))
    return keep and keep.points


def test_every_throw_agrees_with_the_reference_scorer(shared: Path) -> None:
    with (shared / "rules" / "keeps.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 9911
    for row in rows:
        rules, dice = PRESETS[row["rules"]], parse_dice(row["dice"])
        whole, best = score_keep(rules, dice), best_keep(rules, dice)
        assert (str(whole.points) if whole else "") == row["points_if_all_kept"], row
        assert (best.points if best else 0) == int(row["best_points"]), row


@pytest.mark.parametrize(
    ("count", "three_pairs", "farkles"), [(3, 1500, 60), (5, 1500, 600), (6, 1500, 1080), (6, 0, 1440)]
)
def test_farkles_are_as_common_as_they_are_known_to_be(count: int, three_pairs: int, farkles: int) -> None:
    rules = rules_named("classic", {"three_pairs": three_pairs})
    assert sum(not legal_keeps(rules, dice) for dice in product(map(Die, range(1, 7)), repeat=count)) == farkles


@pytest.mark.parametrize(
    ("dice", "rules", "options", "expected"),
    [
        ("2 2 2 2 6 6", "classic", {"four_and_pair": "on"}, 1500),
        ("2 2 2 2 6 6", "classic", {}, None),
        ("2 2 2 2 2 2", "classic", {"four_and_pair": "on"}, 1600),
        ("1 1 1 1 5 5", "zilch", {}, 2100),
        ("3 3 3 3 3", "classic", {"long_sets": "add"}, 900),
        ("3 3 3 3 3", "boxed", {}, 2000),
        ("3 3 3 3", "classic", {"long_sets": "off"}, None),
        ("3 3 3 3 3 3", "classic", {"long_sets": "off"}, 600),
        ("1 2 3 4 5", "kingdom", {}, 500),
        ("2 3 4 5 5 6", "kingdom", {}, 800),
        ("2 2 3 3 4 4", "kingdom", {}, None),
        ("2 2 2 3 3 3", "zilch", {}, 500),
        ("2 2 3 3 4 6", "zilch", {}, 500),
        ("1 2 3 3 4 6", "zilch", {}, None),
        ("1 5", "classic", {"single_one": 150, "single_five": 100}, 250),
        ("5", "classic", {"single_five": 0}, None),
        ("2 2 2 2", "classic", {"three_twos": 350}, 700),
        ("1r 2r 3r 4r 5r 6r", "spicy", {}, 96000),
        ("4 4 4r 1r", "spicy", {"red_doubles": "sets"}, 900),
        ("4r 4r 4", "classic", {}, 400),
    ],
)
def test_options(dice: str, rules: str, options: dict[str, object], expected: int | None) -> None:
    assert points(dice, rules, **options) == expected


def test_a_keep_explains_its_sum() -> None:
    keep = best_keep(PRESETS["spicy"], parse_dice("4 2 4r 1 4 6"))
    assert keep and keep.explanation == "Three 4s (400 × 2 for red) + One 1 (100)"
    keep = best_keep(PRESETS["spicy"], parse_dice("5 1 5 1r 2 3"))
    assert keep and keep.explanation == "One 1 (100) + One 1 (100 × 2 for red) + Two 5s (100)"


def test_a_value_red_twice_is_refused_by_name() -> None:
    with pytest.raises(BadInput, match="Two red 4s"):
        points("4r 4r 4", "spicy")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"four_and_pair": "on", "three_pairs": 0}, "three pairs score nothing"),
        ({"opening": 6000}, "more than the target"),
        ({"min_bank": 6000}, "more than the target"),
        ({"target": 0}, "from 50"),
        ({"target": 10**30}, "from 50"),
        ({"straight": 1525}, "multiple of 50"),
        ({"straight": True}, "whole number"),
        ({"straight": 1500.5}, "whole number"),
        ({"straight": "1.5"}, "like 350 or 1,500"),
        ({"dice": 4}, "6 or 5"),
        ({"dice": 5.0}, "6 or 5"),
        ({"dice": 5, "red_doubles": "on"}, "six dice"),
        ({"add_to_set": "on", "red_doubles": "sets"}, "add_to_set on does not go with red_doubles"),
        ({"add_to_set": "on", "long_sets": "off"}, "would score nothing"),
        ({"finish": "welfare", "min_bank": 300}, "exact finish"),
        ({"finish": ["at_once"]}, "at_once, last_round, equal_turns"),
        ({"preset": "spicy"}, "no option"),
    ],
)
def test_nonsense_is_refused_with_the_reason(options: dict[str, object], reason: str) -> None:
    with pytest.raises(BadRules, match=reason):
        rules_named("classic", options)


def test_one_games_options_never_reach_the_next() -> None:
    assert points("1 1 1", three_ones=300) == 300
    assert points("1 1 1") == 1000


def test_the_editor_and_the_manual_cover_every_option_and_preset() -> None:
    assert sorted(option["name"] for option in describe_options()) == sorted(OPTIONS)
    assert {preset["name"] for preset in describe_presets()} == set(PRESETS)
    for preset in describe_presets():
        assert rules_named(preset["title"]).preset == preset["name"]
    manual = (Path(__file__).parents[3] / "docs" / "rules.md").read_text(encoding="utf-8")
    manual = manual.split("| `finish` | Once")[0]
    rows = {cells[1].strip("` "): cells[2].strip() for line in manual.splitlines() if len(cells := line.split("|")) > 3}
    for name, usual in PRESETS["classic"].options().items():
        assert rows[name] == str(usual)
    for name, rules in list(PRESETS.items())[1:]:
        changes = {option: value for option, value in rules.options().items() if str(value) != rows[option]}
        assert dict(re.findall(r"`(\w+)` (\w+)", rows[name])) == {
            option: str(value) for option, value in changes.items()
        }


@pytest.mark.parametrize("preset", PRESETS)
def test_the_card_says_what_the_scorer_does(preset: str) -> None:
    rows = rules_card(PRESETS[preset])["scoring"]
    assert len(rows) > 8
    for row in rows:
        assert f"{points(' '.join(row['dice']), preset):,}" == row["points"]


def test_the_card_follows_house_rules() -> None:
    rules = rules_named("classic", {"straight": 0, "opening": 350, "full_house": 250})
    card = rules_card(rules)
    assert card["scoring"][-3]["rule"] == "The points for the three, plus 250"
    assert "Straight, 1 to 6" not in [row["name"] for row in card["scoring"]]
    assert "You need 350 in one turn to get on the board." in card["notes"]
    assert rules_title(rules) == "Classic, house rules"


def brute_force(rules, values, kept_set):
    """Tries every way of sharing the dice out among combinations, straight from the rules' own words."""

    def alike(value, count):
        triple, flat = rules.triple(value), {4: rules.four_of_a_kind, 5: rules.five_of_a_kind, 6: rules.six_of_a_kind}
        longer = {"double": triple * 2 ** (count - 3), "add": triple * (count - 2), "flat": flat.get(count), "off": 0}
        return triple if count == 3 else longer[rules.long_sets]

    def worths(group):
        shape, value = sorted(Counter(group).values()), max(group, key=group.count)
        runs = rules.short_straights == "on"
        yield from filter(
            None,
            [
                len(group) == 1 and rules.single(value),
                len(shape) == 1 and len(group) > 2 and alike(value, len(group)),
                shape == [2, 3] and rules.full_house and rules.triple(value) + rules.full_house,
                (shape == [2, 2, 2] or (shape == [2, 4] and rules.four_and_pair == "on")) and rules.three_pairs,
                shape == [3, 3] and rules.two_triplets,
                shape == [1] * 6 and rules.straight,
                runs and group == (1, 2, 3, 4, 5) and rules.low_straight,
                runs and group == (2, 3, 4, 5, 6) and rules.high_straight,
            ],
        )

    def best(dice, size):
        if not dice:
            return 0
        ways = [-math.inf]
        for group in {group for count in range(1, len(dice) + 1) for group in combinations(dice, count)}:
            rest = tuple(sorted((Counter(dice) - Counter(group)).elements()))
            ways += [worth + best(rest, size) for worth in worths(group)]
            if kept_set and group == (kept_set.value,):
                step = alike(group[0], size + 1) - alike(group[0], size)
                ways.append(max(step, rules.single(group[0])) + best(rest, size + 1))
        return max(ways)

    found = best(values, kept_set.size if kept_set else 0)
    return None if found < 0 or (rules.toxic_twos == "on" and values.count(2) > 3) else found


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("ten_thousand", {"full_house": 250, "toxic_twos": "on", "add_to_set": "on"}),
        ("five_dice", {"full_house": 500, "long_sets": "add", "add_to_set": "on"}),
        ("boxed", {"four_of_a_kind": 600, "five_of_a_kind": 2500, "six_of_a_kind": 5000, "add_to_set": "on"}),
        ("kingdom", {"low_straight": 100, "high_straight": 1000, "single_five": 0}),
    ],
)
def test_house_rules_agree_with_a_brute_force_scorer(preset, options):
    rules = rules_named(preset, options)
    sets = [KeptSet(value, size) for value in range(1, 7) for size in (3, 4, 5) if rules.add_to_set == "on"]
    for kept_set in (None, *sets):
        for count in range(1, rules.dice + 1 - (kept_set.size if kept_set else 0)):
            for values in combinations_with_replacement(range(1, 7), count):
                keep = score_keep(rules, map(Die, values), kept_set)
                assert (keep and keep.points) == brute_force(rules, values, kept_set), (values, kept_set)


def test_the_editor_is_refused_in_its_own_words():
    with pytest.raises(BadRules) as refusal:
        rules_named("boxed", {"three_pairs": 0})
    assert "_" not in refusal.value.in_words
    assert "Three pairs" in refusal.value.in_words
