"""How a phone gets to the table."""

import io
import re
from datetime import timedelta
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.messages import say
from web.access.firewall import firewall_advice
from web.access.guard import PASS_COOKIE, host_only, is_host, open_to_anyone
from web.access.guests import TooManyTries, WrongCode
from web.parts import Parts, parts

PASS_LIFETIME = timedelta(days=365)
OWN_PATH = re.compile(r"/(?!/)[\w\-/]*(\?[\w\-=&%+.]*)?", re.ASCII)

blueprint = Blueprint("joining", __name__)


def join_links(table: Parts, secure: bool = False, then: str | None = None) -> list[str]:
    """Links that carry the table code, likeliest first. `then` is the path to open after joining."""
    query = urlencode({"code": table.guests.code} | ({"next": then} if then else {}))
    return [f"{url}/join?{query}" for url in table.site.lan_urls(secure)]


def qr_picture(link: str) -> Response:
    import segno  # slow to load, and the first page does without it

    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), mimetype="image/svg+xml")


@blueprint.route("/join", methods=["GET", "POST"])
@open_to_anyone
def join() -> ResponseReturnValue:
    guests = parts().guests
    wanted = request.values.get("next", "")
    then = wanted if OWN_PATH.fullmatch(wanted) else "/"
    response = redirect(then, 303)
    if is_host() or guests.knows(request.cookies.get(PASS_COOKIE)):
        return response
    if "code" not in request.values:
        return render_template("join/page.html", then=then)
    try:
        guest_pass = guests.admit(request.values["code"], request.remote_addr or "")
    except WrongCode as error:
        return render_template("join/page.html", then=then, error=error), 403
    except TooManyTries as error:
        return render_template("join/page.html", then=then, error=error), 429, {"Retry-After": "60"}
    # Lax, since a Strict cookie is not sent when a link is opened from a scanner app or a chat.
    response.set_cookie(PASS_COOKIE, guest_pass, max_age=PASS_LIFETIME, httponly=True, samesite="Lax")
    return response


@blueprint.get("/_/invitation")
def invitation() -> ResponseReturnValue:
    return {"code": parts().guests.code, "addresses": parts().site.lan_urls(), "firewall": firewall_advice()}


@blueprint.get("/_/invitation/qr")
def invitation_qr() -> ResponseReturnValue:
    links = join_links(parts())
    chosen = request.args.get("address", 0, type=int)
    if not 0 <= chosen < len(links):
        return {"error": say("This computer has no such network address.")}, 404
    return qr_picture(links[chosen])


@blueprint.post("/_/invitation/new-code")
@host_only
def change_code() -> ResponseReturnValue:
    parts().guests.change_code()
    parts().screens.wake()
    return invitation()
