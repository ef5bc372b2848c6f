"""The standings. The page's address holds every choice."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.history.listing import rule_sets
from scorekeeper.history.people import everyone
from scorekeeper.history.standings import FIGURES, PERIODS, Scope, change_stamp, ranked, standings
from web.languages.device import language
from web.parts import parts
from web.routes.history import asked_day

_CHOICES = ("rules", "period", "from", "to", "player", "among", "sort")

blueprint = Blueprint("standings", __name__)


@blueprint.get("/players")
def page() -> ResponseReturnValue:
    store, args = parts().store, request.args
    first_day, last_day, period = asked_day("from"), asked_day("to"), args.get("period", "")
    period = period if period in PERIODS and not (first_day or last_day) else ""
    scope = Scope(args.get("rules", ""), period, first_day, last_day, args.getlist("player"), "among" in args)
    by = args["sort"] if args.get("sort") in FIGURES else "wins"
    with store.reading():
        stamp, rows, sets, people = change_stamp(store), standings(store, scope), rule_sets(store), everyone(store)
    return render_template(
        "history/standings.html",
        scope=scope,
        by=by,
        asked={name: values for name in _CHOICES if any(values := args.getlist(name))},
        rows=ranked(sorted(rows, key=lambda each: language().sort_key(each.name)), by),
        rule_sets=sets,
        people=people,
        stamp=stamp,
    )


@blueprint.get("/_/history/stamp")
def stamp() -> ResponseReturnValue:
    return {"stamp": change_stamp(parts().store)}
