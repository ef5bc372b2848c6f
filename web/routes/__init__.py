"""The public API, the pages, and the private routes under /_/ that only those pages use."""
