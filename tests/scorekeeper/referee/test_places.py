"""What the places of dice tell the referee. A die's track is the column in which it lies."""

from typing import Any

from msgspec import structs

from scorekeeper.game.sighting import Landed, Learnt, SightedDie, Sighting
from scorekeeper.referee import costs
from scorekeeper.referee.evidence import still_away
from scorekeeper.referee.roles import Roles
from tests.scorekeeper.playing import Table, sighted

Dice = tuple[SightedDie, ...]


def landed(dice: str, column: int, **evidence: Any) -> Dice:
    words = enumerate(dice.split(), start=column)
    return tuple(sighted(word, track=at, place=(2.0 * at, 0.0), **evidence) for at, word in words)


def lying(dice: Dice, age: float = 5.0) -> Dice:
    return tuple(structs.replace(each, stayed=True, age=age) for each in dice)


def test_a_die_that_lay_under_a_hand_completes_its_throw() -> None:
    first = landed("5 5 2 3 4", 1, clearance=0.5)
    table = Table().hear(Sighting(first))
    table.hear(Sighting((*lying(first, 2), *landed("5", 6, tumbled=-1.0, hidden=2.5))), after=2).wait()
    assert (table.moves, table.asked) == (["roll 5 5 2 3 4 5"], None)


def test_a_seventh_die_that_nobody_touches_costs_no_throw() -> None:
    spare, first = lying(landed("1", 30), 60), landed("1 5 2 3 3 6", 1)
    table = Table().hear(Sighting((*spare, *first)))
    table.hear(Sighting((*spare, *lying(first[:2]), *landed("5 2 3 4", 7)), lying(first[2:], 3), clear_ago=1))
    assert (table.moves, table.asked) == (["roll 1 5 2 3 3 6", "keep 1 5", "roll 5 2 3 4"], None)


def test_a_kept_die_that_a_throw_knocks_over_is_still_kept_for_the_rest_of_the_turn() -> None:
    first, second = landed("1 5 2 3 3 6", 1), landed("1 2 3 4", 7)
    knocked = (sighted("6", track=20, place=(4.0, 1.0), tumbled=0.0),)
    table = Table().hear(Sighting(first))
    left = (*lying(first[1:2], 0.3), *lying(first[2:], 3))
    table.hear(Sighting((*lying(first[:1]), *knocked, *second), left, clear_ago=1))
    kept = lying((first[0], *knocked, second[0]))
    table.hear(Sighting((*kept, *landed("5 2 3", 11)), lying(second[1:], 3), clear_ago=1))
    assert table.moves[1:] == ["keep 1 5", "roll 1 2 3 4", "keep 1", "roll 5 2 3"]


def test_a_farkle_that_is_snatched_up_as_it_stops_is_still_a_throw() -> None:
    first = landed("1 5 2 3 3 6", 1)
    snatched = landed("2 3 4 6", 7, covered=True, glimpsed=True)
    table = Table().hear(Sighting(first)).hear(Sighting((*lying(first[:2]), *snatched), lying(first[2:], 3), None, 1))
    assert table.standing == ([0, 0], "Bo", 0)


def test_a_thing_in_a_photo_that_looks_rather_like_a_die_is_asked_about() -> None:
    photo = Sighting((*landed("1 6 6", 1), *landed("2", 4, presence=0.9)), asked_for=True)
    assert Table().play("roll 1 5 2 3 3 6", "keep 1 5").hear(photo).asked == "count"


def test_a_die_that_is_seen_again_was_not_moved_from_under_the_hand() -> None:
    first = landed("1 1 5 5 5 2", 1)
    kept, thrown = lying(first[:5]), landed("5", 20, tumbled=1.0)
    hidden = tuple(structs.replace(each, covered=True, age=0.1) for each in kept)
    table = Table().hear(Sighting(first)).hear(Sighting((*hidden, *thrown), (*hidden, *lying(first[5:], 3)), None, 1))
    assert table.moves == ["roll 1 1 5 5 5 2"]
    table.hear(Sighting((*kept, *lying(thrown, 2))), after=2)
    assert table.moves[1:] == ["keep 1 1 5 5 5", "roll 5"]


def test_a_kept_die_that_a_throw_knocks_may_be_reported_after_that_throw() -> None:
    first, second = landed("1 5 2 3 3 6", 1), landed("1 2 3 4", 7)
    table, struck = Table().hear(Sighting(first, t=5)), lying(first[1:2], 0.2)
    table.hear(Sighting((*lying(first[:1]), *second), (*struck, *lying(first[2:], 3)), clear_ago=1, t=10))
    knocked = sighted("5", track=20, place=(4.0, 0.8), age=0.3)
    table.hear(Sighting((*lying((first[0], *second), 0.5), knocked), struck, t=10.3), after=0.3).pause(25)
    assert (table.moves[1:], table.asked) == (["keep 1 5", "roll 1 2 3 4"], None)


def test_a_die_that_tips_over_as_its_throw_ends_counts_as_it_comes_to_rest() -> None:
    first = landed("1 5 2 3 3 6", 1)
    tipped = sighted("1", track=9, place=(12.3, 0.0), tumbled=2.0, hidden=1.5, age=0.4)
    table = Table().hear(Sighting(first))
    table.hear(Sighting((*lying(first[:5], 0.7), tipped), lying(first[5:], -0.3)), after=0.2).wait()
    assert table.moves == ["roll 1 5 2 3 3 1"]


def test_a_die_that_was_only_glimpsed_gives_way_to_the_one_that_is_then_seen_there() -> None:
    glimpsed = landed("6 2 1", 1, covered=True, glimpsed=True)
    seen = sighted("3", track=9, place=(6.4, 0.0), tumbled=2.8, hidden=1.1, age=0.7)
    rest = landed("6 4 5", 10, tumbled=2.2, hidden=1.3, age=0.7)
    table = Table().hear(Sighting(glimpsed))
    still = lying(landed("6 2", 1), 1.1)
    table.hear(Sighting((*still, seen, *rest), lying(glimpsed[2:], 0.3)), after=0.9).wait()
    assert table.moves == ["roll 6 2 3 6 4 5"]


def test_a_die_that_shows_again_as_and_where_it_was_has_not_been_thrown_meanwhile() -> None:
    left, habits = lying(landed("3 4", 30), 1.5), Learnt(last_throw=Landed((1, 2, 3, 4, 5, 6), time=100.0))
    back = sighted("3", track=40, place=left[0].place)
    assert still_away(Sighting((back,), left, time=100.3), habits, ()) == left[:1]


def test_two_dice_that_clearly_roll_were_not_merely_dropped() -> None:
    def cost_of_no_throw(tumbled: float) -> float:
        dice = (*landed("4", 7, tumbled=4.0), *landed("6", 8, tumbled=tumbled))
        return Roles(Sighting(dice), lying(landed("2 3", 1), 2)).with_no_throw.total

    assert cost_of_no_throw(4.0) > cost_of_no_throw(-4.0) + costs.ASK_WITHIN
