"""A player's page, and renaming and merging."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec import Struct

from scorekeeper.history import people
from scorekeeper.history.figures import figures_of, head_to_head, streaks_of
from scorekeeper.history.listing import rule_sets
from scorekeeper.limits import MAX_NAME_LENGTH
from web.access.guard import host_only
from web.parts import parts
from web.routes.bodies import posted

blueprint = Blueprint("players", __name__)


class _Change(Struct):
    name: str = ""
    into: str = ""
    rules: str = ""  # those on the page, to which it comes back


@blueprint.get("/players/<person_id>")
def player_page(person_id: str) -> ResponseReturnValue:
    store = parts().store
    with store.reading():
        person = people.find_person(store, person_id)
        sets = rule_sets(store, person.id)
        chosen = next((each for each in sets if each.key == request.args.get("rules")), None)
        shown = {
            name: query(store, person.id, chosen.key if chosen else "")
            for name, query in (("figures", figures_of), ("streaks", streaks_of), ("rivals", head_to_head))
        }
        others = [other for other in people.everyone(store, with_deleted=True) if other != person]
    return render_template(
        "history/player.html",
        person=person,
        rule_sets=sets,
        chosen=chosen,
        others=others,
        merged=people.merged_into(store, person.id),
        old_names=people.old_names_of(store, person),
        name_length=MAX_NAME_LENGTH,
        **shown,
    )


@blueprint.post("/_/players/<person_id>/rename")
def rename(person_id: str) -> ResponseReturnValue:
    body = posted(_Change)
    parts().service.rename_person(person_id, body.name)
    return _back_to(person_id, body)


@blueprint.post("/_/players/<person_id>/merge")
@host_only
def merge(person_id: str) -> ResponseReturnValue:
    body = posted(_Change)
    parts().service.merge_people(person_id, body.into)
    return _back_to(body.into, body)


@blueprint.post("/_/players/<person_id>/unmerge")
@host_only
def unmerge(person_id: str) -> ResponseReturnValue:
    body = posted(_Change)
    parts().service.unmerge_person(person_id)
    return _back_to(person_id, body)


def _back_to(person_id: str, body: _Change) -> ResponseReturnValue:
    return {"page": url_for(".player_page", person_id=person_id, rules=body.rules or None)}
