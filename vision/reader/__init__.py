"""One picture to its dice, with doubt."""
