"""The commands that need no camera."""
