"""The bounds of observations, and their compact types."""

import random

import numpy as np
import pytest

import meeplesim as ms
from tests.support.counts import scaled
from tests.support.fixtures import fixtures_of
from tests.support.helpers import with_start_points

ROWS = 48


def batches_through_a_game(game):
    """Yield a batch before each of its random steps, until every game is over, and then too."""
    rng = np.random.default_rng(1)
    batch = game.batch(ROWS, seed=1, auto_reset=False)
    is_over = False
    while not is_over:
        yield batch
        masks = batch.action_masks()
        is_over = batch.step((masks * rng.random(masks.shape, np.float32)).argmax(1)).done.all()
    yield batch


def fitting_types(game):
    low, high = game.observation_bounds
    limits = [np.iinfo(np.int16), np.iinfo(np.int8)]
    return [each.dtype.type for each in limits if each.min <= low.min() and high.max() <= each.max]


def generated_packs(game, count):
    rng = random.Random(1)
    found = []
    while len(found) < count:
        changes = rng.choice(list(fixtures_of(game.id).random_edits(rng, game.pack)))
        try:
            found.append(ms.load(game.id, game.players, changes=changes))
        except ms.PackError:
            continue
    return found


def test_the_built_in_pack_fits_int16(game):
    assert np.int16 in fitting_types(game)


def test_every_type_that_fits_holds_the_same_values(both_packs):
    for game in both_packs:
        # The arrays begin full of a wrong value, and are used again at each step.
        shape = (ROWS, len(game.observation_names))
        arrays = [np.full(shape, 77, dtype) for dtype in {np.int16, *fitting_types(game)}]
        for batch in batches_through_a_game(game):
            expected = batch.observations()
            for array in arrays:
                assert batch.observations(out=array) is array
                assert np.array_equal(array, expected)
        assert batch.observations(dtype="int16").dtype == np.int16


def test_random_games_keep_within_the_bounds(both_packs):
    for game in both_packs + generated_packs(both_packs[0], scaled(quick=4, full=200)):
        low, high = game.observation_bounds
        for batch in batches_through_a_game(game):
            observations = batch.observations()
            assert (observations.min(0) >= low).all()
            assert (observations.max(0) <= high).all()


def test_skilled_games_keep_within_the_bounds(both_packs):
    for game in both_packs:
        low, high = game.observation_bounds
        results = game.simulate(scaled(quick=3, full=200), "greedy", seed=1)
        for state in map(results.replay, range(len(results))):
            while state.history:
                for seat in range(game.players):
                    observation = state.observation(seat)
                    assert (low <= observation).all()
                    assert (observation <= high).all()
                state.undo()


def test_the_bounds_are_mostly_reached(game):
    low, high = game.observation_bounds
    least, most = high, low
    for batch in batches_through_a_game(game):
        observations = batch.observations()
        least = np.minimum(least, observations.min(0))
        most = np.maximum(most, observations.max(0))
    assert np.mean((least == low) & (most == high)) > 0.5


def test_a_type_that_is_too_small_for_the_pack_is_refused(game):
    batch = with_start_points(game, seat=0, points=500).batch(2, seed=1)
    with pytest.raises(ms.InputError, match=r"the entry \S+ runs from .* does not fit int8"):
        batch.observations(dtype="int8")
    assert batch.observations(dtype="int16").max() >= 500


@pytest.mark.parametrize("dtype", ["float64", "uint8", "small", 7])
def test_another_type_is_refused(game, dtype):
    with pytest.raises(ms.InputError, match="dtype must be one of float32, int16, int8"):
        game.batch(2, seed=1).observations(dtype=dtype)


def test_a_type_must_be_that_of_the_array_to_fill(game):
    batch = game.batch(2, seed=1)
    with pytest.raises(ms.InputError, match="int16"):
        batch.observations(out=batch.observations(), dtype="int16")
