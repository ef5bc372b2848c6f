"""Made-up camera throws, for pages that must show them without a camera running."""

import io

from PIL import Image, ImageDraw

from scorekeeper.game.sighting import SightedDie, Sighting
from scorekeeper.rules.dice import parse_die

WIDTH, HEIGHT = 640, 360


def sighting(throw: str) -> Sighting:
    """A die written like `5?` is doubtful."""
    picture = Image.new("RGB", (WIDTH, HEIGHT), "peru")
    seen = []
    for place, text in enumerate(throw.split()):
        left, top = 0.08 + 0.14 * place, 0.25 + 0.3 * (place % 2)
        box = (left, top, left + 0.09, top + 0.16)
        ImageDraw.Draw(picture).rectangle([edge * (WIDTH, HEIGHT)[i % 2] for i, edge in enumerate(box)], "ivory")
        seen.append(SightedDie(parse_die(text.rstrip("?")), box, runner_up=3, margin=0.5 if "?" in text else 9.0))
    jpeg = io.BytesIO()
    picture.save(jpeg, "JPEG")
    return Sighting(tuple(seen), jpeg=jpeg.getvalue())
