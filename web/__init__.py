"""The live table, its pages and the entry point. Private: the commands and routes are the public surface."""
