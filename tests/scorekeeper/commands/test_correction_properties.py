"""Seeded games under every preset and finish, with corrections, answers and camera throws in any order.

CORRECTION_SEEDS=4000 runs a hundred times as many.
"""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from scorekeeper.commands.editor import Change, HeldThrow, Holds, PutIn, Reassign, Shift, TakeOut
from scorekeeper.commands.play import correct, play
from scorekeeper.errors import BadRules, ScorekeeperError
from scorekeeper.formats.records import read_record, write_record
from scorekeeper.game.game import new_game
from scorekeeper.game.moves import Roll
from scorekeeper.referee.referee import see, wait
from scorekeeper.rules.dice import dice_text
from scorekeeper.rules.options import OPTIONS
from scorekeeper.rules.presets import PRESETS, rules_named
from scorekeeper.view.preview import preview_json
from scorekeeper.view.table import state_json
from scorekeeper.view.turns import sheet_json
from tests.scorekeeper.playing import through_json
from tests.scorekeeper.random_games import NAMES, random_move, random_sighting, throw

SEEDS = int(os.environ.get("CORRECTION_SEEDS", "40"))
BATCHES = 4


def start(seed, chance):
    presets, finishes = list(PRESETS), list(OPTIONS["finish"].choices)
    options = {"finish": finishes[seed % len(finishes)], "target": chance.choice([2000, 6000])}
    options["high_stakes"] = chance.choice(list(OPTIONS["high_stakes"].choices))
    try:
        rules = rules_named(presets[seed % len(presets)], options)
    except BadRules:
        rules = rules_named("spicy", options)
    if seed % 5 == 4:
        return new_game(rules, NAMES, [NAMES[::2], NAMES[1::2]])
    return new_game(rules, NAMES[: chance.randint(2, 4)])


def random_correction(chance, game):
    played = chance.choice([each for each in game.played if each.turn] or [None])
    turn, seat = played.row.id if played else 0, chance.randrange(len(game.state.seats))
    throws = [HeldThrow(each.dice, each.whole, each.origin.entry) for each in played.turn.throws] if played else []
    if throws:
        at = chance.randrange(len(throws))
        throws[at] = HeldThrow(throw(chance, len(throws[at].dice)), throws[at].whole, throws[at].entry)
    stakes = game.rules.high_stakes != "off" and chance.random() < 0.3
    holds = chance.choice(
        [
            Holds(points=chance.choice([50, 500, 2500]), left=chance.randint(0, 5), stakes=stakes),
            Holds(ending=chance.choice(["farkle", "first_farkle", "pass"]), stakes=stakes),
            Holds(ending=chance.choice(["", "", "bank", "farkle"]), throws=tuple(throws), stakes=stakes),
        ]
    )
    kinds = [Change(turn, holds)] * 3 + [Reassign(turn, seat), TakeOut(turn), PutIn(turn, seat, holds)]
    return chance.choice([*kinds, Shift(turn, seat)])


def own_points(game):
    """By row. A turn that does not count, such as one after the game's end, is a conflict on show."""
    counted = (each for each in game.played if each.turn and not each.conflicts and not each.is_open)
    return {each.row.id: (each.turn.seat, each.turn.points - each.turn.inherited) for each in counted}


def check_correction(before, correction, now):
    game = correct(before, [correction], now=now)
    named = 0 if isinstance(correction, PutIn) else correction.turn
    old, new = own_points(before), own_points(game)
    for row in old.keys() & new.keys() - {named}:
        assert old[row][1] == new[row][1]
        assert old[row][0] == new[row][0] or isinstance(correction, Shift)
    if not isinstance(correction, Shift):
        places = [{row.id: row.place for row in each.rows} for each in (before, game)]
        assert all(places[1].get(row, place) == place for row, place in places[0].items())
    if len(game.conflicts) == len(before.conflicts) and not (before.conflicts or game.state.over or before.state.over):
        assert rounds_the_table(game) == rounds_the_table(before)
    preview = preview_json(before, correct(before, [correction], now=now + 1), named)
    assert [each["after"] for each in preview["players"]] == [seat.total for seat in game.state.seats]
    return game


def check_undo(before, game, now):
    undone = play(game, "undo", now=now)
    assert (undone.rows, undone.state) == (before.rows, before.state)
    assert set(before.questions) <= set(undone.questions)
    assert any(event["kind"] == "undo" for event in state_json(undone)["events"])
    assert play(undone, "redo", now=now).rows == game.rows


def words_of_people(game, vouched_for):
    """What was tapped, and the throws that were corrected or answered for, each in its turn and for its player."""
    return Counter(
        (row.id, row.seat, line)
        for row in game.rows
        for line in row.lines
        if line.origin.source == "hand" or (isinstance(line.move, Roll) and line.origin.sighting in vouched_for)
    )


def rounds_the_table(game):
    order = game.state.order
    return set(zip(order, order[1:] + order[:1], strict=True))


def play_one(seed):
    chance, counts = random.Random(seed), Counter()
    game, vouched_for = start(seed, chance), set()
    for now in range(4, 320, 4):
        before, kind = game, chance.random()
        if seed % 3 and kind < 0.4:
            game = wait(see(game, random_sighting(chance), now=now), now + chance.choice([1, 1, 3]))
            assert not words_of_people(before, vouched_for) - words_of_people(game, vouched_for)
        else:
            with suppress(ScorekeeperError):
                if kind > 0.8 or game.state.over:
                    game = check_correction(game, correction := random_correction(chance, game), now)
                    if isinstance(correction, Change | Reassign) and (at := game.find_row(correction.turn)) is not None:
                        vouched_for |= {line.origin.sighting for line in game.rows[at].lines}
                    counts["corrections"] += 1
                elif kind > 0.6:
                    game = play(game, move := random_move(chance, game), now=now)
                    answered = (each for each in before.questions if move.startswith(f"answer {each.id} "))
                    vouched_for |= {number for each in answered for number in each.sightings}
                    if move == "undo":
                        vouched_for.clear()
                else:
                    roll = f"roll {dice_text(throw(chance, game.state.turn.dice_left))}"
                    game = play(game, chance.choice([roll, "bank", "stakes", "score 550 left 3", "score 700"]), now=now)
            if len(game.undo_stack.done) == len(before.undo_stack.done) + 1 and game.entries[-1].action != "redo":
                check_undo(before, game, now)
        state_json(game)
    assert len(sheet_json(game)["turns"]) == len(game.state.turns)
    again = through_json(game)
    assert (again.rows, again.questions) == (game.rows, game.questions)
    assert read_record(write_record(game)).state.turn.seat == game.state.turn.seat
    assert [s.total for s in read_record(write_record(game)).state.seats] == [s.total for s in game.state.seats]
    return counts


@pytest.mark.parametrize("batch", range(BATCHES))
def test_corrections_change_only_what_they_name_and_a_persons_word_stands(batch):
    counts = sum(map(play_one, range(batch, SEEDS, BATCHES)), Counter())
    assert counts["corrections"] > 5 * SEEDS / BATCHES
