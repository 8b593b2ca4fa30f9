"""Timing one setup, round by round."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from meeplesim._sim.game import Game
from meeplesim._tools.bench.batches import BatchTimer
from meeplesim._tools.bench.hearts import HeartsTimer, python_loop_timer
from meeplesim._tools.bench.rows import BatchSteps, Row, Skilled

NS_A_SECOND = 1e9
# A round has one playout of hearts for so many games of ours, within the limits below.
GAMES_A_PLAYOUT = 5
MIN_PLAYOUTS = 1000
MAX_PLAYOUTS = 20_000
# It has one `greedy` game for so many random ones.
GAMES_A_SKILLED_GAME = 200
# It has one step of a batch, and five games of OpenSpiel's Python loop, for so many.
GAMES_A_BATCH_STEP = 500
LOOP_GAMES_A_BATCH_STEP = 5
# So many steps take a batch through a whole game.
MAX_BATCH_STEPS = 200


class TimedGames(NamedTuple):
    """What the report says of the games themselves. Their results are too large to keep."""

    seed: int
    checksum: str
    mean_steps: float


class Timings:
    """The timers of one setup, and the rates that they have measured."""

    def __init__(
        self,
        game: Game,
        games: int,
        seed: int,
        thread_counts: Sequence[int],
        time_hearts: HeartsTimer | None,
    ) -> None:
        self._game = game
        self._seed = seed
        self._thread_counts = thread_counts
        self._skilled_games = max(1, games // GAMES_A_SKILLED_GAME)
        self._dtypes = (None, _narrowest_dtype(game))
        # The first game reads the weights, which is not to be timed.
        game.simulate(1, "greedy", seed)
        batch_steps = min(max(1, games // GAMES_A_BATCH_STEP), MAX_BATCH_STEPS)
        batch_timer = BatchTimer(game, batch_steps, seed)

        # A round calls them in this order, which keeps each next to its baseline.
        timers: dict[str, Callable[[], float]] = {}
        if time_hearts is not None:
            playouts = min(max(games // GAMES_A_PLAYOUT, MIN_PLAYOUTS), MAX_PLAYOUTS)
            timers["hearts"] = partial(time_hearts, playouts)
        for threads in thread_counts:
            timers[f"random on {threads}"] = partial(self._time_games, games, "random", threads)
        timers["greedy"] = partial(self._time_games, self._skilled_games, "greedy", threads=1)
        if time_hearts is not None:
            timers["python loop"] = python_loop_timer(LOOP_GAMES_A_BATCH_STEP * batch_steps)
        for dtype in self._dtypes:
            timers[f"batch of {dtype}"] = partial(batch_timer.rate, dtype)
        self._timers = timers
        self._rates: dict[str, list[float]] = {name: [] for name in timers}
        self.last_games: dict[str, TimedGames] = {}
        """By agent. It is filled by the first round."""

    def time_one_round(self) -> None:
        for name, timer in self._timers.items():
            self._rates[name].append(timer())

    def row(self) -> Row:
        """The medians over the rounds. There must have been at least one."""
        has_hearts = "hearts" in self._timers
        random_games = self.last_games["random"]
        one_thread = self._rates["random on 1"]
        games_per_second = self._median("random on 1")
        return Row(
            game=self._game.id,
            players=self._game.players,
            pack=self._game.pack.describe(),
            games_per_second=games_per_second,
            spread=(max(one_thread) - min(one_thread)) / games_per_second,
            decisions_per_game=random_games.mean_steps,
            ns_per_decision=NS_A_SECOND / games_per_second / random_games.mean_steps,
            scaling={
                str(threads): self._ratio(f"random on {threads}", "random on 1")
                for threads in self._thread_counts
            },
            hearts=self._ratio("random on 1", "hearts") if has_hearts else None,
            hearts_per_second=self._median("hearts") if has_hearts else None,
            checksum=random_games.checksum,
            greedy=Skilled(
                games=self._skilled_games,
                games_per_second=self._median("greedy"),
                hearts_a_game=self._ratio("hearts", "greedy") if has_hearts else None,
                checksum=self.last_games["greedy"].checksum,
            ),
            batches=[
                BatchSteps(
                    observations=dtype,
                    steps_per_second=self._median(f"batch of {dtype}"),
                    python_loops=(
                        self._ratio(f"batch of {dtype}", "python loop") if has_hearts else None
                    ),
                )
                for dtype in self._dtypes
            ],
        )

    def _time_games(self, games: int, agent: str, threads: int) -> float:
        started = time.perf_counter()
        results = self._game.simulate(games, agent, self._seed, threads=threads)
        seconds = time.perf_counter() - started
        mean_steps = float(results.steps.mean())
        self.last_games[agent] = TimedGames(results.seed, results.checksum, mean_steps)
        return games / seconds

    def _median(self, name: str) -> float:
        return float(np.median(self._rates[name]))

    def _ratio(self, name: str, baseline: str) -> float:
        """The median of the ratios within each round, in which a slow spell cancels out."""
        return float(np.median(np.divide(self._rates[name], self._rates[baseline])))


def _narrowest_dtype(game: Game) -> str:
    """The type in which observations are timed."""
    low, high = game.observation_bounds
    limits = np.iinfo(np.int16)
    return "int16" if limits.min <= low.min() and high.max() <= limits.max else "float32"
