"""Webcams, streams, files, phones and photos, as timed frames."""
