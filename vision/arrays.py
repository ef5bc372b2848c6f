"""Names for the arrays and boxes that pass through the package."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Picture = NDArray[Any]  # height x width x BGR, 8 bits
Box = tuple[float, float, float, float]  # x0, y0, x1, y1 in the upright picture's pixels
