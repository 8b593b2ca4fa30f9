"""Each limit that docs/python.md states ends in a refusal that names it."""

import io
import json

import pytest

import meeplesim as ms
from meeplesim._model.record import record_to_json
from tests.support.helpers import midgame

GAME = ms.load("cave-vs-cave")
HEAD = 'extends = "cave-vs-cave"\n'
RECORD = record_to_json(midgame(GAME).record())
TABLE = GAME.follow(0).to_dict()
MIB = 1 << 20


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def pack(path):
    return ms.load(GAME.id, pack=path)


def weights(path):
    return GAME.simulate(1, f"greedy:weights={path}")


def position(path):
    return GAME.state_from_dict(json.loads(path.read_text()))


def served(path):
    ms.serve(io.BytesIO(path.read_bytes()), sink := io.BytesIO())
    raise ms.InputError(json.loads(sink.getvalue())["error"]["message"])


ROOMS = "".join(f'rooms.r{n} = {{ walls = "R---", points = 1 }}\n' for n in range(9000))
CASES = {
    "pack size": (pack, lambda: HEAD + "#" * MIB, "1 MiB"),
    "pack depth": (pack, lambda: HEAD + "x = " + "[" * 99_999, "recurs"),
    "key depth": (pack, lambda: HEAD + "x." * 99_999 + "x = 1", "recurs"),
    "rooms": (pack, lambda: HEAD + ROOMS, "at most 63"),
    "position size": (position, lambda: json.dumps({"x": " " * 16 * MIB}), "16 MiB"),
    "position depth": (position, lambda: json.dumps({"x": nested(200)}), "recursion limit"),
    "record size": (ms.replay, lambda: json.dumps(RECORD) + " " * 16 * MIB, "16 MiB"),
    "record depth": (ms.replay, lambda: "[" * MIB, "recursion"),
    "record steps": (ms.replay, lambda: json.dumps(RECORD | {"steps": ["x"] * MIB}), "step 1 "),
    "table log": (ms.Table.load, lambda: json.dumps(TABLE | {"log": [1] * 100_001}), "100,000"),
    "weights size": (weights, lambda: " " * (32 * MIB + 1), "32 MiB"),
    "message size": (served, lambda: "1" * 17 * MIB, "16 MiB"),
    "message depth": (served, lambda: "[" * MIB, "recursion"),
    "batch": (served, lambda: json.dumps([{}] * 1001), "1000"),
}


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit_comes_a_short_refusal(name, tmp_path):
    read, text, message = CASES[name]
    (tmp_path / "file").write_text(text())
    with pytest.raises(ms.Error, match=message) as raised:
        read(tmp_path / "file")
    assert len(str(raised.value)) < 500
