"""Specs, weights files and `meeplesim train`."""

import json
import pickle
from pathlib import Path

import pytest

import meeplesim as ms
from tests.support.helpers import command, play

GAME = ms.load("cave-vs-cave", 1)
TRAINING = ms.train(GAME, 40, members=2, seed=1)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Greedy ", "greedy"),
        ("search:1e3:member=2:explore=.25", "search:1000:explore=0.25:member=2"),
        ("mcts: 1_000", "mcts:1000"),
    ],
)
def test_a_spec_has_one_standard_spelling(typed, name):
    assert ms.agent(typed).name == name


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("gready", "did you mean `greedy`?"),
        ("search", "expected search:N"),
        ("mcts:0", "N from 1 to"),
        ("greedy:explore=2", "a chance from 0 to 1"),
        ("greedy:membr=1", "did you mean `member=`?"),
        ("mcts:5:member=1", "only greedy and search"),
        ("greedy:weights=absent.weights", "cannot read absent.weights"),
    ],
)
def test_a_bad_spec_names_its_cause(spec, message):
    with pytest.raises(ms.InputError) as raised:
        ms.agent(spec)
    assert message in str(raised.value)


def test_the_seed_alone_decides_the_weights():
    assert ms.train(GAME, 40, members=2, seed=1).weights == TRAINING.weights
    assert ms.train(GAME, 40, members=2, seed=2).weights != TRAINING.weights
    assert ms.train(GAME, 40, seed=1).curves[0] == TRAINING.curves[0] != TRAINING.curves[1]


def test_an_agent_keeps_its_weights_when_the_file_is_gone(tmp_path):
    path = tmp_path / "a:b.weights"
    TRAINING.save(path)
    agent = pickle.dumps(ms.agent(f"greedy:weights={path}"))
    path.unlink()
    results = GAME.simulate(20, pickle.loads(agent), seed=1)
    assert results.checksum == GAME.simulate(20, TRAINING.agent(), seed=1).checksum
    assert results.checksum != GAME.simulate(20, "greedy", seed=1).checksum
    assert results.summary()["weights"] == TRAINING.summary()["weights"]
    header = json.loads(TRAINING.weights.split(b"\n")[0])
    assert (header["format"], header["pack_hash"]) == (1, GAME.pack.hash)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "no weights file"),
        (lambda data: data[:-100], "damaged or cut short"),
        (lambda data: data[:2000] + bytes([data[2000] ^ 1]) + data[2001:], "damaged"),
        (lambda data: data.replace(b'"format":1', b'"format":2'), "needs a newer meeplesim"),
        (lambda data: data.replace(b"cave-vs-cave", b"carpe-diem"), "are for carpe-diem"),
    ],
)
def test_bad_weights_name_their_file_and_cause(tmp_path, damage, message):
    (tmp_path / "bad.weights").write_bytes(damage(TRAINING.weights))
    with pytest.raises(ms.InputError, match=rf"bad\.weights.*{message}"):
        GAME.simulate(1, f"greedy:weights={tmp_path / 'bad.weights'}")


def test_training_onward_keeps_the_skill():
    onward = ms.train(GAME, 100, start="greedy", members=2, seed=1)
    assert GAME.simulate(200, onward.agent(), seed=1).scores.mean() > 45
    for start in ("mcts:5", print):
        with pytest.raises(ms.InputError, match="only greedy or search"):
            ms.train(GAME, 1, start=start)


def test_the_command_trains_as_python_does_and_goes_on_from_a_file(tmp_path):
    train = ["train", "cave-vs-cave", "--players", 1, "--games", 40, "--seed", 1]
    done = command(*train, "--members", 2, "--out", "first.weights", cwd=tmp_path)
    assert "Mean score" in done.stdout
    assert (tmp_path / "first.weights").read_bytes() == TRAINING.weights
    assert "--force" in command(*train, "--out", "first.weights", cwd=tmp_path).stderr
    done = command(
        *train, "--from", "first.weights", "--out", "next.weights", "--json", cwd=tmp_path
    )
    summary = json.loads(done.stdout)
    assert (summary["members"], summary["curve"][-1]["games"]) == (2, 40)


def test_greedy_weighs_what_the_opponent_could_do():
    """The opponent's goods other than gold matter only through the opponent's own prospects."""
    game, greedy, changed = ms.load("cave-vs-cave"), ms.agent("greedy:member=0"), 0
    results = game.simulate(200, greedy, seed=1)
    for row in range(200):
        steps = results.replay(row).history
        turn_ends = [i for i, step in enumerate(steps) if game.action_name(step) == "end turn"]
        state = play(game.new_state(1, row), *steps[: turn_ends[19] + 1])
        poorer = state.to_dict()
        opponent = poorer["players"][1 - state.current_player]
        opponent["goods"] = {"gold": opponent["goods"]["gold"]}
        changed += greedy.choose(game.state_from_dict(poorer)) != greedy.choose(state)
    assert changed > 10


def test_the_shipped_weights_are_under_8_mb():
    files = list((Path(__file__).parents[2] / "rust").glob("*/weights/*.weights"))
    assert 1e6 < sum(file.stat().st_size for file in files) < 8e6
