"""Views, observations and sampled worlds: a player learns nothing that is hidden from them."""

from collections import Counter, defaultdict

import numpy as np
import pytest
from scipy.stats import chi2_contingency

import meeplesim as ms
from tests.support.counts import scaled
from tests.support.helpers import midgame, walk


def hidden(view, position, slot=()):
    """What the position has where the view has None, by path. All else must be the same."""
    if isinstance(view, dict):
        keys = [key for key in view if key != "viewer"]
    elif isinstance(view, list):
        assert len(view) == len(position)
        keys = range(len(view))
    elif view == position:
        return {}
    else:
        assert view is None
        return {slot: position}
    found = {}
    for key in keys:
        if view[key] != position[key]:
            found |= hidden(view[key], position[key], (*slot, key))
    return found


def snooper(decision):
    """An agent whose choice changes with any leak: it reads all that its worlds hold."""
    digest = sum(decision.sample_world().key()) + sum(decision._world.key())
    return decision.legal_actions[digest % len(decision.legal_actions)]


def viewer_at(state, step):
    """The mover at odd steps, and each seat in turn at even ones."""
    if step % 2 and not state.is_terminal:
        return state.current_player
    return step // 2 % state.game.players


def assert_alike_to(player, state, world):
    assert world.view(player) == state.view(player)
    assert np.array_equal(world.observation(player), state.observation(player))
    np.testing.assert_equal(world.tensors(player), state.tensors(player))
    assert world.sample_world(player, 9).key() == state.sample_world(player, 9).key()
    playouts = state.simulate(3, seed=1, player=player)
    assert world.simulate(3, seed=1, player=player).checksum == playouts.checksum
    if player == state.current_player:
        assert np.array_equal(world.action_mask(), state.action_mask())
        for agent in map(ms.agent, ["random", snooper]):
            assert agent.choose(world, 3) == agent.choose(state, 3)


def test_what_a_player_cannot_know_changes_nothing_they_get(both_packs):
    worlds_that_differ = 0
    for game in both_packs:
        for step, state in enumerate(walk(game, 5)):
            player = viewer_at(state, step)
            world = state.sample_world(player, step)
            assert_alike_to(player, state, world)
            worlds_that_differ += world.key() != state.key()
    assert worlds_that_differ > 100


def test_a_view_alone_gives_the_same_worlds(both_packs):
    for game in both_packs:
        for step, state in enumerate(walk(game, 6)):
            player = step % game.players
            world = game.sample_world(state.view(player), step)
            assert world.key() == state.sample_world(player, step).key()
            assert world.history == []
            assert world.seed is None


@pytest.mark.parametrize("steps", [0, 40])
def test_sampled_worlds_conserve_components_and_are_uniform(game, steps):
    state = midgame(game, steps=steps)
    view = state.view(0)
    truth = hidden(view, state.to_dict())
    counts_by_slot = defaultdict(Counter)
    for seed in range(1000):
        world = state.sample_world(0, seed)
        assert world.view(0) == view
        contents = hidden(view, world.to_dict())
        assert Counter(contents.values()) == Counter(truth.values())
        for slot, item in contents.items():
            counts_by_slot[slot][item] += 1

    # Slots that can hold the same items form a pool, and must hold each equally often.
    pools = defaultdict(list)
    for slot, counts in counts_by_slot.items():
        assert truth[slot] in counts
        pools[frozenset(counts)].append(counts)
    assert max(map(len, pools)) > 5
    for items, slots in pools.items():
        table = [[counts[item] for item in sorted(items)] for counts in slots]
        assert chi2_contingency(table).pvalue > 1e-4


def test_a_hidden_slot_holds_the_same_things_in_real_deals_and_sampled_worlds(game):
    real = set()
    sampled = set()
    # Fewer deals would leave rare items out of some slots by chance.
    for deal in range(scaled(quick=1200, full=1500)):
        state = game.new_state(1, deal)
        view = state.view(0)
        real.update(hidden(view, state.to_dict()).items())
        sampled.update(hidden(view, state.sample_world(0, deal).to_dict()).items())
    assert real == sampled


def test_a_view_is_no_position_and_a_position_no_view(game):
    state = game.new_state(1)
    with pytest.raises(ms.InputError, match="one player's view"):
        game.state_from_dict(state.view(0))
    with pytest.raises(ms.InputError, match="`viewer` is missing"):
        game.sample_world(state.to_dict())


def test_an_observation_tells_apart_what_a_view_does(game):
    observations = {state.observation(0).tobytes() for state in walk(game, 2)}
    views = {repr(state.view(0)) for state in walk(game, 2)}
    assert len(observations) == len(views)


def test_an_observation_is_float32_and_each_entry_has_its_own_name(game):
    observation = game.new_state(1).observation(0)
    assert observation.dtype == np.float32
    assert len(set(game.observation_names)) == len(observation)
