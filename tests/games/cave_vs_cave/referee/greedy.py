"""The referee over whole `greedy` games."""

import random

from tests.support.referee import greedy_games

from .compare import Comparison, DisagreementError
from .position import read
from .rules import Rules
from .run import load


def follow_greedy_games(players, games, seed):
    """Return the number of steps compared. Raises at the first disagreement."""
    game, pack = load("printed", players)
    comparison = Comparison(game, Rules(pack))
    rng = random.Random(seed)
    compared = 0
    for state, steps in greedy_games(game, games, seed):
        for turn in turns_of(steps):
            follow_turn(comparison, state, turn, rng)
        comparison.check_position(state, read(state.to_dict()))
        compared += len(steps)
    return compared


def turns_of(steps):
    while steps:
        length = steps.index("end turn") + 1
        yield steps[:length]
        steps = steps[length:]


def follow_turn(comparison, state, turn, rng):
    """Play the turn on the state, and check that the referee can reach the same end."""
    opening, *rest = turn
    tile = opening.removeprefix("take ")
    position = read(state.to_dict())
    comparison.check_position(state, position)
    comparison.check_turn(state, position, tile, rng, most_ends=30, samples=1)
    for step in turn:
        state.apply(step)
    if not comparison.referee_reaches(position, tile, rest, read(state.to_dict())):
        raise DisagreementError(f"only the engine: {turn}", position)
