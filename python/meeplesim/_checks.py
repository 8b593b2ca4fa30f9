"""Checks of the arguments that several calls share."""

from __future__ import annotations

import json
import operator
import os
import reprlib
import unicodedata
from collections.abc import Mapping
from typing import Any

import numpy as np

from meeplesim._core import InputError

LARGEST = 2**64 - 1
MAX_JSON_BYTES = 16 << 20


def shown(value: object) -> str:
    """A short form of a value for a message."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number this large"
    return reprlib.repr(value)


def as_text(text: str, what: str) -> str:
    """Undecodable bytes of a command line, or half a surrogate pair from JSON, are no text."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(
            f"{what} holds half of a surrogate pair, or bytes that are not UTF-8"
        ) from None
    return text


def folded(name: str) -> str:
    """A name as an id: capitals, spaces and hyphens do not count."""
    return "_".join(unicodedata.normalize("NFC", name).lower().replace("-", " ").split())


def whole(value: Any, name: str, low: int, high: int = LARGEST) -> int:
    """A whole number in a range. ``1e6`` counts as one."""
    try:
        exact = isinstance(value, float) and value.is_integer() and abs(value) <= 2**53
        number = int(value) if exact else operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool) or not low <= number <= high:
        top = "2**64 - 1" if high == LARGEST else f"{high:,}"
        raise InputError(f"{name} must be a whole number from {low} to {top}, not {shown(value)}")
    return number


def seed_or_new(seed: object) -> int:
    """The given seed, or a fresh one small enough to survive JSON."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) >> 11
    return whole(seed, "seed", 0)


def to_json(value: object, what: str, error: type[Exception] = InputError) -> str:
    """Plain data as JSON text for the engine, which validates it."""
    try:
        text = json.dumps(value, default=_plain, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as cause:
        raise error(f"{what}: expected plain numbers, text, lists and dicts: {cause}") from None
    if len(text) > MAX_JSON_BYTES:
        raise error(f"{what}: larger than {MAX_JSON_BYTES >> 20} MiB")
    return text


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"found {shown(value)}")
