"""OpenSpiel's hearts, against which our speed is measured."""

import random

import pyspiel

from benches.timing import loop_timer
from meeplesim._tools.bench.hearts import hearts_timer


def playouts_timer():
    """Times whole random games in OpenSpiel's own C++ loop."""
    playouts_a_second = hearts_timer()
    return lambda: playouts_a_second(10_000)


def dealt(rng):
    """A game in which the cards are dealt, and the first player is to move."""
    state = pyspiel.load_game("hearts").new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def python_loop_timer(games):
    """Times the random steps of that many games in a Python loop."""
    rng = random.Random(1)
    return loop_timer([dealt(rng) for _ in range(games)], "apply_action")
