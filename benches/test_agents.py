"""The speed of skilled games, on one core."""

import time

import pytest

import meeplesim as ms
from benches.timing import games_rate, ratio
from meeplesim._tools.bench import hearts_timer


@pytest.mark.parametrize(
    ("name", "players", "games", "most"),
    [("cave-vs-cave", 1, 1000, None), ("cave-vs-cave", 2, 500, 10), ("carpe-diem", 3, 80, 30)],
)
def test_greedy_games(benchmark, report, name, players, games, most):
    game, hearts = ms.load(name, players), hearts_timer()
    results = benchmark.pedantic(game.simulate, (games, "greedy", 1), {"threads": 1}, rounds=5)
    assert results.replay(-1).is_terminal
    slower = ratio(lambda: hearts(10_000), games_rate(game, games, "greedy"))
    detail = f"{games / benchmark.stats['median']:,.0f} games a second, checksum {results.checksum}"
    report(
        f"{name} {players}p: hearts playouts for one greedy game", slower, most=most, detail=detail
    )


@pytest.mark.parametrize(
    ("name", "players", "games"), [("cave-vs-cave", 2, 1000), ("carpe-diem", 3, 300)]
)
def test_recording(report, name, players, games):
    game = ms.load(name, players)

    def rate(events):
        started = time.perf_counter()
        game.simulate(games, "greedy", 1, threads=1, events=events)
        return games / (time.perf_counter() - started)

    slower = ratio(lambda: rate(False), lambda: rate(True))
    report(f"{name} {players}p: time of recorded greedy games to plain ones", slower, most=1.2)
