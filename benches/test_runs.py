"""Streaming to a run folder, against playing in memory. MEEPLESIM_GAMES=1e8 sets the size."""

import json
import os

import meeplesim as ms
from benches.timing import games_rate
from tests.support.helpers import python

GAMES = int(float(os.environ.get("MEEPLESIM_GAMES", 5e6)))
STREAM = """
import json, re, sys, time
import meeplesim as ms
started = time.perf_counter()
run = ms.load("cave-vs-cave").simulate(int(sys.argv[1]), seed=1, run=sys.argv[2])
rate = run.summary()["games"] / (time.perf_counter() - started)
print(json.dumps([rate, int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1])]))
"""


def test_streaming(report, tmp_path):
    in_memory = games_rate(ms.load("cave-vs-cave"), min(GAMES, 5_000_000), threads=None)
    before = in_memory()
    rate, peak = json.loads(python("-c", STREAM, GAMES, tmp_path, timeout=None).stdout)
    size = sum(part.stat().st_size for part in tmp_path.glob("parts/*")) / GAMES
    detail = f"{GAMES:,} games at {rate:,.0f} a second, {size:.1f} bytes each"
    report(
        "games a second to disk, to in memory",
        2 * rate / (before + in_memory()),
        least=0.8,
        detail=detail,
    )
    report("peak memory of that run, to 300 MB", peak * 1024 / 300e6, most=1)
