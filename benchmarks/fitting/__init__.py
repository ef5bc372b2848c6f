"""Fits the referee's weights, and trains the run-up network, on games whose truth is known."""
