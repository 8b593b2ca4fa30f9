"""A speed benchmark that anyone can repeat.

``timings`` times our games, ``hearts`` times the game that calibrates the machine, and ``earlier``
compares the figures with those of a saved report.
"""

from __future__ import annotations

import os
import platform
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from meeplesim import _core
from meeplesim._base import formats
from meeplesim._base.checks import check_int, check_progress, short_repr, thread_count
from meeplesim._base.files import PathLike
from meeplesim._core import Error, InputError
from meeplesim._sim.edits import pack_warnings
from meeplesim._sim.game import Game, load
from meeplesim._tools.bench.earlier import EarlierReport
from meeplesim._tools.bench.hearts import hearts_timer
from meeplesim._tools.bench.timings import Timings

MAX_ROUNDS = 1000

HEARTS_NOTE = (
    "Hearts is our games a second over OpenSpiel's hearts playouts a second, one core each. "
    "It is another game, and only calibrates the machine."
)
NO_HEARTS_NOTE = "Install the `openspiel` extra to get the ratio in hearts."


def bench(
    setups: Game | Sequence[Game] | None = None,
    *,
    games: int = 100_000,
    rounds: int = 5,
    seed: int = 1,
    threads: int | None = None,
    compare: PathLike | None = None,
    progress: Callable[[float], object] | None = None,
) -> dict[str, Any]:
    """Measure how fast this machine plays random games, skilled games and batches.

    - ``setups`` is a game from ``load()``, or a list of them. The default is every game with every
      number of players.
    - ``games`` is the number of random games in one timing. The other timings grow with it.
    - ``rounds`` is how often each timing is repeated. The figures are medians over the rounds.
    - ``seed`` decides the games, which are the same in each timing.
    - ``threads`` is the most threads to time: it times 1, 2, 4 and so on up to this. The default is
      all cores.
    - ``compare`` is the JSON file of an earlier report.
    - ``progress`` is called with the share of the work that is done, from 0 to 1.

    It returns the report that ``meeplesim bench --json`` prints. That names the machine, and has
    ``rows``, with one for each setup. Among a row's keys are these:

    - ``games_per_second`` is the rate on one thread, and ``spread`` is the gap between the fastest
      and the slowest round, as a share of that rate.
    - ``scaling`` has the speed-up over one thread, for each number of threads.
    - ``hearts`` is our rate divided by OpenSpiel's rate of random playouts of the card game hearts,
      a ratio that depends little on the machine. It is None unless OpenSpiel is installed.
    - ``checksum`` is that of the games' results.
    - ``greedy`` has ``games_per_second`` and ``checksum`` for games of that agent, and as
      ``hearts_a_game`` the playouts of hearts that take as long as one of them.
    - ``batches`` has two entries, for steps with masks and for steps with ``observations`` too.
      Each has ``steps_per_second``, and as ``python_loops`` that rate divided by the rate of
      OpenSpiel's Python loop on hearts.
    - ``earlier`` comes with ``compare``. It has ``speed_ratio``, ``hearts_ratio``,
      ``same_games`` and, in words, the ``differences``. It is None if the earlier report lacks
      this setup.

    A bad argument or a damaged earlier report raises InputError. A debug build of the engine raises
    Error, since its speed means nothing.

    >>> report = ms.bench(ms.load("carpe-diem", players=3), games=100, rounds=1, threads=2)
    >>> [row] = report["rows"]
    >>> row["game"], row["players"], list(row["scaling"])
    ('carpe-diem', 3, ['1', '2'])
    """
    if _core.DEBUG_BUILD:
        raise Error("this is a debug build, whose speed means nothing; install a release build")
    loaded = _check_setups(setups)
    games = check_int(games, "games", 1)
    rounds = check_int(rounds, "rounds", 1, MAX_ROUNDS)
    check_progress(progress)
    thread_counts = _doubling_up_to(thread_count(threads))
    earlier = None if compare is None else formats.BENCHMARK.read(compare, EarlierReport)
    time_hearts = hearts_timer()

    timings = [Timings(game, games, seed, thread_counts, time_hearts) for game in loaded]
    # The setups take turns, so that a slow spell of the machine falls on all of them alike.
    turns = timings * rounds
    for finished, setup in enumerate(turns, 1):
        setup.time_one_round()
        if progress is not None:
            progress(finished / len(turns))

    rows = [setup.row() for setup in timings]
    if earlier is not None:
        for row in rows:
            row["earlier"] = earlier.compare(row, games, seed)
    warnings = dict.fromkeys(line for game in loaded for line in pack_warnings(game))
    return {
        **formats.BENCHMARK.header(),
        "version": _core.VERSION,
        "cpu": _cpu_name(),
        "cores": os.cpu_count(),
        "cpu_path": _core.cpu_path(),
        "platform": sys.platform,
        "games": games,
        "rounds": rounds,
        "seed": timings[-1].last_games["random"].seed,
        "rows": rows,
        "notes": [NO_HEARTS_NOTE if time_hearts is None else HEARTS_NOTE, *warnings],
    }


def every_setup() -> list[Game]:
    """Each game with its built-in pack, for each number of players."""
    return [
        load(game, players)
        for game in _core.games()
        for players in load(game)._engine.player_counts
    ]


def _check_setups(setups: Game | Sequence[Game] | None) -> list[Game]:
    if setups is None:
        return every_setup()
    listed = list(setups) if isinstance(setups, Sequence) else [setups]
    if not listed or not all(isinstance(game, Game) for game in listed):
        raise InputError(f"setups must be games from load(), not {short_repr(setups)}")
    return listed


def _doubling_up_to(most: int) -> list[int]:
    """1, 2, 4 and so on, ending with ``most`` itself."""
    counts = [1]
    while counts[-1] < most:
        counts.append(min(2 * counts[-1], most))
    return counts


def _cpu_name() -> str:
    try:
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    except OSError:
        # Only Linux has this file.
        lines = []
    for line in lines:
        key, _, value = line.partition(":")
        if key.startswith("model name"):
            return value.strip()
    return platform.processor() or platform.machine()
