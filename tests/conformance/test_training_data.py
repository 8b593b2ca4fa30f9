"""Games of built-in agents as arrays."""

import numpy as np
import pytest

import meeplesim as ms
from tests.support.helpers import first_legal, with_start_points

ARRAYS = ("observations", "masks", "actions", "values", "scores", "win_shares", "seats", "deals")


def joined(chunks):
    chunks = list(chunks)
    return {name: np.concatenate([getattr(chunk, name) for chunk in chunks]) for name in ARRAYS}


@pytest.mark.parametrize("agent", ["random", "greedy", "search:20"])
def test_the_rows_are_the_steps_of_a_run(edited, agent):
    run = edited.simulate(2, agent, seed=4, first_deal=5)
    rows = joined(edited.training_data(2, agent, seed=4, first_deal=5, forced=True))
    assert len(rows["actions"]) == run.steps.sum()
    assert np.isfinite(rows["values"]).all()
    for number, deal in enumerate((5, 6)):
        state = edited.new_state(4, deal)
        for row in np.flatnonzero(rows["deals"] == deal):
            seat = state.current_player
            assert rows["seats"][row] == seat
            assert np.array_equal(rows["observations"][row], state.observation(seat))
            assert np.array_equal(rows["masks"][row], state.action_mask())
            assert rows["scores"][row] == run.scores[number, seat]
            assert rows["win_shares"][row] == run.win_shares[number, seat]
            state.apply(rows["actions"][row])
        assert state.scores() == run.scores[number].tolist()


def test_forced_steps_are_left_out_unless_asked_for(game):
    every = joined(game.training_data(3, seed=1, forced=True))
    choices = joined(game.training_data(3, seed=1))
    is_a_choice = every["masks"].sum(axis=1) > 1
    assert not is_a_choice.all()
    for name in ARRAYS:
        assert np.array_equal(choices[name], every[name][is_a_choice]), name


def test_neither_chunks_nor_threads_change_a_row(game):
    whole = joined(game.training_data(7, seed=1, threads=1))
    chunks = list(game.training_data(7, seed=1, chunk=2, threads=3))
    assert [len(set(chunk.deals)) for chunk in chunks] == [2, 2, 2, 1]
    for name, array in joined(chunks).items():
        assert np.array_equal(array, whole[name]), name


def test_values_foretell_the_movers_own_score(game):
    rows = joined(with_start_points(game, seat=0, points=40).training_data(40, seed=1))
    errors = rows["scores"] - rows["values"]
    for seat in range(game.players):
        assert abs(errors[rows["seats"] == seat].mean()) < 5
    assert errors.std() < rows["scores"].std()


def test_a_chunk_says_if_its_agents_have_not_learned_the_pack(game, edited):
    assert "Not trained" in " ".join(next(edited.training_data(1)).notes)
    assert "Not trained" not in " ".join(next(game.training_data(1)).notes)


def test_games_are_played_only_as_their_chunks_are_needed(game):
    chunks = game.training_data(10**9, "random", seed=1, chunk=2)
    assert set(next(chunks).deals) == {0, 1}
    chunks.close()


def test_bad_arguments_are_refused_before_the_first_chunk(game):
    with pytest.raises(ms.InputError, match="built-in agents"):
        game.training_data(1, first_legal)
    with pytest.raises(ms.InputError, match="chunk must be"):
        game.training_data(1, chunk=0)
