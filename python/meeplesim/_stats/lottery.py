"""Separates the effects of many bans that were drawn at random in the same games."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from meeplesim._stats.estimates import Floats


def loss_terms(surpluses: Floats, is_denied: NDArray[np.bool_], chance: float, felt: Any) -> Floats:
    """For each game and component, a term whose mean is what a seat loses when it is denied that.

    - ``surpluses`` is (games, seats): each outcome, less what is usual for that seat.
    - ``is_denied`` is (games, components, seats). A game denies a component with this ``chance``.
    - ``felt`` has that shape too, or is 1. It is 0 where a ban could not have changed the game.

    The seats of a game that denies a component to nobody count for it, and a seat that is denied it
    counts against it. Each is weighted by how rare such seats are, as by Horvitz and Thompson. The
    other bans are drawn independently, so they cancel but for their effect on this one's worth.
    """
    players = surpluses.shape[1]
    is_free = ~is_denied.any(2, keepdims=True)
    weights = is_free / (1 - chance) - is_denied * (players / chance)
    return np.asarray((felt * weights * surpluses[:, None]).mean(2))


def interplay(losses: Floats, denied_a_seat: float) -> float:
    """How far the other bans of a game may move a loss from that of a ban alone.

    A seat that lacks some share of the components misses each of the others a little more. That
    share of a usual loss is allowed for, and `benches/lottery.py` checks that it is enough.
    """
    return denied_a_seat * float(np.sqrt(np.mean(np.square(losses)))) if losses.size else 0.0
