"""Games that are played in other processes give the same answers as those played here."""

import json
import multiprocessing
import socket
import subprocess
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._sim.job import Job
from tests.support.counts import scaled
from tests.support.helpers import without_timings
from tests.support.processes import command, running, wait_for
from tests.support.runs import PART_WITH_EVENTS, parts_in

CAVE = ms.load("cave-vs-cave")
VARIANT = ms.load(CAVE.id, changes={"rules.walls": 2})
LOCALHOST = "127.0.0.1"


def study(**where):
    return studies.study(CAVE, scaled(quick=16, full=200), seed=1, **where).summary()


def compare(**where):
    return studies.compare(CAVE, VARIANT, scaled(quick=32, full=300), seed=1, **where).summary()


def arena(**where):
    games = scaled(quick=200, full=600)
    return without_timings(
        ms.arena(CAVE, ["greedy", "search:9"], games, seed=1, sprt=True, **where)
    )


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        yield executor


@pytest.mark.parametrize("ask", [study, compare, arena])
def test_an_answer_is_the_same_from_an_executor_and_from_its_folder(
    ask, processes, tmp_path, monkeypatch
):
    here = ask()
    assert ask(run=tmp_path, executor=processes) == here
    assert_holds_the_games_of(here, ms.open_run(tmp_path))

    # From here on, playing or training would fail.
    monkeypatch.setattr(Job, "run", None)
    monkeypatch.setattr(studies._measure.experiment, "train", None)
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


class ExecutorOfAnOldClient(ThreadPoolExecutor):
    """Tells its workers that the work comes from version 0.0.1."""

    def submit(self, work, version, *args):
        return super().submit(work, "0.0.1", *args)


def test_a_worker_must_have_the_same_version():
    message = r"a worker has meeplesim .*needs 0\.0\.1"
    with ExecutorOfAnOldClient(2) as executor, pytest.raises(ms.InputError, match=message):
        CAVE.simulate(1, executor=executor)


def free_port():
    with socket.socket() as probe:
        probe.bind((LOCALHOST, 0))
        _, port = probe.getsockname()
    return port


def test_a_study_on_dask_equals_the_local_one_though_a_worker_is_killed(tmp_path):
    port = free_port()
    address = f"tcp://{LOCALHOST}:{port}"
    local_only = ["--host", LOCALHOST, "--no-dashboard", "--dashboard-address", f"{LOCALHOST}:0"]
    worker = ["dask", "worker", address, "--no-nanny", "--nthreads", 1, *local_only]
    few_games = scaled(quick=["--games", 64], full=[])
    args = ["study", "cave-vs-cave", "--quick", *few_games, "--seed", 1, "--json"]

    with ExitStack() as stack:

        def start(*argv, **options):
            process = running(*argv, stderr=subprocess.DEVNULL, cwd=tmp_path, **options)
            return stack.enter_context(process)

        start("dask", "scheduler", "--port", port, *local_only)
        start(*worker)
        doomed_worker = start(*worker)
        on_dask = ["--scheduler", address, "--run", "run"]
        client = start("meeplesim", *args, *on_dask, stdout=subprocess.PIPE)
        wait_for(lambda: parts_in(tmp_path / "run") > 30)
        doomed_worker.kill()
        parts_at_the_kill = parts_in(tmp_path / "run")
        stdout, _ = client.communicate(timeout=200)
    assert parts_in(tmp_path / "run") > parts_at_the_kill

    there = json.loads(stdout)
    here = json.loads(command(*args, cwd=tmp_path).stdout)
    assert there | {"command": ""} == here | {"command": ""}
