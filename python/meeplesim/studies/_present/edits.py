"""Shows how two packs differ, in the words of ``Pack.diff()``."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from meeplesim._base.text import counted, listed
from meeplesim.studies._present.cells import Column, Row, ShownTable

# A longer edit stands only in the table.
MAX_LETTERS = 200


def edits_in_brief(edits: Sequence[Row]) -> str:
    """A sentence or a few, however many edits there are."""
    words = " ".join(edit["words"] for edit in edits)
    if len(words) <= MAX_LETTERS:
        return words
    counts = Counter(edit["change"] for edit in edits)
    by_change = listed(f"{count} {change}" for change, count in counts.items())
    return f"{counted(len(edits), 'edit')} of components and rules, with {by_change}."


def edits_table(edits: Sequence[Row], title: str) -> ShownTable:
    return ShownTable([Column("Edit", "", is_long=True)], [[it["words"]] for it in edits], title)
