"""Checks of the arguments that several calls share. Each raises InputError with the cause."""

from __future__ import annotations

import json
import operator
import os
import reprlib
import unicodedata
from collections.abc import Mapping
from typing import Any

import numpy as np

from meeplesim import _core
from meeplesim._core import InputError

MAX_UINT64 = 2**64 - 1
# A float, and so a client that reads JSON, holds every whole number up to this one exactly.
MAX_EXACT_FLOAT = 2**53
MAX_JSON_BYTES = 16 << 20
MAX_THREADS = 1024


def short_repr(value: object) -> str:
    """A value's ``repr``, cut short enough for a message."""
    # Python refuses to write a huge integer in decimal.
    if isinstance(value, int) and value.bit_length() > 200:
        return "a number this large"
    return reprlib.repr(value)


def check_text(text: str, what: str) -> str:
    """Refuse a string that the engine cannot take, such as undecodable bytes of a command line."""
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(
            f"{what} holds half of a surrogate pair, or bytes that are not UTF-8"
        ) from None
    return text


def normalize(name: str) -> str:
    """A name as an id, just as a pack reads it: capitals, spaces and hyphens do not count."""
    # Some terminals send an accent apart from its letter.
    return _core.normalize(unicodedata.normalize("NFC", name))


def check_int(value: Any, name: str, low: int, high: int = MAX_UINT64) -> int:
    """A whole number from ``low`` to ``high``, both included. ``1e6`` counts as one."""
    number = _as_int(value)
    if number is None or not low <= number <= high:
        top = "2**64 - 1" if high == MAX_UINT64 else f"{high:,}"
        raise InputError(
            f"{name} must be a whole number from {low} to {top}, not {short_repr(value)}"
        )
    return number


def _as_int(value: Any) -> int | None:
    if isinstance(value, bool):
        return None
    if isinstance(value, float) and value.is_integer() and abs(value) <= MAX_EXACT_FLOAT:
        return int(value)
    try:
        return operator.index(value)
    except TypeError:
        return None


def check_index(index: object, length: int) -> int:
    """A place in a sequence of this length. A negative index counts back from the end."""
    return check_int(index, "index", -length, length - 1) % length


def seed_or_new(seed: object) -> int:
    """The given seed, or else a fresh one that is small enough to survive JSON."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % MAX_EXACT_FLOAT
    return check_int(seed, "seed", 0)


def thread_count(threads: int | None) -> int:
    """The given number of threads, or else one for each core."""
    if threads is None:
        threads = _core.all_cores()
    return check_int(threads, "threads", 1, MAX_THREADS)


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a callable, not {short_repr(progress)}")


def to_json(value: object, what: str, error: type[Exception] = InputError) -> str:
    """Plain data as JSON text for the engine, which validates it."""
    try:
        text = json.dumps(value, default=_to_plain_data, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as cause:
        raise error(f"{what}: expected plain numbers, text, lists and dicts: {cause}") from None
    if len(text) > MAX_JSON_BYTES:
        raise error(f"{what}: larger than {MAX_JSON_BYTES >> 20} MiB")
    return text


def _to_plain_data(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"found {short_repr(value)}")
