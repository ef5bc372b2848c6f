"""Every way the scorekeeper says no. Each message is in a player's words."""


class ScorekeeperError(Exception):
    @property
    def message(self) -> str:
        """As it was given, so that a `Message` can still be worded in another language."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class BadInput(ScorekeeperError):
    """Text or a value that cannot be understood, or that is past a limit."""


class BadShape(BadInput):
    """JSON that lacks something, or holds the wrong kind of value."""


class BadRules(BadInput):
    """Its message names options as records do, and `in_words` as the editor does."""

    def __init__(self, message: str, in_words: str = "") -> None:
        super().__init__(message)
        self.in_words = in_words or message


class BadRecord(BadInput):
    pass


class IllegalMove(ScorekeeperError):
    """Understood, but not allowed at this point of the game."""


class IllegalKeep(IllegalMove):
    pass


class WrongDiceCount(IllegalMove):
    pass


class CannotBank(IllegalMove):
    pass


class GameOver(IllegalMove):
    pass


class TurnEnded(IllegalMove):
    """A move that comes after the end of the turn that holds it."""


class StaleVersion(ScorekeeperError):
    """Someone else moved first."""


class Unlikely(ScorekeeperError):
    """Allowed, but probably a slip, so a page asks first."""


class NotFound(ScorekeeperError):
    pass


class StorageError(ScorekeeperError):
    """The data folder could not be read or written. Nothing was changed."""


class AlreadyRunning(StorageError):
    pass


class DataTooNew(StorageError):
    pass


class GameDamaged(StorageError):
    """One game cannot be read. It is set aside, and the others go on."""


class DataDamaged(StorageError):
    pass
