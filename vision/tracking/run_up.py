"""Whether a die was thrown, by a small network that watches the moments before it came to rest."""

from collections import deque

import cv2
import numpy as np

from vision.arrays import Array
from vision.reader.networks import WEIGHTS, load
from vision.tracking.track import Track

NETWORK_FILE = WEIGHTS / "run_up.onnx"
BEFORE = (0.8, 0.58, 0.42, 0.3, 0.21, 0.14, 0.07, 0.0)  # seconds before the die stopped
SIDE, WIDTHS = 32, 7  # of the view round it, in pixels and in die widths
_KEPT_SECONDS = 3.0
_CLEAR_CHANGE = 0.3  # in the logarithm of the light
MOST_ODDS = 4.0  # it has learnt from drawn films alone, so other evidence must be able to outweigh it


def changes_in(clips: Array) -> Array:
    """What the network sees: how each view differs from the next and from the last, and never the things themselves."""
    from_last, from_next = clips[:, :-1] - clips[:, -1:], clips[:, :-1] - clips[:, 1:]
    of_hue = from_last.max(2) - from_last.min(2)  # a shadow leaves it alone
    changes = np.concatenate([np.abs(from_last).max(2), np.abs(from_next).max(2), 2 * of_hue], axis=1)
    squashed: Array = np.tanh(changes / _CLEAR_CHANGE)
    return squashed


class RunUps:
    def __init__(self) -> None:
        self._network = load(NETWORK_FILE)
        self._thumbnails: deque[tuple[float, Array]] = deque()
        self._scale = 1.0

    def take(self, t: float, thumbnail: Array, scale: float) -> None:
        while self._thumbnails and not t - _KEPT_SECONDS < self._thumbnails[0][0] <= self._thumbnails[-1][0] < t:
            self._thumbnails.popleft()
        self._thumbnails.append((t, thumbnail))
        self._scale = scale

    def clip(self, track: Track) -> Array:
        """The table round the die at each moment before it stopped, and now. Axes: time, colour, down, across."""
        die, since = track.place, track.since
        step = die.width * self._scale * WIDTHS / SIDE
        left, top = (along * self._scale - step * (SIDE - 1) / 2 - 0.5 for along in die.centre)
        to_thumbnail, flags = np.array([[step, 0, left], [0, step, top]]), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        nearest = [min(self._thumbnails, key=lambda each: abs(since - ago - each[0])) for ago in BEFORE]
        views = [
            cv2.warpAffine(thumbnail, to_thumbnail, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
            for _, thumbnail in (*nearest, self._thumbnails[-1])
        ]
        return np.stack(views).transpose(0, 3, 1, 2)

    def tumbled(self, track: Track) -> float:
        """As log odds."""
        self._network.setInput(changes_in(self.clip(track)[None]))
        return float(self._network.forward().clip(-MOST_ODDS, MOST_ODDS).item())
