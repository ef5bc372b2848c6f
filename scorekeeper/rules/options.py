"""Every house rule: its values, its words and the dice that it scores. Pages, records and storage follow from here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from scorekeeper.errors import BadInput, BadRules
from scorekeeper.limits import MAX_OPTION_POINTS
from scorekeeper.messages import Number, Series, message_of, say
from scorekeeper.words import parse_number, quoted

POINT_STEP = 50
_TRIPLES = ("three_ones", "three_twos", "three_threes", "three_fours", "three_fives", "three_sixes")

_WINNING = say("Winning")
_SMALL = say("Single dice and three of a kind")
_BIG = say("Bigger combinations")
_RISK = say("Banking and farkles")
_ODD = say("Five dice, six 1s and four 2s")
_OFF_AT_ZERO = say("0 turns it off.")

# The editor shows these first.
COMMON_OPTIONS = ("target", "opening", "three_ones", "three_pairs", "long_sets", "finish")

Condition = Callable[["Rules"], object]


def _always(rules: "Rules") -> bool:
    return True


def _six_dice(rules: "Rules") -> bool:
    return rules.dice == 6


def _fixed_sets(rules: "Rules") -> bool:
    return rules.long_sets == "flat"


def _runs_score(rules: "Rules") -> bool:
    return rules.short_straights == "on"


class Option(NamedTuple):
    group: str
    label: str
    help: str
    choices: Mapping[Any, str]  # each value with its words; empty for an option that takes points
    least: int = 0
    applies: Condition = _always  # the editor hides an option that the others leave with no effect


def _points(usual: int, group: str, label: str, hint: str = "", *, least: int = 0, when: Condition = _always) -> int:
    return field(default=usual, metadata={"option": Option(group, label, hint, {}, least, when)})


def _choice(usual: str, group: str, label: str, hint: str = "", *, when: Condition = _always, **choices: str) -> str:
    return field(default=usual, metadata={"option": Option(group, label, hint, choices, applies=when)})


@dataclass(frozen=True)
class Rules:
    """The defaults are `classic`. Rules with the same options are equal, whichever preset they began as."""

    preset: str = field(default="classic", compare=False)
    name: str = field(default="", compare=False)  # of the saved set, if they came from one
    target: int = _points(5000, _WINNING, say("Total to win"), least=50)
    finish: str = _choice(
        "at_once",
        _WINNING,
        say("How the game ends"),
        at_once=say("The first to reach the target wins at once"),
        last_round=say("Everyone else gets one last turn"),
        equal_turns=say("The round is played out, so that all have equal turns"),
        until_unbeaten=say("Everyone else gets one last turn, and another whenever the lead changes"),
        exact=say("The target must be hit exactly, and a turn that goes over scores nothing"),
        welfare=say("The target must be hit exactly, and a turn that goes over is given to the player in last place"),
    )
    single_one: int = _points(100, _SMALL, say("One {face}", face=1), _OFF_AT_ZERO)
    single_five: int = _points(50, _SMALL, say("One {face}", face=5), _OFF_AT_ZERO)
    three_ones: int = _points(1000, _SMALL, say("Three {face}s", face=1), least=50)
    three_twos: int = _points(200, _SMALL, say("Three {face}s", face=2), least=50)
    three_threes: int = _points(300, _SMALL, say("Three {face}s", face=3), least=50)
    three_fours: int = _points(400, _SMALL, say("Three {face}s", face=4), least=50)
    three_fives: int = _points(500, _SMALL, say("Three {face}s", face=5), least=50)
    three_sixes: int = _points(600, _SMALL, say("Three {face}s", face=6), least=50)
    long_sets: str = _choice(
        "double",
        _BIG,
        say("Four or more of a kind"),
        double=say("Each extra die doubles the points"),
        add=say("Each extra die adds the points for three again"),
        flat=say("Fixed points, whatever the number"),
        off=say("No more than three of a kind"),
    )
    four_of_a_kind: int = _points(1000, _BIG, say("Four of a kind"), least=50, when=_fixed_sets)
    five_of_a_kind: int = _points(2000, _BIG, say("Five of a kind"), least=50, when=_fixed_sets)
    six_of_a_kind: int = _points(
        3000, _BIG, say("Six of a kind"), least=50, when=lambda rules: _fixed_sets(rules) and _six_dice(rules)
    )
    add_to_set: str = _choice(
        "off",
        _BIG,
        say("Adding to three of a kind"),
        say("Such as throwing another 3 after keeping three 3s."),
        when=lambda rules: rules.long_sets != "off" and not rules.counts_red,
        off=say("Combinations count only within one throw"),
        on=say("A later die in the same turn may be added"),
    )
    full_house: int = _points(
        0, _BIG, say("Full house"), say("Three of a kind with a pair scores this much extra. 0 turns it off.")
    )
    straight: int = _points(1500, _BIG, say("Straight, 1 to 6"), _OFF_AT_ZERO, when=_six_dice)
    three_pairs: int = _points(1500, _BIG, say("Three pairs"), _OFF_AT_ZERO, when=_six_dice)
    two_triplets: int = _points(2500, _BIG, say("Two triplets"), _OFF_AT_ZERO, when=_six_dice)
    four_and_pair: str = _choice(
        "off",
        _BIG,
        say("Four of a kind and a pair"),
        when=lambda rules: rules.three_pairs and _six_dice(rules),
        on=say("Counts as three pairs"),
        off=say("Does not count as three pairs"),
    )
    short_straights: str = _choice(
        "off", _BIG, say("Runs of five"), say("1 to 5, or 2 to 6."), on=say("They score"), off=say("They do not score")
    )
    low_straight: int = _points(500, _BIG, say("Run from 1 to 5"), when=_runs_score)
    high_straight: int = _points(750, _BIG, say("Run from 2 to 6"), when=_runs_score)
    no_score_six: int = _points(
        0, _BIG, say("Six dice with nothing to keep"), say("They are hot dice. 0 makes it a farkle."), when=_six_dice
    )
    red_doubles: str = _choice(
        "off",
        _BIG,
        say("Red dice"),
        say("In Spicy Farkle, each die has one face with red pips."),
        when=lambda rules: _six_dice(rules) and rules.add_to_set == "off",
        on=say("Each red die doubles the combination it is in"),
        sets=say("Each red die doubles the combination it is in, but single dice do not double"),
        off=say("Red makes no difference"),
    )
    opening: int = _points(
        0, _RISK, say("Points to get on the board"), say("Needed in one turn before a player can start to score.")
    )
    min_bank: int = _points(
        0, _RISK, say("Points needed to bank"), say("In every turn."), when=lambda rules: not rules.must_hit_target
    )
    three_farkles: int = _points(0, _RISK, say("Penalty for three farkles in a row"))
    first_farkle: int = _points(0, _RISK, say("Penalty for a farkle on the first throw"))
    floor: str = _choice(
        "none",
        _RISK,
        say("After a penalty"),
        when=lambda rules: rules.three_farkles or rules.first_farkle,
        none=say("A total may go below 0"),
        zero=say("A total stops at 0"),
    )
    hot_dice: str = _choice(
        "may",
        _RISK,
        say("Hot dice"),
        say("When all the dice have scored."),
        may=say("Bank, or throw them all again"),
        must=say("You must throw them all again"),
    )
    high_stakes: str = _choice(
        "off",
        _RISK,
        say("High Stakes"),
        say("After a bank, the next player may start from those points, with the dice that were left."),
        off=say("Not played"),
        on=say("If that first throw is a farkle, the player who banked loses the points too"),
        safe=say("The player who banked always keeps the points"),
    )
    tie: str = _choice(
        "first",
        _WINNING,
        say("If the game ends in a tie"),
        first=say("Whoever reached that total first wins"),
        playoff=say("The tied players take a turn each until one leads"),
        shared=say("They share the win"),
    )
    dice: int = field(default=6, metadata={"option": Option(_ODD, say("Number of dice"), "", {6: "6", 5: "5"})})
    six_ones: str = _choice(
        "score",
        _ODD,
        say("Six 1s in one throw"),
        when=_six_dice,
        score=say("They score like any six of a kind"),
        wins=say("They win the game at once"),
    )
    toxic_twos: str = _choice(
        "off",
        _ODD,
        say("Four or more 2s in one throw"),
        off=say("They score as usual"),
        on=say("The throw is a farkle"),
    )

    def __post_init__(self) -> None:
        for name, value in self.options().items():
            _check_option(name, value)
        for one, other, clash, why in _CLASHES:
            if clash(self):
                raise BadRules(
                    f"{one} {getattr(self, one)} does not go with {other} {getattr(self, other)}: {why}",
                    say(
                        "“{one}” does not go with “{other}” as they are set: {reason}",
                        one=OPTIONS[one].label,
                        other=OPTIONS[other].label,
                        reason=why,
                    ),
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

_CLASHES: tuple[tuple[str, str, Condition, str], ...] = (
    (
        "four_and_pair",
        "three_pairs",
        lambda rules: rules.four_and_pair == "on" and not rules.three_pairs,
        say("three pairs score nothing"),
    ),
    ("opening", "target", lambda rules: rules.opening > rules.target, say("it is more than the target")),
    ("min_bank", "target", lambda rules: rules.min_bank > rules.target, say("it is more than the target")),
    (
        "min_bank",
        "finish",
        lambda rules: rules.min_bank and rules.must_hit_target,
        say("an exact finish may need a smaller bank"),
    ),
    ("dice", "red_doubles", lambda rules: rules.dice == 5 and rules.counts_red, say("a spicy set has six dice")),
    (
        "add_to_set",
        "red_doubles",
        lambda rules: rules.add_to_set == "on" and rules.counts_red,
        say("red dice are doubled as they are kept"),
    ),
    (
        "add_to_set",
        "long_sets",
        lambda rules: rules.add_to_set == "on" and rules.long_sets == "off",
        say("the added dice would score nothing"),
    ),
)


class Pattern(NamedTuple):
    """A combination of mixed faces. It is worth 0 where it is turned off."""

    name: str
    example: tuple[int, ...]
    points: Callable[[Rules, tuple[int, ...]], int]  # of these sorted values
    any_faces: bool = True  # other faces count too, if there are as many of each as in the example


PATTERNS = (
    Pattern(
        say("Run from 1 to 5"),
        (1, 2, 3, 4, 5),
        lambda rules, _: rules.low_straight * (rules.short_straights == "on"),
        False,
    ),
    Pattern(
        say("Run from 2 to 6"),
        (2, 3, 4, 5, 6),
        lambda rules, _: rules.high_straight * (rules.short_straights == "on"),
        False,
    ),
    # The middle one of five sorted values is always in the triple.
    Pattern(
        say("Full house"),
        (2, 2, 4, 4, 4),
        lambda rules, values: rules.full_house and rules.full_house + rules.triple(values[2]),
    ),
    Pattern(say("Straight, 1 to 6"), (1, 2, 3, 4, 5, 6), lambda rules, _: rules.straight),
    Pattern(say("Three pairs"), (2, 2, 4, 4, 6, 6), lambda rules, _: rules.three_pairs),
    Pattern(
        say("Four of a kind and a pair"),
        (4, 4, 4, 4, 6, 6),
        lambda rules, _: rules.three_pairs * (rules.four_and_pair == "on"),
    ),
    Pattern(say("Two triplets"), (2, 2, 2, 3, 3, 3), lambda rules, _: rules.two_triplets),
)


def value_words(name: str, value: int | str) -> str:
    return Number(value) if isinstance(value, int) else OPTIONS[name].choices[value]


def _refusal(name: str, fault: Callable[[str], str]) -> BadRules:
    """`fault` words the refusal around the option's name for programs, and around its label for pages."""
    return BadRules(fault(name), fault(say("“{label}”", label=OPTIONS[name].label)))


