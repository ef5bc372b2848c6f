"""What was being asked in a game of format 1, 2 or 3, which stored the referee's stories and not its questions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from msgspec import Struct, structs

from scorekeeper.formats.shapes import checked
from scorekeeper.game.game import Game, Position
from scorekeeper.game.moves import Move, Roll, dice_of
from scorekeeper.game.question import Box, Kind, Question, ShownDie
from scorekeeper.game.sheet import Line
from scorekeeper.game.sighting import Watch
from scorekeeper.game.state import Origin
from scorekeeper.referee.conclusions import as_inferred
from scorekeeper.referee.questions import gist, question_about
from scorekeeper.referee.retelling import BEFORE_ALL, move_before
from scorekeeper.rules.dice import Die
from scorekeeper.rules.scoring import as_counted

_ASKED_WITHIN, _STAYED_ASKED_WITHIN = 2.5, 4.5


class _Die(Struct):
    die: Die
    box: Box | None = None
    margin: float = 9.0
    presence: float = 9.0
    stayed: bool = False


class _Sighting(Struct):
    dice: list[_Die] = []
    seen: list[_Die] = []  # as format 1 called them
    picture: str = ""
    time: float = 0.0


class _Told(Struct):
    key: str
    move: Move
    conclusions: tuple[Move, ...] = ()
    fallen: list[_Die] = []
    picture: str = ""
    time: float = 0.0
    doubt: str = ""


class _Story(Struct):
    cost: float = 0.0
    told: list[_Told] = []
    short: _Sighting | None = None


class _Watch(Struct):
    stories: list[_Story] = []
    after: int = 0
    entries: dict[str, int] = {}
    waiting: list[_Sighting] = []
    asked: tuple[str, ...] = ()
    answer_keys: tuple[str, ...] = ()


def with_questions(game: Game, stored: object, before_answers: Mapping[int, Any] | None = None) -> Game:
    """`before_answers` holds the referee's state before each answer, so that undoing one brings its question back."""
    entries, last_id = list(game.entries), game.last_id
    for number, state in (before_answers or {}).items():
        if 0 < number <= game.version and entries[number - 1].action == "answer":
            for question in list(_questions(game.at(number - 1), checked(state, _Watch)))[:1]:
                asked = structs.replace(question, id=(last_id := last_id + 1))
                entries[number - 1] = structs.replace(entries[number - 1], asked=(asked,), closed=(asked.id,))
    game, watch = game.with_log(entries) if last_id > game.last_id else game, checked(stored, _Watch)
    game = game.with_questions(_questions(game, watch), game.updated_at, since=0)
    return replace(game, watch=Watch(answer_keys=watch.answer_keys))


def _questions(game: Game, watch: _Watch) -> Iterator[Question]:
    best, *rivals = watch.stories or [_Story()]
    places = {place for place, told in enumerate(best.told) if told.doubt in ("count", "unseen")}
    for rival in rivals:
        place = _parting(best, rival)
        keys = {told.key for each in (best, rival) for told in each.told[place : place + 1]}
        if rival.cost < (_STAYED_ASKED_WITHIN if keys & set(watch.asked) else _ASKED_WITHIN) and keys:
            places.add(place)
    found = [_where_they_part(game, watch, place) for place in sorted(places)]
    found.append(_unscored(game, [*filter(None, [best.short]), *watch.waiting]))
    yield from filter(None, found)


def _parting(one: _Story, other: _Story) -> int:
    pairs = enumerate(zip(one.told, other.told, strict=False))
    unlike = (place for place, (a, b) in pairs if gist(_lines(a, 0)) != gist(_lines(b, 0)))
    return next(unlike, min(len(one.told), len(other.told)))


def _lines(told: _Told, sighting: int) -> list[Line]:
    return [*as_inferred(told.conclusions), Line(told.move, Origin(0, "camera", told.picture, sighting))]


def _where_they_part(game: Game, watch: _Watch, place: int) -> Question | None:
    """Each of the camera's old moves has its entry's id for its sighting's number."""
    best = watch.stories[0]
    stories = [each for each in watch.stories if each is best or _parting(best, each) == place]
    tolds = [told for each in stories for told in each.told[place : place + 1] if not told.key.startswith("e")]
    if not tolds:
        return None
    subject = min(tolds, key=lambda told: told.time)
    is_scored = any(told.time <= subject.time for told in best.told[place : place + 1] if told in tolds)
    number = watch.entries.get(best.told[place].key, 0) if is_scored else game.version + 1 + place
    ways = [
        [
            line
            for told in each.told[place : place + 1]
            if told in tolds and told.time <= subject.time
            for line in _lines(told, number)
        ]
        for each in stories
    ]
    before = watch.entries.get(best.told[place - 1].key, 0) if place else watch.after
    found = game.find(before)
    is_a_die = len(tolds) == len(stories) > 1 and all(told.conclusions == subject.conclusions for told in tolds)
    kind: Kind = (
        "count"
        if subject.doubt == "count"
        else "unseen"
        if subject.doubt == "unseen"
        else "die"
        if is_a_die
        else "before"
    )
    dice = tuple(
        ShownDie(die, each.box, each.margin < _ASKED_WITHIN)
        for each, die in zip(subject.fallen, dice_of(subject.move), strict=False)
    )
    about = Question(kind, (), sightings=(number,), time=subject.time, dice=dice, picture=subject.picture)
    return question_about(game, about, found or BEFORE_ALL, [*ways, []]) if found or not before else None


def _unscored(game: Game, sightings: Sequence[_Sighting]) -> Question | None:
    """Throws that waited stay unscored, behind one question. It holds as many of them as can be played."""
    lines, shown, after = list[Line](), None, move_before(game, Position(len(game.rows), 0))
    for number, sighting in enumerate(sightings, start=2 * game.version + 100):
        dice = [each for each in sighting.dice or sighting.seen if not each.stayed and each.presence > 0]
        if not (thrown := as_counted(game.rules, [each.die for each in dice])[: game.rules.dice]):
            continue
        line = Line(Roll(thrown), Origin(0, "camera", sighting.picture, number))
        about = shown or Question(
            "unscored", (), sightings=(number,), time=sighting.time, picture=sighting.picture,
            dice=tuple(ShownDie(die, each.box) for die, each in zip(thrown, dice, strict=False)),
        )  # fmt: skip
        if longer := question_about(game, about, after, [[], [*lines, line]]):
            lines, shown = [*lines, line], longer
    return shown
