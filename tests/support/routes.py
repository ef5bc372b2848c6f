"""The app's route table, so that a new route is tested without anyone remembering to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from flask import Flask


class Route(NamedTuple):
    endpoint: str
    method: str
    pattern: str

    def path(self, value: str = "1") -> str:
        return re.sub(r"<[^>]+>", lambda _: value, self.pattern)


def routes_of(app: Flask) -> Iterator[Route]:
    for rule in app.url_map.iter_rules():
        for method in sorted((rule.methods or set()) - {"HEAD", "OPTIONS"}):
            yield Route(rule.endpoint, method, rule.rule)
