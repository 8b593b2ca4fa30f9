"""Following a game at a real table, from what one seat sees."""

import copy
import pickle

import pytest

import meeplesim as ms
from tests.support.counts import scaled
from tests.support.onlooker import follow


def followed_greedy_game(game):
    return follow(game.simulate(1, "greedy", seed=4).replay(0), seat=0)


def is_step(entry):
    """A log holds each step as its name, and each answer as a list of ids."""
    return isinstance(entry, str)


@pytest.mark.parametrize("agents", ["random", "greedy"])
def test_whole_games_are_followed_from_each_seat(game, agents):
    results = game.simulate(game.players + scaled(quick=0, full=1), agents, seed=4)
    for row in range(len(results)):
        played = results.replay(row)
        table = follow(played, seat=row % game.players)
        assert table.state.scores() == played.scores()
        assert table.state.win_shares() == played.win_shares()
        assert ms.replay(table.record()).scores() == played.scores()


def test_a_table_can_be_saved_and_pickled(game, tmp_path):
    table = followed_greedy_game(game)
    table.save(tmp_path / "table.json")
    assert ms.Table.load(tmp_path / "table.json").record() == table.record()
    assert pickle.loads(pickle.dumps(table)).log == table.log


def test_a_copy_of_a_table_is_independent(game):
    table = followed_greedy_game(game)
    log = table.log
    copy.copy(table).undo()
    assert table.log == log


def test_a_slip_can_be_undone_or_corrected_much_later(game):
    table = followed_greedy_game(game)
    log = table.log
    scores = table.state.scores()

    table.undo()
    assert not table.state.is_terminal
    for entry in log[len(table.log) :]:
        if is_step(entry):
            table.apply(entry)
        else:
            table.tell(entry)
    table.correct(0, log[0])
    assert table.log == log
    assert table.state.scores() == scores


def test_a_correction_that_cannot_be_names_its_entry_and_changes_nothing(game):
    table = followed_greedy_game(game)
    log = table.log
    with pytest.raises(ms.InputError, match=r"log\[0\]"):
        table.correct(0, ["nonsense"] * len(log[0]))
    first_step = next(place for place, entry in enumerate(log) if is_step(entry))
    with pytest.raises(ms.InputError, match=rf"log\[{first_step}\]"):
        table.correct(first_step, log[first_step + 1])
    assert table.log == log
