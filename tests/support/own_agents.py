"""Agents as users write them. Commands can import these."""

import numpy as np

import meeplesim as ms

GREEDY = ms.agent("greedy")


def scatter(observations, masks):
    """Any legal step, by a hash of the row alone, so it does not matter who shares the call."""
    hashes = observations.astype(np.int64) @ np.arange(1, observations.shape[1] + 1)
    places = hashes % masks.sum(axis=1)
    return (masks.cumsum(axis=1) > places[:, None]).argmax(axis=1)


scattered = ms.policy(scatter)


def like_greedy(decision):
    """It keeps to one member throughout a game, as the built-in one does."""
    return GREEDY.choose(decision.sample_world(0), decision.rng.bit_generator.seed_seq.entropy)
