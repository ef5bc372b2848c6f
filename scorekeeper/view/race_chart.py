"""Where the lines of a race chart go, in percent of its width and height."""

from collections.abc import Sequence
from dataclasses import dataclass

_HEADROOM = 1.1  # for the label above the top line
_MOST_GRID_LINES = 6


@dataclass(frozen=True)
class Chart:
    lines: list[str]  # SVG points, by seat
    grid: dict[int, float]  # points -> height from the top
    target: float


def race_chart(totals_by_turn: Sequence[Sequence[int]], seats: int, target: int) -> Chart:
    moments = [(0,) * seats, *totals_by_turn]
    bottom, top = min(map(min, moments)), max(target, *map(max, moments))

    def height(points: int) -> float:
        return round(98 - 98 * (points - bottom) / ((top - bottom) * _HEADROOM), 2)

    def line(seat: int) -> str:
        """A point after each turn that changed this total, and at both ends of each wait."""
        totals, last = [moment[seat] for moment in moments], max(1, len(moments) - 1)
        corners = (
            turn for turn in range(len(totals)) if turn in (0, last) or len(set(totals[turn - 1 : turn + 2])) > 1
        )
        return " ".join(f"{100 * turn / last:.2f},{height(totals[turn])}" for turn in corners)

    steps = (digit * 10**power for power in range(2, 15) for digit in (1, 2, 5))
    step = next(step for step in steps if (top - bottom) / step <= _MOST_GRID_LINES)
    levels = (points for points in range(0, top + 1, step) if abs(points - target) > step / 2 or not points)
    return Chart([line(seat) for seat in range(seats)], {points: height(points) for points in levels}, height(target))
