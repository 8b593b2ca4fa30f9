"""Trains a policy for solo Cave vs Cave on tensors, rates it, and runs a balance study with it.

pip install torch
python examples/train.py [IMITATED_GAMES [OWN_GAMES]]
"""

import sys

import numpy as np
import torch
from torch import nn
from torch.nn import functional

import meeplesim as ms
from meeplesim import studies

IMITATED_GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
OWN_GAMES = int(sys.argv[2]) if len(sys.argv) > 2 else 20_000
TEST_GAMES = 2000
STUDY_GAMES = 2000
# Each use has a seed of its own. A rating has seed 1, so its deals are new to the policy too.
IMITATION_SEED = 2
OWN_SEED = 3
TEST_SEED = 4

TEACHER = "greedy:member=0"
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


def play(batch, choose, inputs_of):
    """Play a batch to its end. It gives the row, inputs, mask and action of each choice."""
    choices = []
    while (masks := batch.action_masks()).any():
        actions = masks.argmax(axis=1)
        rows = np.flatnonzero(masks.sum(axis=1) > 1)
        inputs = inputs_of(batch.tensors(rows=rows))
        actions[rows] = choose(rows, inputs, masks[rows])
        choices.append((rows, inputs, masks[rows], actions[rows]))
        batch.step(actions)
    return [np.concatenate(column) for column in zip(*choices, strict=True)]


def taught(batch, inputs_of):
    """The choices of the teacher, who plays a batch to its end."""
    return play(batch, lambda rows, *_: batch.choose(TEACHER, seed=1, rows=rows), inputs_of)


def flat(tensors):
    return np.hstack([values.reshape(-1, np.prod(values.shape[1:])) for values in tensors.values()])


class Policy(nn.Module):
    def __init__(self):
        super().__init__()
        # It learns one pack, whose costs and effects never change. So it reads only what does.
        _, sample, _, _ = taught(game.batch(200, IMITATION_SEED, auto_reset=False, threads=1), flat)
        self.varying = np.flatnonzero(sample.min(axis=0) < sample.max(axis=0))
        # The values are plain counts, so they are scaled here.
        self.centre = torch.tensor(sample[:, self.varying].mean(axis=0)).float()
        self.spread = torch.tensor(sample[:, self.varying].std(axis=0).clip(0.3)).float()
        self.sharpness = 1
        self.layers = nn.Sequential(
            nn.Linear(len(self.varying), WIDTH),
            nn.ReLU(),
            nn.Linear(WIDTH, WIDTH),
            nn.ReLU(),
            nn.Linear(WIDTH, game.num_actions),
        )

    def inputs_of(self, tensors):
        return flat(tensors).take(self.varying, axis=1)

    def forward(self, inputs, masks):
        logits = self.layers((torch.from_numpy(inputs) - self.centre) / self.spread)
        return (self.sharpness * logits).masked_fill(torch.from_numpy(masks == 0), -1e9)


def learn(optimizer, rate, inputs, masks, actions, weights):
    """Make each action likelier by its weight."""
    optimizer.param_groups[0]["lr"] = rate
    updates = max(1, len(actions) // STEPS_AN_UPDATE)
    for some in np.array_split(rng.permutation(len(actions)), updates):
        logits = policy(inputs[some], masks[some])
        surprise = functional.cross_entropy(logits, torch.tensor(actions[some]), reduction="none")
        optimizer.zero_grad()
        (torch.tensor(weights[some]) * surprise).mean().backward()
        optimizer.step()


def imitate():
    optimizer = torch.optim.Adam(policy.parameters(), fused=True)
    batch = game.batch(GAMES_A_ROUND, IMITATION_SEED, auto_reset=False, threads=1)
    for played in range(0, IMITATED_GAMES, GAMES_A_ROUND):
        _, inputs, masks, actions = taught(batch, policy.inputs_of)
        rate = IMITATION_RATE * (1 - played / IMITATED_GAMES)
        learn(optimizer, rate, inputs, masks, actions, np.ones(len(actions)))
        batch.reset()


@torch.no_grad()
def draw(rows, inputs, masks):
    ends = policy(inputs, masks).softmax(dim=1).cumsum(dim=1)
    return (ends <= torch.rand(len(ends), 1) * ends[:, -1:]).sum(dim=1)


def practise():
    """The steps of a game become likelier if it has beaten the other tries at its deal."""
    policy.sharpness = SHARPNESS
    optimizer = torch.optim.Adam(policy.parameters(), fused=True)
    batch = game.batch(GAMES_A_ROUND, OWN_SEED, auto_reset=False, threads=1)
    all_rows = np.arange(GAMES_A_ROUND)
    for played in range(0, OWN_GAMES, GAMES_A_ROUND):
        batch.copy_rows(all_rows - all_rows % TRIES, all_rows)
        rows, inputs, masks, actions = play(batch, draw, policy.inputs_of)
        scores = batch.scores().reshape(-1, TRIES)
        leads = (scores - scores.mean(axis=1, keepdims=True)).ravel()
        rate = PRACTICE_RATE * (1 - played / OWN_GAMES)
        learn(optimizer, rate, inputs, masks, actions, leads[rows])
        batch.reset()


@torch.no_grad()
def network(tensors, masks):
    return policy(policy.inputs_of(tensors), masks).argmax(dim=1)


def test(name):
    scores = game.simulate(TEST_GAMES, agent, TEST_SEED).scores
    half_width = 1.96 * scores.std() / np.sqrt(TEST_GAMES)
    print(f"{name}: {scores.mean():.1f} ± {half_width:.1f} VP", flush=True)


torch.manual_seed(1)
torch.set_num_threads(1)
rng = np.random.default_rng(1)
policy = Policy()
agent = ms.policy(network, tensors=True)
imitate()
test(f"After imitating {IMITATED_GAMES:,} games")
practise()
test(f"After {OWN_GAMES:,} games of its own")

print("Rating: {mean:.0f} ({low:.0f} to {high:.0f})".format(**ms.rate(game, agent)["rating"]))
print(*studies.study(game, STUDY_GAMES, agent, seed=1, quick=True).sentences, sep="\n")
