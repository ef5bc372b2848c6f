"""The demo's drawn players. They play a seeded game of their own, of which the table is told nothing."""

from collections.abc import Iterator
from random import Random

from scorekeeper.game.fold import apply, bank_refusal, keeps_of
from scorekeeper.game.game import Game, new_game
from scorekeeper.game.moves import Bank, Keep, Move, Roll
from scorekeeper.game.state import State, first_state
from scorekeeper.rules.dice import Die, positions_of
from scorekeeper.rules.scoring import as_counted
from vision.drawing.habits import BOTTOM, LEFT, RIGHT, TOP, Act

SIDES = (BOTTOM, RIGHT, TOP, LEFT)
ENOUGH = {1: 0, 2: 0, 3: 350, 4: 1000, 5: 2000}  # the points at which they bank, by the dice left


def acts_for(game: Game, seed: int) -> Iterator[Act]:
    """A whole game by this one's rules, from its first throw to its winner."""
    return (act for act, _ in _throws(game, seed))


def drawn_game(game: Game, seed: int) -> Game:
    """What those acts show."""
    moves = (move for _, moves in _throws(game, seed) for move in moves)
    return new_game(game.rules, [seat.name for seat in game.first_seats]).with_each_move(
        (move, "hand") for move in moves
    )


def _throws(game: Game, seed: int) -> Iterator[tuple[Act, list[Move]]]:
    chance, rules = Random(seed), game.rules
    state = first_state(rules, game.first_seats)
    hand = full_hand = tuple(range(1, rules.dice + 1))  # each die is known by the value of its red face
    while state.winner is None:
        values = [chance.randint(1, 6) for _ in hand]
        dice = as_counted(rules, (Die(value, value == red) for value, red in zip(values, hand, strict=True)))
        side = SIDES[state.turn.seat % len(SIDES)]
        moves: list[Move] = [Roll(dice)]
        state = apply(state, moves[-1])
        kept: list[int] = []
        if state.open_throw:
            keeps = keeps_of(state)
            keep = next((keep for keep in keeps if len(keep.dice) == len(dice)), keeps[0])
            moves.append(Keep(keep.dice))
            state = apply(state, moves[-1])
            if state.winner is not None:
                pass  # by six 1s
            elif _banks(state):
                moves.append(Bank())
                state = apply(state, moves[-1])
            elif len(keep.dice) < len(dice):
                kept = positions_of(keep.dice, dice)
        yield Act(tuple(map(str, dice)), tuple(kept), side=side, next_side=SIDES[state.turn.seat % len(SIDES)]), moves
        hand = tuple(red for place, red in enumerate(hand) if place not in kept) if kept else full_hand


def _banks(state: State) -> bool:
    turn = state.turn
    if turn.dice_left == state.rules.dice or bank_refusal(state):
        return False
    total = state.player.total + turn.points
    if state.ending:
        return total > max(seat.total for seat in state.playing)
    return turn.points >= ENOUGH[turn.dice_left] or total >= state.rules.target
