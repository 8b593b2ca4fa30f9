"""The agents of release 0.1.0 live on as `version=1`, and what was stored with them goes on."""

import json
import shutil

import gymnasium
import pytest

import meeplesim as ms
import meeplesim.adapters.gymnasium
from meeplesim import studies
from tests.promises import samples, version_1

CAVE = ms.load("cave-vs-cave")
FIRST = "greedy:version=1"


@pytest.mark.parametrize(("game_id", "players"), version_1.SETUPS)
def test_it_plays_rates_and_learns_as_it_always_did(game_id, players):
    stored = samples.read_json(version_1.STORED)[f"{game_id} {players}p"]
    assert version_1.fingerprints(game_id, players, ":version=1") == stored


@pytest.mark.parametrize("game_id", ms.games())
def test_a_skilled_run_of_the_first_release_goes_on_with_it_in_any_later_one(game_id, tmp_path):
    folder = shutil.copytree(samples.STORED / "0.1.0" / game_id / "kept-run", tmp_path / "run")
    manifest = samples.read_json(folder / "manifest.json")
    (folder / "manifest.json").write_text(json.dumps(manifest | {"version": "0.0.1"}))
    game = ms.open_run(folder).game

    run = game.simulate(12, "greedy", events=True, keep_games=True, run=folder)
    assert len(run.jobs) == 1
    assert run.checksum == game.simulate(12, FIRST, seed=run.seed).checksum
    assert run.summary()["weights"] == manifest["settings"]["weights"]


def test_a_run_replays_each_seat_in_its_own_version(tmp_path):
    results = CAVE.simulate(6, ["greedy", FIRST], seed=1)
    CAVE.simulate(6, ["greedy", FIRST], seed=1, run=tmp_path)
    run = ms.open_run(tmp_path)
    assert [run.replay(row).scores() for row in range(6)] == results.scores.tolist()


def test_a_run_of_the_newest_agents_does_not_take_those_of_version_1(tmp_path):
    CAVE.simulate(2, "greedy", seed=1, run=tmp_path)
    with pytest.raises(ms.InputError, match="differs in its agents"):
        CAVE.simulate(4, FIRST, seed=1, run=tmp_path)


@pytest.mark.parametrize("agent", ["greedy", "random"])
def test_a_comparison_that_was_begun_with_it_goes_on_with_it(agent, tmp_path):
    edited = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 6})
    begun = studies.compare(CAVE, edited, 16, f"{agent}:version=1", seed=1, run=tmp_path)
    resumed = studies.compare(CAVE, edited, 16, agent, run=tmp_path)
    assert resumed.summary() == begun.summary()


def test_the_first_gymnasium_ids_keep_it_as_their_opponent():
    def first_observations(**options):
        env = gymnasium.make("meeplesim/CaveVsCave-v0", seat=1, **options)
        return [env.reset(seed=seed)[0].tolist() for seed in range(20)]

    assert first_observations() == first_observations(opponents=FIRST)
    assert first_observations() != first_observations(opponents="greedy")


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("beginner:version=1", "version 1 has no beginner"),
        ("casual:weights={old}", "version 1 has no casual"),
        ("greedy:version=2:weights={old}", "its weights are of version 1"),
        ("greedy:version=3", "version is 1 or 2"),
    ],
)
def test_a_version_that_does_not_fit_is_refused(spec, message):
    old = samples.STORED / "0.1.0" / "cave-vs-cave" / "agent.weights"
    with pytest.raises(ms.InputError, match=message):
        CAVE.simulate(1, spec.format(old=old))
