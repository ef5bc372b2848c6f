"""Adding and correcting a game that was scored on paper."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from scorekeeper.errors import BadInput, NotFound, Unlikely
from scorekeeper.formats.dates import read_date
from scorekeeper.formats.past_games import NeedsAWinner, as_typed, from_totals, from_turns, total_of
from scorekeeper.game.game import Game, Player
from scorekeeper.game.moves import SeatNumber
from scorekeeper.history.listing import title_of
from scorekeeper.history.notebook import day_of
from scorekeeper.limits import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, MAX_PLAYERS
from scorekeeper.messages import say
from scorekeeper.rules.presets import rules_by_any_name
from scorekeeper.words import clean_note
from web.parts import parts
from web.routes.bodies import posted
from web.routes.setup import rule_sets

blueprint = Blueprint("notebook", __name__)


class _PastGame(Struct):
    date: str
    rules: str
    players: list[tuple[str, str]]  # each with a total, or with each turn's points
    teams: list[SeatNumber] = []  # of each player, if they played in teams
    by_turns: bool = False
    winners: list[str] = []
    note: str = ""
    like: str = ""  # the game whose rules these are, if `rules` is empty
    key: str | None = None
    sure: bool = False


@blueprint.get("/history/add")
def add_page() -> ResponseReturnValue:
    """With `like`, it begins with that game's date, rules and people."""
    like = None
    with suppress(NotFound):
        like = parts().store.game(request.args.get("like", ""))
    return _form(like, correcting=False)


@blueprint.get("/history/games/<game_id>/edit")
def edit_page(game_id: str) -> ResponseReturnValue:
    game = parts().store.game(game_id)
    if as_typed(game) is None:
        raise BadInput(say("This game holds more than totals: correct it on its score sheet"))
    return _form(game, correcting=True)


def _form(game: Game | None, *, correcting: bool) -> str:
    typed, state = game and as_typed(game), game and game.state
    seats = game.first_seats if game else ()
    scores = typed.scores if typed and correcting else [""] * len(seats)
    return render_template(
        "history/add.html",
        game=game,
        correcting=correcting,
        day=day_of(game.started_at) if game else date.today(),
        rules_title=game and title_of(parts().store, game.rules),
        by_turns=typed and typed.by_turns,
        filled={
            "players": [
                {"name": seat.name, "points": points, "team": seat.team}
                for seat, points in zip(seats, scores, strict=True)
            ],
            "winners": [state.seats[seat].name for seat in state.winners] if state and correcting else [],
        },
        rule_sets=rule_sets(),
        known=parts().store.known_players(),
        today=date.today(),
        name_length=MAX_NAME_LENGTH,
        note_length=MAX_NOTE_LENGTH,
        most=MAX_PLAYERS,
    )


@blueprint.post("/_/history/games")
def add() -> ResponseReturnValue:
    body = posted(_PastGame)
    try:
        game_id = parts().service.add_past_game(_game(body), body.key, sure=body.sure)
    except Unlikely as doubt:
        return {"twin": doubt.message}
    return {"page": url_for("history.game_page", game_id=game_id, saved=1)}, 201


@blueprint.post("/_/history/games/<game_id>/edit")
def edit(game_id: str) -> ResponseReturnValue:
    parts().service.correct_past_game(game_id, _game(posted(_PastGame)))
    return {"page": url_for("history.game_page", game_id=game_id, saved=1)}


@blueprint.errorhandler(NeedsAWinner)
def _ask_who_won(tie: NeedsAWinner) -> ResponseReturnValue:
    return {"level": tie.level}


def _game(body: _PastGame) -> Game:
    store = parts().store
    rules = rules_by_any_name(body.rules, store.saved_rules()) if body.rules else store.game(body.like).rules
    when, teams = read_date(body.date) if body.date else 0.0, iter(body.teams)
    scores = [(Player(name, team=next(teams, None)), points) for name, points in body.players]
    if body.by_turns:
        game = from_turns(rules, when, scores)
    else:
        game = from_totals(rules, when, [(each, total_of(each.name, total)) for each, total in scores], body.winners)
    return replace(game, note=clean_note(body.note))
