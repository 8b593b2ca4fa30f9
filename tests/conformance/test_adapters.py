"""The adapters to Gymnasium and PettingZoo, mostly under each library's own checks."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import meeplesim as ms
import meeplesim.adapters.gymnasium
from meeplesim.adapters import pettingzoo
from tests.support.helpers import first_legal


def gymnasium_id(game):
    return f"meeplesim/{game.id.title().replace('-', '')}-v1"


# PettingZoo warns of any dict observation outside its own games.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
def test_pettingzoos_own_checks_pass(game):
    api_test(pettingzoo.env(game), num_cycles=1000)
    seed_test(lambda: pettingzoo.env(game.id, game.players))


@pytest.mark.filterwarnings("ignore:an illegal action")
def test_gymnasiums_own_checks_pass(game):
    check_env(gymnasium.make(gymnasium_id(game), players=game.players).unwrapped)


@pytest.mark.filterwarnings("ignore:an illegal action", "ignore:Observation")
def test_both_libraries_take_tensors(game):
    api_test(pettingzoo.env(game, tensors=True), num_cycles=50)
    env = gymnasium.make(gymnasium_id(game), players=game.players, tensors=True).unwrapped
    check_env(env)
    seen, _ = env.reset(seed=1)
    state = game.new_state(1)
    np.testing.assert_equal(seen, state.tensors(0) | {"action_mask": state.action_mask()})


def test_a_vector_env_shows_each_learner_its_own_tensors_to_the_end(game):
    def opponent(tensors, masks):
        assert len(tensors["planes"]) == len(masks)
        return masks.argmax(axis=1)

    options = {"opponents": opponent, "seat": "random", "autoreset_mode": "SameStep"}
    envs = gymnasium.make_vec(gymnasium_id(game), 4, players=game.players, tensors=True, **options)
    seen, info = envs.reset(seed=1)
    while "final_obs" not in info:
        seats = info["seat"]
        seen, _, _, _, info = envs.step(seen["action_mask"].argmax(axis=1))
        assert seen in envs.observation_space
    for row in np.flatnonzero(info["_final_obs"]):
        numbers = info["final_obs"][row]["numbers"]
        assert numbers[game.tensor_names["numbers"].index("seat")] == seats[row]


def test_a_vector_env_plays_the_games_of_a_run_and_pays_their_points(game):
    rows = 3
    games_a_row = 2
    seat = game.players - 1
    envs = gymnasium.make_vec(
        gymnasium_id(game), rows, players=game.players, seat=seat, reward="score"
    )

    _, info = envs.reset(seed=5)
    scores = [[] for _ in range(rows)]
    paid = np.zeros(rows)
    while min(map(len, scores)) < games_a_row:
        observations, rewards, ended, _, info = envs.step(info["action_mask"].argmax(1))
        assert observations in envs.observation_space
        paid += rewards
        for row in np.flatnonzero(ended):
            assert paid[row] == info["score"][row]
            scores[row].append(info["score"][row])
            paid[row] = 0

    by_deal = [scores[row][number] for number in range(games_a_row) for row in range(rows)]
    run = game.simulate(len(by_deal), ["greedy"] * seat + [first_legal], seed=5)
    assert by_deal == run.scores[:, seat].tolist()


def test_an_illegal_action_is_never_silent(game):
    lenient = meeplesim.adapters.gymnasium.Env(game)
    _, info = lenient.reset(seed=1)
    illegal = info["action_mask"].argmin()
    with pytest.warns(UserWarning, match="illegal"):
        _, reward, over, _, info = lenient.step(illegal)
    assert reward == 0
    assert over
    assert info["illegal"]

    for strict in (meeplesim.adapters.gymnasium.Env(game, illegal="raise"), pettingzoo.env(game)):
        strict.reset(seed=1)
        with pytest.raises(ms.IllegalActionError):
            strict.step(illegal)
