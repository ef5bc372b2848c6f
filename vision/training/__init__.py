"""Trains the two networks. Needs PyTorch, and is never imported at run time."""
