"""The libraries beyond numpy. The core works without them, so they may not be installed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

# Each library by the name that imports it, with what to give `pip install` in our repository.
INSTALLED_BY = {
    "charset_normalizer": ".",
    "clevercsv": ".",
    "filelock": ".",
    "fpdf": ".",
    "jinja2": ".",
    "matplotlib": ".",
    "msgspec": ".",
    "openpyxl": ".",
    "platformdirs": ".",
    "polars": ".",
    "rich": ".",
    "scipy": ".",
    "typer": ".",
    "distributed": ".[dask]",
    "pyspiel": ".[openspiel]",
    "gymnasium": ".[rl]",
    "pettingzoo": ".[rl]",
    "PIL": ".[rl]",
    "resvg_py": ".[rl]",
}


class MissingLibraryError(ModuleNotFoundError):
    """One of those libraries is needed, and is not installed."""


@contextmanager
def naming_missing_libraries() -> Iterator[None]:
    """If this block or function lacks one of those libraries, say how to install it."""
    try:
        yield
    except ModuleNotFoundError as cause:
        library = (cause.name or "").partition(".")[0]
        if library not in INSTALLED_BY:
            raise
        raise MissingLibraryError(
            f"this needs the library {library}, which is not installed; in a copy of "
            f'meeplesim\'s repository, run: pip install "{INSTALLED_BY[library]}"',
            name=library,
        ) from None
