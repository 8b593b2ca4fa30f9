"""All that the benchmarks need to know about one game.

Each game's folder in `tests/games` has a `benchmarks.py` that defines `BENCHMARKS`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import meeplesim as ms
from tests.support.fixtures import module_of


class Games(NamedTuple):
    """So many games, with this agent in every seat."""

    players: int
    agent: str
    games: int


@dataclass(frozen=True)
class Benchmarks:
    # For each of the game's own kernels, a function that says what it must count in a state.
    # The states are those of `bench_positions.jsonl`.
    kernels: dict[str, Callable]
    # Changes that edit, remove and add a component. They must not slow the game down.
    edit: dict
    # By number of players, the least random games in the time of one of OpenSpiel's hearts.
    least_hearts: dict[int, float]
    # By number of players, the most random games of hearts in the time of one `greedy` game.
    most_hearts_for_greedy: dict[int, float]
    # By what it shows, the least steps of a batch for one of OpenSpiel's Python loop.
    least_loops: dict[str, float]
    # The runs that are timed for the speed of skilled games, and for the cost of recording.
    greedy_runs: list[Games]
    recorded_run: Games
    # The runs whose mean scores the ladder prints.
    ladder: list[Games]


def benchmarks_of(game_id):
    return module_of(game_id, "benchmarks").BENCHMARKS


def all_benchmarks():
    return {game_id: benchmarks_of(game_id) for game_id in ms.games()}
