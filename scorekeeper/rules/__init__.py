"""Dice, options, presets and scoring."""
