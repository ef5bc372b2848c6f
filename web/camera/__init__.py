"""The camera at the table: its throws go to the game, and its state to the screens."""
