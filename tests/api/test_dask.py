"""The command on a real Dask cluster, on this machine's loopback."""

import json
import socket
import subprocess
from contextlib import ExitStack

import pytest

from tests.support.counts import scaled
from tests.support.processes import command, running, wait_for
from tests.support.runs import parts_in

LOCALHOST = "127.0.0.1"
LOCAL_ONLY = ["--host", LOCALHOST, "--no-dashboard", "--dashboard-address", f"{LOCALHOST}:0"]


class Cluster:
    """A scheduler. All processes that it starts end with the test."""

    def __init__(self, stack, folder):
        self._stack = stack
        self._folder = folder
        with socket.socket() as probe:
            probe.bind((LOCALHOST, 0))
            _, port = probe.getsockname()
        self.address = f"tcp://{LOCALHOST}:{port}"
        self.scheduler = self._start("dask", "scheduler", "--port", port, *LOCAL_ONLY)

    def start_worker(self):
        options = ["--no-nanny", "--nthreads", 1, *LOCAL_ONLY]
        return self._start("dask", "worker", self.address, *options)

    def start_command(self, *args):
        argv = ["meeplesim", *args, "--scheduler", self.address, "--run", "run"]
        return self._start(*argv, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def count_parts(self):
        return parts_in(self._folder / "run")

    def _start(self, *argv, stderr=subprocess.DEVNULL, **options):
        process = running(*argv, stderr=stderr, cwd=self._folder, **options)
        return self._stack.enter_context(process)


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(stack, tmp_path)


@pytest.mark.slow
def test_an_adapted_study_equals_the_local_one_though_a_worker_is_killed(
    cluster, tmp_path, monkeypatch
):
    few_games = scaled(quick=["--games", 64], full=[])
    edit = ["--set", "rooms.state_room.cost.gold=3"]
    args = ["study", "cave-vs-cave", *edit, "--quick", *few_games, "--seed", 1, "--json"]

    # Each side has a cache of its own, so that both really train.
    monkeypatch.setenv("MEEPLESIM_CACHE", str(tmp_path / "there"))
    cluster.start_worker()
    doomed_worker = cluster.start_worker()
    client = cluster.start_command(*args)
    wait_for(lambda: cluster.count_parts() > 10)
    doomed_worker.kill()
    parts_at_the_kill = cluster.count_parts()
    there = json.loads(client.communicate(timeout=200)[0])
    assert cluster.count_parts() > parts_at_the_kill

    monkeypatch.setenv("MEEPLESIM_CACHE", str(tmp_path / "here"))
    here = json.loads(command(*args, cwd=tmp_path).stdout)
    assert here["adaptation"] is not None
    assert there | {"command": ""} == here | {"command": ""}


def test_losing_the_last_worker_and_then_the_scheduler_is_said(cluster):
    worker = cluster.start_worker()
    client = cluster.start_command("simulate", "cave-vs-cave", "--games", "1e9")
    wait_for(cluster.count_parts)
    worker.kill()
    assert f"{cluster.address} has no workers left; waiting for one" in client.stderr.readline()

    cluster.scheduler.kill()
    _, stderr = client.communicate(timeout=100)
    assert f"lost the connection to the scheduler at {cluster.address}" in stderr
    assert "Traceback" not in stderr
    assert client.returncode == 2
