"""Names for the arrays that pass through the package."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
Picture = NDArray[Any]  # height x width x BGR, 8 bits
