"""Odds, advice and reviews."""
