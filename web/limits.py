"""How much the server takes from its clients. Each is far above what a game needs."""

HEADER_BYTES = 32 * 1024
BODY_BYTES = 64 * 1024  # a route that takes a file raises its own `request.max_content_length`
SILENT_SECONDS = 10
REQUESTS_PER_DEVICE = 32
STREAMS = 128
STREAM_SECONDS = 300  # a vanished phone frees its stream by then; a live one reconnects
GUESTS = 500
WRONG_CODES_PER_DEVICE = 5  # in a minute
WRONG_CODES_IN_ALL = 30

# The camera's
ADDRESS_LENGTH = 2000
FRAME_BYTES = 2 * 2**20
FRAMES_A_SECOND = 30
PHOTO_BYTES = 30 * 2**20
PHOTO_WAIT_SECONDS = 5
