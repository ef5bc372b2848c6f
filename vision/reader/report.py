"""Readings as JSON, as words, and drawn on their picture."""

from typing import Any

import cv2

from vision.arrays import Picture
from vision.reader.seen import Doubt, Reading, SeenDie

_DOUBT_WORDS = {
    Doubt.VALUE: "a die is hard to read",
    Doubt.COLOUR: "a colour is too close to call",
    Doubt.NO_RED_LIGHT: "this light cannot show red",
    Doubt.SMALL: "the dice are too small",
    Doubt.CUT_OFF: "a die is cut by the frame",
    Doubt.MAYBE_DIE: "something may be a die",
    Doubt.PLACED: "they may have been put down, not thrown",
    Doubt.GLIMPSED: "they were picked up before they could be read",
    Doubt.UNSEEN: "frames are missing",
}
_GREEN, _AMBER = (70, 200, 60), (0, 180, 255)


def _die_json(die: SeenDie) -> dict[str, Any]:
    return {
        "value": die.value,
        "red": die.red,
        "box": [round(side) for side in die.box],
        "confidence": round(die.confidence, 3),
        "runner_up": die.runner_up,
    }


def reading_json(reading: Reading) -> dict[str, Any]:
    return {"dice": [_die_json(die) for die in reading.dice], "sure": reading.sure, "doubts": sorted(reading.doubts)}


def in_words(reading: Reading) -> str:
    dice = " ".join(sorted(map(str, reading.dice))) or "no dice"
    doubts = "; ".join(words for doubt, words in _DOUBT_WORDS.items() if doubt in reading.doubts)
    return f"{dice} (not sure: {doubts})" if doubts else dice


def marked(picture: Picture, reading: Reading) -> Picture:
    picture = picture.copy()
    for die in reading.dice + reading.maybe_dice:
        x0, y0, x1, y1 = map(round, die.box)
        colour, weight, size = _AMBER if die.doubts else _GREEN, max(1, round(die.width / 25)), die.width / 60
        label = "?" if die in reading.maybe_dice else f"{die}{'?' * bool(die.doubts)}"
        place = (x0, y0 - 2 * weight if y0 > 30 * size else y1 + round(26 * size))
        cv2.rectangle(picture, (x0, y0), (x1, y1), colour, weight)
        cv2.putText(picture, label, place, cv2.FONT_HERSHEY_SIMPLEX, size, colour, weight, cv2.LINE_AA)
    return picture
