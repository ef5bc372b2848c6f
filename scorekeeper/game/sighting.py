"""What a camera reported, and the stories that the referee tells of it. These are stored beside a game's log."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from scorekeeper.game.moves import Move
from scorekeeper.game.question import Box
from scorekeeper.rules.dice import Dice, Die

Conclusions = tuple[Move, ...]  # what must have happened just before a move, though nobody tapped it
Reason = Literal["", "count", "unseen", "photo"]  # to ask about a throw, or to ask without waiting for later play
Terms = tuple[tuple[str, float], ...]  # the features of a cost, by name


class SightedDie(Struct, frozen=True, omit_defaults=True):
    """Evidence is in log odds."""

    die: Die
    box: Box | None = None  # in fractions of the picture
    runner_up: int = 0
    margin: float = 9.0  # of its value over the runner-up
    colour_margin: float = 9.0
    presence: float = 9.0  # that it is a die at all
    track: int = 0  # the same for as long as it lies in one place
    stayed: bool = False  # it lay there at the sighting before
    covered: bool = False
    tumbled: float = 4.0  # by its motion alone, that it fell freely and was not put there
    hidden: float = 0.0  # seconds for which it may have lain there before it could be seen
    age: float = 0.0  # seconds since then
    place: tuple[float, float] | None = None  # on the table, in die widths
    clearance: float = 9.0  # from the nearest part of the table that cannot be seen, in die widths
    glimpsed: bool = False  # it went out of sight as soon as it had stopped, or before it could be read


class Sighting(Struct, frozen=True, omit_defaults=True):
    """The table at rest, and how it came to be so."""

    dice: tuple[SightedDie, ...] = ()
    left: tuple[SightedDie, ...] = ()  # dice that have been out of sight for their `age`, and may be the new ones
    side: float | None = None  # the bearing, in radians, from which the new ones came
    clear_ago: float = 0.0  # how long before they came the picture last held no hand
    unseen: float = 0.0  # the longest gap in the frames, in seconds
    asked_for: bool = False  # "Read now" or a photo
    jpeg: bytes = b""  # the service moves this to a file, and sets `picture`
    picture: str = ""
    number: int = 0
    time: float = 0.0
    out_of_turn: bool = False  # nobody was due to throw real dice, so it counts only on a person's word
    t: float | None = None  # by the camera's own clock, as the dice's ages are

    @property
    def arrived(self) -> tuple[SightedDie, ...]:
        return tuple(each for each in self.dice if not each.stayed)

    @property
    def first_age(self) -> float:
        """Of the first die to arrive, from whose coming the ages of those that left are counted."""
        return max((each.age for each in self.dice if not each.stayed), default=0.0)

    def seconds_after(self, earlier: "Sighting | Landed") -> float:
        """By the camera's clock unless it has started afresh, since a backlog of frames arrives all at once."""
        if self.t is not None and earlier.t is not None and self.t > earlier.t:
            return self.t - earlier.t
        return self.time - earlier.time


class Told(Struct, frozen=True, omit_defaults=True):
    """One move, as a story has it."""

    key: str  # the same in every story: its sighting's number, with `m` for a throw that was missed before it
    move: Move | None  # none where the conclusions end the game, or hand over to someone with no real dice
    conclusions: Conclusions = ()
    fallen: tuple[SightedDie, ...] = ()
    picture: str = ""
    time: float = 0.0
    doubt: Reason = ""

    @property
    def sighting(self) -> int:
        return int(self.key.removesuffix("m"))


class Landed(Struct, frozen=True, omit_defaults=True):
    """When a throw was seen, and which dice it was."""

    tracks: tuple[int, ...]
    time: float
    t: float | None = None


class Learnt(Struct, frozen=True, omit_defaults=True):
    """What a story has learnt of this table."""

    sides: dict[int, tuple[float, ...]] = {}  # the bearings of each seat's latest throws
    usual: dict[str, float] = {}  # how throws look here: a running mean of each measure
    kept_in_view: float = 0.5  # the share of keeps that stay in the picture
    throws: int = 0
    times: dict[str, int] = {}  # that each of a few rare things has happened, by the name of its feature
    spare: tuple[tuple[int, int], ...] = ()  # the track and value of each die that is no part of the game
    turned: tuple[int, ...] = ()  # the tracks of kept dice that have since been turned to another face
    taken: tuple[int, ...] = ()  # the tracks of hidden dice that are thought to have turned up elsewhere
    last_throw: Landed | None = None
    takes_six: bool = False  # the stakes after a bank of hot dice, which no camera can see: the table says


class Story(Struct, frozen=True, omit_defaults=True):
    cost: float = 0.0  # the log odds against it, over the best story
    told: tuple[Told, ...] = ()
    short: Sighting | None = None  # part of a throw, whose other dice are yet to land
    habits: Learnt = Learnt()
    terms: Terms = ()  # what it paid for the latest sighting; never stored


class Watch(Struct, frozen=True, omit_defaults=True):
    stories: tuple[Story, ...] = (Story(),)  # the best first, which is the one on the sheet
    start: tuple[int, int] | None = None  # they all follow the row with this id, or 0, and so many of its lines
    entries: dict[str, int] = {}  # the ids of the best story's moves, by key
    asked: tuple[int, ...] = ()  # the open questions that these stories may still settle
    waiting: tuple[Sighting, ...] = ()  # until someone is due to throw real dice
    sightings: int = 0
    time: float = 0.0  # of the latest
    is_live: bool = False  # it came from a camera that will see the next throw too, and not from a photo
    bank_at: float = 0.0  # when the bank that would end the game is concluded, unless a throw comes first
    answer_keys: tuple[str, ...] = ()  # format 1 kept the keys of answers that added nothing to the log


def faces(dice: Iterable[SightedDie]) -> Dice:
    return tuple(each.die for each in dice)
