"""The rules of a game: one frozen value, and the five presets."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from scorekeeper.errors import BadInput, BadRules
from scorekeeper.limits import MAX_OPTION_POINTS
from scorekeeper.words import listed, parse_number, quoted

POINT_STEP = 50
TRIPLE_OPTIONS = ("three_ones", "three_twos", "three_threes", "three_fours", "three_fives", "three_sixes")
NEVER_ZERO = ("target", *TRIPLE_OPTIONS)
CHOICES = {
    "finish": ("at_once", "last_round", "equal_turns"),
    "long_sets": ("double", "add", "flat", "off"),
    "four_and_pair": ("on", "off"),
    "short_straights": ("on", "off"),
    "red_doubles": ("on", "sets", "off"),
    "hot_dice": ("may", "must"),
    "high_stakes": ("off", "on", "safe"),
    "tie": ("first", "playoff"),
}


@dataclass(frozen=True)
class Rules:
    """The defaults are `classic`. Rules with the same options are equal, whichever preset they began as."""

    preset: str = field(default="classic", compare=False)
    target: int = 5000
    finish: str = "at_once"
    single_one: int = 100
    single_five: int = 50
    three_ones: int = 1000
    three_twos: int = 200
    three_threes: int = 300
    three_fours: int = 400
    three_fives: int = 500
    three_sixes: int = 600
    long_sets: str = "double"
    straight: int = 1500
    three_pairs: int = 1500
    two_triplets: int = 2500
    four_and_pair: str = "off"
    short_straights: str = "off"
    no_score_six: int = 0
    red_doubles: str = "off"
    opening: int = 0
    min_bank: int = 0
    three_farkles: int = 0
    hot_dice: str = "may"
    high_stakes: str = "off"
    tie: str = "first"

    def __post_init__(self) -> None:
        for name, value in self.options().items():
            _check_option(name, value)
        if self.four_and_pair == "on" and not self.three_pairs:
            raise BadRules(
                "Four of a kind with a pair cannot count as three pairs when three pairs score nothing: "
                "turn four_and_pair off, or give three_pairs some points"
            )
        for name, what in (("opening", "opening score"), ("min_bank", "least bank")):
            if getattr(self, name) > self.target:
                raise BadRules(
                    f"The {what} ({name} {getattr(self, name):,}) is more than the target ({self.target:,}), "
                    "so reaching the target would not be enough to bank"
                )

    @property
    def counts_red(self) -> bool:
        return self.red_doubles != "off"

    def triple(self, value: int) -> int:
        return int(getattr(self, TRIPLE_OPTIONS[value - 1]))

    def single(self, value: int) -> int:
        return {1: self.single_one, 5: self.single_five}.get(value, 0)

    def options(self) -> dict[str, int | str]:
        return {name: getattr(self, name) for name in OPTION_NAMES}

    def changes(self) -> dict[str, int | str]:
        """The options that differ from the preset."""
        usual = PRESETS[self.preset].options()
        return {name: value for name, value in self.options().items() if value != usual[name]}

    def with_options(self, options: Mapping[str, object]) -> "Rules":
        if not isinstance(options, Mapping):
            raise BadRules("The options must be names with their values")
        changes: dict[str, Any] = dict(read_option(name, value) for name, value in options.items())
        return replace(self, **changes)


OPTION_NAMES = tuple(option.name for option in fields(Rules) if option.name != "preset")


def _check_option(name: str, value: object) -> None:
    if name in CHOICES:
        if value not in CHOICES[name]:
            raise BadRules(f"{name} must be {listed(CHOICES[name], 'or')}, not {quoted(value)}")
        return
    least = POINT_STEP if name in NEVER_ZERO else 0
    if type(value) is not int:
        raise BadRules(f"{name} must be a whole number of points, not {quoted(value)}")
    if not least <= value <= MAX_OPTION_POINTS:
        raise BadRules(f"{name} must be from {least} to {MAX_OPTION_POINTS:,} points")
    if value % POINT_STEP:
        raise BadRules(f"{name} must be a multiple of {POINT_STEP}, not {value:,}")


def read_option(name: object, value: object) -> tuple[str, object]:
    """An option as typed (`Target`, `"1,500"`), checked and put in the form that `Rules` holds."""
    option = str(name).strip().lower().replace("-", "_")
    if option not in OPTION_NAMES:
        raise BadRules(f"There is no option {quoted(name)}: the options are {listed(OPTION_NAMES)}")
    if isinstance(value, str):
        value = value.strip().lower()
        if option not in CHOICES:
            try:
                value = 0 if value == "off" else parse_number(value)
            except BadInput as error:
                raise BadRules(f"{option} takes points, and {error}") from None
    _check_option(option, value)
    return option, value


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
    )
}


def rules_named(preset: object, options: Mapping[str, object] | None = None) -> Rules:
    rules = PRESETS.get(preset.strip().lower()) if isinstance(preset, str) else None
    if rules is None:
        raise BadRules(f"There are no rules called {quoted(preset)}: choose {listed(PRESETS, 'or')}")
    return rules if options is None else rules.with_options(options)
