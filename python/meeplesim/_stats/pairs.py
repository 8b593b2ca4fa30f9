"""Finds the pairs of things that go with a better or a worse outcome than their sum would."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from meeplesim._stats.estimates import Floats

# So many games are turned into floats at a time, which bounds the memory.
GAMES_A_SLICE = 2000
# It keeps the fit steady where two things nearly always come together.
RIDGE = 1.0


class Screening(NamedTuple):
    """Each array is (things, things), and symmetric."""

    scores: Floats
    """How far the pair's surplus lies from 0, in standard errors."""
    together: Floats
    """How many seats had both."""
    wins: Floats
    """The sum of those seats' win shares."""


def screen_pairs(has: NDArray[np.bool_], outcomes: Floats, win_shares: Floats) -> Screening:
    """``has`` is (games, seats, things), and the other two are (games, seats).

    The outcome is first fitted as a sum: of what the seat has, what its rivals have, and its place.
    A pair's *surplus* is what that fit leaves unexplained for the seats that have both.
    """
    things = has.shape[2]
    gram = sum(inputs.T @ inputs for inputs, _ in _slices(has, outcomes))
    moment = sum(inputs.T @ outcome for inputs, outcome in _slices(has, outcomes))
    weights = np.linalg.solve(gram + RIDGE * np.eye(len(np.asarray(gram))), moment)
    shares = has.mean((0, 1))

    surplus, spread, own_variance, together, wins = np.zeros((5, things, things))
    squared_rest = 0.0
    with_wins = np.stack([outcomes, win_shares], axis=2)
    for inputs, both in _slices(has, with_wins):
        outcome, won = both.T
        own = inputs[:, :things]
        centred = own - shares
        rest = outcome - inputs @ weights
        surplus += centred.T @ (centred * rest[:, None])
        spread += np.square(centred).T @ np.square(centred)
        own_variance += np.square(centred).T @ np.square(centred * rest[:, None])
        together += own.T @ own
        wins += own.T @ (own * won[:, None])
        squared_rest += float(rest @ rest)
    # A pair's own seats may vary more than the rest, but a few seats may also vary less by chance.
    variance = np.maximum(own_variance, spread * squared_rest / outcomes.size)
    with np.errstate(all="ignore"):
        scores = surplus / np.sqrt(variance)
    return Screening(np.where(np.isfinite(scores), scores, 0), together, wins)


def _slices(has: NDArray[np.bool_], values: Floats) -> Iterator[tuple[Floats, Floats]]:
    """The inputs of the fit and the values, with a row for each seat of each game."""
    _, seats, _ = has.shape
    for first in range(0, len(has), GAMES_A_SLICE):
        own = has[first : first + GAMES_A_SLICE].astype(np.float64)
        rivals = own.sum(1, keepdims=True) - own
        places = np.broadcast_to(np.eye(seats), (len(own), seats, seats))
        inputs = np.concatenate([own, rivals, places], axis=2)
        rows = len(own) * seats
        some = values[first : first + GAMES_A_SLICE]
        yield inputs.reshape(rows, -1), some.reshape(rows, *values.shape[2:])
