"""Every long command, killed outright at random moments and resumed, equals an unbroken one.

With quick counts only a training is tried. Other tests kill `simulate` and a match of bots.
"""

import json
import random
import subprocess
import sys
import time

import pytest

from tests.support.counts import FULL_COUNTS, scaled
from tests.support.helpers import ROOT
from tests.support.processes import descendants, fresh_command, is_alive, running, wait_for

EDITED = "cave-vs-cave --set rooms.state_room.points=20"
# The plus stands for a space within an argument.
BOT = f"bot:{sys.executable}+{ROOT}/examples/bot.py"
COMMANDS = {
    "train": f"train {EDITED} --from greedy --members 3 --games 5000 --out x.weights",
    "simulate": f"simulate {EDITED} --agents greedy --games 4e4",
    "arena": f"arena {EDITED} --agents greedy,casual,random --games 4e4",
    "bots": f"arena {EDITED} --agents {BOT},greedy --games 40",
    "study": f"study {EDITED} --games 800 --out x.html",
    "compare": f"compare {EDITED} --games 1500 --out x.html",
    "tune": f"tune {EDITED} --vary rules.start_points.2p[1]=0..3 --games 800 --out x.toml",
    "rebalance": f"rebalance {EDITED} --games 160 --rounds 2 --out x.toml",
    "combos": f"combos {EDITED} --games 300 --pairs 2 --out x.html",
    "strategies": f"strategies {EDITED} --games 500 --sources gold --training 500 --out x.html",
    "robustness": "robustness carpe-diem --games 1000 --packs 4 --out x.html",
}
# These differ between two runs of the same games.
TIMINGS = ("seconds", "games_per_second", "thinking")


def without_timings(value):
    if isinstance(value, dict):
        return {key: without_timings(each) for key, each in value.items() if key not in TIMINGS}
    return list(map(without_timings, value)) if isinstance(value, list) else value


def finished(args, folder):
    """What the command prints, and each file that it leaves outside its run folder."""
    done = fresh_command(*args, cwd=folder, env=own_cache(folder), timeout=600)
    assert done.returncode == 0, done.stderr
    assert list(folder.rglob(".meeplesim-*")) == []
    outputs = [path for path in folder.glob("x*") if path.is_file()]
    return without_timings(json.loads(done.stdout)), {it.name: it.read_bytes() for it in outputs}


def own_cache(folder):
    return {"MEEPLESIM_CACHE": str(folder.with_suffix(".cache"))}


@pytest.mark.parametrize("name", COMMANDS if FULL_COUNTS else ["train"])
@pytest.mark.slow
def test_a_command_killed_at_random_moments_equals_an_unbroken_one(name, tmp_path, monkeypatch):
    words = [word.replace("+", " ") for word in COMMANDS[name].split()]
    args = [*words, "--seed", 1, "--run", "run", "--json", "--force"]
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    whole.mkdir()
    broken.mkdir()
    started = time.monotonic()
    unbroken = finished(args, whole)
    seconds = time.monotonic() - started

    monkeypatch.setenv("MEEPLESIM_CACHE", own_cache(broken)["MEEPLESIM_CACHE"])
    rng = random.Random(1)
    kills = 0
    # A moment that comes after the end kills nothing, so the next ones come sooner.
    longest = seconds / 2
    while kills < scaled(quick=2, full=10):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with running("meeplesim", *args, cwd=broken, **quiet) as process:
            time.sleep(rng.uniform(0.2, 1) * longest)
            children = descendants(process.pid)
            if process.poll() is None:
                kills += 1
            else:
                longest /= 2
        wait_for(lambda children=children: not any(map(is_alive, children)), seconds=10)
    assert finished(args, broken) == unbroken
