"""Whatever stops a run or a batch, nothing that was finished is lost."""

import errno
import json
import random
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import meeplesim as ms
from tests.support.counts import scaled
from tests.support.helpers import without_timings
from tests.support.processes import OWN_TERMINAL, command, press_ctrl_c, running, wait_for
from tests.support.runs import PART, files_among_parts, parts_in

# The solo game is the quickest to fill a part.
SOLO = ms.load("cave-vs-cave", 1)


def simulate_args(games, folder):
    return ["simulate", SOLO.id, "--players", 1, "--games", games, "--seed", 1, "--run", folder]


def checksum_in_memory(games):
    return SOLO.simulate(games, seed=1).checksum


def wait_for_a_bad_moment(number, folder, rng):
    """Every fourth moment falls amid start-up, and the others around the writing of a part."""
    if number % 4 == 0:
        longest_delay = 0.5
    else:
        longest_delay = 0.25
        finished = parts_in(folder)
        wait_for(lambda: files_among_parts(folder) > finished)
    # Every third moment comes without delay.
    if number % 3 != 0:
        time.sleep(rng.uniform(0, longest_delay))


def test_a_run_killed_at_many_moments_equals_an_unbroken_one(tmp_path):
    kills = scaled(quick=4, full=20)
    parts = scaled(quick=8, full=26)
    args = simulate_args(parts * PART, tmp_path)
    rng = random.Random(1)
    for number in range(kills):
        with running("meeplesim", *args, "--threads", 1, stdout=subprocess.DEVNULL) as process:
            wait_for_a_bad_moment(number, tmp_path, rng)
            assert process.poll() is None
            assert parts_in(tmp_path) < parts

    resumed = json.loads(command(*args, "--json").stdout)
    unbroken = SOLO.simulate(parts * PART, seed=1).summary()
    assert without_timings(resumed) == without_timings(unbroken)
    assert files_among_parts(tmp_path) == parts


def test_ctrl_c_and_a_second_run_get_a_message_and_lose_nothing(tmp_path):
    args = simulate_args("1e9", tmp_path)
    with running("meeplesim", *args, stderr=subprocess.PIPE, **OWN_TERMINAL) as process:
        wait_for(lambda: parts_in(tmp_path))
        with pytest.raises(ms.InputError, match="another run is writing"):
            SOLO.simulate(10**9, run=tmp_path)
        finished = parts_in(tmp_path)
        press_ctrl_c(process)
        _, stderr = process.communicate(timeout=20)
    assert stderr.startswith("Stopped. What is finished is kept")

    run = ms.open_run(tmp_path)
    assert not run.is_complete
    assert len(run) >= finished * PART
    assert run.checksum == checksum_in_memory(len(run))


def test_a_full_disk_gets_a_message_and_loses_nothing(tmp_path, monkeypatch):
    write = Path.write_bytes

    def write_until_one_part_is_there(path, data):
        if parts_in(tmp_path) == 0:
            return write(path, data)
        write(path, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    games = PART + 1000
    message = r"No space left on device\. What is finished is kept"
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_until_one_part_is_there)
        with pytest.raises(ms.InputError, match=message):
            SOLO.simulate(games, seed=1, run=tmp_path)
    assert files_among_parts(tmp_path) == 1
    assert SOLO.simulate(games, run=tmp_path).checksum == checksum_in_memory(games)


def test_a_larger_run_that_is_given_up_leaves_the_finished_one(tmp_path):
    def give_up(games_done):
        if games_done > PART + 1000:
            raise KeyboardInterrupt

    checksum = SOLO.simulate(100, seed=1, run=tmp_path).checksum
    with pytest.raises(KeyboardInterrupt):
        SOLO.simulate(10**9, run=tmp_path, progress=give_up)
    assert parts_in(tmp_path) == 2

    run = SOLO.simulate(100, run=tmp_path)
    assert len(run) == 100
    assert run.is_complete
    assert run.checksum == checksum
    for games in (500, PART + 200):
        assert SOLO.simulate(games, run=tmp_path).checksum == checksum_in_memory(games)


def test_an_interrupted_step_of_a_batch_changes_nothing():
    batch = ms.load("carpe-diem").batch(4, seed=1, agents=[None, "mcts:10000000"])
    # This takes a tile. The next step ends the turn, and the opponent begins to think.
    batch.step(batch.action_masks().argmax(1))
    before = batch.observations()

    usual_handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        batch.step(batch.action_masks().argmax(1))
    signal.signal(signal.SIGINT, usual_handler)
    assert (batch.observations() == before).all()


def test_a_report_that_is_being_saved_survives_one_ctrl_c(tmp_path):
    script = """
import signal, sys
from meeplesim import __main__
from meeplesim.studies._output import files

def interrupted(*arguments, write=files.write_tables):
    signal.raise_signal(signal.SIGINT)
    write(*arguments)

signal.signal(signal.SIGINT, signal.default_int_handler)
files.write_tables = interrupted
sys.argv[1:] = ["combos", "cave-vs-cave", "--agents", "random", "--games", "8", "--out", "r.html"]
__main__.main()
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 130
    assert (tmp_path / "r.html").exists()
    assert b"The report is" in done.stderr
