"""Talks to the server inside this process."""

import io
import json

import meeplesim as ms


def request(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def encoded(message):
    return json.dumps(message).encode()


def replies_to(lines):
    """Send these lines of bytes to a new server, and return its parsed replies."""
    sink = io.BytesIO()
    ms.serve(io.BytesIO(b"\n".join(lines)), sink)
    return [json.loads(line) for line in sink.getvalue().splitlines()]
