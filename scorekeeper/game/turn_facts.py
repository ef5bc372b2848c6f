"""What a finished turn came to, for figures and sheets."""

from collections.abc import Iterator

from scorekeeper.game.state import NOT_REAL_DICE, Turn


def marks_of(turn: Turn) -> set[str]:
    """Which of virtual dice, the stand-in and a computer had a hand in this turn."""
    return set(_sources(turn)) & set(NOT_REAL_DICE)


def kept_points(turn: Turn) -> int:
    return 0 if turn.taken_back else turn.banked


def hot_dice_in(turn: Turn) -> int:
    return sum(len(throw.kept) == throw.count for throw in turn.throws)


def reds_in(turn: Turn) -> int:
    return sum(die.red for throw in turn.throws for die in throw.kept)


def _sources(turn: Turn) -> Iterator[str]:
    yield from (origin.source for origin in (turn.start, turn.end) if origin)
    for throw in turn.throws:
        yield throw.origin.source
        if throw.keep_origin:
            yield throw.keep_origin.source
