"""A policy in `simulate`, against a batch loop with the same function."""

import numpy as np
import pytest

import meeplesim as ms
from benches.timing import games_timer, rate, ratio

GAMES = 2048


def first_step(observations, masks):
    return masks.argmax(axis=1)


def linear_policy(game):
    shape = len(game.observation_names), game.num_actions
    weights = np.random.default_rng(1).random(shape, np.float32)
    return lambda observations, masks: ((1e6 + observations @ weights) * masks).argmax(axis=1)


@pytest.mark.parametrize("is_linear", [False, True])
@pytest.mark.parametrize("game_id", ms.games())
def test_simulate_against_a_batch_loop(report, game_id, is_linear):
    game = ms.load(game_id)
    function = linear_policy(game) if is_linear else first_step

    def loop():
        batch = game.batch(GAMES, seed=1, auto_reset=False, threads=1)
        observations, masks = batch.observations(), batch.action_masks()
        while not batch.step(function(observations, masks)).done.all():
            batch.observations(out=observations)
            batch.action_masks(out=masks)
        return GAMES

    report(
        f"{game_id}: simulate with a {'linear' if is_linear else 'trivial'} policy, to a loop",
        ratio(lambda: rate(loop), games_timer(game, GAMES, ms.policy(function)), rounds=5),
        most=1.5,
    )
