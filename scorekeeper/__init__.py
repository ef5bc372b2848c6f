"""Rules, scoring, games and their storage. Private: the commands and routes are the public surface."""
