"""The libraries that only an adapter needs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """If an import in this block fails, say which of our extras would install it."""
    try:
        yield
    except ImportError as cause:
        raise ImportError(
            f"{cause}; this adapter needs: pip install 'meeplesim[{extra}]'"
        ) from None
