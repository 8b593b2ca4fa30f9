"""Messages as bytes: one JSON value on each line, in UTF-8."""

from __future__ import annotations

import io
import json
from collections.abc import Iterator
from typing import Any, NoReturn, TypeAlias

from meeplesim._base.checks import MAX_EXACT_FLOAT, short_repr
from meeplesim._core import InputError

JSON_RPC = "2.0"
MAX_LINE_BYTES = 16 << 20
CHUNK_BYTES = 64 << 10
# An error quotes at most so much of a line.
QUOTED_BYTES = 99
BYTE_ORDER_MARK = "\ufeff"

# A line as it has arrived, or None in place of one that was too long to keep.
Line: TypeAlias = bytes | None


def _refuse_constant(name: str) -> NoReturn:
    """Python would read NaN and Infinity, which JSON does not have."""
    raise ValueError(f"{name} is no JSON number")


def _number(text: str) -> int | float:
    """JSON has one type of number, and some clients write every one with a point, as in 1.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < MAX_EXACT_FLOAT else number


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant, parse_float=_number)
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def encode(message: object) -> bytes:
    return f"{_ENCODER.encode(message)}\n".encode()


def decode(line: Line) -> Any:
    """The JSON value on a line. It raises InputError if there is none, or the line was too long."""
    if line is None:
        raise InputError(f"a message is at most {MAX_LINE_BYTES >> 20} MiB")
    try:
        return _DECODER.decode(line.decode().removeprefix(BYTE_ORDER_MARK))
    except (ValueError, RecursionError) as cause:
        beginning = line[:QUOTED_BYTES].decode(errors="replace")
        raise InputError(f"{short_repr(beginning)} is not valid JSON: {cause}") from None


def arrivals(stream: io.BufferedIOBase) -> Iterator[list[Line]]:
    """Wait for input, and give all the lines that it completes. Blank lines are left out.

    Lines come in groups, so that a server can answer many before it has to flush its output.
    """
    unfinished = bytearray()
    while chunk := stream.read1(CHUNK_BYTES):
        first, *others = chunk.split(b"\n")
        # A line that is too long already will be refused, so it need not grow.
        if len(unfinished) <= MAX_LINE_BYTES:
            unfinished += first
        if others:
            *ended, rest = others
            yield _as_lines([bytes(unfinished), *ended])
            unfinished = bytearray(rest)
    # The last line needs no newline.
    if last := _as_lines([bytes(unfinished)]):
        yield last


def _as_lines(pieces: list[bytes]) -> list[Line]:
    lines = (piece if len(piece) <= MAX_LINE_BYTES else None for piece in pieces)
    return [line for line in lines if line is None or line.strip()]
