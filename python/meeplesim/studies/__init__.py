"""Balance studies: one function for each question that a designer asks.

- ``seats``, ``strength``, ``usage``, ``earnings``, ``points``, ``leads``, ``luck`` and ``skill``
  each ask one question about a pack, and ``study`` asks them all.
- ``compare`` shows what an edit changes, and ``tune`` finds the values that meet a target.
- ``estimate`` gives an interval for a question of your own.

A question returns a ``Finding``, with ``sentences``, a polars ``table`` and ``plot()``. ``seats``
explains the arguments that all questions share, and ``Finding`` the columns that all tables share.
"""

from meeplesim.studies._compare import compare
from meeplesim.studies._estimate import Estimate, estimate
from meeplesim.studies._finding import Finding, Study, Tuning
from meeplesim.studies._questions import (
    earnings,
    leads,
    luck,
    points,
    seats,
    skill,
    strength,
    usage,
)
from meeplesim.studies._study import study
from meeplesim.studies._tune import tune

__all__ = [
    "Estimate",
    "Finding",
    "Study",
    "Tuning",
    "compare",
    "earnings",
    "estimate",
    "leads",
    "luck",
    "points",
    "seats",
    "skill",
    "strength",
    "study",
    "tune",
    "usage",
]
