"""The camera's state and throws, as pages are told them."""

from typing import TYPE_CHECKING, Any

from scorekeeper.game.game import Game
from scorekeeper.messages import say
from scorekeeper.referee.referee import is_watching
from vision.boxes import Box
from vision.capture.names import is_webcam
from vision.reader.seen import SeenDie
from web.live.throws import Throw

if TYPE_CHECKING:
    from vision.camera import CameraStatus

ALL_OUTSIDE = say("All six dice lie outside the throwing area, where they do not count.")


def status_news(status: "CameraStatus", area: Box | None) -> dict[str, Any]:
    dice = [_die(die) | {"box": _fractions(die.box, status.size)} for die in status.dice]
    advice = list(status.advice)
    if area and status.state == "ready" and len(dice) >= 6 and not any(_inside(die["box"], area) for die in dice):
        advice.append(ALL_OUTSIDE)
    return {"state": status.state, "dice": dice, "area": area, "advice": advice, "rate": status.rate}


def throw_news(throw: Throw, with_reds: bool = True) -> dict[str, Any]:
    return {
        "dice": [_die(die, with_reds) for die in sorted(throw.reading.dice, key=str)],
        "sure": throw.reading.sure,
        "kind": throw.kind,
    }


def game_news(game: Game | None) -> dict[str, Any] | None:
    """While no game is `scoring`, every throw is practice."""
    return {"id": game.id, "status": game.status, "scoring": is_watching(game)} if game else None


def source_kind(source: str) -> str:
    """All that guests are told of the source."""
    if source in ("none", "phone", "film"):
        return source
    return "webcam" if is_webcam(source) else "stream" if "://" in source else "file"


def _die(die: SeenDie, with_reds: bool = True) -> dict[str, Any]:
    return {"die": str(die if with_reds else die.value), "doubtful": bool(die.doubts)}


def _fractions(box: Box, size: tuple[int, int]) -> list[float]:
    return [round(float(side) / whole, 3) for side, whole in zip(box, size * 2, strict=True)]


def _inside(box: list[float], area: Box) -> bool:
    return area[0] <= (box[0] + box[2]) / 2 <= area[2] and area[1] <= (box[1] + box[3]) / 2 <= area[3]
