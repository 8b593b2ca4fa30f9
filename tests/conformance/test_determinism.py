"""A game is a function of its pack, players, seed, deal index and actions."""

import json

import numpy as np
import pytest

from tests.support import golden
from tests.support.counts import scaled
from tests.support.helpers import finish, first_legal, midgame, with_start_points
from tests.support.processes import output_of

# JavaScript, and so JSON in practice, holds whole numbers exactly only below this one.
JSON_LIMIT = 2**53


def start_of(state):
    state = state.clone()
    while state.history:
        state.undo()
    return state


def test_the_golden_game_and_action_ids_have_not_moved(game):
    assert golden.render(game) == golden.path(game).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("threads", "env"),
    [
        (1, {"PYTHONHASHSEED": "1"}),
        (8, {"PYTHONHASHSEED": "2"}),
        (2, {"MEEPLESIM_CPU": "portable"}),
        (2, {"MEEPLESIM_CPU": "avx2-no-pdep"}),
    ],
)
def test_a_fresh_process_gives_the_stored_checksum(game, loader, threads, env):
    code = f"print(game.simulate({golden.GAMES}, seed=1, threads={threads}).checksum)"
    checksum = output_of(loader + code, env=env)
    assert f"seed 1: {checksum}\n" in golden.path(game).read_text(encoding="utf-8")


def test_each_index_and_seed_has_its_own_deal(game):
    keys = [game.new_state(seed, deal).key() for seed in (1, 2) for deal in range(1000)]
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize("agents", ["random", first_legal])
def test_every_runner_plays_the_deal_of_its_index(game, agents):
    results = game.simulate(scaled(quick=100, full=1000), agents, seed=2, first_deal=5)
    for row in range(len(results)):
        state = results.replay(row)
        assert state.record().start == {"seed": 2, "deal": 5 + row}
        assert state.scores() == results.scores[row].tolist()
    assert start_of(results.replay(17)).key() == game.new_state(2, 5 + 17).key()


def test_playouts_from_a_state_each_have_their_own_world(game):
    state = game.new_state(1)
    worlds = []
    for seed in (1, 2):
        results = state.simulate(scaled(quick=100, full=1000), player=0, seed=seed)
        worlds += [results.replay(row).record().start["position"] for row in range(len(results))]
    assert len(set(map(json.dumps, worlds))) == len(worlds)
    assert game.state_from_dict(worlds[3]).view(0) == state.view(0)


def test_ranges_of_deals_merge_into_the_whole_run(game):
    whole = game.simulate(3000, seed=4)
    ranges = [range(7), range(7, 1000), range(1000, 3000)]
    parts = [game.simulate(len(deals), seed=4, first_deal=deals.start) for deals in ranges]
    assert np.array_equal(whole.scores, np.concatenate([part.scores for part in parts]))
    assert sum(int(part.checksum, 16) for part in parts) % 2**64 == int(whole.checksum, 16)
    assert whole.checksum != game.simulate(3000, seed=5).checksum


def test_stepping_one_by_one_gives_the_games_of_the_tuned_loop(both_packs):
    for game in both_packs:
        for results in (game.simulate(200, seed=3), midgame(game).simulate(200, seed=3)):
            for row in range(len(results)):
                state = results.replay(row)
                points = {name: column[row].tolist() for name, column in results.points.items()}
                assert state.points() == points
                assert state.win_shares() == results.win_shares[row].tolist()
                assert len(state.history) == results.steps[row]


def test_thinking_on_clones_leaves_the_original_alone(game):
    state = midgame(game)
    for seed in range(5):
        finish(state.clone(), seed)
        finish(state.sample_world(0, seed))
    state.simulate(100, seed=1)
    assert finish(state).to_dict() == finish(midgame(game)).to_dict()


def test_changing_a_value_leaves_the_deal_and_moves_only_that_score(game):
    usual = game.pack[f"rules.start_points.{game.players}p[0]"]
    variant = with_start_points(game, seat=0, points=usual + 5)
    shift = variant.simulate(500, seed=1).scores - game.simulate(500, seed=1).scores
    assert (shift[:, 0] == 5).all()
    assert not shift[:, 1:].any()


def test_an_omitted_seed_is_reported_and_survives_json(game):
    results = game.simulate(10)
    state = game.new_state()
    assert max(results.seed, state.seed) < JSON_LIMIT
    assert results.seed != state.seed
    assert game.simulate(10, seed=results.seed).checksum == results.checksum
    assert game.new_state(state.seed).key() == state.key()
