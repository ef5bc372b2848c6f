"""Limits, each well above real use."""

MAX_PLAYERS = 12
MAX_SEATS_EVER = 100  # in one game, counting those that were removed
MAX_NAME_LENGTH = 40
MAX_NOTE_LENGTH = 200
MAX_OPTION_POINTS = 1_000_000
MAX_TURN_POINTS = 10_000_000  # for a turn entered as a total
MAX_ENTRIES = 20_000  # in one game's log; a usual game has under 1,000
MAX_THROWS_A_TURN = 200
MAX_MOVE_LENGTH = 1_000
MAX_KEY_LENGTH = 200
MAX_RECORD_BYTES = 2_000_000
MAX_WAITING_THROWS = 500
MAX_SAVED_RULES = 200
MAX_SETTINGS_LENGTH = 10_000
MAX_PICTURE_BYTES = 1_000_000
PICTURE_BUDGET_BYTES = 200_000_000
LATEST_TIME = 32_000_000_000  # in seconds since 1970; Windows cannot show dates much later
