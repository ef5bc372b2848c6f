"""Who threw, where the dice alone cannot say."""

import pytest

from tests.scorekeeper.playing import EAST, FARKLE, NORTH, SOUTH, WEST, Table

ONE_AND_FIVE = "1 5 2 3 3 6"
STRAIGHT = "1 2 3 4 5 6"


def seated(table: Table, *sides: float, rounds: int = 2) -> Table:
    for side in sides * rounds:
        table.see(FARKLE, side=side)
    return table


@pytest.mark.parametrize(("side", "standing"), [(SOUTH, ([0, 0], "Ann", 1500)), (NORTH, ([1500, 0], "Bo", 0))])
def test_after_hot_dice_the_side_tells_a_bank_from_a_throw(side: float, standing: tuple) -> None:
    table = seated(Table(), SOUTH, NORTH).see(STRAIGHT, side=SOUTH).see(ONE_AND_FIVE, side=side).wait()
    assert (table.standing, table.asked) == (standing, None)


@pytest.mark.parametrize(("side", "standing"), [(SOUTH, ([0, 0], "Ann", 500)), (NORTH, ([500, 0], "Bo", 500))])
def test_the_side_tells_who_throws_the_dice_that_were_left(side: float, standing: tuple) -> None:
    table = seated(Table("spicy", high_stakes="on"), SOUTH, NORTH).see("5 5 5 2 3 6", side=SOUTH)
    assert (table.see("1 2 3", side=side).wait().standing, table.asked) == (standing, None)


def test_two_players_on_one_side_are_asked() -> None:
    table = seated(Table(), SOUTH, SOUTH).see(STRAIGHT, ONE_AND_FIVE, side=SOUTH).wait()
    assert (table.question["text"], sorted(table.choices)) == ("Who threw these dice?", ["Ann", "Bo"])
    assert table.answer("Bo").standing == ([1500, 0], "Bo", 0)


@pytest.mark.parametrize("now", [(NORTH, SOUTH), (WEST, EAST)], ids=["seats changed", "camera turned"])
def test_sides_are_learnt_again(now: tuple[float, float]) -> None:
    table = seated(seated(Table(), SOUTH, NORTH), *now, rounds=3)
    exchanged_by = table.now
    table.see(STRAIGHT, side=now[0]).see(ONE_AND_FIVE, side=now[1]).wait()
    if table.asked:  # seats that are exchanged look just like a turn that was missed
        assert table.question["time"] <= exchanged_by
        table.answer("1")
    assert (table.standing, table.asked) == (([1500, 0], "Bo", 0), None)


def test_later_play_settles_a_doubt_and_the_revision_is_announced() -> None:
    table = seated(Table(), SOUTH, NORTH).see(STRAIGHT, side=SOUTH).see(ONE_AND_FIVE)
    assert (table.standing, table.asked) == (([0, 0], "Ann", 1500), None)
    table.see("1 2 3 4", side=NORTH)
    assert (table.standing, table.asked) == (([1500, 0], "Bo", 150), None)
    assert "revised" in table.events
    assert table.play("undo").standing == ([0, 0], "Ann", 1500)


def test_a_heap_pushed_across_is_no_throw_once_the_next_player_throws() -> None:
    table = seated(Table(), SOUTH, NORTH).see(FARKLE, side=SOUTH)
    table.see("1 2 2 3 4 4", side=SOUTH, tumbled=0.0).see(ONE_AND_FIVE, side=NORTH).see("1 2 3 4", side=NORTH)
    assert (table.standing, table.asked) == (([0, 0], "Bo", 150), None)
