"""Each library's own checks, as they come."""

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import ismcts, mcts
from pettingzoo.test import api_test, seed_test

import meeplesim as ms
import meeplesim.adapters.gymnasium
import meeplesim.adapters.openspiel
from meeplesim.adapters import pettingzoo


def gym_id(game):
    return f"meeplesim/{game.id.title().replace('-', '')}-v0"


def spiel(game):
    return pyspiel.load_game(f"meeplesim_{game.id.replace('-', '_')}", {"players": game.players})


# PettingZoo warns of any dict observation outside its own games.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
def test_pettingzoo(game):
    api_test(pettingzoo.env(game), num_cycles=1000)
    seed_test(lambda: pettingzoo.env(game.id, game.players))


@pytest.mark.filterwarnings("ignore:an illegal action")
def test_gymnasium(game):
    check_env(gymnasium.make(gym_id(game), players=game.players).unwrapped)


def test_a_vector_env_plays_the_games_of_a_run_and_pays_their_points(game):
    seat, policy = game.players - 1, lambda decision: decision.legal_actions[0]
    run = game.simulate(6, [*["greedy"] * seat, policy], seed=5)
    envs = gymnasium.make_vec(gym_id(game), 3, players=game.players, seat=seat, reward="score")
    (_, info), scores, paid = envs.reset(seed=5), [[], [], []], np.zeros(3)
    while min(map(len, scores)) < 2:
        observations, rewards, ended, _, info = envs.step(info["action_mask"].argmax(1))
        assert observations in envs.observation_space
        paid += rewards
        for row in np.flatnonzero(ended):
            assert info["score"][row] - paid[row] == game.new_state(5).scores()[seat]
            scores[row].append(info["score"][row])
            paid[row] = 0
    assert [scores[deal % 3][deal // 3] for deal in range(6)] == run.scores[:, seat].tolist()


def test_an_illegal_action_is_never_silent(game):
    env = meeplesim.adapters.gymnasium.Env(game)
    action = env.reset(seed=1)[1]["action_mask"].argmin()
    with pytest.warns(UserWarning, match="illegal"):
        _, reward, over, _, info = env.step(action)
    assert (reward, over, info["illegal"]) == (0, True, True)
    for strict in (meeplesim.adapters.gymnasium.Env(game, illegal="raise"), pettingzoo.env(game)):
        strict.reset(seed=1)
        with pytest.raises(ms.IllegalActionError):
            strict.step(action)


def test_openspiel(game):
    pyspiel.random_sim_test(spiel(game), num_sims=2, serialize=True, verbose=False)


def test_openspiels_ismcts_bot_plays_a_whole_game(game):
    rng, state = np.random.RandomState(1), spiel(game).new_initial_state()
    bot = ismcts.ISMCTSBot(
        spiel(game), mcts.RandomRolloutEvaluator(1, rng), 2.0, 3, random_state=rng
    )
    while not state.is_terminal():
        state.apply_action(rng.randint(256) if state.is_chance_node() else bot.step(state))
    assert sum(state.returns()) == pytest.approx(1) or game.players == 1
    assert len(state.history()) > 40


def test_openspiel_has_no_public_observer_that_could_show_a_hand(game):
    public = pyspiel.IIGObservationType(
        perfect_recall=False, public_info=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    with pytest.raises(ms.InputError, match="the only observer"):
        spiel(game).make_py_observer(public)
