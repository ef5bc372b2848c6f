"""Why a sighting was scored as it was: the best stories of it, each with its sum."""

from collections.abc import Iterator

from msgspec import structs

from scorekeeper.game.game import Game
from scorekeeper.game.moves import dice_of
from scorekeeper.game.sighting import Sighting, Story, faces
from scorekeeper.referee import stories
from scorekeeper.referee.features import sum_in_words
from scorekeeper.referee.referee import best_stories
from scorekeeper.rules.dice import dice_text

_STORIES_SHOWN = 2


def reasons(game: Game, sighting: Sighting, now: float) -> Iterator[str]:
    """`game` has not yet seen the sighting."""
    game = game if game.watch.start else stories.restarted(game)
    sighting = structs.replace(sighting, number=game.watch.sightings + 1, time=now)
    yield f"  In new places: {dice_text(faces(sighting.arrived))}"
    for place, story in enumerate(best_stories(game, sighting)[:_STORIES_SHOWN]):
        yield f"  {f'{story.cost:.2f} behind' if place else 'Best'}: {_moves(story, sighting)}"
        yield from (f"    {line}" for line in sum_in_words(story.terms))


def _moves(story: Story, sighting: Sighting) -> str:
    moves = (
        move for told in story.told if told.time == sighting.time for move in (*told.conclusions, told.move) if move
    )
    words = [f"{type(move).__name__.lower()} {dice_text(dice_of(move))}".strip() for move in moves]
    if story.short:
        words.append(f"{dice_text(faces(story.short.dice))} wait for the rest of their throw")
    return "; ".join(words) or "no throw"
