"""Streaming to a run folder, against playing in memory. MEEPLESIM_GAMES=1e8 sets the size."""

import json
import os

import meeplesim as ms
from benches.timing import games_timer
from tests.support.processes import output_of

GAMES = int(float(os.environ.get("MEEPLESIM_GAMES", 5e6)))
MOST_GAMES_IN_MEMORY = 5_000_000


def stream(folder):
    """Play the games into the folder in a fresh process, whose peak memory is then the run's."""
    code = rf"""
import json, pathlib, re, time
import meeplesim as ms

started = time.perf_counter()
run = ms.load("cave-vs-cave").simulate({GAMES}, seed=1, run={str(folder)!r})
games = run.summary()["games"]
seconds = time.perf_counter() - started
status = pathlib.Path("/proc/self/status").read_text()
peak_bytes = 1024 * int(re.search(r"VmHWM:\s+(\d+) kB", status)[1])
print(json.dumps(dict(games=games, seconds=seconds, peak_bytes=peak_bytes)))
"""
    return json.loads(output_of(code, timeout=None))


def test_streaming_against_playing_in_memory(report, tmp_path):
    game = ms.load("cave-vs-cave")
    in_memory = games_timer(game, min(GAMES, MOST_GAMES_IN_MEMORY), threads=None)
    rate_before = in_memory()
    streamed = stream(tmp_path)
    rate_in_memory = (rate_before + in_memory()) / 2
    assert streamed["games"] == GAMES

    rate = GAMES / streamed["seconds"]
    bytes_a_game = sum(part.stat().st_size for part in tmp_path.glob("parts/*")) / GAMES
    report(
        "games a second to disk, to in memory",
        rate / rate_in_memory,
        least=0.8,
        detail=f"{GAMES:,} games at {rate:,.0f} a second, {bytes_a_game:.1f} bytes each",
    )
    report("peak memory of that run, to 300 MB", streamed["peak_bytes"] / 300e6, most=1)
