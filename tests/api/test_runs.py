"""Run folders and executors."""

import errno
import json
import multiprocessing
import random
import shutil
import signal
import socket
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._sim.job import Job
from tests.support.helpers import SETUPS, command

CAVE = ms.load("cave-vs-cave")
PART = 131_072


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def timeless(summary):
    return {key: value for key, value in summary.items() if "second" not in key}


@contextmanager
def running(*args, **options):
    process = subprocess.Popen([sys.executable, "-m", *map(str, args)], text=True, **options)
    with process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition):
    deadline = time.monotonic() + 100
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def parts_in(folder):
    return len(list(folder.glob("parts/*.parquet")))


@pytest.mark.parametrize(("name", "players"), SETUPS)
def test_a_run_that_is_extended_has_the_games_of_one_in_memory(name, players, tmp_path):
    game = ms.load(name, players, changes={f"rules.start_points.{players}p[0]": -3})
    seed = game.simulate(1000, first_deal=5, run=tmp_path).seed
    game.simulate(PART + 2000, first_deal=5, run=tmp_path)
    run, results = ms.open_run(tmp_path), game.simulate(PART + 2000, seed=seed, first_deal=5)
    assert (run.game, len(run), run.is_complete, run.checksum) == (
        game,
        len(results),
        True,
        results.checksum,
    )
    assert timeless(run.summary()) == timeless(results.summary())
    assert run.scan().collect()["score_0"].to_list() == results.scores[:, 0].tolist()
    assert [len(part) for part in run] == [1000, PART, 1000]
    assert [run.replay(row).history for row in (0, 1000, -1)] == [
        results.replay(row).history for row in (0, 1000, -1)
    ]


def test_a_run_stands_alone_with_its_weights_steps_and_events(tmp_path):
    agent = ms.train(CAVE, 20, seed=1).agent()
    options = {"seed": 1, "events": True, "keep_games": True, "bans": {1: "rooms.shelf"}}
    results = CAVE.simulate(30, [agent, "greedy"], **options)
    CAVE.simulate(30, [agent, "greedy"], run=tmp_path / "a[1]", **options)
    run = ms.open_run(shutil.move(tmp_path / "a[1]", tmp_path / "b*"))
    assert run.scan().collect()["actions"][7].to_list() == results.replay(7).history
    assert next(iter(run)).events.equals(results.events)
    assert timeless(run.summary()) == timeless(results.summary())
    assert (
        CAVE.simulate(9, agent, 1, run=tmp_path / "c").replay(8).history
        == CAVE.simulate(9, agent, 1).replay(8).history
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda run: CAVE.simulate(100, seed=2, run=run), "differs in its seed: 1, not 2"),
        (lambda run: CAVE.simulate(100, "greedy", run=run), "differs in its agents"),
        (lambda run: CAVE.simulate(100, keep_games=True, run=run), "differs in its keep_games"),
        (
            lambda run: ms.load(CAVE.id, changes={"rules.walls": 1}).simulate(100, run=run),
            "its pack",
        ),
        (lambda run: CAVE.simulate(99, run=run), "can only grow"),
        (lambda run: CAVE.simulate(100, print, run=run), "only built-in agents"),
        (lambda run: studies.study(CAVE, run=run), "differs in its command"),
        (lambda run: CAVE.simulate(100, run=run.parent), "not empty, and holds no run"),
    ],
)
def test_other_settings_are_refused_and_change_nothing(tmp_path, call, message):
    CAVE.simulate(100, seed=1, run=tmp_path / "run")
    before = contents(tmp_path)
    with pytest.raises(ms.InputError, match=message):
        call(tmp_path / "run")
    assert contents(tmp_path) == before


def test_a_run_killed_at_twenty_moments_equals_an_unbroken_one(tmp_path):
    games, dice, kills = 26 * PART, random.Random(1), 0
    args = [
        "simulate",
        "cave-vs-cave",
        "--players",
        1,
        "--games",
        games,
        "--seed",
        1,
        "--run",
        tmp_path,
    ]
    while kills < 20:
        with running("meeplesim", *args, "--threads", 1, stdout=subprocess.DEVNULL) as process:
            before = parts_in(tmp_path)
            # Either amid start-up, or around the writing of the next part.
            if kills % 4:
                wait_for(lambda: parts_in(tmp_path) > before or list(tmp_path.glob("parts/.*")))  # noqa: B023
            time.sleep(dice.random() * (0.25 if kills % 4 else 0.5) * (kills % 3 > 0))
            kills += process.poll() is None
            assert parts_in(tmp_path) < 26
    resumed = json.loads(command(*args, "--json").stdout)
    assert timeless(resumed) == timeless(ms.load(CAVE.id, 1).simulate(games, seed=1).summary())
    assert len(list(tmp_path.glob("parts/*"))) == 26


