"""Reads the dice in one picture, whatever their size."""

import math
from dataclasses import replace
from pathlib import Path

from vision.arrays import Picture
from vision.boxes import Box
from vision.reader.crops import shows_red
from vision.reader.finds import Find
from vision.reader.networks import WEIGHTS, Glance, Networks
from vision.reader.seen import Reading
from vision.reader.verdicts import Candidate, distinct, same_die, usual_width, verdict, without_red_light

_SURVEY_AREAS = (400**2, 140**2, 56**2)  # between them they show dice from a fortieth of the picture to all of it
_BEST_WIDTHS = (22, 52)  # the finder is at its best on dice this many pixels wide
_GOOD_WIDTH = 30
_LEAST_SEEN = 11  # it finds few that are narrower than this
_LEAST_READ = 18
_LEAST_SCORE = 0.14
_LEAST_LIVE_SCORE = 0.05  # of something the size of a die, in a stream
_MOST_AREA = 2400**2
_MOST_FINDS = 60
_MOST_LOOKS = 6
_FIRST_GLANCE: tuple[Glance, ...] = ((1.0, False),)
_CLOSER_LOOK: tuple[Glance, ...] = ((1.0, True), (0.9, False), (1.1, True), (1.05, False))


class Reader:
    """Not to be shared between threads."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._networks = Networks(weights)

    def read(self, picture: Picture) -> Reading:
        return reading_of(picture, self.candidates(picture))

    def candidates(self, picture: Picture, thorough: bool = True) -> list[Candidate]:
        """Of any size. Unless `thorough`, very small dice are not looked for."""
        return self._looked_at_closely(picture, self._search(picture, thorough))

    def finds_within(self, picture: Picture, part: Box, die_width: float) -> list[Find]:
        """Where dice of about this width may be in one part of the picture, the likeliest first."""
        x0, y0, x1, y1 = (max(round(each), 0) for each in part)
        scale = min(_GOOD_WIDTH / die_width, _scale_for(picture, _MOST_AREA))
        found = self._networks.find(picture[y0:y1, x0:x1], scale, _LEAST_LIVE_SCORE, _MOST_FINDS, picture)
        likely = (find for find in found if find.score > _LEAST_SCORE or find.width > 0.6 * die_width)
        return [replace(find, x=find.x + x0, y=find.y + y0) for find in likely]

    def judge(self, picture: Picture, finds: list[Find]) -> list[Candidate]:
        return self._looked_at_closely(picture, distinct(self._glance(picture, finds)))

    def _looked_at_closely(self, picture: Picture, candidates: list[Candidate]) -> list[Candidate]:
        # Best first, so the closer look is spent on what is most likely a die.
        unsettled = [candidate for candidate in candidates if not candidate.settled][:_MOST_LOOKS]
        settled = [candidate for candidate in candidates if candidate not in unsettled]
        return settled + self._judge(picture, [each.find for each in unsettled], _CLOSER_LOOK)

    def _judge(self, picture: Picture, finds: list[Find], glances: tuple[Glance, ...]) -> list[Candidate]:
        return list(map(Candidate, finds, self._networks.look(picture, finds, glances)))

    def _at_scale(self, picture: Picture, scale: float, most: int = _MOST_FINDS) -> list[Candidate]:
        return self._glance(picture, self._networks.find(picture, scale, _LEAST_SCORE, most))

    def _glance(self, picture: Picture, found: list[Find]) -> list[Candidate]:
        finds: list[Find] = []
        for find in found:
            if not any(same_die(find, other) and 0.7 < find.width / other.width < 1.4 for other in finds):
                finds.append(find)
        return self._judge(picture, finds, _FIRST_GLANCE)

    def _search(self, picture: Picture, thorough: bool) -> list[Candidate]:
        scales = [min(2.0, _scale_for(picture, area)) for area in _SURVEY_AREAS]
        surveys = {scale: self._at_scale(picture, scale, most) for scale, most in zip(scales, (24, 8, 2), strict=True)}
        finest = min(_LEAST_SEEN / _LEAST_READ, _scale_for(picture, _MOST_AREA))
        scale = scales[0]
        while thorough and scale < finest and not any(each.convincing for found in surveys.values() for each in found):
            scale = min(2 * scale, max(finest, 1.3 * scale))
            surveys[scale] = self._at_scale(picture, scale, 24)
        everything = distinct([candidate for found in surveys.values() for candidate in found])
        width = usual_width(everything)
        if width is None:
            return everything
        good = [found for scale, found in surveys.items() if _BEST_WIDTHS[0] <= width * scale <= _BEST_WIDTHS[1]]
        if good and len(good[0]) < 8:
            found = distinct(good[0])
        else:
            found = distinct(self._at_scale(picture, min(_GOOD_WIDTH / width, _scale_for(picture, _MOST_AREA))))
        # A die far nearer the camera than the rest, or on a bold pattern, may show only at another scale.
        clear = [each.find for each in found if each.convincing]
        others = [each for each in everything if each.convincing or not clear]
        others = [each for each in others if not any(same_die(each.find, find) for find in clear)]
        return distinct(found + others)


def reading_of(picture: Picture, candidates: list[Candidate], live: bool = False) -> Reading:
    reading = verdict(candidates, (picture.shape[1], picture.shape[0]), live)
    if reading.dice and not any(shows_red(picture, *die.centre, die.width) for die in reading.dice):
        return without_red_light(reading)
    return reading


def _scale_for(picture: Picture, area: float) -> float:
    return math.sqrt(area / (picture.shape[0] * picture.shape[1]))
