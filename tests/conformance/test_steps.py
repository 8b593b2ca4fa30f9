import copy
import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import meeplesim as ms
from tests.support.helpers import finish, midgame, walk

seeded = settings(derandomize=True, deadline=None, database=None)


def test_names_and_ids_are_one_to_one(game):
    assert game.num_actions <= 1024
    names = [game.action_name(action) for action in range(game.num_actions)]
    assert [game.action_id(name) for name in names] == list(range(game.num_actions))


def test_an_illegal_action_raises_and_changes_nothing(game):
    for state in walk(game, 3):
        if len(state.history) % 10 and not state.is_terminal:
            continue
        before = state.key(), state.history
        masked = np.flatnonzero(state.action_mask() == 0)
        odd = [-1, 2**70, game.num_actions, 2**16 + (state.legal_actions() or [0])[0]]
        for action in [*masked, *odd, "no such step", None, 1.5, True]:
            with pytest.raises(ms.IllegalActionError):
                state.apply(action)
        assert (state.key(), state.history) == before
    assert len(masked) == game.num_actions


@settings(seeded, max_examples=15)
@given(seed=st.integers(0, 2**64 - 1), house_rules=st.booleans())
def test_invariants_hold_at_every_step(game, edited, seed, house_rules):
    rules = edited if house_rules else game
    for state in walk(rules, seed):
        legal = state.legal_actions()
        assert legal == np.flatnonzero(state.action_mask()).tolist()
        assert state.action_mask().dtype == np.int8
        assert state.is_terminal == (not legal) == (state.current_player is None)
        assert np.sum(list(state.points().values()), axis=0).tolist() == state.scores()
        # Reading a position checks that components are conserved and amounts within their limits.
        assert rules.state_from_dict(state.to_dict()).key() == state.key()
    assert len(state.history) <= rules.max_steps


def test_copies_keep_the_turn_and_the_house_rules(edited):
    end = list(walk(edited, 8))[-1]
    for state in walk(edited, 8):
        copies = [
            pickle.loads(pickle.dumps(state)),
            copy.deepcopy(state),
            copy.copy(state),
            ms.replay(state.record()),
            edited.state_from_dict(json.loads(json.dumps(state.to_dict()))),
        ]
        copies.append(pickle.loads(pickle.dumps(copies[-1])))
        for twin in copies:
            assert twin.current_player == state.current_player
            for action in end.history[len(state.history) :]:
                twin.apply(action)
            assert (twin.key(), twin.scores()) == (end.key(), end.scores())
    assert end.points()["start"][0] == 17


def test_undo_goes_back_through_every_position(game):
    for state in (game.new_state(1), midgame(game).sample_world(0, 1)):
        keys = []
        while not state.is_terminal:
            keys.append(state.key())
            state.apply(ms.agent("random").choose(state, 1))
        while keys:
            state.undo()
            assert state.key() == keys.pop()
        with pytest.raises(ms.InputError, match="no step to undo"):
            state.undo()


def test_a_saved_record_stands_alone(edited, tmp_path):
    for state in (
        finish(edited.new_state(2**64 - 1, 3)),
        finish(midgame(edited).sample_world(0, 1)),
    ):
        state.record().save(tmp_path / "game.json")
        again = ms.replay(tmp_path / "game.json")
        assert (again.game, again.history) == (edited, state.history)
        assert again.to_dict() == state.to_dict()


def test_returned_values_never_change_under_their_holder(game):
    state = midgame(game)
    held = [state.action_mask(), state.observation(0), state.view(0), state.history]
    results = game.simulate(100, seed=1)
    held.append(results.scores)
    before = copy.deepcopy(held)
    finish(state).observation(0)
    state.action_mask()
    game.simulate(100, seed=2)
    np.testing.assert_equal(held, before)


def paths(tree, path=()):
    yield path
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield from paths(tree[key], (*path, key))


def at(tree, path):
    for key in path:
        tree = tree[key]
    return tree


@settings(seeded, max_examples=300)
@given(data=st.data(), steps=st.integers(0, 45))
def test_a_damaged_position_is_refused_or_can_be_finished(edited, data, steps):
    position = midgame(edited, seed=steps, steps=steps).to_dict()
    places = st.sampled_from(list(paths(position))[1:])
    junk = st.sampled_from([None, -1, 0, 1, 2, 3, 255, 2**70, 0.5, "", "x", [], {}, True])
    value = data.draw(junk | places.map(lambda path: copy.deepcopy(at(position, path))))
    *parent, key = data.draw(places)
    at(position, parent)[key] = value
    try:
        state = edited.state_from_dict(position)
    except ms.InputError:
        return
    assert len(finish(state).history) <= edited.max_steps
    assert edited.state_from_dict(state.to_dict()).key() == state.key()
