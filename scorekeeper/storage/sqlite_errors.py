"""SQLite's own codes for what went wrong."""


def error_code(error: BaseException | None) -> int:
    """SQLite's primary code for this error or the one that caused it, or 0."""
    if error is None:
        return 0
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF or error_code(error.__cause__)
