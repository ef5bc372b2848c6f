"""Turning what a camera saw into moves, and asking when it cannot tell."""
