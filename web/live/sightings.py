"""What the tracker reports, in the scorekeeper's own terms."""

from dataclasses import replace
from statistics import median

from scorekeeper.game.sighting import SightedDie, Sighting
from scorekeeper.rules.dice import Die
from vision.reader.seen import Doubt, SeenDie
from vision.tracking import numbers
from vision.tracking.change import Change


def sighting_of(change: Change) -> Sighting:
    left, top, right, bottom = change.picture_box
    width, height = right - left or 1.0, bottom - top or 1.0
    die_width = median([die.width for die in (*change.dice, *change.left)] or [1.0])

    def sighted(die: SeenDie) -> SightedDie:
        x0, y0, x1, y1 = die.box
        box = (x0 - left) / width, (y0 - top) / height, (x1 - left) / width, (y1 - top) / height
        return SightedDie(
            Die(die.value, die.red),
            None if die.stayed else (round(box[0], 4), round(box[1], 4), round(box[2], 4), round(box[3], 4)),
            die.runner_up,
            round(die.margin, 2),
            round(abs(die.redness), 2),
            round(die.presence, 2),
            track=die.track,
            stayed=die.stayed,
            covered=die.covered,
            tumbled=round(die.tumbled, 2),
            hidden=round(die.hidden, 2),
            age=round(die.age, 2),
            place=(round(die.centre[0] / die_width, 2), round(die.centre[1] / die_width, 2)),
            clearance=round(die.clearance, 2),
            glimpsed=die.covered and (die.seen_for < numbers.GLIMPSE or Doubt.VALUE in die.doubts),
        )

    return Sighting(
        tuple(map(sighted, change.dice)),
        tuple(sighted(replace(die, stayed=True)) for die in change.left),
        change.side,
        round(change.clear_ago, 2),
        change.unseen,
        change.asked_for,
        change.picture,
        t=None if change.asked_for else change.t,
    )
