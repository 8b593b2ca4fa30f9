"""Each limit that the manual states ends in a short refusal that names it."""

import json

import pytest

import meeplesim as ms
from tests.support import rpc
from tests.support.helpers import midgame

GAME = ms.load("cave-vs-cave")
EXTENDS = 'extends = "cave-vs-cave"\n'
MIB = 1 << 20
LONGEST_MESSAGE = 500


@pytest.fixture
def file_with(tmp_path):
    def write(text):
        (tmp_path / "file").write_text(text)
        return tmp_path / "file"

    return write


@pytest.fixture
def record(tmp_path):
    """The JSON of a sound record."""
    midgame(GAME).record().save(tmp_path / "game.json")
    return json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))


def refusal_of(read, *args, **options):
    """The message with which this call is refused. It must be short, however long the input."""
    with pytest.raises(ms.Error) as raised:
        read(*args, **options)
    assert len(str(raised.value)) < LONGEST_MESSAGE
    return str(raised.value)


def test_the_limits_of_a_pack(file_with):
    def refusal(text):
        return refusal_of(ms.load, GAME.id, pack=file_with(EXTENDS + text))

    assert "1 MiB" in refusal("#" * MIB)
    assert "recurs" in refusal("x = " + "[" * 99_999)
    assert "recurs" in refusal("x." * 99_999 + "x = 1")
    rooms = [f'rooms.r{n} = {{ walls = "R---", points = 1 }}' for n in range(9000)]
    assert "at most 63" in refusal("\n".join(rooms))


def test_the_limits_of_a_position():
    deep_list = json.loads("[" * 200 + "]" * 200)
    assert "16 MiB" in refusal_of(GAME.state_from_dict, {"x": " " * 16 * MIB})
    assert "recursion limit" in refusal_of(GAME.state_from_dict, {"x": deep_list})


def test_the_limits_of_a_record(file_with, record):
    def refusal(text):
        return refusal_of(ms.replay, file_with(text))

    assert "16 MiB" in refusal(json.dumps(record) + " " * 16 * MIB)
    assert "not valid JSON" in refusal("[" * MIB)
    assert "step 1 " in refusal(json.dumps(record | {"steps": ["x"] * MIB}))


def test_the_limit_of_a_tables_log(file_with):
    table = GAME.follow(0).to_dict() | {"log": [1] * 100_001}
    assert "100,000" in refusal_of(ms.Table.load, file_with(json.dumps(table)))


def test_the_limit_of_a_weights_file(file_with):
    path = file_with(" " * (64 * MIB + 1))
    assert "64 MiB" in refusal_of(GAME.simulate, 1, f"greedy:weights={path}")


def test_the_limits_of_a_message_to_the_server():
    def refusal(line):
        (reply,) = rpc.replies_to([line])
        assert len(reply["error"]["message"]) < LONGEST_MESSAGE
        return reply["error"]["message"]

    assert "16 MiB" in refusal(b"1" * 17 * MIB)
    assert "not valid JSON" in refusal(b"[" * MIB)
    assert "1000" in refusal(rpc.encoded([{}] * 1001))
