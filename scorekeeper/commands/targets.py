"""Finding what a correction points at, and checking that the correction itself is legal."""

from collections.abc import Sequence

from scorekeeper.errors import BadInput, IllegalMove
from scorekeeper.game.game import Game
from scorekeeper.game.log import Clues, Entry
from scorekeeper.game.moves import Move, SeatMove, TurnMove
from scorekeeper.game.notation import parse_move
from scorekeeper.game.playback import Played
from scorekeeper.game.state import Turn
from scorekeeper.referee.conclusions import concluded


def id_of(played: Played) -> int:
    return played.slot.origin.entry


def move_of(played: Played) -> Move:
    if played.slot.move is None:
        raise IllegalMove("That entry is already struck out")
    return played.slot.move


def target(game: Game, entry: int) -> Played:
    played = game.find(entry)
    if played is None:
        raise IllegalMove(f"Entry {entry} is not a move of this game, or has been undone")
    if isinstance(move_of(played), SeatMove) and not played.conflict:
        raise IllegalMove("A change of seats cannot be edited: undo it, or make another")
    return played


def turn_of(game: Game, played: Played) -> list[Played]:
    return [
        each for each in game.played if each.turn_index == played.turn_index and isinstance(each.slot.move, TurnMove)
    ]


def whole_turn(game: Game, played: Played) -> list[Played]:
    if not isinstance(played.slot.move, TurnMove):
        raise IllegalMove("That entry is not part of a turn")
    return turn_of(game, played)


def begins_turn(played: Played) -> bool:
    if played.conflict:
        return False
    start = turn_before(played).start
    return start is None or start.entry == id_of(played)


def turn_before(played: Played) -> Turn:
    return played.steps[-1].before.turn


def trial(game: Game, drafts: Sequence[Entry]) -> Game:
    return concluded(game, drafts, game.updated_at)


def refuse_own_conflicts(game: Game, drafts: Sequence[Entry]) -> None:
    """Later moves may become conflicts, but the moves that a correction brings must be legal."""
    own = {draft.target if draft.action == "edit" else number for number, draft in enumerate(drafts, game.version + 1)}
    for played in trial(game, drafts).conflicts:
        if id_of(played) in own and played.conflict:
            raise type(played.conflict)(str(played.conflict))


def turn_moves(game: Game, text: str) -> list[Move]:
    moves = [parse_move(piece, game.state) for piece in text.split(";") if piece.strip()]
    if not moves or not all(isinstance(move, TurnMove) for move in moves):
        raise BadInput("Give the moves to put there, such as score 350 or roll 1 2 3")
    return moves


def replaced(game: Game, played: Played, first: Move, clues: Clues, rest: Sequence[Move]) -> list[Entry]:
    # Each goes after the one before, whose id is known because these drafts are the next entries of the log.
    targets = [id_of(played), *range(game.version + 2, game.version + 1 + len(rest))]
    return [
        Entry("edit", first, id_of(played), clues),
        *(Entry("append", *pair) for pair in zip(rest, targets, strict=False)),
    ]
