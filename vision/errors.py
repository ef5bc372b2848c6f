class VisionError(Exception):
    """A picture, video or camera cannot be used. The message is fit to show a player."""
