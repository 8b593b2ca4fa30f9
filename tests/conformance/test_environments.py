"""The Gymnasium environments: bounds, rewards, resets, copies and self-play."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import RescaleObservation

import meeplesim as ms
from meeplesim.adapters import pettingzoo
from meeplesim.adapters.gymnasium import Env, VectorEnv
from tests.support.helpers import first_legal, midgame

CAVE_ID = "meeplesim/CaveVsCave-v1"


def play_out(env, info):
    """Take the first legal step to the end. Gives the observations, return and last info."""
    observations = []
    paid = 0
    terminated = False
    while not terminated:
        observation, reward, terminated, _, info = env.step(info["action_mask"].argmax())
        observations.append(observation)
        paid += reward
    return np.array(observations), paid, info


def first_actions(observations, masks):
    return masks.argmax(axis=1)


def test_rescaled_observations_keep_flags_apart(edited):
    env = RescaleObservation(Env(edited), np.float32(0), np.float32(1))
    observations, _, _ = play_out(env, env.reset(seed=1)[1])
    assert observations.min() >= 0
    assert observations.max() <= 1 + 1e-6
    low, high = edited.observation_bounds
    assert set(observations[:, (low == 0) & (high == 1)].ravel()) == {0, 1}


def test_score_rewards_add_up_to_the_score_and_quitting_never_pays(edited):
    env = Env(edited, reward="score", opponents="random")
    _, paid, info = play_out(env, env.reset(seed=1)[1])
    assert paid == info["score"]
    assert env.step(0)[1] == 0

    _, info = env.reset(seed=1)
    with pytest.warns(UserWarning, match="illegal"):
        _, for_quitting, terminated, _, _ = env.step(info["action_mask"].argmin())
    assert terminated
    assert for_quitting <= edited.simulate(2000, "random", seed=1).scores.min()
    assert env.step(info["action_mask"].argmax())[1] == 0


def test_the_opponent_is_greedy_unless_another_is_named():
    env = gymnasium.make(CAVE_ID)
    _, _, info = play_out(env, env.reset(seed=3)[1])
    run = ms.load("cave-vs-cave").simulate(1, [first_legal, "greedy"], seed=3)
    assert env.unwrapped._learner.batch.scores().tolist() == run.scores.tolist()
    assert info["score"] == run.scores[0, 0]


@pytest.mark.parametrize("make", [Env, VectorEnv, pettingzoo.env])
def test_version_1_is_the_only_one(make):
    assert make("cave-vs-cave", version=1).metadata == make("cave-vs-cave").metadata
    with pytest.raises(ms.InputError, match="only version 1, not 0; leave `version` out"):
        make("cave-vs-cave", version=0)


@pytest.mark.filterwarnings("ignore:.*out of date")
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_an_id_of_version_0_is_refused_and_names_its_successor(make):
    with pytest.raises(gymnasium.error.DeprecatedEnv, match=f"use `{CAVE_ID}` instead"):
        make("meeplesim/CaveVsCave-v0")


@pytest.mark.slow
def test_frames_are_pictures_of_one_size(game):
    env = Env(game, render_mode="rgb_array")
    _, info = env.reset(seed=1)
    first = env.render()
    play_out(env, info)
    assert first.shape == env.render().shape == (1280, 832, 3)
    assert first.dtype == np.uint8
    assert (first != env.render()).any()


@pytest.mark.filterwarnings("ignore:.*render_mode")
@pytest.mark.parametrize("mode", list(AutoresetMode))
@pytest.mark.parametrize("most_steps", [None, 25])
def test_each_autoreset_mode_does_what_gymnasiums_own_vector_env_does(mode, most_steps):
    options = {"players": 1, "reward": "score"}
    ours = gymnasium.make_vec(
        CAVE_ID, 1, render_mode=None, autoreset_mode=mode, max_episode_steps=most_steps, **options
    )
    theirs = gymnasium.vector.SyncVectorEnv(
        [lambda: gymnasium.make(CAVE_ID, max_episode_steps=most_steps, **options)],
        autoreset_mode=mode,
    )
    assert ours.autoreset_mode == ours.metadata["autoreset_mode"] == mode
    _, info = ours.reset(seed=1)
    theirs.reset(seed=1)
    ends = 0
    while ends < 3:
        actions = info["action_mask"].argmax(axis=1)
        *arrays, info = ours.step(actions)
        *expected, expected_info = theirs.step(actions)
        assert all(map(np.array_equal, arrays, expected))
        assert info.keys() == expected_info.keys()
        is_over = arrays[2] | arrays[3]
        ends += is_over.sum()
        if is_over.any() and mode == AutoresetMode.SAME_STEP:
            assert np.array_equal(info["final_obs"][0], expected_info["final_obs"][0])
            assert info["final_info"].keys() == expected_info["final_info"].keys()
        if is_over.any() and mode == AutoresetMode.DISABLED:
            _, info = ours.reset(options={"reset_mask": is_over})
            theirs.reset(options={"reset_mask": is_over})


def test_a_reset_mask_resets_only_its_rows(game):
    envs = VectorEnv(game, 3, opponents="random")
    _, info = envs.reset(seed=1)
    for _ in range(9):
        before, _, _, _, info = envs.step(info["action_mask"].argmax(axis=1))
    after, _ = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert (after != before).any(axis=1).tolist() == [False, True, False]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("opponents", ["greedy:explore=0.2", ["random", first_actions]])
def test_a_copy_of_an_env_goes_on_like_the_original(edited, duplicate, opponents):
    env = Env(edited, opponents=opponents, reward="score")
    _, info = env.reset(seed=1)
    for _ in range(12):
        *_, info = env.step(info["action_mask"].argmax())
    twin = duplicate(env)
    observations, paid, _ = play_out(env, info)
    same_observations, same_paid, _ = play_out(twin, info)
    assert np.array_equal(observations, same_observations)
    assert paid == same_paid
    assert np.array_equal(env.reset()[0], twin.reset()[0])


def test_a_callable_answers_for_many_rows_from_the_opponents_sight():
    game = ms.load("carpe-diem", 3)
    asked = []

    def policy(observations, masks):
        asked.append(observations[:, game.observation_names.index("seat")])
        return first_actions(observations, masks)

    envs = VectorEnv(game, 6, opponents=policy, seat=1, autoreset_mode="Disabled")
    _, info = envs.reset(seed=2)
    scores = np.zeros(6)
    while info["action_mask"].any():
        *_, info = envs.step(info["action_mask"].argmax(axis=1))
        scores += info.get("score", 0)
    assert scores.tolist() == game.simulate(6, first_legal, seed=2).scores[:, 1].tolist()
    assert max(map(len, asked)) == 6
    assert set(np.concatenate(asked)) == {0, 2}


def test_an_opponents_illegal_answer_is_named_as_such():
    env = Env("cave-vs-cave", opponents=lambda observations, masks: masks.argmin(axis=1), seat=1)
    with pytest.raises(ms.IllegalActionError, match="an opponent's step"):
        env.reset(seed=1)


def test_seats_and_opponents_are_drawn_evenly_and_from_the_seed():
    envs = VectorEnv("carpe-diem", 300, players=3, seat="random", opponents=["random", "greedy"])
    observations, info = envs.reset(seed=1)
    assert np.bincount(info["seat"]).min() > 75
    assert np.array_equal(observations[:, envs.game.observation_names.index("seat")], info["seat"])
    assert np.array_equal(info["opponents"].argmin(axis=1), info["seat"])
    assert 250 < (info["opponents"] == 1).sum() < 350
    assert np.array_equal(envs.reset(seed=1)[0], observations)


def test_a_reset_may_name_a_deal_or_a_position(edited):
    first_seat = edited.new_state(4, deal=77).current_player
    env = Env(edited, seat=first_seat)
    observation, _ = env.reset(seed=4, options={"deal": 77})
    assert np.array_equal(observation, edited.new_state(4, deal=77).observation(first_seat))

    state = midgame(edited)
    env = Env(edited, seat=state.current_player)
    zoo = pettingzoo.env(edited)
    for position in (state, state.to_dict()):
        observation, _ = env.reset(options={"position": position})
        assert np.array_equal(observation, state.observation(state.current_player))
        zoo.reset(options={"position": position})
        assert zoo.game_state.key() == state.key()


def test_skipping_forced_steps_changes_no_outcome(edited):
    plain = Env(edited, reward="score")
    skipping = Env(edited, reward="score", skip_forced=True)
    all_steps, paid, _ = play_out(plain, plain.reset(seed=1)[1])
    fewer_steps, same_paid, _ = play_out(skipping, skipping.reset(seed=1)[1])
    assert paid == same_paid
    assert np.array_equal(all_steps[-1], fewer_steps[-1])


def test_a_learner_that_skips_forced_steps_always_has_a_choice(game):
    def fewest_choices(**options):
        env = Env(game, opponents="random", **options)
        _, info = env.reset(seed=2)
        env.action_space.seed(1)
        counts = []
        while info["action_mask"].any():
            counts.append(info["action_mask"].sum())
            *_, info = env.step(env.action_space.sample(info["action_mask"]))
        return min(counts)

    assert fewest_choices() == 1
    assert fewest_choices(skip_forced=True) > 1


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_equal_generators_give_equal_deals(make):
    def first_observation(seed, resets_before):
        env = make("meeplesim/CarpeDiem-v1").unwrapped
        for _ in range(resets_before):
            env.reset()
        env.np_random = np.random.default_rng(seed)
        return env.reset()[0].tolist()

    assert first_observation(1, 0) == first_observation(1, 2) != first_observation(2, 0)


def test_a_step_after_the_end_is_a_warning_in_pettingzoo(caplog):
    env = pettingzoo.env("cave-vs-cave")
    env.reset(seed=1)
    for _ in env.agent_iter():
        seen, _, is_over, _, _ = env.last()
        env.step(None if is_over else seen["action_mask"].argmax())
    env.step(None)
    assert "step() called after all agents are terminated" in caplog.text
