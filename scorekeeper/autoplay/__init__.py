"""Play that no person makes: the timer, the stand-in, computer players and virtual dice."""
