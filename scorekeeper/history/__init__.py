"""Past games: lists, players' figures, tidying, and files in and out."""
