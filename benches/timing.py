"""Ratios from interleaved rounds, which cancel most of a machine's noise.

A *timer* is a function that does some work once, and returns how many things it did a second.
"""

import statistics
import time

ROUNDS = 15


def rate(work):
    """Things a second. `work` returns how many things it did."""
    started = time.perf_counter()
    things = work()
    return things / (time.perf_counter() - started)


def ratio(ours, theirs, rounds=ROUNDS):
    """The median, over rounds, of one timer's rate divided by another's."""
    return statistics.median(ours() / theirs() for _ in range(rounds))


def games_timer(game, games, agents="random", threads=1, events=False):
    def play():
        return len(game.simulate(games, agents, seed=1, threads=threads, events=events))

    return lambda: rate(play)
