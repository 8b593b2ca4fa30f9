"""What Python needs to know of a weights file. Only the engine reads the networks in it."""

from __future__ import annotations

import hashlib
import json
from typing import TypedDict

MAX_WEIGHTS_BYTES = 64 << 20
CHECKSUM_BYTES = hashlib.sha256().digest_size


class Match(TypedDict):
    """How one member fared against its start, after training onward."""

    games: int
    lead: float
    """Its mean lead in victory points."""
    win_share: float
    improved: bool
    """Whether it was ahead. If not, the file holds its start instead."""


def is_whole(weights: bytes) -> bool:
    """A weights file ends in the SHA-256 of all that comes before."""
    return hashlib.sha256(weights[:-CHECKSUM_BYTES]).digest() == weights[-CHECKSUM_BYTES:]


def matches_of(weights: bytes) -> list[Match]:
    """Each member's match, from weights that the engine has just written or accepted.

    There are none if the members learned from nothing, or are of version 1.
    """
    header = json.loads(weights[: weights.index(b"\n")])
    matches: list[Match] = header["training"].get("matches", [])
    return matches
