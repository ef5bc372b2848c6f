"""How much the server takes from its clients. Each is far above what a game needs."""

HEADER_BYTES = 32 * 1024
BODY_BYTES = 64 * 1024  # a route that takes a file raises its own `request.max_content_length`
JSON_DEPTH = 8
SILENT_SECONDS = 10
REQUESTS_PER_DEVICE = 32
STREAMS = 128
STREAM_SECONDS = 300  # a vanished phone frees its stream by then; a live one reconnects
GUESTS = 500
WRONG_CODES_PER_DEVICE = 5  # in a minute
WRONG_CODES_IN_ALL = 30
