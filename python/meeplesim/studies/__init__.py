"""Balance studies: one function for each question that a designer asks.

- ``seats``, ``strength``, ``usage``, ``earnings``, ``points``, ``leads``, ``luck`` and ``skill``
  each ask one question about a pack, and ``study`` asks them all.
- ``combos`` finds pairs that are broken together, and ``strategies`` ways to play that dominate.
- ``robustness`` shows whether a finding depends on what a pack has only guessed.
- ``compare`` shows what an edit changes, ``tune`` finds the values that meet some targets, and
  ``rebalance`` those that balance a whole set.
- ``playtests`` sets people's scores beside the agents'.
- ``estimate`` gives an interval for a question of your own.

A question returns a ``Finding``, with ``sentences``, a polars ``table`` and ``plot()``. ``seats``
explains the arguments that all questions share, and ``Finding`` the columns that all tables share.
"""

from meeplesim.studies._combos import combos
from meeplesim.studies._compare import compare
from meeplesim.studies._estimate import Estimate, estimate
from meeplesim.studies._finding import Finding, Study, Tuning
from meeplesim.studies._questions import (
    earnings,
    leads,
    luck,
    playtests,
    points,
    seats,
    skill,
    strength,
    usage,
)
from meeplesim.studies._rebalance import rebalance
from meeplesim.studies._robustness import robustness
from meeplesim.studies._strategies import strategies
from meeplesim.studies._study import study
from meeplesim.studies._tune import tune

__all__ = [
    "Estimate",
    "Finding",
    "Study",
    "Tuning",
    "combos",
    "compare",
    "earnings",
    "estimate",
    "leads",
    "luck",
    "playtests",
    "points",
    "rebalance",
    "robustness",
    "seats",
    "skill",
    "strategies",
    "strength",
    "study",
    "tune",
    "usage",
]
