"""The coach: exact tables for a game's own rules, and advice read from them."""
