"""Trains the run-up network on the dice of games whose true stories say which were thrown. It needs PyTorch."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.fitting.examples import Example
from scorekeeper.game.sighting import Story
from vision.tracking import run_up
from vision.training.learner import export
from vision.training.run_ups import odds_of, trained

_NOT_THROWN_WORTH = 2.5  # they are few


def retrained(examples: Sequence[Example], true_stories: Sequence[Story]) -> list[Example]:
    """Writes the network. Gives the examples as judged by networks that never saw them, so that odds stay honest."""
    rows = []
    for number, (example, story) in enumerate(zip(examples, true_stories, strict=True)):
        thrown = {die.track for told in story.told for die in told.fallen}
        followed = example.changes[: story.told[-1].sighting] if story.told else []
        for die in (die for change in followed for die in change.arrived if die.presence > 0):
            if die.track in example.clips:
                worth = example.worth * (1 if die.track in thrown else _NOT_THROWN_WORTH)
                rows.append((number % 2, example.clips[die.track], die.track in thrown, worth))
    halves, clips, were_thrown, worths = map(np.array, zip(*rows, strict=True))
    export(trained(clips, were_thrown, worths), run_up.NETWORK_FILE, run_up.changes_in(clips[:1]).shape[1:], {})
    networks = [trained(clips, were_thrown, worths * (halves != half), steps=1500) for half in (0, 1)]

    def judged(number: int, example: Example) -> Example:
        odds = odds_of(networks[number % 2], np.array(list(example.clips.values())))
        by_track = dict(zip(example.clips, odds.clip(-run_up.MOST_ODDS, run_up.MOST_ODDS).tolist(), strict=True))
        changes = [
            replace(each, dice=tuple(replace(die, tumbled=by_track.get(die.track, die.tumbled)) for die in each.dice))
            for each in example.changes
        ]
        return example._replace(changes=changes)

    return [judged(number, each) if each.clips else each for number, each in enumerate(examples)]
