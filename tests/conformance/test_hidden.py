from collections import Counter, defaultdict

import numpy as np
import pytest
from scipy.stats import chi2_contingency

import meeplesim as ms
from tests.support.helpers import midgame, walk


def hidden(view, position, path=()):
    """What the position has where the view has None, by path."""
    if isinstance(view, dict):
        pairs = [(key, view[key], position[key]) for key in view if key != "viewer"]
    elif isinstance(view, list):
        pairs = [(i, *pair) for i, pair in enumerate(zip(view, position, strict=True))]
    else:
        assert view is None or view == position
        return {} if view == position else {path: position}
    return {at: item for key, *both in pairs for at, item in hidden(*both, (*path, key)).items()}


def planner(decision):
    """An agent that would profit from any leak: it reads all that a world holds."""
    digest = sum(decision.sample_world().key()) + sum(decision._world.key())
    return decision.legal_actions[digest % len(decision.legal_actions)]


def test_what_a_player_cannot_know_changes_nothing_they_get(game, edited):
    differing = 0
    for rules in (game, edited):
        for step, state in enumerate(walk(rules, 5)):
            player = state.current_player if step % 2 else step // 2 % rules.players
            player = player or 0
            other = state.sample_world(player, step)
            differing += other.key() != state.key()
            assert other.view(player) == state.view(player)
            assert np.array_equal(other.observation(player), state.observation(player))
            assert other.sample_world(player, 9).key() == state.sample_world(player, 9).key()
            runs = [each.simulate(3, seed=1, player=player).checksum for each in (state, other)]
            assert runs[0] == runs[1]
            if player == state.current_player:
                assert np.array_equal(other.action_mask(), state.action_mask())
                for agent in map(ms.agent, ["random", planner]):
                    assert agent.choose(other, 3) == agent.choose(state, 3)
    assert differing > 100


def test_a_view_alone_gives_the_same_worlds(game, edited):
    for rules in (game, edited):
        for step, state in enumerate(walk(rules, 6)):
            player = step % rules.players
            world = rules.sample_world(state.view(player), step)
            assert world.key() == state.sample_world(player, step).key()
            assert (world.history, world.seed) == ([], None)


@pytest.mark.parametrize("steps", [0, 40])
def test_sampled_worlds_conserve_components_and_are_uniform(game, steps):
    state = midgame(game, steps=steps)
    view = state.view(0)
    truth = hidden(view, state.to_dict())
    seen = defaultdict(Counter)
    for seed in range(1000):
        world = state.sample_world(0, seed)
        assert world.view(0) == view
        contents = hidden(view, world.to_dict())
        assert Counter(contents.values()) == Counter(truth.values())
        for slot, item in contents.items():
            seen[slot][item] += 1
    pools = defaultdict(list)
    for slot, counts in seen.items():
        assert truth[slot] in counts
        pools[frozenset(counts)].append(counts)
    assert max(map(len, pools)) > 5
    for items, slots in pools.items():
        table = [[counts[item] for item in sorted(items)] for counts in slots]
        assert chi2_contingency(table).pvalue > 1e-4


def test_a_new_deal_shows_nothing_that_sampling_would_move(game):
    """Each hidden slot of real deals can hold just what sampled worlds put there."""
    deals = [game.new_state(1, deal) for deal in range(1500)]
    real, sampled = defaultdict(set), defaultdict(set)
    for deal, state in enumerate(deals):
        for found, world in [(real, state), (sampled, state.sample_world(0, deal))]:
            for slot, item in hidden(state.view(0), world.to_dict()).items():
                found[slot].add(item)
    assert real == sampled


def test_a_view_is_no_position_and_a_position_no_view(game):
    state = game.new_state(1)
    with pytest.raises(ms.InputError, match="one player's view"):
        game.state_from_dict(state.view(0))
    with pytest.raises(ms.InputError, match="`viewer` is missing"):
        game.sample_world(state.to_dict())


def test_an_observation_tells_apart_what_a_view_does(game):
    seen = {state.observation(0).tobytes(): None for state in walk(game, 2)}
    assert len(seen) == len({repr(state.view(0)) for state in walk(game, 2)})
    observation = game.new_state(1).observation(0)
    assert observation.dtype == np.float32
    assert len(set(game.observation_names)) == len(observation)
