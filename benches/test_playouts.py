"""Whole random games, against OpenSpiel's hearts in the same run."""

import statistics
import time

import pyspiel
import pytest

import meeplesim as ms

ROUNDS = 7
GAMES = 100_000


def rate(work, count):
    started = time.perf_counter()
    work()
    return count / (time.perf_counter() - started)


def hearts_rate(playouts=20_000):
    game = pyspiel.load_game("hearts")
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[-1])
    evaluator = pyspiel.RandomRolloutEvaluator(playouts, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)
    return rate(lambda: bot.mcts_search(state), playouts)


@pytest.mark.parametrize(("game", "players", "target"), [("cave-vs-cave", 2, 1)])
def test_random_games(benchmark, report, game, players, target):
    loaded = ms.load(game, players)
    results = benchmark.pedantic(loaded.simulate, (GAMES, "random", 1, 1), rounds=ROUNDS)
    rounds = [
        [
            hearts_rate(),
            *(rate(lambda n=n: loaded.simulate(GAMES, seed=1, threads=n), GAMES) for n in (1, 2)),
        ]
        for _ in range(ROUNDS)
    ]
    detail = f"{results.steps.mean():.0f} decisions a game, checksum {results.checksum}"
    report(
        f"{game} {players}p, in hearts",
        statistics.median(r[1] / r[0] for r in rounds),
        target,
        detail,
    )
    report(
        f"{game} {players}p, two threads to one",
        statistics.median(r[2] / r[1] for r in rounds),
        1.8,
        "",
    )
    assert results.steps.mean() >= 120
