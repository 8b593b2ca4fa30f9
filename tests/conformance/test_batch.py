"""Many games, stepped together."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import meeplesim as ms
from tests.support.helpers import first_legal, midgame

# `current_players` gives this for a row whose game is over.
NOBODY = -1


def random_actions(masks, rng):
    return (masks * rng.random(masks.shape)).argmax(1)


def first_actions(batch):
    return batch.action_masks().argmax(1)


def test_a_batch_equals_the_same_games_played_singly_across_resets(game):
    size = 5
    rng = np.random.default_rng(1)
    batch = game.batch(size, seed=3)
    states = [game.new_state(3, row) for row in range(size)]
    # Every row plays at least two whole games.
    while batch.deals().min() < 2 * size:
        masks = batch.action_masks()
        observations = batch.observations()
        deals = batch.deals().tolist()
        assert batch.current_players().tolist() == [state.current_player for state in states]
        assert batch.scores().tolist() == [state.scores() for state in states]

        actions = random_actions(masks, rng)
        done, scores, shares = batch.step(actions)
        assert not scores[~done].any()
        for row, state in enumerate(states):
            assert (masks[row] == state.action_mask()).all()
            assert (observations[row] == state.observation(state.current_player)).all()
            state.apply(actions[row])
            assert done[row] == state.is_terminal
            if done[row]:
                assert scores[row].tolist() == state.scores()
                assert shares[row].tolist() == state.win_shares()
                states[row] = game.new_state(3, deals[row] + size)


@pytest.mark.parametrize(
    ("rival", "size"), [("random", 2100), ("greedy:explore=0.1", 24), ("search:30", 3)]
)
def test_built_in_seats_play_as_in_a_run_on_any_threads(game, rival, size):
    rivals = [rival] * (game.players - 1)
    external_seat = game.players - 1

    def finished_batch(threads):
        batch = game.batch(
            size, 2, agents=[*rivals, None], auto_reset=False, first_deal=7, threads=threads
        )
        while not (step := batch.step(first_actions(batch))).done.all():
            assert set(batch.current_players()) <= {external_seat, NOBODY}
        return {"scores": step.scores.tolist(), "observations": batch.observations().tobytes()}

    on_one_thread = finished_batch(threads=1)
    assert on_one_thread == finished_batch(threads=3)
    run = game.simulate(min(size, 24), [*rivals, first_legal], seed=2, first_deal=7)
    assert on_one_thread["scores"][: len(run)] == run.scores.tolist()


@pytest.mark.parametrize("action", [-1, 2**70, 10**6, 1.5, None, "masked"])
def test_an_illegal_action_names_its_row_and_no_row_advances(game, action):
    batch = game.batch(4, seed=1)
    before = batch.observations()
    if action == "masked":
        action = int(batch.action_masks()[2].argmin())
    actions = np.array(first_actions(batch).tolist(), object)
    actions[2] = action
    with pytest.raises(ms.IllegalActionError, match="row 2: "):
        batch.step(actions)
    # Resetting no row changes nothing either.
    batch.reset([])
    assert (batch.observations() == before).all()


def test_arrays_are_reused_only_through_out(game):
    batch = game.batch(3, seed=1)
    masks = batch.action_masks()
    before = masks.copy()
    step = batch.step(masks.argmax(1))
    batch.action_masks()
    assert (masks == before).all()

    assert batch.action_masks(out=masks) is masks
    assert (masks != before).any()
    assert batch.step(masks.argmax(1), out=step).scores is step.scores


def test_out_must_have_the_right_type_shape_and_order(game):
    batch = game.batch(3, seed=1)
    masks = batch.action_masks()
    for wrong in (masks.astype(int), masks[:2], np.asfortranarray(masks), []):
        with pytest.raises(ms.InputError, match="out must be"):
            batch.action_masks(out=wrong)


def test_rows_start_and_restart_from_given_states(game):
    first = midgame(game, seed=1)
    second = midgame(game, seed=2)
    batch = game.batch(3, states=[first, second])
    assert batch.state(1).key() == second.key()

    batch.step(first_actions(batch))
    batch.reset([True, False, True])
    assert batch.state(0).key() == first.key()
    assert batch.state(1).key() != second.key()
    assert batch.state(2).key() == first.key()


def test_threads_can_share_a_batch(game):
    size = 3000
    calls = 20
    batch = game.batch(size, seed=1)

    def repeat(call):
        for _ in range(calls):
            call()

    with ThreadPoolExecutor(2) as pool:
        futures = [pool.submit(repeat, call) for call in (batch.reset, batch.observations)]
    assert [future.exception() for future in futures] == [None, None]
    # No reset was lost: each moved every row on to its next deal.
    assert batch.deals().tolist() == [calls * size + row for row in range(size)]
