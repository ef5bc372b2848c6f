"""The whole state of the live table."""

from typing import Any

from scorekeeper.formats.standing import summary_json
from scorekeeper.game.fold import apply, bank_refusal, with_best_keep
from scorekeeper.game.game import Game
from scorekeeper.game.moves import Bank
from scorekeeper.game.state import State
from scorekeeper.game.turn_order import leader, next_seat
from scorekeeper.referee.costs import ASK_WITHIN, DIE_IN_DOUBT
from scorekeeper.referee.questions import Question, open_question, questions
from scorekeeper.rules.scoring import as_counted
from scorekeeper.view.events import change_words, events_json
from scorekeeper.view.keeps import keeps_json
from scorekeeper.view.turns import conflicts_json, throw_json, turns_json
from scorekeeper.words import count_of_dice

RECENT_TURNS = 3
RECENT_THROWS = 12
RECENT_KEYS = 12
CONFLICTS_SHOWN = 50


def state_json(game: Game) -> dict[str, Any]:
    state, summary = game.state, summary_json(game)
    done, undone = game.undo_stack.done, game.undo_stack.undone
    question, following, with_best = open_question(game), next_seat(state), with_best_keep(state).turn
    refusal = bank_refusal(state) if game.status == "playing" else f"The game is {game.status}"
    return {
        **summary,
        "revision": game.revision,
        "settings": dict(game.settings),
        "rules": {
            **summary["rules"],
            "options": state.rules.options(),
            "counts_red": state.rules.counts_red,
        },
        "next": following.name if following else None,
        "moment": state.moment,
        "first_throw_is_at_risk": state.first_throw_is_at_risk,
        "keys": [entry.key for entry in game.entries[-RECENT_KEYS:] if entry.key],
        "can_undo": bool(done) and game.set_aside == "playing",
        "can_redo": bool(undone) and game.set_aside == "playing",
        "undo": change_words(game, done[-1]) if done else None,
        "turn": {
            "points_with_best": with_best.points,
            "inherited": state.turn.inherited,
            "hot_dice": bool(with_best.throws) and with_best.dice_left == state.rules.dice,
            "must_reach": state.least_bank,
            "throws": [throw_json(throw) for throw in state.turn.throws[-RECENT_THROWS:]],
        },
        "throw": _latest_throw(state),
        "bank": None if refusal else _bank(state),
        "cannot_bank": refusal,
        "stakes": _stakes(state),
        "last_round": _last_round(state),
        "events": events_json(game),
        "question": _question(game, question) if question else None,
        "prompts": [_question(game, each) for each in questions(game) if not each.due],
        "answers": len(game.watches),
        "waiting": len(game.waiting),
        "conflicts": conflicts_json(game)[:CONFLICTS_SHOWN],
        "turns": turns_json(game, RECENT_TURNS),
        "turn_count": state.turns_finished + state.turn.begun,
    }


def _latest_throw(state: State) -> dict[str, Any] | None:
    throw, turn = state.latest_throw, next(state.turns_newest_first(), None)
    if throw is None or turn is None:
        return None
    shown = throw_json(throw)
    keeps = keeps_json(state) if turn is state.turn and throw.whole else []
    return {
        **shown,
        "player": state.seats[turn.seat].name,
        "open": state.open_throw is not None,
        "keeps": keeps,
        "chosen": next((place for place, keep in enumerate(keeps) if keep["dice"] == shown["kept"]), None),
    }


def _bank(state: State) -> dict[str, Any]:
    name, points = state.player.name, with_best_keep(state).turn.points
    banked = apply(state, Bank())
    return {
        "points": points,
        "player": name,
        "label": f"Bank {points:,} for {name}"
        if banked.past and banked.past.turn.banked
        else f"{points:,} is too many",
        "move": f"bank after {state.turn.throws[-1].origin.entry}",
        "wins": banked.winner == state.turn.seat,
    }


def _stakes(state: State) -> dict[str, Any] | None:
    offer = state.offer
    if offer is None:
        return None
    name, banker = state.player.name, state.seats[offer.seat].name
    risk = offer.points if state.rules.high_stakes == "on" else 0
    text = (
        f"{name} may start from {offer.points:,} with {count_of_dice(offer.dice)}. If that throw farkles, "
        f"{name} loses the turn and {banker} loses {f'the {risk:,}' if risk else 'nothing'}."
    )
    return {"player": name, "from": banker, "points": offer.points, "dice": offer.dice, "risk": risk, "text": text}


def _last_round(state: State) -> dict[str, Any] | None:
    if not state.ending:
        return None
    best = leader(state)
    to_play = [state.seats[seat].name for seat in state.to_play]
    return {"kind": state.ending, "leader": best.name, "to_beat": best.total, "to_play": to_play}


def _question(game: Game, question: Question) -> dict[str, Any]:
    return {
        "id": question.id,
        "kind": question.kind,
        "text": question.text,
        "blocking": question.due,
        "picture": question.picture or None,
        "dice": [
            {
                "die": str(as_counted(game.state.rules, [each.die])[0]),
                "box": each.box and [round(edge, 4) for edge in each.box],
                "doubtful": each.margin < DIE_IN_DOUBT
                or each.presence < ASK_WITHIN
                or (each.colour_margin < ASK_WITHIN and game.state.rules.counts_red),
                "maybe": each.presence < 0,
                "runner_up": each.runner_up or None,
            }
            for each in question.dice
        ],
        "choices": [
            {"id": choice.id, "label": choice.label, "move": f"answer {question.id} {choice.id}", "best": place == 0}
            for place, choice in enumerate(question.choices)
        ],
        "fix_move": f"answer {question.id} dice " if question.entry is not None else None,
    }
