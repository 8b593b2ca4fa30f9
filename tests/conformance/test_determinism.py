import json

import numpy as np
import pytest

import meeplesim as ms
from tests.support import golden
from tests.support.helpers import finish, midgame, output_of


def test_the_golden_game_and_action_ids_have_not_moved(game):
    assert golden.render(game) == golden.path(game).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("threads", "env"),
    [
        (1, {"PYTHONHASHSEED": "1"}),
        (8, {"PYTHONHASHSEED": "2"}),
        (2, {"MEEPLESIM_CPU": "portable"}),
    ],
)
def test_a_fresh_process_gives_the_stored_checksum(game, loader, threads, env):
    code = f"print(game.simulate({golden.GAMES}, seed=1, threads={threads}).checksum)"
    checksum = output_of(loader + code, env=env)
    assert f"seed 1: {checksum}\n" in golden.path(game).read_text(encoding="utf-8")


def start_of(state):
    state = state.clone()
    while state.history:
        state.undo()
    return state


def test_each_index_and_seed_has_its_own_deal(game):
    keys = {game.new_state(seed, deal).key() for seed in (1, 2) for deal in range(1000)}
    assert len(keys) == 2000


def first_legal(decision):
    return decision.legal_actions[0]


@pytest.mark.parametrize("agents", ["random", first_legal])
def test_every_runner_plays_the_deal_of_its_index(game, agents):
    results = game.simulate(1000, agents, seed=2, first_deal=5)
    for row in range(1000):
        assert results.replay(row).record().start == {"seed": 2, "deal": 5 + row}
        assert results.replay(row).scores() == results.scores[row].tolist()
    assert start_of(results.replay(17)).key() == game.new_state(2, 22).key()


def test_playouts_from_a_state_each_have_their_own_world(game):
    state = game.new_state(1)
    runs = [state.simulate(1000, player=0, seed=seed) for seed in (1, 2)]
    starts = [run.replay(row).record().start["position"] for run in runs for row in range(1000)]
    assert len(set(map(json.dumps, starts))) == 2000
    assert game.state_from_dict(starts[3]).view(0) == state.view(0)


def test_ranges_of_deals_merge_into_the_whole_run(game):
    whole = game.simulate(3000, seed=4)
    parts = [game.simulate(n, seed=4, first_deal=at) for at, n in [(0, 7), (7, 993), (1000, 2000)]]
    assert np.array_equal(whole.scores, np.concatenate([part.scores for part in parts]))
    assert sum(int(part.checksum, 16) for part in parts) % 2**64 == int(whole.checksum, 16)
    assert whole.checksum != game.simulate(3000, seed=5).checksum


def test_stepping_one_by_one_gives_the_games_of_the_tuned_loop(game, edited):
    for rules in (game, edited):
        for results in (rules.simulate(200, seed=3), midgame(rules).simulate(200, seed=3)):
            for row in range(200):
                state = results.replay(row)
                assert state.win_shares() == results.win_shares[row].tolist()
                assert len(state.history) == results.steps[row]
                assert state.points() == {k: v[row].tolist() for k, v in results.points.items()}


def test_thinking_on_clones_leaves_the_original_alone(game):
    state, twin = midgame(game), midgame(game)
    for seed in range(5):
        finish(state.clone(), seed)
        finish(state.sample_world(0, seed))
    state.simulate(100, seed=1)
    assert finish(state).to_dict() == finish(twin).to_dict()


def test_changing_a_value_leaves_the_deal_and_moves_only_that_score(game):
    key = f"rules.start_points.{game.players}p[0]"
    variant = ms.load(game.id, game.players, changes={key: game.pack[key] + 5})
    shift = variant.simulate(500, seed=1).scores - game.simulate(500, seed=1).scores
    assert (shift == [5] + [0] * (game.players - 1)).all()


def test_an_omitted_seed_is_reported_and_survives_json(game):
    results, state = game.simulate(10), game.new_state()
    assert max(results.seed, state.seed) < 2**53
    assert results.seed != state.seed
    assert game.simulate(10, seed=results.seed).checksum == results.checksum
    assert game.new_state(state.seed).key() == state.key()
