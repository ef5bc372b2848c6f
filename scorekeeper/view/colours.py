"""Each player's colour, as a number that `common/players.css` gives a value."""

from zlib import crc32

from scorekeeper.game.game import Game
from scorekeeper.game.state import Seat

COLOURS = 12


def colours_of(game: Game) -> list[int]:
    """By seat. A person has the same one in every game, unless someone else at the table has it first."""

    def identity(seat: Seat) -> str:
        return seat.person or seat.name

    colours: dict[int, int] = {}
    latecomers = game.state.seats[len(game.first_seats) :]
    for seat in (*sorted(game.first_seats, key=identity), *latecomers):
        own = crc32(identity(seat).encode()) % COLOURS
        # Steps of five reach every colour, and land far from the one that was taken.
        choices = ((own + 5 * step) % COLOURS for step in range(COLOURS))
        colours[seat.number] = next((each for each in choices if each not in colours.values()), own)
    return [colours[seat.number] for seat in game.state.seats]
