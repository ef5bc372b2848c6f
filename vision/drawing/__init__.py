"""Drawn dice, tables and films, for training, tests and the demo. Colours are BGR floats from 0 to 1."""
