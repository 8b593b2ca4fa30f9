"""Bans that are drawn anew for each deal, so that each game tells of many components."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

# This stands where no seat is denied a component.
NOBODY = 255


@dataclass(frozen=True)
class Lottery:
    """In each game, each component is denied to one random seat with this ``chance``.

    Run folders replay their games from it, so its draws must never change.
    """

    keys: tuple[str, ...]
    chance: float

    def denied_seats(self, seed: int, deals: range, players: int) -> NDArray[np.uint8]:
        """Who is denied each component, as (deals, components). No draw depends on another."""
        salts = np.array([_salt(seed, key) for key in self.keys], np.uint64)
        numbers = np.arange(len(deals), dtype=np.uint64) + np.uint64(deals.start)
        draws = _mixed(_mixed(numbers)[:, None] ^ salts) / 2.0**64
        seats = np.where(draws < self.chance, draws / self.chance * players, NOBODY)
        return seats.astype(np.uint8)


def _salt(seed: int, key: str) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed} {key}".encode()).digest()[:8])


def _mixed(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Scramble each word, by the finaliser of SplitMix64."""
    words = (words ^ words >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ words >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return words ^ words >> np.uint64(31)
