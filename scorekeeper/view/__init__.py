"""What a screen is told: rich enough that a page does no scoring."""
