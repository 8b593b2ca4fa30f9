"""The arrays of a run, and the random agent."""

import math
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import meeplesim as ms
from tests.support.counts import scaled

GAMES = 20_000


def test_arrays_have_their_types_and_add_up(game):
    results = game.simulate(GAMES, seed=1)
    assert results.scores.shape == results.win_shares.shape == (GAMES, game.players)
    assert results.steps.shape == (GAMES,)
    assert results.win_shares.dtype == np.float64
    for column in (results.scores, results.steps, *results.points.values()):
        assert column.dtype == np.int32

    assert np.array_equal(sum(results.points.values()), results.scores)
    assert results.steps.max() <= game.max_steps
    exact = math.fsum(results.win_shares[:, 0]) / GAMES
    assert results.summary()["seats"][0]["win_share"]["mean"] == pytest.approx(exact, abs=1e-14)


def test_shares_sum_to_one_and_ties_favour_no_fixed_seat(game):
    if game.players == 1:
        pytest.skip("a solo game has no ties")
    level_start = {f"rules.start_points.{game.players}p": [0] * game.players}
    results = ms.load(game.id, game.players, changes=level_start).simulate(GAMES, seed=1)
    is_best = results.scores == results.scores.max(axis=1, keepdims=True)
    assert np.allclose(results.win_shares.sum(axis=1), 1)
    assert not results.win_shares[~is_best].any()
    first_two_tie = is_best[:, 0] & is_best[:, 1]
    assert 0.2 < results.win_shares[first_two_tie, 0].mean() < 0.8
    assert 0.2 < results.win_shares[first_two_tie, 1].mean() < 0.8


def test_random_is_uniform_over_the_legal_steps(game):
    state = game.new_state(1)
    results = state.simulate(scaled(quick=600, full=3000), seed=1)
    first_steps = Counter(results.replay(row).history[0] for row in range(len(results)))
    assert chisquare([first_steps[action] for action in state.legal_actions()]).pvalue > 1e-3
