"""The turns of a game in words: what each did, and what it brought."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from meeplesim._render.words import singular

SECRET_STEP = "A step that only this seat sees"
_IN_WORDS = {"points": "VP", "steps": "track steps"}


class StepInWords(TypedDict):
    """What a step did, and what it brought."""

    words: str
    gains: list[str]
    """Each is such as "+2 wood", or "Dungeon: +2 gold" if another component has brought it.

    What the step has brought another seat is such as "2nd seat: +1 food".
    """
    only_announces: NotRequired[bool]
    """It is there if the step says no more than the next will, as "Dig once" before "Dig b2"."""


class Turn(TypedDict):
    """The steps that one seat has played in a row."""

    seat: int
    round: int
    """It counts from 1. In Carpe Diem it is the phase."""
    steps: list[StepInWords]
    points: dict[str, int]
    """The seat's change in each point source that has changed."""


def signed_amounts(amounts: Mapping[str, int]) -> str:
    """Such as "-1 flax, +2 gold", with what is paid first. Amounts of 0 are left out."""
    in_order = sorted(amounts.items(), key=lambda pair: pair[1] > 0)
    return ", ".join(_signed(amount, name) for name, amount in in_order if amount)


def _signed(amount: int, name: str) -> str:
    noun = _IN_WORDS.get(name, name)
    return f"{amount:+} {singular(noun) if abs(amount) == 1 else noun}"


def points_words(points: Mapping[str, int]) -> str:
    """Such as "+11 VP: rooms +3, gold +8". It is empty if no source has changed."""
    by_source = ", ".join(f"{source} {change:+}" for source, change in points.items())
    return f"{sum(points.values()):+} VP: {by_source}" if points else ""
