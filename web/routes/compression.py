"""Scripts and styles travel compressed, since a kitchen's Wi-Fi can be slow."""

import gzip
from functools import lru_cache

from flask import Response, request


@lru_cache(maxsize=256)
def _compressed(text: bytes) -> bytes:
    return gzip.compress(text)


def compress_static_text(response: Response) -> Response:
    is_text = (response.mimetype or "").startswith("text/")
    if request.endpoint != "static" or response.status_code != 200 or not is_text:
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(_compressed(response.get_data()))
        response.content_encoding = "gzip"
    return response