def _check_option(name: str, value: object) -> None:
    choices, least = tuple(OPTIONS[name].choices), OPTIONS[name].least
    if choices:
        if type(value) is not type(choices[0]) or value not in choices:
            allowed = Series(map(str, choices), "or")
            raise _refusal(name, lambda option: f"{option} must be {allowed}, not {quoted(value)}")
        return
    if type(value) is not int:
        raise _refusal(name, lambda option: f"{option} must be a whole number of points, not {quoted(value)}")
    if not least <= value <= MAX_OPTION_POINTS:
        limits = {"least": least, "most": MAX_OPTION_POINTS}
        raise _refusal(
            name, lambda option: say("{option} must be from {least} to {most} points", option=option, **limits)
        )
    if value % POINT_STEP:
        numbers = {"step": POINT_STEP, "points": value}
        raise _refusal(
            name, lambda option: say("{option} must be a multiple of {step}, not {points}", option=option, **numbers)
        )


def read_option(name: object, value: object) -> tuple[str, Any]:
    """An option as typed (`Target`, `"1,500"`), checked and put in the form that `Rules` holds."""
    option = str(name).strip().lower().replace("-", "_")
    if option not in OPTIONS:
        raise BadRules(f"There is no option {quoted(name)}: the options are {Series(OPTIONS)}")
    if isinstance(value, str):
        value = value.strip().lower()
        if choices := OPTIONS[option].choices:
            value = next((each for each in choices if str(each) == re.sub("[ -]", "_", value)), value)
        else:
            try:
                value = 0 if value == "off" else parse_number(value)
            except BadInput as error:
                why = message_of(error)
                raise _refusal(option, lambda name: say("{option}: {reason}", option=name, reason=why)) from None
    _check_option(option, value)
    return option, value
