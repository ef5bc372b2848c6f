"""The Flask app."""

import mimetypes
from collections.abc import Iterable

from flask import Flask

from web import limits
from web.access.guard import guard, is_host
from web.languages.device import word_for_each_device
from web.parts import Parts
from web.routes import (
    api,
    camera,
    coaching,
    device,
    history,
    joining,
    notebook,
    pages,
    play,
    players,
    setup,
    standings,
    transfer,
)
from web.routes.bodies import require_length
from web.routes.compression import compress_static_text
from web.routes.refusals import explain_refusals


def create_app(parts: Parts, allowed_names: Iterable[str] = ()) -> Flask:
    # Windows' registry can call these plain text, which browsers then refuse to use.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)

    app = Flask(__name__)
    app.extensions["farklecam"] = parts
    app.config["MAX_CONTENT_LENGTH"] = limits.BODY_BYTES
    word_for_each_device(app)
    app.jinja_env.globals["is_host"] = is_host
    guard(app, parts.guests, allowed_names)
    app.before_request(require_length)
    app.after_request(compress_static_text)
    explain_refusals(app)
    history_routes = (history, notebook, players, standings, transfer)
    for routes in (api, pages, play, setup, joining, camera, coaching, device, *history_routes):
        app.register_blueprint(routes.blueprint)
    return app
