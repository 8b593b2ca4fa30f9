"""Programs that play in the arena over the protocol."""

import json
import signal
import subprocess
import sys

import psutil
import pytest

import meeplesim as ms
from tests.support.helpers import ROOT
from tests.support.processes import (
    OWN_TERMINAL,
    command,
    descendants,
    is_alive,
    needs_posix,
    press_ctrl_c,
    running,
    wait_for,
)

CAVE = ms.load("cave-vs-cave")

# This bot starts a child that shares its output, and notes both process ids in a file.
# It takes the first step on offer.
# Whenever it has the second seat, it first runs the line that a test gives it.
BOT = """
import json, os, subprocess, sys, time

sleep = [sys.executable, "-S", "-c", "import time; time.sleep(60)"]
child = subprocess.Popen(sleep, stdin=subprocess.DEVNULL, stdout=sys.stdout)
with open(sys.argv[1], "a") as pids:
    print(os.getpid(), child.pid, file=pids)

def send(**message):
    print(json.dumps(dict(message, jsonrpc="2.0")), flush=True)

for line in sys.stdin:
    request = json.loads(line)
    params = request["params"]
    step = params["steps"][0]
    if params["seat"] == 1:
        {in_the_second_seat}
    send(id=request["id"], result=step)
"""


@pytest.fixture
def pids(tmp_path):
    """The file to which each process of a bot adds a line."""
    return tmp_path / "pids"


def bot_that(in_the_second_seat, pids, **options):
    code = BOT.format(in_the_second_seat=in_the_second_seat)
    return ms.bot([sys.executable, "-c", code, pids], **options)


def arena_with_a_bot_that(in_the_second_seat, pids, *flags):
    """The command in the background."""
    script = pids.with_name("bot.py")
    script.write_text(BOT.format(in_the_second_seat=in_the_second_seat))
    agents = f'bot:"{sys.executable}" "{script}" "{pids}",random'
    args = ["arena", CAVE.id, "--agents", agents, "--games", 2, "--seed", 1, "--json", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return running("meeplesim", *args, cwd=pids.parent, **pipes, **OWN_TERMINAL)


def wait_for_their_end(pids):
    # The system takes a moment to end a killed process that is not our own child.
    wait_for(lambda: not any(map(is_alive, pids.read_text().split())), seconds=10)


def test_the_example_bot_beats_random():
    agents = f"bot:{sys.executable} {ROOT / 'examples/bot.py'},random"
    done = command("arena", "carpe-diem", "--agents", agents, "--games", 4, "--seed", 1, "--json")
    report = json.loads(done.stdout)
    assert report["forfeits"] == []
    assert report["rows"][0]["win_share"]["mean"] == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("time.sleep(60)", "did not answer within"),
        ("os._exit(3)", "exit status 3"),
        ("step = 'pass'", "`pass` (2) is not legal"),
        ("print('thinking', flush=True)", "not valid JSON"),
        ("while True: send(id=0, method='rules', params={'id': params['id']})", "did not answer"),
    ],
)
def test_a_failing_bot_forfeits_that_game_and_leaves_no_process(fault, cause, pids):
    report = ms.arena(CAVE, [bot_that(fault, pids, timeout=0.5), "random"], 4, seed=1)
    assert [forfeit["deal"] for forfeit in report["forfeits"]] == [0, 1]
    for forfeit in report["forfeits"]:
        assert forfeit["seat"] == 1
        assert forfeit["agent"] == 0
        assert cause in forfeit["cause"]
    assert report["rows"][0]["win_share"]["mean"] <= 0.5
    assert "NaN" not in json.dumps(report)
    assert "Infinity" not in json.dumps(report)
    wait_for_their_end(pids)


@needs_posix("sessions")
@pytest.mark.parametrize(
    ("fault", "cause"), [("os._exit(3)", "exit status 3"), ("time.sleep(60)", "did not answer")]
)
def test_a_child_that_we_cannot_kill_does_not_hold_up_the_arena(fault, cause, pids):
    escaped = pids.with_name("escaped")
    escape = "subprocess.Popen(sleep, start_new_session=True).pid"
    line = f"print({escape}, file=open({str(escaped)!r}, 'w'), flush=True); {fault}"
    report = ms.arena(CAVE, [bot_that(line, pids, timeout=1), "random"], 2, seed=1)
    child = psutil.Process(int(escaped.read_text()))
    assert is_alive(child.pid)
    child.kill()
    assert cause in report["forfeits"][0]["cause"]


@needs_posix("Ctrl-Z")
def test_the_time_in_which_the_arena_is_stopped_does_not_count(pids):
    # Amid its third decision, the bot stops us for 2 seconds.
    ctrl_z = f"os.kill(os.getppid(), {signal.SIGSTOP})"
    go_on = f"os.kill(os.getppid(), {signal.SIGCONT})"
    line = f"if request['id'] == 3: {ctrl_z}; time.sleep(2); {go_on}; time.sleep(0.1)"
    with arena_with_a_bot_that(line, pids, "--timeout", 1, "--threads", 1) as process:
        report = json.loads(process.communicate(timeout=60)[0])
    assert report["forfeits"] == []
    assert 0.1 < report["rows"][0]["thinking"]["longest"] < 1


