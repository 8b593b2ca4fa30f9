"""Training, weights files and `meeplesim train`."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import meeplesim as ms
from meeplesim._runs import training as kept_training
from tests.support.fixtures import write_sample_edit
from tests.support.helpers import ROOT
from tests.support.processes import command, needs_posix

GAME = ms.load("cave-vs-cave", 1)
TRAINING = ms.train(GAME, 40, members=2, seed=1)


def test_the_seed_alone_decides_the_weights():
    assert ms.train(GAME, 40, members=2, seed=1).weights == TRAINING.weights
    assert ms.train(GAME, 40, members=2, seed=2).weights != TRAINING.weights


def test_members_differ_and_each_trains_as_it_would_alone():
    first, second = TRAINING.curves
    assert first != second
    assert ms.train(GAME, 40, seed=1).curves[0] == first


@needs_posix("colons in the names of files")
def test_an_agent_keeps_its_weights_when_the_file_is_gone(tmp_path):
    # A colon also parts the options of a spec.
    path = tmp_path / "a:b.weights"
    TRAINING.save(path)
    pickled = pickle.dumps(ms.agent(f"greedy:weights={path}"))
    path.unlink()
    results = GAME.simulate(20, pickle.loads(pickled), seed=1)
    assert results.checksum == GAME.simulate(20, TRAINING.agent(), seed=1).checksum
    assert results.checksum != GAME.simulate(20, "greedy", seed=1).checksum
    assert results.summary()["weights"] == TRAINING.summary()["weights"]


def test_weights_begin_with_their_format_and_their_pack():
    header = json.loads(TRAINING.weights.split(b"\n")[0])
    assert header["format"] == 3
    assert header["pack_hash"] == GAME.pack.hash


def with_a_flipped_bit(data):
    flipped = bytearray(data)
    flipped[-2000] ^= 1
    return flipped


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "no weights file"),
        (lambda data: data[:-100], "damaged or cut short"),
        (with_a_flipped_bit, "damaged"),
        (lambda data: data.replace(b'"format":3', b'"format":4'), "needs a newer meeplesim"),
        (lambda data: data.replace(b"cave-vs-cave", b"carpe-diem"), "are for carpe-diem"),
    ],
)
def test_bad_weights_name_their_file_and_cause(tmp_path, damage, message):
    path = tmp_path / "bad.weights"
    path.write_bytes(damage(TRAINING.weights))
    with pytest.raises(ms.InputError, match=rf"bad\.weights.*{message}"):
        GAME.simulate(1, f"greedy:weights={path}")


def test_training_onward_keeps_the_skill():
    onward = ms.train(GAME, 100, start="greedy", members=2, seed=1)
    assert GAME.simulate(200, onward.agent(), seed=1).scores.mean() > 45


def test_a_member_that_is_behind_by_chance_keeps_what_it_has_learned():
    onward = ms.train(GAME, 20, start="greedy", seed=1)
    assert {match["improved"] for match in onward.summary()["matches"]} == {True, False}
    for member, match in enumerate(onward.summary()["matches"]):
        start = f"greedy:member={member}"
        before, after = (GAME.simulate(100, it, seed=1) for it in (start, onward.agent(start)))
        assert match["improved"] == (match["lead"] > 0)
        assert match["kept"] == (after.checksum != before.checksum)


def test_members_that_start_from_weights_learn_from_each_others_games():
    def first_members_games(members):
        onward = ms.train(GAME, 16, start=TRAINING.agent(), members=members, seed=1)
        return GAME.simulate(20, onward.agent("greedy:member=0"), seed=1).checksum

    assert first_members_games(1) != first_members_games(2)


def test_weights_follow_a_component_to_another_place_in_the_pack():
    """Without the first start room, every later room has another number."""
    deleted = ms.load("cave-vs-cave", changes={"rooms.shelf": None})
    disabled = ms.load("cave-vs-cave", changes={"rooms.shelf.enabled": False})
    assert deleted.num_actions < disabled.num_actions
    first, second = (game.simulate(20, "greedy", seed=1) for game in (deleted, disabled))
    assert first.scores.tolist() == second.scores.tolist()


@pytest.mark.parametrize("start", ["mcts:5", print])
def test_an_agent_without_weights_cannot_be_trained_onward(start):
    with pytest.raises(ms.InputError, match="only a learned agent"):
        ms.train(GAME, 1, start=start)


def test_the_command_trains_as_python_does_and_goes_on_from_a_file(tmp_path):
    def train(*flags):
        solo = ["cave-vs-cave", "--players", 1]
        return command("train", *solo, "--games", 40, "--seed", 1, *flags, cwd=tmp_path)

    assert "Mean score" in train("--members", 2, "--out", "first.weights").stdout
    assert (tmp_path / "first.weights").read_bytes() == TRAINING.weights
    assert "--force" in train("--out", "first.weights").stderr

    summary = json.loads(train("--from", "first.weights", "--out", "next.weights", "--json").stdout)
    assert summary["members"] == 2
    assert summary["curve"][-1]["games"] == 40


def test_the_shipped_weights_are_under_20_mb():
    files = (ROOT / "rust").glob("*/weights/*.weights")
    assert 1e6 < sum(file.stat().st_size for file in files) < 20e6


def test_trained_weights_need_an_agent_to_play_them():
    training = ms.train(ms.load("cave-vs-cave"), 4, seed=1)
    with pytest.raises(ms.InputError, match="an agent is a spec"):
        training.agent(None)


@pytest.mark.parametrize("game_id", ms.games())
@pytest.mark.parametrize("start", [None, "greedy"])
def test_a_training_in_legs_learns_what_an_unbroken_one_does(game_id, start, tmp_path, monkeypatch):
    monkeypatch.setattr(kept_training, "GAMES_A_LEG", 50)
    game = ms.load(game_id, pack=write_sample_edit(game_id, tmp_path))
    options = {"games": 130, "start": start, "members": 2, "all_players": True}
    unbroken = ms.train(game, seed=1, **options)
    in_legs = ms.train(game, seed=1, run=tmp_path / "run", **options)
    assert in_legs.weights == unbroken.weights
    assert in_legs.curves == unbroken.curves
    assert ms.open_run(tmp_path / "run").summary()["curve"] == unbroken.summary()["curve"]


def test_a_stopped_training_goes_on_from_where_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(kept_training, "GAMES_A_LEG", 96)
    game = ms.load("cave-vs-cave")

    def stop_after_half(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ms.train(game, 3000, seed=1, run=tmp_path, progress=stop_after_half)
    shares = []
    resumed = ms.train(game, 3000, run=tmp_path, progress=shares.append)
    assert shares[0] > 0.4
    assert resumed.weights == ms.train(game, 3000, seed=1).weights
    with pytest.raises(ms.InputError, match="differs in its games_a_member"):
        ms.train(game, 4000, run=tmp_path)


def test_a_damaged_member_is_trained_again_here_or_by_an_executor(tmp_path):
    game = ms.load("cave-vs-cave")
    first = ms.train(game, 20, members=2, seed=1, run=tmp_path)
    for executor in (None, ThreadPoolExecutor(1)):
        member = tmp_path / "weights" / "member-1.checkpoint"
        member.write_bytes(member.read_bytes()[:-9])
        again = ms.train(game, 20, members=2, run=tmp_path, executor=executor)
        assert again.weights == first.weights
