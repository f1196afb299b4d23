"""What a call raises. The message is the server's own, and says what was wrong and what to do."""


class LarchError(Exception):
    """A call failed. If the store did, `reason` says how, such as "locked" or "other-version"."""

    def __init__(self, message: str, status: int | None = None, reason: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.reason = reason


class BadInputError(LarchError, ValueError):
    """The server refused what was given, and changed nothing."""


class AccessError(LarchError):
    """The token is missing or wrong, or does not cover the call."""


class NotFoundError(LarchError, LookupError):
    """There is no such memory, node or entry."""


class UnreachableError(LarchError):
    """No whole answer came, so a write may or may not have been stored."""


class StartError(LarchError):
    """A server could not be started."""
