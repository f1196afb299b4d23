"""What the adapters share. A harness passes on whatever its data and its model give, and must not be stopped by it."""

import unicodedata

# The server's limit of 100,000 counts a character outside the basic plane twice.
_QUERY_CHARACTERS = 50_000


def has_words(text: str | None) -> bool:
    """Whether the server takes it for a text: spaces, controls and invisible marks alone are none."""
    return any(unicodedata.category(c) not in ("Zs", "Zl", "Zp", "Cc", "Cf") for c in text or "")


def as_query(text: str) -> str:
    """A long prompt loses its middle, since its task stands before or after its documents."""
    half = _QUERY_CHARACTERS // 2
    return text if len(text) <= _QUERY_CHARACTERS else f"{text[: half - 1]} {text[-half:]}"
