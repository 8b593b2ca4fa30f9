"""Phrases that several questions use."""

from __future__ import annotations

from collections.abc import Sequence

from meeplesim._base.text import counted, listed


def kind_in_words(kind: str) -> str:
    """A kind of component, such as ``scoring_cards``, for a sentence."""
    return kind.replace("_", " ")


def heading(kind: str) -> str:
    return kind_in_words(kind).capitalize()


def listed_briefly(
    items: Sequence[str], most: int, rest: str = "other", *, from_end: bool = False
) -> str:
    """A list of at most so many parts. If there are more, its last part is such as "7 others"."""
    if len(items) <= most:
        return listed(items)
    named = most - 1
    kept = items[-named:] if from_end else items[:named]
    return listed([*kept, counted(len(items) - named, rest)])
