"""Every house rule: its values, its words and the dice that it scores. Pages, records and storage follow from here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from scorekeeper.errors import BadInput, BadRules
from scorekeeper.limits import MAX_OPTION_POINTS
from scorekeeper.words import listed, parse_number, quoted

POINT_STEP = 50
_TRIPLES = ("three_ones", "three_twos", "three_threes", "three_fours", "three_fives", "three_sixes")
_WINNING, _SMALL, _BIG, _RISK = "Winning", "Singles and triples", "Bigger combinations", "Banking and risk"
_ODD = "Five dice, six 1s and toxic twos"

# The editor shows these first.
ARGUED_ABOUT = ("target", "opening", "three_ones", "three_pairs", "long_sets", "finish")


class Option(NamedTuple):
    group: str
    label: str
    help: str
    choices: Mapping[Any, str]  # each value with its words; empty for an option that takes points
    least: int = 0


def _points(usual: int, group: str, label: str, help_text: str = "", *, least: int = 0) -> int:
    return field(default=usual, metadata={"option": Option(group, label, help_text, {}, least)})


def _choice(usual: str, group: str, label: str, help_text: str, **choices: str) -> str:
    return field(default=usual, metadata={"option": Option(group, label, help_text, choices)})


@dataclass(frozen=True)
class Rules:
    """The defaults are `classic`. Rules with the same options are equal, whichever preset they began as."""

    preset: str = field(default="classic", compare=False)
    name: str = field(default="", compare=False)  # of the saved set, if they came from one
    target: int = _points(5000, _WINNING, "Points to win", "Reached by banking.", least=50)
    finish: str = _choice(
        "at_once",
        _WINNING,
        "When someone gets there",
        "How the game ends.",
        at_once="They win at once",
        last_round="Everyone else gets one more turn",
        equal_turns="The round is finished, so that all have had the same number of turns",
        until_unbeaten="Everyone else gets one more turn, and again whenever a bank passes the leader",
        exact="It must be hit exactly, and a bank that would pass it scores nothing",
        welfare="It must be hit exactly, and a bank that would pass it goes to the lowest other total",
    )
    single_one: int = _points(100, _SMALL, "A single 1", "0 means that it does not score.")
    single_five: int = _points(50, _SMALL, "A single 5", "0 means that it does not score.")
    three_ones: int = _points(1000, _SMALL, "Three 1s", least=50)
    three_twos: int = _points(200, _SMALL, "Three 2s", least=50)
    three_threes: int = _points(300, _SMALL, "Three 3s", least=50)
    three_fours: int = _points(400, _SMALL, "Three 4s", least=50)
    three_fives: int = _points(500, _SMALL, "Three 5s", least=50)
    three_sixes: int = _points(600, _SMALL, "Three 6s", least=50)
    long_sets: str = _choice(
        "double",
        _BIG,
        "Four, five and six of a kind",
        "What the dice beyond a triple add.",
        double="Each extra die doubles the triple",
        add="Each extra die adds the triple again",
        flat="Fixed points, whatever the face",
        off="Nothing extra",
    )
    four_of_a_kind: int = _points(1000, _BIG, "Four of a kind", "Where it has fixed points.", least=50)
    five_of_a_kind: int = _points(2000, _BIG, "Five of a kind", "Where it has fixed points.", least=50)
    six_of_a_kind: int = _points(3000, _BIG, "Six of a kind", "Where it has fixed points.", least=50)
    add_to_set: str = _choice(
        "off",
        _BIG,
        "Adding to a set",
        "Such as a fourth 3, after keeping three.",
        off="Combinations form within one throw",
        on="Until hot dice, a die may join a set that was kept earlier in the turn",
    )
    full_house: int = _points(
        0, _BIG, "A full house", "A triple with a pair scores the triple plus this. 0 turns it off."
    )
    straight: int = _points(1500, _BIG, "A straight, 1 to 6", "0 turns it off.")
    three_pairs: int = _points(1500, _BIG, "Three pairs", "Of three different faces. 0 turns it off.")
    two_triplets: int = _points(2500, _BIG, "Two triplets", "Of two different faces. 0 turns it off.")
    four_and_pair: str = _choice(
        "off",
        _BIG,
        "Four of a kind with a pair",
        "Such as 2 2 2 2 6 6.",
        on="Counts as three pairs",
        off="Is not three pairs",
    )
    short_straights: str = _choice("off", _BIG, "Runs of five", "1 to 5, or 2 to 6.", on="Score", off="Do not score")
    low_straight: int = _points(500, _BIG, "A run from 1 to 5", "Where runs of five score.")
    high_straight: int = _points(750, _BIG, "A run from 2 to 6", "Where runs of five score.")
    no_score_six: int = _points(
        0, _BIG, "Six dice with nothing to keep", "They score this and are hot dice. 0 makes it a farkle."
    )
    red_doubles: str = _choice(
        "off",
        _BIG,
        "Red dice",
        "Each spicy die has one face with red pips.",
        on="Each red die doubles the combination it is in",
        sets="Each red die doubles the combination it is in, but single dice do not double",
        off="Red makes no difference",
    )
    opening: int = _points(0, _RISK, "Least first bank", "Needed in one turn to get on the board. 0 for none.")
    min_bank: int = _points(0, _RISK, "Least bank", "Needed in every turn. 0 for none.")
    three_farkles: int = _points(0, _RISK, "Cost of three farkles running", "Taken from the total. 0 for none.")
    first_farkle: int = _points(0, _RISK, "Cost of a farkle on the first throw", "Taken from the total. 0 for none.")
    floor: str = _choice(
        "none", _RISK, "Below zero", "After a farkle's cost.", none="A total may go below 0", zero="A total stops at 0"
    )
    hot_dice: str = _choice(
        "may",
        _RISK,
        "After keeping all the dice",
        "Hot dice.",
        may="Bank, or throw them all again",
        must="You must throw them all again",
    )
    high_stakes: str = _choice(
        "off",
        _RISK,
        "High Stakes",
        "The next player may carry on with the dice left and the points just banked.",
        off="Off",
        on="On: if the first throw farkles, the previous player loses that bank too",
        safe="Safe: the previous player risks nothing",
    )
    tie: str = _choice(
        "first",
        _WINNING,
        "If the top totals are level",
        "Who wins a tie.",
        first="The total that has stood longest wins",
        playoff="The tied players take a turn each until one leads",
        shared="They all win",
    )
    dice: int = field(default=6, metadata={"option": Option(_ODD, "Number of dice", "", {6: "Six", 5: "Five"})})
    six_ones: str = _choice(
        "score", _ODD, "Six 1s", "From one throw.", score="Score like any six of a kind", wins="Win the game at once"
    )
    toxic_twos: str = _choice(
        "off", _ODD, "Toxic twos", "Four or more 2s in a throw.", off="They score as usual", on="The throw is a farkle"
    )

    def __post_init__(self) -> None:
        for name, value in self.options().items():
            _check_option(name, value)
        for clash, one, other, why in (
            (
                self.four_and_pair == "on" and not self.three_pairs,
                "four_and_pair",
                "three_pairs",
                "three pairs score nothing",
            ),
            (self.opening > self.target, "opening", "target", "it is more than the target"),
            (self.min_bank > self.target, "min_bank", "target", "it is more than the target"),
            (self.min_bank and self.must_hit_target, "min_bank", "finish", "an exact finish may need a smaller bank"),
            (self.dice == 5 and self.counts_red, "dice", "red_doubles", "a spicy set has six dice"),
            (
                self.add_to_set == "on" and self.counts_red,
                "add_to_set",
                "red_doubles",
                "a set's reds are doubled as it is kept",
            ),
            (
                self.add_to_set == "on" and self.long_sets == "off",
                "add_to_set",
                "long_sets",
                "longer sets score nothing extra",
            ),
        ):
            if clash:
                raise BadRules(
                    f"{one} {getattr(self, one)} does not go with {other} {getattr(self, other)}: {why}",
                    f"{option_words(one)} does not go with {option_words(other)} as they are set: {why}",
                )

    @property
    def must_hit_target(self) -> bool:
        return self.finish in ("exact", "welfare")

    @property
    def ends_at_once(self) -> bool:
        return self.finish == "at_once" or self.must_hit_target

    @property
    def counts_red(self) -> bool:
        return self.red_doubles != "off"

    def triple(self, value: int) -> int:
        return int(getattr(self, _TRIPLES[value - 1]))

    def single(self, value: int) -> int:
        return {1: self.single_one, 5: self.single_five}.get(value, 0)

    def options(self) -> dict[str, int | str]:
        return {name: getattr(self, name) for name in OPTIONS}

    def with_options(self, options: Mapping[str, object]) -> "Rules":
        changes: dict[str, Any] = dict(read_option(name, value) for name, value in options.items())
        return replace(self, **changes)


OPTIONS: dict[str, Option] = {each.name: each.metadata["option"] for each in fields(Rules) if each.metadata}


class Pattern(NamedTuple):
    """A combination of mixed faces. It is worth 0 where it is turned off."""

    name: str
    example: tuple[int, ...]
    points: Callable[[Rules, tuple[int, ...]], int]  # of these sorted values
    any_faces: bool = True  # other faces count too, if there are as many of each as in the example


PATTERNS = (
    Pattern(
        "a run from 1 to 5",
        (1, 2, 3, 4, 5),
        lambda rules, _: rules.low_straight * (rules.short_straights == "on"),
        False,
    ),
    Pattern(
        "a run from 2 to 6",
        (2, 3, 4, 5, 6),
        lambda rules, _: rules.high_straight * (rules.short_straights == "on"),
        False,
    ),
    # The middle one of five sorted values is always in the triple.
    Pattern(
        "a full house",
        (2, 2, 4, 4, 4),
        lambda rules, values: rules.full_house and rules.full_house + rules.triple(values[2]),
    ),
    Pattern("a straight", (1, 2, 3, 4, 5, 6), lambda rules, _: rules.straight),
    Pattern("three pairs", (2, 2, 4, 4, 6, 6), lambda rules, _: rules.three_pairs),
    Pattern(
        "four of a kind and a pair",
        (4, 4, 4, 4, 6, 6),
        lambda rules, _: rules.three_pairs * (rules.four_and_pair == "on"),
    ),
    Pattern("two triplets", (2, 2, 2, 3, 3, 3), lambda rules, _: rules.two_triplets),
)


def option_words(name: str) -> str:
    return f"“{OPTIONS[name].label}”"


def value_words(name: str, value: int | str) -> str:
    return OPTIONS[name].choices[value] if OPTIONS[name].choices else f"{value:,}"


def _refusal(name: str, fault: str) -> BadRules:
    return BadRules(f"{name} {fault}", f"{option_words(name)} {fault}")


def _check_option(name: str, value: object) -> None:
    choices, least = tuple(OPTIONS[name].choices), OPTIONS[name].least
    if choices:
        if type(value) is not type(choices[0]) or value not in choices:
            raise _refusal(name, f"must be {listed(map(str, choices), 'or')}, not {quoted(value)}")
        return
    if type(value) is not int:
        raise _refusal(name, f"must be a whole number of points, not {quoted(value)}")
    if not least <= value <= MAX_OPTION_POINTS:
        raise _refusal(name, f"must be from {least} to {MAX_OPTION_POINTS:,} points")
    if value % POINT_STEP:
        raise _refusal(name, f"must be a multiple of {POINT_STEP}, not {value:,}")


def read_option(name: object, value: object) -> tuple[str, Any]:
    """An option as typed (`Target`, `"1,500"`), checked and put in the form that `Rules` holds."""
    option = str(name).strip().lower().replace("-", "_")
    if option not in OPTIONS:
        raise BadRules(f"There is no option {quoted(name)}: the options are {listed(OPTIONS)}")
    if isinstance(value, str):
        value = value.strip().lower()
        if choices := OPTIONS[option].choices:
            value = next((each for each in choices if str(each) == re.sub("[ -]", "_", value)), value)
        else:
            try:
                value = 0 if value == "off" else parse_number(value)
            except BadInput as error:
                raise _refusal(option, f"takes points, and {error}") from None
    _check_option(option, value)
    return option, value
