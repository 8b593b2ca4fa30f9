"""A speed benchmark that anyone can repeat."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from meeplesim import _core
from meeplesim._api.game import Game, load
from meeplesim._api.results import Results
from meeplesim._api.shells import rules_of
from meeplesim._base import formats
from meeplesim._base.checks import check_int, check_progress, short_repr, thread_count
from meeplesim._base.files import PathLike
from meeplesim._core import InputError

HEARTS_NOTE = (
    "Hearts is our games a second over OpenSpiel's hearts playouts a second, one core each. "
    "It is another game, and only calibrates the machine."
)
_ROW_KEYS = ("game", "players")


def hearts_timer() -> Callable[[int], float] | None:
    """Gives the rate of that many random playouts of hearts in OpenSpiel's C++, if installed."""
    try:
        import pyspiel
    except ImportError:
        return None
    game, dice = pyspiel.load_game("hearts"), np.random.default_rng(1)
    # A deal for each way of passing cards, none included: 61 decisions on average.
    states = [game.new_initial_state().child(way) for way in range(4)]
    for state in states:
        while state.is_chance_node():
            state.apply_action(int(dice.choice(state.legal_actions())))

    def rate(playouts: int) -> float:
        each = playouts // len(states)
        bot = pyspiel.MCTSBot(
            game, pyspiel.RandomRolloutEvaluator(each, 1), 2.0, 1, 1000, False, 1, False
        )
        started = time.perf_counter()
        for state in states:
            bot.mcts_search(state)
        return each * len(states) / (time.perf_counter() - started)

    return rate


def _cpu_name() -> str:
    import platform

    try:
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    except OSError:
        lines = []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())


def _timed(game: Game, games: int, seed: int, threads: int) -> tuple[float, Results]:
    started = time.perf_counter()
    results = game.simulate(games, "random", seed, threads=threads)
    return games / (time.perf_counter() - started), results


def _row(
    game: Game, results: Results, rates: Any, counts: list[int], hearts: bool
) -> dict[str, Any]:
    """``rates`` has a row for each round: a rate for each number of threads, then hearts."""
    single, decisions = float(np.median(rates[:, 0])), float(results.steps.mean())
    return {
        "game": game.id,
        "players": game.players,
        "pack": game.pack.describe(),
        "games_per_second": single,
        "spread": float(np.ptp(rates[:, 0])) / single,
        "decisions_per_game": decisions,
        "ns_per_decision": 1e9 / single / decisions,
        "scaling": {
            str(n): float(np.median(rates[:, i] / rates[:, 0])) for i, n in enumerate(counts)
        },
        "hearts": float(np.median(rates[:, 0] / rates[:, -1])) if hearts else None,
        "hearts_per_second": float(np.median(rates[:, -1])) if hearts else None,
        "checksum": results.checksum,
    }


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
    """Time whole random games, set-up included: what ``meeplesim bench --json`` prints.

    ``setups`` defaults to every game with every number of players. Each figure is the median of
    interleaved ``rounds`` of ``games`` games, on 1, 2, 4, ... up to ``threads`` threads. With
    OpenSpiel installed, each round also times its hearts. ``compare`` is the file of an earlier
    report. ``progress`` is called with the share of the work that is done.
    """
    if _core.DEBUG_BUILD:
        raise _core.Error(
            "this is a debug build, whose speed means nothing; install a release build"
        )
    loaded = (
        every_setup()
        if setups is None
        else list(setups)
        if isinstance(setups, Sequence)
        else [setups]
    )
    if not loaded or not all(isinstance(game, Game) for game in loaded):
        raise InputError(f"setups must be games from load(), not {short_repr(setups)}")
    games, rounds = check_int(games, "games", 1), check_int(rounds, "rounds", 1, 1000)
    check_progress(progress)
    most = thread_count(threads)
    counts = sorted({min(2**power, most) for power in range(most.bit_length() + 1)})
    earlier = None if compare is None else formats.BENCHMARK.read(compare, _earlier_rows)
    hearts = hearts_timer()
    rates = np.ones((len(loaded), rounds, len(counts) + 1))
    rows = []
    for lap in range(rounds):
        for number, game in enumerate(loaded):
            if hearts:
                rates[number, lap, -1] = hearts(min(max(games // 5, 1000), 20_000))
            for column, count in enumerate(counts):
                rates[number, lap, column], results = _timed(game, games, seed, count)
            if lap == rounds - 1:
                rows.append(_row(game, results, rates[number], counts, hearts is not None))
            if progress:
                progress((lap * len(loaded) + number + 1) / (rounds * len(loaded)))
    for row in rows if earlier is not None else []:
        row["earlier"] = _against(row, earlier or {}, games, seed)
    return {
        **formats.BENCHMARK.header(),
        "version": _core.VERSION,
        "cpu": _cpu_name(),
        "cores": os.cpu_count(),
        "cpu_path": _core.cpu_path(),
        "platform": sys.platform,
        "games": games,
        "rounds": rounds,
        "seed": results.seed,
        "rows": rows,
        "notes": [
            HEARTS_NOTE if hearts else "Install the `openspiel` extra to get the ratio in hearts."
        ],
    }


def every_setup() -> list[Game]:
    return [
        load(each, n) for each in _core.games() for n in rules_of(load(each)).engine.player_counts
    ]


def _earlier_rows(report: dict[str, Any]) -> dict[tuple[Any, ...], dict[str, Any]]:
    try:
        return {
            tuple(row[key] for key in _ROW_KEYS): {
                "cpu": str(report["cpu"]),
                "settings": (row["pack"]["hash"], report["games"], report["seed"]),
                "checksum": row["checksum"],
                "seconds": 1 / row["games_per_second"],
                "hearts": float(row["hearts"] or 0),
            }
            for row in report["rows"]
        }
    except (KeyError, TypeError, ValueError, ArithmeticError) as cause:
        raise InputError(f"this benchmark is damaged: {cause!r}") from None


def _against(
    row: dict[str, Any], earlier: dict[tuple[Any, ...], dict[str, Any]], games: int, seed: int
) -> dict[str, Any] | None:
    old = earlier.get(tuple(row[key] for key in _ROW_KEYS))
    if old is None:
        return None
    same_settings = old["settings"] == (row["pack"]["hash"], games, seed)
    return {
        "cpu": old["cpu"],
        "speed_ratio": row["games_per_second"] * old["seconds"],
        "hearts_ratio": row["hearts"] / old["hearts"] if row["hearts"] and old["hearts"] else None,
        "same_games": old["checksum"] == row["checksum"] if same_settings else None,
    }
