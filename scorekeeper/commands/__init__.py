"""A tap or a line of text, worked out as entries for the log."""
