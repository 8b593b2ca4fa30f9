"""Trains sb3-contrib's MaskablePPO on solo Cave vs Cave.

pip install 'meeplesim[rl]' sb3-contrib
python examples/train_ppo.py [STEPS]
"""

import sys

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import meeplesim as ms
from meeplesim.adapters.gymnasium import Env

TEST_GAMES = 1000
TEST_SEED = 1000

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 300_000
game = ms.load("cave-vs-cave", players=1)

# Observations are plain counts, so they are scaled here.
envs = VecNormalize(make_vec_env(lambda: Env(game, reward="score"), n_envs=32, seed=1))
model = MaskablePPO(
    "MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=4, learning_rate=1e-3, seed=1
)
model.learn(steps)

# The trained model plays deals that it has not seen, all in one batch.
batch = game.batch(TEST_GAMES, seed=TEST_SEED, auto_reset=False)
done = np.zeros(TEST_GAMES, bool)
while not done.all():
    observations = envs.normalize_obs(batch.observations())
    actions, _ = model.predict(observations, action_masks=batch.action_masks())
    done, scores, _ = batch.step(actions)

error = 1.96 * scores.std() / np.sqrt(TEST_GAMES)  # half of the 95% interval
random_scores = game.simulate(TEST_GAMES, "random", seed=TEST_SEED).scores
print(f"After {steps:,} steps: {scores.mean():.1f} ± {error:.1f} points")
print(f"random: {random_scores.mean():.1f}")
