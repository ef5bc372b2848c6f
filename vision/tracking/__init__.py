"""Tells a throw from handling, over a stream of frames."""
