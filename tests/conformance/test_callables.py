"""Python functions as agents."""

import pickle

import numpy as np
import pytest

import meeplesim as ms
from tests.support.helpers import first_legal


def dice_player(decision):
    return decision.rng.choice(decision.legal_actions)


def test_callables_play_repeatably_and_keep_their_steps(game):
    agents = [dice_player] + ["random"] * (game.players - 1)
    results = game.simulate(30, agents, seed=1)
    last_ten = game.simulate(10, agents, seed=1, first_deal=20)
    assert np.array_equal(results.scores[20:], last_ten.scores)
    copied = pickle.loads(pickle.dumps(results))
    assert copied.replay(-1).history == last_ten.replay(9).history
    assert copied.replay(29).scores() == results.scores[29].tolist()


def test_a_callable_gets_its_own_view_and_generator(game):
    seen = []
    draws = set()

    def watcher(decision):
        seen.append(
            {
                "player": decision.player,
                "view": decision.view(),
                "observation": decision.observation(),
            }
        )
        draws.add(decision.rng.random())
        return game.action_name(decision.legal_actions[-1])

    actions = game.simulate(1, watcher, seed=4).replay(0).history
    state = game.new_state(4)
    for given, action in zip(seen, actions, strict=True):
        player = state.current_player
        assert given["player"] == player
        assert given["view"] == state.view(player)
        assert np.array_equal(given["observation"], state.observation(player))
        state.apply(action)
    assert len(draws) == len(actions)


def test_a_callables_illegal_answer_names_the_agent_and_its_seat(game):
    with pytest.raises(ms.IllegalActionError, match=r"agent <lambda> in seat 0: .* not None"):
        game.simulate(5, lambda decision: None)


def test_a_callables_exception_says_how_to_repeat_its_game(game):
    steps_left = game.simulate(2, first_legal, seed=7).steps.sum()

    def fails_in_the_third_game(decision):
        nonlocal steps_left
        if steps_left == 0:
            raise ZeroDivisionError
        steps_left -= 1
        return first_legal(decision)

    with pytest.raises(ZeroDivisionError, match="seed=7, first_deal=2"):
        game.simulate(5, fails_in_the_third_game, seed=7)
