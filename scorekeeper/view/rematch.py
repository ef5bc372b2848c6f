"""The rematch that starts by itself, shown beside the win until it is clearly being played."""

from typing import Any

from scorekeeper.game.game import Game
from scorekeeper.game.turn_order import next_to_start
from scorekeeper.messages import say
from scorekeeper.referee.rematch import Trial
from scorekeeper.view.events import events_json
from scorekeeper.view.play_events import event


def rematch_json(over: Game, trial: Trial) -> dict[str, Any]:
    """`number` changes whenever `events` are new."""
    game = trial.game
    if game is None or game.state.latest_throw is None:
        text = say("To play again, {name} throws all the dice.", name=next_to_start(over.state)[0].name)
        events = [] if trial.news else [event("rematch", text)]
        return {"number": trial.news, "text": text, "events": events, "players": [], "dice": []}
    state, text = game.state, say("A rematch! {name} starts.", name=game.first_seats[0].name)
    return {
        "number": trial.news,
        "text": text,
        "events": [event("rematch", text)] * trial.is_new + events_json(game),
        "players": [
            {"name": seat.name, "total": state.total_of(seat), "current": seat is state.player}
            for seat in state.playing
        ],
        "dice": [str(die) for die in game.state.latest_throw.dice],
    }
