"""Fits the referee's weights, and the tracker's odds of a tumble, to games whose truth is known."""
