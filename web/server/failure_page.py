"""Telling someone with no terminal why the table did not start: in the browser, where they expect the table."""

import secrets
import threading
import time
import webbrowser
from contextlib import closing, suppress

from flask import Flask, render_template

from web.languages.device import word_for_each_device
from web.server.listener import Listener

_WAIT_SECONDS = 90  # for a browser that has yet to start
_RELOAD_SECONDS = 2  # some browsers ask twice


def show_failure(cause: str | None, details: str) -> None:
    """The page is served, since a browser in a sandbox cannot open a temporary file. It needs no data or camera."""
    app, path, shown = Flask("web"), f"/{secrets.token_urlsafe()}", threading.Event()
    word_for_each_device(app)

    @app.get(path)
    def page() -> str:
        shown.set()
        return render_template("common/failure.html", cause=cause, details=details)

    with suppress(OSError, KeyboardInterrupt), closing(Listener(app, "127.0.0.1", 0)) as listener:
        threading.Thread(target=webbrowser.open, args=[f"http://127.0.0.1:{listener.port}{path}"], daemon=True).start()
        if shown.wait(_WAIT_SECONDS):
            time.sleep(_RELOAD_SECONDS)
