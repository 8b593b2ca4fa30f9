import math
import pickle

import numpy as np
import pytest
from scipy.stats import chisquare

import meeplesim as ms
from tests.conformance.test_determinism import first_legal


def test_arrays_have_their_types_and_add_up(game):
    results = game.simulate(20_000, seed=1)
    shape = (20_000, game.players)
    assert (results.scores.dtype, results.scores.shape) == (np.int32, shape)
    assert (results.win_shares.dtype, results.win_shares.shape) == (np.float64, shape)
    assert (results.steps.dtype, results.steps.shape) == (np.int32, (20_000,))
    assert {column.dtype for column in results.points.values()} == {np.dtype(np.int32)}
    assert np.array_equal(sum(results.points.values()), results.scores)
    assert results.steps.max() <= game.max_steps
    exact = math.fsum(results.win_shares[:, 0]) / 20_000
    assert results.summary()["seats"][0]["win_share"]["mean"] == pytest.approx(exact, abs=1e-14)


def test_shares_sum_to_one_and_ties_favour_no_fixed_seat(game):
    if game.players == 1:
        pytest.skip("a solo game has no ties")
    level = {f"rules.start_points.{game.players}p": [0] * game.players}
    results = ms.load(game.id, game.players, changes=level).simulate(20_000, seed=1)
    best = results.scores == results.scores.max(axis=1, keepdims=True)
    assert np.allclose(results.win_shares.sum(axis=1), 1)
    assert not results.win_shares[~best].any()
    tied = best[:, 0] & best[:, 1]
    assert 0.2 < results.win_shares[tied, 0].mean() < 0.8
    assert 0.2 < results.win_shares[tied, 1].mean() < 0.8


def test_random_is_uniform_over_the_legal_steps(game):
    state = game.new_state(1)
    results = state.simulate(3000, seed=1)
    firsts = [results.replay(row).history[0] for row in range(3000)]
    assert chisquare([firsts.count(action) for action in state.legal_actions()]).pvalue > 1e-3


def dice_player(decision):
    return decision.rng.choice(decision.legal_actions)


def test_callables_play_repeatably_and_keep_their_steps(game):
    agents = [dice_player] + ["random"] * (game.players - 1)
    results = game.simulate(30, agents, seed=1)
    later = game.simulate(10, agents, seed=1, first_deal=20)
    assert np.array_equal(results.scores[20:], later.scores)
    copied = pickle.loads(pickle.dumps(results))
    assert copied.replay(-1).history == later.replay(9).history
    assert copied.replay(29).scores() == results.scores[29].tolist()


def test_a_callable_gets_its_own_view_and_generator(game):
    seen, draws = [], {}

    def watcher(decision):
        seen.append((decision.player, decision.view(), decision.observation()))
        draws.setdefault(decision.player, []).append(decision.rng.random())
        return game.action_name(decision.legal_actions[-1])

    actions = game.simulate(1, watcher, seed=4).replay(0).history
    state = game.new_state(4)
    for (player, view, observation), action in zip(seen, actions, strict=True):
        assert (player, view) == (state.current_player, state.view(player))
        assert np.array_equal(observation, state.observation(player))
        state.apply(action)
    assert len({draw for each in draws.values() for draw in each}) == len(actions)


def test_a_callables_mistakes_surface_with_their_cause(game):
    with pytest.raises(ms.IllegalActionError, match=r"agent <lambda> in seat 0: .* not None"):
        game.simulate(5, lambda decision: None)
    fuse = iter([1] * int(game.simulate(2, first_legal, seed=7).steps.sum()) + [0])
    with pytest.raises(ZeroDivisionError, match="seed=7, first_deal=2"):
        game.simulate(5, lambda decision: decision.legal_actions[0] // next(fuse), seed=7)