@pytest.mark.parametrize("end", [press_ctrl_c, subprocess.Popen.kill])
def test_a_thinking_bot_and_its_child_end_with_the_arena(end, pids, tmp_path):
    line = "open('thinking', 'w').close(); time.sleep(60)"
    with arena_with_a_bot_that(line, pids, "--timeout", 100, "--run", "run") as process:
        wait_for((tmp_path / "thinking").exists)
        end(process)
        _, errors = process.communicate(timeout=20)
    wait_for_their_end(pids)
    # A bot that Ctrl-C had reached would have printed a traceback, and forfeited.
    assert "Traceback" not in errors
    assert list(tmp_path.glob("run/forfeits/*")) == []
    assert errors.startswith("Stopped") == (end is press_ctrl_c)


def test_a_bot_that_asks_for_everything_gets_only_a_sampled_world(pids, tmp_path):
    replies = tmp_path / "replies"
    spy = (
        "send(id=0, method='save', params={'id': params['id']}); "
        f"open({str(replies)!r}, 'a').write(sys.stdin.readline())"
    )
    assert ms.arena(CAVE, [bot_that(spy, pids), "random"], 2, seed=1)["forfeits"] == []

    saved = json.loads(replies.read_text().splitlines()[0])["result"]
    told = saved["start"]["position"]["players"][0]["face_down"]
    truth = CAVE.new_state(1).to_dict()["players"][0]["face_down"]
    assert saved["steps"] == []
    assert len(told) > 6
    assert not told.items() <= truth.items()


def test_no_process_of_a_bot_meets_a_deal_twice(pids):
    agents = [bot_that("pass", pids), "random", "greedy"]
    assert ms.arena(CAVE, agents, 12, seed=1, threads=1)["deals"] == 2
    # It sits in four of the six line-ups.
    assert len(pids.read_text().splitlines()) == 4


def test_a_bot_that_cannot_start_is_an_error():
    with pytest.raises(ms.InputError, match="cannot start the bot `no-such-bot`"):
        ms.arena(CAVE, [ms.bot("no-such-bot"), "random"], 2)


def test_bots_play_several_games_at_once(pids):
    # Each process waits for the other's line, so one alone would forfeit.
    wait = "while len(open(sys.argv[1]).readlines()) < 4: time.sleep(0.01)"
    report = ms.arena(CAVE, [bot_that(wait, pids, timeout=5), "random"], 4, seed=1, threads=2)
    assert report["forfeits"] == []


def test_thinking_times_are_those_of_the_bot(pids):
    report = ms.arena(CAVE, [bot_that("time.sleep(0.004)", pids), "random"], 4, seed=1)
    thinking = report["rows"][0]["thinking"]
    assert thinking["decisions"] > 40
    assert 0.001 < thinking["mean"] <= thinking["longest"]
    assert thinking["longest"] >= 0.004
    assert report["rows"][1]["thinking"] is None


def test_a_run_folder_keeps_forfeits_and_asks_no_bot_again(pids, tmp_path):
    agents = [bot_that("os._exit(3)", pids), "random"]
    folder = tmp_path / "run"
    first = ms.arena(CAVE, agents, 4, seed=1, run=folder)
    started = pids.read_text()
    again = ms.arena(CAVE, agents, 4, seed=1, run=folder)
    assert pids.read_text() == started
    assert len(first["forfeits"]) == 2
    assert (again["rows"], again["forfeits"]) == (first["rows"], first["forfeits"])
    stopped_at = [ms.replay(path).current_player for path in (folder / "forfeits").iterdir()]
    assert stopped_at == [1, 1]


@pytest.mark.slow
def test_a_killed_match_resumes_has_every_game_once_and_leaves_no_process(tmp_path):
    example = f"bot:{sys.executable} {ROOT / 'examples/bot.py'}"
    args = ["arena", "cave-vs-cave", "--agents", f"{example},{example}", "--games", 12, "--seed", 1]
    folder = tmp_path / "run"
    with running("meeplesim", *args, "--run", folder) as process:
        wait_for(lambda: len(list(folder.glob("parts/*.parquet"))) >= 3)
        wait_for(lambda: len(descendants(process.pid)) >= 3)
        children = descendants(process.pid)
        process.kill()
        process.wait()
    wait_for(lambda: not any(map(is_alive, children)), seconds=10)
    kept = {path: path.stat().st_mtime_ns for path in folder.glob("parts/*.parquet")}
    assert len(kept) < 12

    resumed = json.loads(command(*args, "--run", folder, "--json").stdout)
    assert kept == {path: path.stat().st_mtime_ns for path in kept}
    run = ms.open_run(folder)
    assert len(run) == 12
    assert sorted(run.scan().collect()["deal"]) == sorted(2 * list(range(6)))
    assert run.replay(11).is_terminal
    unbroken = json.loads(command(*args, "--json").stdout)
    assert [row["score"] for row in resumed["rows"]] == [row["score"] for row in unbroken["rows"]]


@pytest.mark.parametrize("players", [3, 4])
def test_a_bot_with_several_seats_gains_nothing_by_a_forfeit(players):
    game = ms.load("carpe-diem", players)
    report = ms.arena(game, [ms.bot([sys.executable, "-S", "-c", ""]), "random"], 1, seed=1)
    assert len(report["forfeits"]) == report["games"]
    assert report["rows"][0]["win_share"]["mean"] == 0
