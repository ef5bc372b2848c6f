from dataclasses import replace
from random import Random

import pytest

from scorekeeper.autoplay.stand_in import seats_sent_away, unattended_move
from scorekeeper.autoplay.timer import Timer, timer_seconds
from scorekeeper.autoplay.virtual_dice import VirtualDice
from scorekeeper.commands.play import play
from scorekeeper.game.game import Player, new_game
from scorekeeper.referee.referee import see
from scorekeeper.rules.presets import rules_named
from tests.support.sightings import sighting


def game_after(*moves, rules="classic", players=("Ann", "Bo")):
    game = replace(new_game(rules_named(rules), players), settings={"timer_seconds": 30})
    for move in moves:
        game = play(game, move)
    return game


def step(game, **options):
    move = unattended_move(game, VirtualDice(Random(game.version)), None, **options)
    return play(game, move.text, source=move.source)


def finish_turn(game, **options):
    turns = game.state.turns_finished
    while game.state.turns_finished == turns and game.status == "playing":
        game = step(game, **options)
    return game


@pytest.mark.parametrize(("moves", "banked"), [(["roll 5 2 3 3 4 6"], 50), (["roll 1 5 3 3 4 6", "keep 1"], 100)])
def test_the_stand_in_banks_what_is_already_thrown(moves, banked):
    (turn,) = finish_turn(game_after(*moves)).state.turns
    assert (turn.banked, len(turn.throws), turn.end.source) == (banked, 1, "stand-in")


@pytest.mark.parametrize("moves", [[], ["roll 5 2 3 3 4 6"]])
def test_where_it_may_not_bank_it_plays_on_with_virtual_dice(moves):
    (turn,) = finish_turn(game_after(*moves, rules="boxed")).state.turns
    assert turn.throws[-1].origin.source == "stand-in"
    assert turn.outcome == "farkle" or turn.banked >= 500


def test_a_seat_whose_phone_has_gone_is_sent_away_only_if_it_has_not_played():
    assert seats_sent_away(step(game_after(), phone_gone=True)) == {0}
    assert not finish_turn(game_after("kept 1"), phone_gone=True).state.seats[0].away
    assert seats_sent_away(game_after("away Ann")) == set()


@pytest.mark.parametrize("phone_gone", [False, True])
def test_a_table_where_nobody_plays_is_paused_and_can_be_resumed(phone_gone):
    game = game_after(rules="spicy")
    while game.status == "playing":
        game = finish_turn(game, phone_gone=phone_gone)
    assert (game.status, game.state.turns_finished) == ("paused", 4)
    assert finish_turn(play(game, "resume")).state.turns_finished == 5


def test_seats_marked_away_are_played_to_the_end():
    game = game_after("away Ann", "away Bo")
    while game.status == "playing":
        game = step(game)
    assert game.status == "finished"


def test_undoing_a_computers_throw_does_not_get_it_other_dice():
    thrown = step(game_after(players=[Player("Bot", plays="easy"), "Ann"]))
    assert step(play(thrown, "undo")).state.turns == thrown.state.turns


def seen(clock, game, now):
    return clock.following(replace(game, revision=clock.revision + 1), now)


def test_the_clock_runs_through_a_turn_and_starts_again_for_the_next():
    clock = seen(seen(Timer(), game_after(), 100), game_after("kept 1"), 110)
    assert (clock.left(125), clock.is_up(129), clock.is_up(130)) == (5, False, True)
    assert seen(clock, game_after("kept 1", "bank"), 125).left(130) == 25
    assert clock.following(game_after("farkle"), 125) == clock, "older news changes nothing"


@pytest.mark.parametrize(
    "hold_up", [lambda game: play(game, "pause"), lambda game: see(game, sighting("1 5? 3 3 4 6"))]
)
def test_a_pause_or_an_open_question_stops_the_clock(hold_up):
    held = seen(seen(Timer(), game_after(), 0), hold_up(game_after()), 10)
    assert (held.left(1000), held.is_up(1000)) == (20, False)
    assert seen(held, game_after(), 1000).left(1005) == 15


def test_undoing_the_stand_ins_move_gives_the_player_time_again():
    clock = seen(seen(Timer(), game_after(), 0), game_after("kept 1"), 31)
    assert seen(clock, game_after("kept 1", "undo"), 32).left(32) == 30


@pytest.mark.parametrize("setting", [None, True, "30", -5, 1.5, 10**9, [30]])
def test_a_timer_setting_that_makes_no_sense_is_off(setting):
    assert timer_seconds(replace(game_after(), settings={"timer_seconds": setting})) == 0