def test_ctrl_c_and_a_second_run_get_a_message_and_lose_nothing(tmp_path):
    args = ["simulate", "cave-vs-cave", "--games", "1e9", "--seed", 1, "--run", tmp_path]
    restore = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with running("meeplesim", *args, stderr=subprocess.PIPE, **restore) as process:
        wait_for(lambda: parts_in(tmp_path))
        with pytest.raises(ms.InputError, match="another run is writing"):
            CAVE.simulate(10**9, run=tmp_path)
        finished = parts_in(tmp_path)
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=20)[1].startswith("Stopped. What is finished is kept")
    run = ms.open_run(tmp_path)
    assert (len(run) >= finished * PART, run.is_complete) == (True, False)
    assert run.checksum == CAVE.simulate(len(run), seed=1).checksum


def test_a_full_disk_gets_a_message_and_loses_nothing(tmp_path, monkeypatch):
    write = Path.write_bytes

    def fill_up(path, data):
        write(path, data[: len(data) // (1 + parts_in(tmp_path))])
        if parts_in(tmp_path):
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill_up)
        with pytest.raises(
            ms.InputError, match=r"No space left on device\. What is finished is kept"
        ):
            CAVE.simulate(2 * PART, seed=1, run=tmp_path)
    assert len(list(tmp_path.glob("parts/*"))) == 1
    assert (
        CAVE.simulate(2 * PART, run=tmp_path).checksum == CAVE.simulate(2 * PART, seed=1).checksum
    )


def test_a_damaged_part_is_named_and_played_again(tmp_path, caplog):
    CAVE.simulate(50, seed=1, run=tmp_path)
    checksum, (first, second) = (
        CAVE.simulate(99, run=tmp_path).checksum,
        sorted(tmp_path.glob("parts/*")),
    )
    first.write_bytes(first.read_bytes()[:-1] + b"?")
    for read in (lambda run: run.checksum, lambda run: run.scan(), lambda run: run.replay(0)):
        with pytest.raises(ms.InputError, match=f"{first.name} is damaged; repeat"):
            read(ms.open_run(tmp_path))
    written = second.stat().st_mtime_ns
    assert CAVE.simulate(99, run=tmp_path).checksum == checksum
    assert "set aside" in caplog.text
    assert second.stat().st_mtime_ns == written


def test_a_damaged_job_is_named_and_written_again(tmp_path):
    history = CAVE.simulate(5, "greedy", 1, run=tmp_path).replay(4).history
    (job,) = tmp_path.glob("jobs/*")
    job.write_text(job.read_text().replace('"greedy"', '"random"'))
    with pytest.raises(ms.InputError, match=f"{job.name} is damaged; repeat"):
        ms.open_run(tmp_path).replay(4)
    assert CAVE.simulate(5, "greedy", run=tmp_path).replay(4).history == history


def test_a_replay_that_would_differ_names_the_cause(tmp_path):
    run = CAVE.simulate(5, ms.train(CAVE, 20, seed=1).agent(), 1, run=tmp_path)
    used = run.summary()["weights"]
    next(tmp_path.glob("weights/*")).unlink()
    part = next(iter(run))
    assert part.summary()["weights"] == used
    for source in (run, part):
        with pytest.raises(
            ms.InputError, match=rf"deal 4 now goes otherwise \(weights .*{used[0]}"
        ):
            source.replay(-1)


def test_a_stored_pack_that_has_lost_a_banned_component_is_named(tmp_path):
    CAVE.simulate(2, bans={0: "rooms.shelf"}, run=tmp_path)
    manifest = tmp_path / "manifest.json"
    manifest.write_text(manifest.read_text().replace("shelf", "ledge"))
    with pytest.raises(ms.InputError, match=r"has been changed: it lacks rooms\.shelf"):
        ms.open_run(tmp_path).replay(0)


def test_a_larger_run_that_is_given_up_leaves_the_finished_one(tmp_path):
    def give_up(done):
        if done > PART + 1000:
            raise KeyboardInterrupt

    checksum = CAVE.simulate(100, seed=1, run=tmp_path).checksum
    with pytest.raises(KeyboardInterrupt):
        CAVE.simulate(10**9, run=tmp_path, progress=give_up)
    assert parts_in(tmp_path) == 2
    run = CAVE.simulate(100, run=tmp_path)
    assert (len(run), run.is_complete, run.checksum) == (100, True, checksum)
    for games in (500, PART + 200):
        assert CAVE.simulate(games, run=tmp_path).checksum == CAVE.simulate(games, seed=1).checksum


def test_a_later_version_reads_the_summary_that_it_cannot_play_again(tmp_path, monkeypatch):
    report = ms.arena(CAVE, ["greedy", "random"], 8, run=tmp_path)
    monkeypatch.setattr("meeplesim._core.VERSION", "99.0.0")
    with pytest.raises(ms.InputError, match="was begun by meeplesim"):
        ms.arena(CAVE, ["greedy", "random"], 8, run=tmp_path)
    assert ms.open_run(tmp_path).summary() == report


def test_a_comparison_with_other_training_is_refused(tmp_path):
    studies.compare(CAVE, VARIANT, 16, training=0, run=tmp_path)
    with pytest.raises(ms.InputError, match="differs in its training"):
        studies.compare(CAVE, VARIANT, 16, run=tmp_path)


def test_reading_a_small_file_takes_little_memory(tmp_path):
    run = CAVE.simulate(10, run=tmp_path)
    tracemalloc.start()
    run.summary()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 << 20


VARIANT = ms.load(CAVE.id, changes={"rules.walls": 2})
QUESTIONS = {
    "study": lambda **more: studies.study(CAVE, 200, seed=1, **more).summary(),
    "compare": lambda **more: studies.compare(CAVE, VARIANT, 300, seed=1, **more).summary(),
    "arena": lambda **more: timeless(
        ms.arena(CAVE, ["greedy", "search:9"], 600, seed=1, sprt=True, **more)
    ),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_an_answer_is_the_same_from_an_executor_and_from_its_folder(name, tmp_path, monkeypatch):
    here = QUESTIONS[name]()
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        assert QUESTIONS[name](run=tmp_path, executor=executor) == here
    run = ms.open_run(tmp_path)
    table = run.scan().collect()
    assert run.is_complete
    assert timeless(run.summary()) == json.loads(json.dumps(here))
    assert len(run) == table.n_unique(["job", "deal"]) == len(table) >= here["games"] / 2
    assert set(table["job"]) == set(run.jobs)
    assert int(run.checksum, 16) == sum(int(part.checksum, 16) for part in run) % 2**64
    for row in table.with_row_index().unique("job").iter_rows(named=True):
        assert run.replay(row["index"]).scores() == [row["score_0"], row["score_1"]]
    monkeypatch.setattr(Job, "run", None)
    monkeypatch.setattr(studies._lab, "train", None)
    assert QUESTIONS[name](run=tmp_path) == here


def test_an_executor_gives_the_same_columns_and_must_have_this_version(monkeypatch):
    with ThreadPoolExecutor(2) as executor:
        there = CAVE.simulate(9000, seed=1, events=True, executor=executor)
        assert there.events.equals(CAVE.simulate(9000, seed=1, events=True).events)
        with pytest.raises(ms.InputError, match="cannot be sent"):
            CAVE.simulate(1, lambda decision: 0, executor=executor)
        submit = executor.submit
        monkeypatch.setattr(executor, "submit", lambda work, _, *args: submit(work, "0.0.1", *args))
        with pytest.raises(ms.InputError, match=r"a worker has meeplesim .*needs 0\.0\.1"):
            CAVE.simulate(1, executor=executor)


def test_a_study_on_dask_equals_the_local_one_though_a_worker_is_killed(tmp_path):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, quiet = f"tcp://127.0.0.1:{port}", {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    study = ["study", "cave-vs-cave", "--quick", "--seed", 1, "--json"]
    with ExitStack() as stack:
        stack.enter_context(running("dask", "scheduler", "--port", port, *local, **quiet))
        worker = ["dask", "worker", address, "--no-nanny", "--nthreads", 1, *local]
        workers = [stack.enter_context(running(*worker, **quiet)) for _ in range(2)]
        there = [*study, "--scheduler", address, "--run", "run"]
        process = stack.enter_context(running("meeplesim", *there, stdout=subprocess.PIPE, **quiet))
        wait_for(lambda: parts_in(tmp_path / "run") > 30)
        workers[0].kill()
        assert process.poll() is None
        distributed = json.loads(process.communicate(timeout=200)[0])
    here = json.loads(command(*study, cwd=tmp_path).stdout)
    assert distributed | {"command": ""} == here | {"command": ""}
