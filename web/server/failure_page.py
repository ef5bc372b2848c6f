"""Telling someone with no terminal why the table did not start: in the browser, where they expect the table."""

import secrets
import threading
import time
import webbrowser
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

_WAIT_SECONDS = 90  # for a browser that has yet to start
_RELOAD_SECONDS = 2  # some browsers ask twice
_UNKNOWN = "Something went wrong in farklecam. Try once more, and then install it again. That keeps your games."
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>farklecam could not start</title>
<body style="max-width: 40rem; margin: 12vh auto; padding: 0 1rem; background: #f3e7cf; color: #2d2016;
  font: 1.25rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere">
<main><h1>farklecam could not start</h1><p>{cause}</p>
<pre style="font-size: 0.8rem; white-space: pre-wrap">{details}</pre></main>"""


def show_failure(cause: str | None, details: str) -> None:
    """The page is served, since a browser in a sandbox cannot open a temporary file. It needs none of the table."""
    page = _PAGE.format(cause=escape(cause or _UNKNOWN), details=escape(details)).encode(errors="replace")
    path, shown = f"/{secrets.token_urlsafe()}", threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path != path:
                self.send_error(404)
                return
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(page)
            shown.set()

        def log_message(self, *_: object) -> None:
            pass

    with suppress(OSError, KeyboardInterrupt), ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        address = f"http://127.0.0.1:{server.server_address[1]}{path}"
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        if shown.wait(_WAIT_SECONDS):
            time.sleep(_RELOAD_SECONDS)
        server.shutdown()
