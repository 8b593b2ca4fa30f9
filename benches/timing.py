"""Ratios from interleaved rounds, which cancel most of a machine's noise."""

import statistics
import time

ROUNDS = 15


def rate(work):
    """`work` returns how many things it did."""
    started = time.perf_counter()
    return work() / (time.perf_counter() - started)


def ratio(ours, theirs, rounds=ROUNDS):
    """The median, over rounds, of one rate over another. Each argument measures its rate once."""
    return statistics.median(ours() / theirs() for _ in range(rounds))


def games_rate(game, games, agents="random", threads=1):
    return lambda: rate(lambda: len(game.simulate(games, agents, seed=1, threads=threads)))
