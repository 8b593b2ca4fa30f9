"""The referee over whole `greedy` games."""

import random

from tests.support.referee import greedy_games

from .rules import Rules
from .run import load


class Script:
    """A player for all seats, who repeats the steps of a finished game."""

    def __init__(self, steps):
        self.steps = iter(steps)

    def choose(self, rules, steps):
        return next(self.steps)


def follow_greedy_games(players, games, seed):
    """Return the number of steps compared. Raises at the first disagreement."""
    comparison = load("built-in", players)
    rng = random.Random(seed)
    compared = 0
    for state, steps in greedy_games(comparison.game, games, seed):
        rules = Rules(comparison.pack, state.to_dict())
        comparison.follow(state, rules, [Script(steps)] * players, rng)
        compared += len(steps)
    return compared
