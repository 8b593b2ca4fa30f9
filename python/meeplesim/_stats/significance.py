"""Whether chance can explain a difference, also when many are looked at together."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtr

# A difference is significant if its p-value is below this.
SIGNIFICANCE = 0.05


def p_values(
    distance: NDArray[np.float64], standard_error: NDArray[np.float64], freedom: NDArray[Any] | int
) -> NDArray[np.float64]:
    """The chance that noise alone gives such a distance, to either side, by Student's t."""
    with np.errstate(all="ignore"):
        return np.asarray(2 * stdtr(freedom, -distance / standard_error))


def holm(uncorrected: NDArray[np.float64]) -> NDArray[np.float64]:
    """P-values corrected for their number, by Holm's method. A NaN is no test.

    Of sixty harmless cards, three would look significant by chance. So the least of n p-values is
    multiplied by n, the next by n - 1, and so on. Then the chance of any false alarm is 5% at most.
    """
    order = np.argsort(uncorrected)
    order = order[~np.isnan(uncorrected[order])]
    scaled = uncorrected[order] * np.arange(len(order), 0, -1)
    corrected = np.full_like(uncorrected, np.nan)
    # The running maximum keeps a weaker result from overtaking a stronger one.
    corrected[order] = np.maximum.accumulate(scaled).clip(0, 1)
    return corrected
