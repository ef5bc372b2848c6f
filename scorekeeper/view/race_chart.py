"""Where the lines of a race chart and their labels go, in percent of its width and height."""

from collections.abc import Sequence
from dataclasses import dataclass

from scorekeeper.game.game import Game
from scorekeeper.messages import Series
from scorekeeper.view.colours import colours_of

_HEADROOM = 1.1  # for the label above the top line
_MOST_GRID_LINES = 6
_LABEL_HEIGHT = 7.5
_LABEL_LETTERS = 9


@dataclass(frozen=True)
class Line:
    """A player's, or a team's."""

    seats: tuple[int, ...]
    name: str
    label: str  # the name, cut to fit beside the chart
    total: int
    colour: int
    points: str  # for SVG
    end: float
    label_at: float


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    grid: dict[int, float]  # points -> height from the top
    target: int
    target_at: float


def race_chart(game: Game) -> Chart:
    state, colours = game.state, colours_of(game)
    # The last state before each next turn, so that points from outside a turn show too.
    by_turn = {0: game.start} | {step.after.turns_finished: step.after for step in game.steps}
    moments = [*by_turn.values(), *[state] * (len(by_turn) == 1)]
    sides = list(dict.fromkeys(state.team_of(seat) for seat in state.seats))
    # A latecomer's line begins as they join.
    totals = [
        {
            at: each.total_of(each.seats[side[0].number])
            for at, each in enumerate(moments)
            if side[0].number < len(each.seats)
        }
        for side in sides
    ]
    every_total, target = [total for each in totals for total in each.values()], state.rules.target
    bottom, top = min(0, *every_total), max(target, *every_total)

    def height(points: int) -> float:
        return round(98 - 98 * (points - bottom) / ((top - bottom) * _HEADROOM), 2)

    def corners(line: dict[int, int]) -> str:
        """A point after each turn that changed this total, and at both ends of each wait."""
        bends = (at for at, total in line.items() if not line.get(at - 1) == total == line.get(at + 1))
        return " ".join(f"{100 * at / (len(moments) - 1):.2f},{height(line[at])}" for at in bends)

    ends = [height(state.total_of(side[0])) for side in sides]
    lines = [
        Line(
            seats=tuple(seat.number for seat in side),
            name=Series(seat.name for seat in side),
            label=_cut("+".join(seat.name for seat in side)),
            total=state.total_of(side[0]),
            colour=colours[side[0].number],
            points=corners(line),
            end=end,
            label_at=label_at,
        )
        for side, line, end, label_at in zip(sides, totals, ends, spread(ends), strict=True)
    ]
    steps = (digit * 10**power for power in range(2, 15) for digit in (1, 2, 5))
    step = next(step for step in steps if (top - bottom) / step <= _MOST_GRID_LINES)
    levels = (points for points in range(0, top + 1, step) if abs(points - target) > step / 2 or not points)
    return Chart(lines, {points: height(points) for points in levels}, target, height(target))


def _cut(name: str) -> str:
    return name if len(name) <= _LABEL_LETTERS else f"{name[: _LABEL_LETTERS - 1].rstrip()}…"


def spread(heights: Sequence[float]) -> list[float]:
    """Each label near its line's end and in the same order, with none over another or off the chart."""
    gap = min(_LABEL_HEIGHT, 96 / len(heights))
    order = sorted(range(len(heights)), key=heights.__getitem__)
    placed, above = list(heights), -gap
    for rank, line in enumerate(order):
        lowest = 98 - gap * (len(order) - 1 - rank)
        above = placed[line] = round(min(max(heights[line], above + gap), lowest), 2)
    return placed
