"""Wording messages in each device's language. A language is one gettext catalogue in this folder."""
