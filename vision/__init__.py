"""From camera frames to throws. Private: the commands and routes are the public surface."""
