"""Phrases that several questions use."""

from __future__ import annotations

from collections.abc import Sequence

from meeplesim._base.text import counted, listed


def listed_briefly(items: Sequence[str], most: int, *, from_end: bool = False) -> str:
    """A list of at most so many parts. If there are more, its last part is such as "7 others"."""
    if len(items) <= most:
        return listed(items)
    named = most - 1
    kept = items[-named:] if from_end else items[:named]
    return listed([*kept, counted(len(items) - named, "other")])


def percent(share: float) -> str:
    """A share for a sentence: in whole percent, unless that would hide it or make it seem all."""
    share = min(max(share, 0), 1)
    if 0 < share < 0.0095 or 0.9905 < share < 1:
        tenths = f"{share:.1%}"
        return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(tenths, tenths)
    return f"{share:.0%}"


def percentage_points(share: float, style: str = ".1f") -> str:
    """A difference of shares, such as "2.5 percentage points"."""
    number = format(100 * share, style)
    return f"{number} percentage point{'' if number == '1' else 's'}"


def more_or_less(amount: float, unit: str) -> str:
    """Such as "2.1 VP less"."""
    if round(amount, 1) == 0:
        return f"about as many {unit}"
    return f"{abs(amount):.1f} {unit} {'less' if amount < 0 else 'more'}"
