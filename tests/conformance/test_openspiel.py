"""The adapter to OpenSpiel, mostly under that library's own checks."""

import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts

import meeplesim as ms
import meeplesim.adapters.openspiel
from tests.support.counts import scaled

# The adapter draws a game's seed one byte at a time.
CHANCE_OUTCOMES = 256


def openspiel_game(game):
    return pyspiel.load_game(f"meeplesim_{game.id.replace('-', '_')}", {"players": game.players})


def test_openspiels_own_checks_pass(game):
    games = scaled(quick=1, full=2)
    pyspiel.random_sim_test(openspiel_game(game), num_sims=games, serialize=True, verbose=False)


def test_openspiels_ismcts_bot_plays_in_a_whole_game(game):
    rng = np.random.RandomState(1)
    adapted = openspiel_game(game)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    bot = ismcts.ISMCTSBot(adapted, evaluator, uct_c=2.0, max_simulations=3, random_state=rng)
    steps_to_a_search = scaled(quick=8, full=1)

    state = adapted.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.randint(CHANCE_OUTCOMES))
        elif len(state.history()) % steps_to_a_search == 0:
            state.apply_action(bot.step(state))
        else:
            state.apply_action(rng.choice(state.legal_actions()))
    assert len(state.history()) > 40
    if game.players > 1:
        assert sum(state.returns()) == pytest.approx(1)


def test_openspiel_has_no_public_observer_that_could_show_a_hand(game):
    public = pyspiel.IIGObservationType(
        perfect_recall=False, public_info=True, private_info=pyspiel.PrivateInfoType.NONE
    )
    assert openspiel_game(game).make_py_observer(public) is None


def random_spiel_state(adapted, steps):
    rng = np.random.RandomState(1)
    state = adapted.new_initial_state()
    for _ in range(steps):
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def test_a_pickled_openspiel_game_keeps_its_pack(edited, tmp_path):
    pack = tmp_path / "pack.toml"
    pack.write_text(edited.pack.export(), encoding="utf-8")
    name = f"meeplesim_{edited.id.replace('-', '_')}"
    adapted = pyspiel.load_game(name, {"players": edited.players, "pack": str(pack)})
    stored = pickle.dumps(adapted)
    pack.unlink()
    assert str(random_spiel_state(pickle.loads(stored), 30)) == str(random_spiel_state(adapted, 30))


@pytest.mark.parametrize("game_id", ms.games())
def test_openspiel_writes_a_playthrough(game_id):
    text = generate_playthrough.playthrough(f"meeplesim_{game_id.replace('-', '_')}", None, seed=1)
    assert "IsTerminal() = True" in text


def test_an_information_state_recalls_all_before_it_and_survives_resampling(game):
    adapted = openspiel_game(game)
    state = random_spiel_state(adapted, 40)
    recalled = state.information_state_string(0)
    for steps in (5, 20, 39):
        earlier = random_spiel_state(adapted, steps).information_state_string(0)
        assert recalled.startswith(earlier)
        assert recalled != earlier
    world = state.resample_from_infostate(0, lambda: 0.5)
    assert str(world) != str(state)
    assert world.information_state_string(0) == recalled
