"""The `farklecam` command, and the commands that need both a camera and a game."""
