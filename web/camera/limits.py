"""How much the camera's routes take. Each is well above what our own pages send."""

ADDRESS_LENGTH = 2000
FRAME_BYTES = 2 * 2**20
FRAME_PIXELS = 9_000_000
FRAMES_A_SECOND = 30
PHOTO_BYTES = 30 * 2**20
PHOTO_WAIT_SECONDS = 5
