"""Timing the card game hearts in OpenSpiel, which shows how fast the machine is."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np

# It plays so many random playouts, and returns how many that makes a second.
HeartsTimer: TypeAlias = Callable[[int], float]

# A game of hearts opens with one of these: no passing of cards, or passing left, across or right.
WAYS_OF_PASSING = 4


def hearts_timer() -> HeartsTimer | None:
    """A timer of playouts in OpenSpiel's own C++ loop. It is None unless OpenSpiel is installed."""
    try:
        import pyspiel
    except ImportError:
        return None
    game = pyspiel.load_game("hearts")
    rng = np.random.default_rng(1)
    # There is one deal for each way of passing. Their playouts have 61 decisions on average.
    deals = [game.new_initial_state().child(way) for way in range(WAYS_OF_PASSING)]
    for state in deals:
        while state.is_chance_node():
            state.apply_action(int(rng.choice(state.legal_actions())))

    def rate(playouts: int) -> float:
        playouts_a_deal = playouts // len(deals)
        # A search of one simulation only evaluates its root, so all its time goes to the playouts.
        bot = pyspiel.MCTSBot(
            game,
            pyspiel.RandomRolloutEvaluator(n_rollouts=playouts_a_deal, seed=1),
            uct_c=2.0,
            max_simulations=1,
            max_memory_mb=1000,
            solve=False,
            seed=1,
            verbose=False,
        )
        started = time.perf_counter()
        for state in deals:
            bot.mcts_search(state)
        return playouts_a_deal * len(deals) / (time.perf_counter() - started)

    return rate


def dealt(rng: random.Random) -> Any:
    """A game in which the cards are dealt, and the first player is to move. It needs OpenSpiel."""
    import pyspiel

    state = pyspiel.load_game("hearts").new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def python_loop_timer(games: int) -> Callable[[], float]:
    """A timer of the random steps of so many games, in a Python loop. It needs OpenSpiel."""
    rng = random.Random(1)
    return loop_timer([dealt(rng) for _ in range(games)], "apply_action")


def loop_timer(starts: Sequence[Any], apply_method: str) -> Callable[[], float]:
    """A timer of random steps a second, which suits states of either library. It does not deal."""

    def rate() -> float:
        states = [state.clone() for state in starts]
        steps = 0
        started = time.perf_counter()
        for state in states:
            legal_actions = state.legal_actions
            apply = getattr(state, apply_method)
            while legal := legal_actions():
                apply(random.choice(legal))
                steps += 1
        return steps / (time.perf_counter() - started)

    return rate
