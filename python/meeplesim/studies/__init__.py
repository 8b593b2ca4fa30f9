"""Balance studies: one function for each question that a designer asks.

Each takes ``games``, ``agents`` and ``seed``, and returns a :class:`Finding`, with a polars
``table``, ``sentences`` and ``plot()``. ``progress`` is called with the name of what is under way,
and the share of it that is done.
"""

from meeplesim.studies._compare import compare
from meeplesim.studies._estimate import Estimate, estimate
from meeplesim.studies._finding import Finding
from meeplesim.studies._leads import leads
from meeplesim.studies._luck import luck
from meeplesim.studies._points import points
from meeplesim.studies._seats import seats
from meeplesim.studies._skill import skill
from meeplesim.studies._strength import strength
from meeplesim.studies._study import Study, study
from meeplesim.studies._tune import Tuning, tune
from meeplesim.studies._usage import usage

__all__ = [
    "Estimate",
    "Finding",
    "Study",
    "Tuning",
    "compare",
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
