"""Games that are played in other processes give the same answers as those played here."""

import json
import multiprocessing
import weakref
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._runs import remote, runner
from meeplesim._sim.job import Job
from meeplesim.studies._asking import open_experiment
from tests.support.cluster import counting_executor
from tests.support.counts import scaled
from tests.support.helpers import with_start_points, without_timings
from tests.support.runs import PART_WITH_EVENTS

CAVE = ms.load("cave-vs-cave")
CARPE = ms.load("carpe-diem")
VARIANT = ms.load(CAVE.id, changes={"rules.walls": 2})


def study(**where):
    return studies.study(CAVE, scaled(quick=16, full=200), seed=1, **where).summary()


def compare(**where):
    return studies.compare(CAVE, VARIANT, scaled(quick=32, full=300), seed=1, **where).summary()


def rebalance(**where):
    options = {"components": "rooms.warehouse", "rounds": 2, "adapt": False}
    return studies.rebalance(CAVE, 20, "greedy:member=0", seed=1, **options, **where).summary()


def tune(**where):
    ranges = {"rules.start_points.2p[1]": [4]}
    return studies.tune(CAVE, ranges, ["fair", "score=20"], 64, "random", 1, **where).summary()


def combos(**where):
    options = {"components": ["cards.chimneys_2_*", "light_tiles.market"], "pairs": 3}
    return studies.combos(CARPE, 200, "random", seed=1, **options, **where).summary()


def strategies(**where):
    options = {"components": "rooms.shelf", "training": 4}
    return studies.strategies(CAVE, 32, seed=1, **options, **where).summary()


def robustness(**where):
    return studies.robustness(CARPE, 50, "random", seed=1, packs=3, **where).summary()


def arena(**where):
    games = scaled(quick=200, full=600)
    return without_timings(
        ms.arena(CAVE, ["greedy", "search:9"], games, seed=1, sprt=True, **where)
    )


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        yield executor


@pytest.mark.parametrize(
    "ask", [study, compare, arena, rebalance, tune, combos, strategies, robustness]
)
def test_an_answer_is_the_same_from_an_executor_and_from_its_folder(
    ask, processes, tmp_path, monkeypatch
):
    here = ask()
    assert ask(run=tmp_path, executor=processes) == here
    assert_holds_the_games_of(here, ms.open_run(tmp_path))

    # From here on, playing or training would fail.
    monkeypatch.setattr(Job, "run", None)
    monkeypatch.setattr(studies._measure.training, "training_job", None)
    assert ask(run=tmp_path) == here


def assert_holds_the_games_of(answer, run):
    assert run.is_complete
    assert without_timings(run.summary()) == json.loads(json.dumps(answer))
    assert int(run.checksum, 16) == sum(int(part.checksum, 16) for part in run) % 2**64

    table = run.scan().collect()
    assert len(run) == len(table) == table.n_unique(["job", "deal"])
    assert len(run) >= answer["games"] / 2
    assert set(table["job"]) == set(run.jobs)
    one_game_of_each_job = table.with_row_index().unique("job")
    for row in one_game_of_each_job.iter_rows(named=True):
        assert run.replay(row["index"]).scores() == [row["score_0"], row["score_1"]]


def test_an_executor_gives_the_same_events_across_parts():
    games = 2 * PART_WITH_EVENTS + 800
    with ThreadPoolExecutor(2) as executor:
        there = CAVE.simulate(games, seed=1, events=True, executor=executor)
    assert there.events.equals(CAVE.simulate(games, seed=1, events=True).events)


def test_an_agent_that_cannot_be_pickled_is_refused():
    with ThreadPoolExecutor(2) as executor, pytest.raises(ms.InputError, match="cannot be sent"):
        CAVE.simulate(1, lambda decision: 0, executor=executor)


@pytest.mark.parametrize("start", [None, "greedy"])
def test_an_executor_trains_the_same_weights(start, processes):
    def train(**where):
        return ms.train(VARIANT, 30, start=start, members=3, seed=1, **where)

    here, there = train(), train(executor=processes)
    assert there.weights == here.weights
    assert without_timings(there.summary()) == without_timings(here.summary())


def in_flight(ask, *args, **options):
    """For each stage of a question, its bursts of tasks on a cluster of 256 workers."""
    with counting_executor(256) as executor:
        ask(*args, seed=1, executor=executor, progress=executor.progress, **options)
    return executor.by_stage


@pytest.mark.parametrize("game_id", ms.games())
def test_a_comparison_keeps_a_large_cluster_busy(game_id):
    game = ms.load(game_id)
    variant = with_start_points(game, seat=0, points=3)
    [burst] = in_flight(studies.compare, game, variant, 6000, agents="random")["Comparing"]
    assert len(burst.in_flight) >= 256
    assert burst.kept(200)


@pytest.mark.slow
def test_a_long_run_of_random_games_keeps_a_large_cluster_busy():
    with counting_executor(256) as executor:
        ms.load("carpe-diem", 4).simulate(scaled(quick=600_000, full=10**7), executor=executor)
    executor.progress("Playing", 1)
    [burst] = executor.by_stage["Playing"]
    assert len(burst.in_flight) >= 256
    assert burst.kept(200)


def test_weights_travel_once_to_a_worker_that_keeps_them(monkeypatch):
    agent = ms.train(CAVE, 1, start="greedy:member=0", seed=1).agent()
    monkeypatch.setattr(runner, "_kept", {})
    monkeypatch.setattr(remote, "MAX_BULK_AHEAD", 1)
    with_weights = []

    class Watched(ThreadPoolExecutor):
        def submit(self, work, version, sent, *args):
            with_weights.append(bool(sent[1]))
            return super().submit(work, version, sent, *args)

    here = CAVE.simulate(200, agent, seed=1).checksum
    with Watched(1) as executor:
        assert CAVE.simulate(200, agent, seed=1, executor=executor).checksum == here
        assert 0 < sum(with_weights) < len(with_weights) / 2
        with_weights.clear()
        assert CAVE.simulate(200, agent, seed=1, executor=executor).checksum == here
        assert not any(with_weights)


def test_a_result_is_let_go_once_it_is_taken():
    """Python's collector of circles runs so seldom that hundreds of megabytes would pile up."""
    job = open_experiment(CAVE, "random", 1).job()
    with counting_executor(1) as executor, remote.Remote(executor, 1) as client:
        task = client.send(client.pack(runner.Playing(job)), range(10))
        scores = weakref.ref(client.result(task).scores)
        assert scores() is None


class ExecutorOfAnOldClient(ThreadPoolExecutor):
    """Tells its workers that the work comes from version 0.0.1."""

    def submit(self, work, version, *args):
        return super().submit(work, "0.0.1", *args)


def test_a_worker_must_have_the_same_version():
    message = r"a worker has meeplesim .*needs 0\.0\.1"
    with ExecutorOfAnOldClient(2) as executor, pytest.raises(ms.InputError, match=message):
        CAVE.simulate(1, executor=executor)
