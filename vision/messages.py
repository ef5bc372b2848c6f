"""Sentences about the camera that a page may show. Each is its English text, and keeps its id and values."""

from collections.abc import Mapping


class CameraMessage(str):
    id: str  # the English wording with its values left open, by which the catalogues know it
    values: Mapping[str, object]


def say(message_id: str, /, **values: object) -> CameraMessage:
    """Give the text as a literal, so that it is found for translation."""
    message = CameraMessage(message_id.format_map(values))
    message.id, message.values = message_id, values
    return message
