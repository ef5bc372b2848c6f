"""The Flask app."""

import mimetypes
from collections.abc import Iterable

from flask import Flask

from web import history, limits
from web.access import joining
from web.access.guard import guard, is_host
from web.bodies import require_length
from web.camera import routes as camera
from web.refusals import explain_refusals
from web.routes import api, pages, play, setup
from web.services import Services


def create_app(parts: Services, allowed_names: Iterable[str] = ()) -> Flask:
    # Windows' registry can call these plain text, which browsers then refuse to use.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, suffix)

    app = Flask(__name__)
    app.extensions["farklecam"] = parts
    app.config["MAX_CONTENT_LENGTH"] = limits.BODY_BYTES
    app.jinja_env.globals["is_host"] = is_host
    app.jinja_env.filters["points"] = "{:,}".format
    guard(app, parts.guests, allowed_names)
    app.before_request(require_length)
    explain_refusals(app)
    for routes in (api, pages, play, setup, joining, camera):
        app.register_blueprint(routes.blueprint)
    history.install(app, parts)
    return app
