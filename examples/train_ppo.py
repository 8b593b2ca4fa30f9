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

steps = int(sys.argv[1]) if sys.argv[1:] else 300_000
game = ms.load("cave-vs-cave", players=1)

# Observations are plain counts, so they are scaled here.
envs = VecNormalize(make_vec_env(lambda: Env(game, reward="score"), n_envs=32, seed=1))
model = MaskablePPO(
    "MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=4, learning_rate=1e-3, seed=1
)
model.learn(steps)

batch = game.batch(1000, seed=1000, auto_reset=False)
done = np.zeros(1)
while not done.all():
    observations = envs.normalize_obs(batch.observations())
    actions, _ = model.predict(observations, action_masks=batch.action_masks())
    done, scores, _ = batch.step(actions)
print(f"After {steps:,} steps: {scores.mean():.1f} ± {1.96 * scores.std() / 1000**0.5:.1f} points")
print(f"random: {game.simulate(1000, 'random', seed=1000).scores.mean():.1f}")
