"""Trains a policy for solo Cave vs Cave, first on exported games and then on its own.

pip install torch
python examples/train.py [EXPORTED_GAMES [OWN_GAMES]]
"""

import sys

import numpy as np
import torch
from torch import nn
from torch.nn import functional

import meeplesim as ms

EXPORTED_GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 3000
OWN_GAMES = int(sys.argv[2]) if len(sys.argv) > 2 else 64_000
TEST_GAMES = 2000
# Each use has a seed of its own, so the test's deals are new to the policy.
EXPORT_SEED = 1
OWN_SEED = 2
TEST_SEED = 3

WIDTH = 256
GAMES_A_ROUND = 256
STEPS_AN_UPDATE = 1024
IMITATION_RATE = 3e-3
PRACTICE_RATE = 6e-5
# In practice each deal is played so many times, so that its luck cancels.
TRIES = 8
# Most random steps are blunders, so the policy practises with chances that are this much sharper.
SHARPNESS = 1.5

game = ms.load("cave-vs-cave", players=1)


class Policy(nn.Module):
    def __init__(self):
        super().__init__()
        # Observations are plain counts, so they are scaled here.
        sample = next(game.training_data(500, seed=EXPORT_SEED, chunk=500, dtype="float32"))
        self.centre = torch.from_numpy(sample.observations.mean(axis=0))
        self.spread = torch.from_numpy(sample.observations.std(axis=0).clip(0.3))
        self.sharpness = 1
        self.layers = nn.Sequential(
            nn.Linear(len(game.observation_names), WIDTH),
            nn.ReLU(),
            nn.Linear(WIDTH, WIDTH),
            nn.ReLU(),
            nn.Linear(WIDTH, game.num_actions),
        )

    def forward(self, observations, masks):
        logits = self.layers((torch.from_numpy(observations) - self.centre) / self.spread)
        return (self.sharpness * logits).masked_fill(torch.from_numpy(masks == 0), -1e9)


def learn(optimizer, rate, observations, masks, actions, weights):
    """Make each action likelier by its weight."""
    optimizer.param_groups[0]["lr"] = rate
    updates = max(1, len(actions) // STEPS_AN_UPDATE)
    for some in np.array_split(rng.permutation(len(actions)), updates):
        logits = policy(observations[some], masks[some])
        surprise = functional.cross_entropy(logits, torch.tensor(actions[some]), reduction="none")
        optimizer.zero_grad()
        (torch.tensor(weights[some]) * surprise).mean().backward()
        optimizer.step()


def imitate():
    optimizer = torch.optim.Adam(policy.parameters(), fused=True)
    for chunk in game.training_data(
        EXPORTED_GAMES, "greedy", EXPORT_SEED, chunk=GAMES_A_ROUND, threads=1
    ):
        rate = IMITATION_RATE * (1 - int(chunk.deals[0]) / EXPORTED_GAMES)
        weights = np.ones(len(chunk.actions))
        learn(optimizer, rate, chunk.observations, chunk.masks, chunk.actions, weights)


@torch.no_grad()
def play(batch, choose):
    """Play a batch to its end. It gives the row, observation, mask and action of each choice."""
    choices = []
    while (masks := batch.action_masks()).any():
        actions = masks.argmax(axis=1)
        rows = np.flatnonzero(masks.sum(axis=1) > 1)
        observations = batch.observations(dtype="int16", rows=rows)
        actions[rows] = choose(policy(observations, masks[rows]))
        choices.append((rows, observations, masks[rows], actions[rows]))
        batch.step(actions)
    return [np.concatenate(column) for column in zip(*choices, strict=True)]


def draw(logits):
    ends = logits.softmax(dim=1).cumsum(dim=1)
    return (ends <= torch.rand(len(ends), 1) * ends[:, -1:]).sum(dim=1)


def practise():
    """The steps of a game become likelier if it has beaten the other tries at its deal."""
    policy.sharpness = SHARPNESS
    optimizer = torch.optim.Adam(policy.parameters(), fused=True)
    batch = game.batch(GAMES_A_ROUND, OWN_SEED, auto_reset=False, threads=1)
    all_rows = np.arange(GAMES_A_ROUND)
    for played in range(0, OWN_GAMES, GAMES_A_ROUND):
        batch.copy_rows(all_rows - all_rows % TRIES, all_rows)
        rows, observations, masks, actions = play(batch, draw)
        scores = batch.scores().reshape(-1, TRIES)
        leads = (scores - scores.mean(axis=1, keepdims=True)).ravel()
        rate = PRACTICE_RATE * (1 - played / OWN_GAMES)
        learn(optimizer, rate, observations, masks, actions, leads[rows])
        batch.reset()


def test(name):
    batch = game.batch(TEST_GAMES, TEST_SEED, auto_reset=False, threads=1)
    play(batch, lambda logits: logits.argmax(dim=1))
    scores = batch.scores()
    half_width = 1.96 * scores.std() / np.sqrt(TEST_GAMES)
    print(f"{name}: {scores.mean():.1f} ± {half_width:.1f} VP", flush=True)


torch.manual_seed(1)
torch.set_num_threads(1)
rng = np.random.default_rng(1)
policy = Policy()
imitate()
test(f"After {EXPORTED_GAMES:,} exported games")
practise()
test(f"After {OWN_GAMES:,} games of its own")
