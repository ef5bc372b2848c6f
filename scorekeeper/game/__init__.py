"""Moves, the log that holds them, and the state that follows from it."""
