import signal
import threading

import numpy as np
import pytest

import meeplesim as ms
from tests.support.helpers import midgame


def pick(masks, rng):
    return (masks * rng.random(masks.shape)).argmax(1)


def test_a_batch_equals_the_same_games_played_singly_across_resets(game):
    size, rng = 5, np.random.default_rng(1)
    batch, states = game.batch(size, seed=3), [game.new_state(3, row) for row in range(size)]
    while batch.deals().min() < 2 * size:
        masks, observations = batch.action_masks(), batch.observations()
        assert batch.current_players().tolist() == [state.current_player for state in states]
        assert batch.scores().tolist() == [state.scores() for state in states]
        actions, deals = pick(masks, rng), batch.deals().tolist()
        done, scores, shares = batch.step(actions)
        for row, state in enumerate(states):
            assert (masks[row] == state.action_mask()).all()
            assert (observations[row] == state.observation(state.current_player)).all()
            state.apply(actions[row])
            assert done[row] == state.is_terminal
            if done[row]:
                assert (scores[row].tolist(), shares[row].tolist()) == (
                    state.scores(),
                    state.win_shares(),
                )
                states[row] = game.new_state(3, deals[row] + size)
        assert not scores[~done].any()


@pytest.mark.parametrize(
    ("rival", "size"), [("random", 2100), ("greedy:explore=0.1", 24), ("search:30", 3)]
)
def test_built_in_seats_play_as_in_a_run_on_any_threads(game, rival, size):
    rivals, checked = [rival] * (game.players - 1), min(size, 24)
    run = game.simulate(
        checked, [*rivals, lambda decision: decision.legal_actions[0]], seed=2, first_deal=7
    )
    ends = []
    for threads in (1, 3):
        batch = game.batch(
            size, 2, agents=[*rivals, None], auto_reset=False, first_deal=7, threads=threads
        )
        while not (step := batch.step(batch.action_masks().argmax(1))).done.all():
            assert set(batch.current_players()) <= {game.players - 1, -1}
        ends.append((step.scores.tolist(), batch.observations().tobytes()))
    assert ends[0] == ends[1]
    assert ends[0][0][:checked] == run.scores.tolist()


@pytest.mark.parametrize("action", [-1, 2**70, 10**6, 1.5, None, "masked"])
def test_an_illegal_action_names_its_row_and_no_row_advances(game, action):
    batch = game.batch(4, seed=1)
    masks, before = batch.action_masks(), batch.observations()
    actions = np.array(masks.argmax(1).tolist(), object)
    actions[2] = int(masks[2].argmin()) if action == "masked" else action
    with pytest.raises(ms.IllegalActionError, match="row 2: "):
        batch.step(actions)
    batch.reset([])
    assert (batch.observations() == before).all()


def test_arrays_are_reused_only_through_out(game):
    batch = game.batch(3, seed=1)
    masks, kept = batch.action_masks(), batch.action_masks()
    step = batch.step(masks.argmax(1))
    assert (masks == kept).all()
    assert batch.action_masks(out=masks) is masks
    assert (masks != kept).any()
    assert batch.step(masks.argmax(1), out=step).scores is step.scores
    for wrong in (masks.astype(int), masks[:2], np.asfortranarray(masks), []):
        with pytest.raises(ms.InputError, match="out must be"):
            batch.action_masks(out=wrong)


def test_rows_start_and_restart_from_given_states(game):
    starts = [midgame(game, seed) for seed in (1, 2)]
    batch = game.batch(3, states=starts)
    batch.step(batch.action_masks().argmax(1))
    batch.reset([True, False, True])
    assert [batch.state(row).key() == starts[row % 2].key() for row in range(3)] == [
        True,
        False,
        True,
    ]


def test_threads_can_share_a_batch(game):
    batch, sizes = game.batch(3000, seed=1), []

    def use(call):
        sizes.extend(call() is None for _ in range(20))

    threads = [threading.Thread(target=use, args=(c,)) for c in (batch.reset, batch.observations)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert len(sizes) == 40


def test_an_interrupted_step_changes_nothing():
    batch = ms.load("carpe-diem").batch(4, seed=1, agents=[None, "mcts:10000000"])
    batch.step(batch.action_masks().argmax(1))
    before, handler = (
        batch.observations(),
        signal.signal(signal.SIGALRM, signal.default_int_handler),
    )
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        batch.step(batch.action_masks().argmax(1))
    signal.signal(signal.SIGALRM, handler)
    assert (batch.observations() == before).all()
