"""Trains the networks. Needs PyTorch, and is never imported at run time."""
