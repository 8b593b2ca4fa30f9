"""From lines to replies. Nothing in a message can end the server or harm another game."""

from __future__ import annotations

import io
import json
import math
import sys
from collections.abc import Iterator
from typing import Any, NoReturn, cast

from meeplesim._base.checks import short_repr
from meeplesim._core import Error, IllegalActionError, InputError, PackError
from meeplesim._protocol.methods import METHODS, Games

MAX_LINE = 16 << 20
MAX_BATCH = 1000
# JSON-RPC's own codes, and then ours.
PARSE, REQUEST, UNKNOWN, PARAMS, INTERNAL = -32700, -32600, -32601, -32602, -32603
ILLEGAL, BAD_PACK = 1, 2


def _refuse(name: str) -> NoReturn:
    raise ValueError(f"{name} is no JSON number")


_decode = json.JSONDecoder(parse_constant=_refuse).decode
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode(message: object) -> bytes:
    return f"{_encode(message)}\n".encode()


def decode(line: bytes | None) -> Any:
    """None is a line that was too long."""
    if line is None:
        raise InputError(f"a message is at most {MAX_LINE >> 20} MiB")
    try:
        return _decode(line.decode().removeprefix("\ufeff"))
    except (ValueError, RecursionError) as cause:
        raise InputError(
            f"{short_repr(line[:99].decode(errors='replace'))} is not valid JSON: {cause}"
        ) from None


def lines(source: io.BufferedIOBase) -> Iterator[list[bytes | None]]:
    """The lines that have arrived, whenever some have. One that is too long is skipped, as None."""
    begun, skipping = bytearray(), False
    while chunk := source.read1(1 << 16):
        *ended, rest = chunk.split(b"\n")
        if ended:
            too_long = skipping or len(begun) + len(ended[0]) > MAX_LINE
            arrived = [None if too_long else bytes(begun) + ended[0], *ended[1:]]
            yield [line for line in arrived if line is None or line.strip()]
            begun, skipping = bytearray(), False
        begun += rest
        if len(begun) > MAX_LINE:
            begun, skipping = bytearray(), True
    if skipping or begun.strip():
        yield [None if skipping else bytes(begun)]


def _failure(id: object, code: int, message: object) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": str(message)}}


def _answer(games: Games, request: Any) -> dict[str, Any] | None:
    if not isinstance(request, dict):
        return _failure(None, REQUEST, "a request is an object")
    id, name = request.get("id"), request.get("method")
    if not (id is None or type(id) in (int, str) or (type(id) is float and math.isfinite(id))):
        return _failure(None, REQUEST, "an id is a number or text")
    if request.get("jsonrpc") != "2.0" or not isinstance(name, str):
        return _failure(id, REQUEST, 'a request has "jsonrpc": "2.0" and a method')
    if (method := METHODS.get(name)) is None:
        reply = _failure(
            id, UNKNOWN, f"unknown method {short_repr(name)}; there are {', '.join(METHODS)}"
        )
    else:
        try:
            result = method.call(games, **method.check(request.get("params", {})))
            reply = {"jsonrpc": "2.0", "id": id, "result": result}
        except Error as error:
            codes = {IllegalActionError: ILLEGAL, PackError: BAD_PACK, InputError: PARAMS}
            reply = _failure(id, codes.get(type(error), INTERNAL), error)
        except UnicodeError:
            reply = _failure(id, PARAMS, "half of a surrogate pair is no text")
        except Exception as error:
            reply = _failure(id, INTERNAL, f"a bug in meeplesim; please report it: {error!r}")
    return reply if "id" in request else None


def reply_to(games: Games, message: object) -> bytes:
    """Nothing, for a notification."""
    if not isinstance(message, list):
        reply: object = _answer(games, message)
    elif 1 <= len(message) <= MAX_BATCH:
        reply = list(filter(None, (_answer(games, request) for request in message)))
    else:
        reply = _failure(None, REQUEST, f"a batch has 1 to {MAX_BATCH} requests")
    return encode(reply) if reply else b""


def serve(
    source: io.BufferedIOBase | None = None,
    sink: io.BufferedIOBase | None = None,
    *,
    allow_files: bool = False,
) -> None:
    """Answer JSON-RPC 2.0 messages, one a line, until the input ends: see docs/protocol.md.

    The binary streams are stdin and stdout unless given. With ``allow_files``, a message may name
    a weights file.
    """
    source = source or cast(io.BufferedIOBase, sys.stdin.buffer)
    games, sink = Games(allow_files=allow_files), sink or cast(io.BufferedIOBase, sys.stdout.buffer)
    for arrived in lines(source):
        for line in arrived:
            try:
                message = decode(line)
            except InputError as error:
                sink.write(encode(_failure(None, REQUEST if line is None else PARSE, error)))
            else:
                sink.write(reply_to(games, message))
        sink.flush()
