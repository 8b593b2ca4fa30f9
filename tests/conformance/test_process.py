"""Forks, signals, threads and memory. Each runs in a process of its own."""

import os

import pytest

from tests.support.helpers import output_of

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


def test_a_forked_child_can_run_a_parallel_batch(loader):
    code = """
import os, signal
expected = game.simulate(50_000, seed=1, threads=4).checksum
if (child := os.fork()) == 0:
    signal.alarm(60)
    os._exit(game.simulate(50_000, seed=1, threads=4).checksum != expected)
print(os.waitpid(child, 0)[1])
"""
    assert output_of(loader + code) == "0"


@pytest.mark.parametrize("agents", ["'random'", "lambda decision: decision.legal_actions[0]"])
def test_ctrl_c_ends_a_huge_batch_within_a_second(loader, agents):
    # The timer's thread can only run if the batch lets go of the GIL.
    code = f"""
import os, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
sent = []
threading.Timer(0.3, lambda: (sent.append(time.monotonic()), os.kill(os.getpid(), 2))).start()
try:
    game.simulate(10_000_000, {agents}, threads=2)
except KeyboardInterrupt:
    print(time.monotonic() - sent[0] < 1, len(game.simulate(1000)))
"""
    assert output_of(loader + code) == "True 1000"


def test_a_million_resets_add_no_memory(loader):
    code = """
import resource, sys
def cycle(times):
    for deal in range(times):
        game.new_state(1, deal).clone().observation(0)
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
before = cycle(1000)
print(cycle(1_000_000) - before)
"""
    assert int(output_of(loader + code)) < 10e6


def test_stepping_a_game_imports_nothing_heavy(loader):
    code = """
import sys
game.simulate(1).replay(0).view(0)
print(sorted({"polars", "scipy", "typer", "rich"} & set(sys.modules)))
"""
    assert output_of(loader + code) == "[]"


def test_ctrl_c_ends_a_deep_perft(loader):
    code = """
import signal
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.2)
try:
    game.new_state(1).perft(40)
except KeyboardInterrupt:
    print(game.new_state(1).perft(0))
"""
    assert output_of(loader + code) == "1"


def test_ctrl_c_ends_a_training_and_one_long_search_within_a_second(loader):
    code = """
import signal, time
signal.signal(signal.SIGALRM, signal.default_int_handler)
state = game.new_state(1)
for work in (
    lambda: ms.train(game, 10**9, members=2),
    lambda: ms.agent("mcts:1e7").choose(state),
    lambda: game.simulate(1, "search:1e7"),
    lambda: game.simulate(1, ["mcts:1e7"] + [lambda d: d.legal_actions[0]] * (game.players - 1)),
):
    started = time.monotonic()
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    try:
        work()
    except KeyboardInterrupt:
        print(time.monotonic() - started < 1.2, len(game.simulate(2, "greedy")))
"""
    assert output_of(loader + code).splitlines() == ["True 2"] * 4
