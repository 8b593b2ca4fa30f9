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

EXPORTED_GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 120_000
OWN_GAMES = int(sys.argv[2]) if len(sys.argv) > 2 else 100_000
TEST_GAMES = 2000
# Each use has a seed of its own, so the test's deals are new to the policy.
EXPORT_SEED, OWN_SEED, TEST_SEED = 1, 2, 3

WIDTH = 256
STEPS_AN_UPDATE = 1024
GAMES_A_ROUND = 250
# The network counts scores in this unit, so that its two outputs are of a similar size.
POINTS_A_UNIT = 10
# How far back a later surprise counts towards a step's advantage.
TRACE = 0.85

game = ms.load("cave-vs-cave", players=1)
torch.manual_seed(1)
torch.set_num_threads(1)


class Network(nn.Module):
    """It gives the log-chance of each action, and the final score that it expects."""

    def __init__(self):
        super().__init__()
        sample = next(game.training_data(500, seed=EXPORT_SEED, chunk=500, dtype="float32"))
        self.centre = torch.from_numpy(sample.observations.mean(axis=0))
        self.spread = torch.from_numpy(sample.observations.std(axis=0).clip(0.3))
        self.usual_score = float(sample.scores.mean())
        self.layers = nn.Sequential(
            nn.Linear(len(game.observation_names), WIDTH),
            nn.ReLU(),
            nn.Linear(WIDTH, WIDTH),
            nn.ReLU(),
            nn.Linear(WIDTH, game.num_actions + 1),
        )

    def forward(self, observations, masks):
        outputs = self.layers((torch.from_numpy(observations) - self.centre) / self.spread)
        logits = outputs[:, :-1].masked_fill(torch.from_numpy(masks == 0), -1e9)
        return logits.log_softmax(dim=1), self.usual_score + POINTS_A_UNIT * outputs[:, -1]


def learn(observations, masks, actions, weights, scores, rate):
    """Make each action likelier by its weight, and move the expected scores to these."""
    optimizer.param_groups[0]["lr"] = rate
    updates = max(1, len(actions) // STEPS_AN_UPDATE)
    for some in np.array_split(rng.permutation(len(actions)), updates):
        log_chances, expected = network(observations[some], masks[some])
        surprise = functional.nll_loss(log_chances, torch.tensor(actions[some]), reduction="none")
        error = (expected - torch.tensor(scores[some])) / POINTS_A_UNIT
        loss = (torch.tensor(weights[some]) * surprise + error**2).mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()


def imitate():
    chunks = game.training_data(
        EXPORTED_GAMES, "greedy", EXPORT_SEED, chunk=GAMES_A_ROUND, threads=1
    )
    for chunk in chunks:
        rate = 3e-3 * (1 - int(chunk.deals[0]) / EXPORTED_GAMES)
        weights = np.ones_like(chunk.values)
        learn(chunk.observations, chunk.masks, chunk.actions, weights, chunk.values, rate)


@torch.no_grad()
def play(games, seed, first_deal=0, explore=False):
    """Play whole games in one batch. It gives their scores, and a list of all choices."""
    batch = game.batch(games, seed, first_deal=first_deal, auto_reset=False, threads=1)
    choices = []
    while (masks := batch.action_masks()).any():
        actions = masks.argmax(axis=1)
        rows = np.flatnonzero(masks.sum(axis=1) > 1)
        observations = batch.observations(dtype="int16", rows=rows)
        log_chances, expected = network(observations, masks[rows])
        actions[rows] = draw(log_chances) if explore else log_chances.argmax(dim=1)
        choices.append((rows, observations, masks[rows], actions[rows], expected.numpy()))
        batch.step(actions)
    return batch.scores()[:, 0], choices


def draw(log_chances):
    ends = log_chances.exp().cumsum(dim=1)
    return (ends <= torch.rand(len(ends), 1) * ends[:, -1:]).sum(dim=1)


def practise():
    """An actor-critic: a step that turns out better than expected becomes likelier."""
    for first_deal in range(0, OWN_GAMES, GAMES_A_ROUND):
        scores, choices = play(GAMES_A_ROUND, OWN_SEED, first_deal, explore=True)
        outlook = scores.astype(np.float32)
        lessons = []
        for rows, observations, masks, actions, expected in reversed(choices):
            advantages = outlook[rows] - expected
            lessons.append((observations, masks, actions, advantages, outlook[rows]))
            outlook[rows] = expected + TRACE * advantages
        rate = 2e-4 * (1 - first_deal / OWN_GAMES)
        learn(*map(np.concatenate, zip(*lessons, strict=True)), rate)


def report(name, scores):
    half_width = 1.96 * scores.std() / np.sqrt(len(scores))
    print(f"{name}: {scores.mean():.1f} ± {half_width:.1f} VP", flush=True)


rng = np.random.default_rng(1)
network = Network()
optimizer = torch.optim.Adam(network.parameters(), fused=True)

report("greedy", game.simulate(TEST_GAMES, "greedy", TEST_SEED, threads=1).scores)
imitate()
report(f"After {EXPORTED_GAMES:,} exported games", play(TEST_GAMES, TEST_SEED)[0])
practise()
report(f"After {OWN_GAMES:,} games of its own", play(TEST_GAMES, TEST_SEED)[0])
