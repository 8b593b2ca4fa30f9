"""What Python needs to know of a weights file. Only the engine reads the networks in it."""

from __future__ import annotations

import hashlib
import json
from typing import Any, TypedDict

MAX_WEIGHTS_BYTES = 64 << 20
CHECKSUM_BYTES = hashlib.sha256().digest_size


class Match(TypedDict):
    """How one member fared against its start, after training onward."""

    games: int
    lead: float
    """Its mean lead in victory points."""
    win_share: float
    improved: bool
    """Whether it was ahead."""
    kept: bool
    """False if it was clearly behind. The file then holds its start instead."""


def is_whole(weights: bytes) -> bool:
    """A weights file ends in the SHA-256 of all that comes before."""
    return hashlib.sha256(weights[:-CHECKSUM_BYTES]).digest() == weights[-CHECKSUM_BYTES:]


def header_of(weights: bytes) -> dict[str, Any]:
    """The first line of a file that is whole."""
    header: dict[str, Any] = json.loads(weights[: weights.index(b"\n")])
    return header


def matches_of(weights: bytes) -> list[Match]:
    """Each member's match. There are none if the members learned from nothing."""
    matches: list[Match] = header_of(weights)["training"].get("matches", [])
    return matches


def values_hash_of(weights: bytes) -> str | None:
    """It names the values of the pack that they last learned. Older files have none."""
    training = header_of(weights).get("training")
    return training.get("values_hash") if isinstance(training, dict) else None
