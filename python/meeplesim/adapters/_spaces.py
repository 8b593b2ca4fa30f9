"""The spaces of the observations, which Gymnasium and PettingZoo share."""

from __future__ import annotations

from typing import Any

import numpy as np

from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._sim.game import Game

with naming_missing_libraries():
    from gymnasium import spaces


def flat_space(game: Game) -> spaces.Box:
    low, high = game.observation_bounds
    # Wrappers that scale an entry divide by its range, so a constant one is given some.
    return spaces.Box(low.astype(np.float32), np.maximum(high, low + 1).astype(np.float32))


def mask_space(game: Game) -> spaces.Box:
    return spaces.Box(0, 1, (game.num_actions,), np.int8)


def tensor_spaces(game: Game) -> dict[str, spaces.Space[Any]]:
    """Each is as wide as its type, so that it says nothing of one pack's limits."""
    layout = game._tensor_layout
    return {
        key: spaces.Box(np.iinfo(kind).min, np.iinfo(kind).max, layout.shapes[key], kind)
        for key, kind in layout.types.items()
    }
