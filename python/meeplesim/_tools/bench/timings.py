"""Timing one setup, round by round."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from meeplesim._api.game import Game
from meeplesim._tools.bench.hearts import HeartsTimer
from meeplesim._tools.bench.rows import Row

NS_A_SECOND = 1e9
# A round has one playout of hearts for so many games of ours, within the limits below.
GAMES_A_PLAYOUT = 5
MIN_PLAYOUTS = 1000
MAX_PLAYOUTS = 20_000


class TimedGames(NamedTuple):
    """What the report says of the games themselves. Their results are too large to keep."""

    seed: int
    checksum: str
    mean_steps: float


class Timings:
    """The rates that have been measured for one setup."""

    last_games: TimedGames
    """It is set by the first round."""

    def __init__(
        self,
        game: Game,
        games: int,
        seed: int,
        thread_counts: Sequence[int],
        time_hearts: HeartsTimer | None,
    ) -> None:
        self._game = game
        self._games = games
        self._seed = seed
        self._time_hearts = time_hearts
        # Each of these lists gets one rate in each round.
        self._rates_by_threads: dict[int, list[float]] = {count: [] for count in thread_counts}
        self._hearts_rates: list[float] = []

    def time_one_round(self) -> None:
        """Time hearts, and then our games on each number of threads."""
        if self._time_hearts is not None:
            playouts = min(max(self._games // GAMES_A_PLAYOUT, MIN_PLAYOUTS), MAX_PLAYOUTS)
            self._hearts_rates.append(self._time_hearts(playouts))
        for threads, rates in self._rates_by_threads.items():
            started = time.perf_counter()
            results = self._game.simulate(self._games, "random", self._seed, threads=threads)
            rates.append(self._games / (time.perf_counter() - started))
        self.last_games = TimedGames(results.seed, results.checksum, float(results.steps.mean()))

    def row(self) -> Row:
        """The medians over the rounds. There must have been at least one."""
        one_thread = self._rates_by_threads[1]
        games_per_second = float(np.median(one_thread))
        hearts = self._hearts_rates
        return Row(
            game=self._game.id,
            players=self._game.players,
            pack=self._game.pack.describe(),
            games_per_second=games_per_second,
            spread=(max(one_thread) - min(one_thread)) / games_per_second,
            decisions_per_game=self.last_games.mean_steps,
            ns_per_decision=NS_A_SECOND / games_per_second / self.last_games.mean_steps,
            scaling={
                str(threads): _median_ratio(rates, one_thread)
                for threads, rates in self._rates_by_threads.items()
            },
            hearts=_median_ratio(one_thread, hearts) if hearts else None,
            hearts_per_second=float(np.median(hearts)) if hearts else None,
            checksum=self.last_games.checksum,
        )


def _median_ratio(rates: list[float], baseline: list[float]) -> float:
    """Each ratio is taken within one round, so that a slow spell of the machine cancels out."""
    return float(np.median(np.divide(rates, baseline)))
