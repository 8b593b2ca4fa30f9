"""The cost of each Python call, and ratios against the same calls on OpenSpiel's hearts."""

import pickle
import random
import subprocess
import sys

import pytest

import meeplesim as ms
from benches.timing import rate, ratio
from meeplesim._tools.bench import hearts
from tests.support.helpers import midgame

CLONES = 50_000


def apply_and_undo(state):
    state.apply(state.legal_actions()[0])
    state.undo()


CALLS = {
    "new_state": lambda state: state.game.new_state(1),
    "current_player": lambda state: state.current_player,
    "legal_actions": lambda state: state.legal_actions(),
    "action_mask": lambda state: state.action_mask(),
    "clone": lambda state: state.clone(),
    "apply and undo": apply_and_undo,
    "observation": lambda state: state.observation(0),
    "view": lambda state: state.view(0),
    "sample_world": lambda state: state.sample_world(0, 1),
    "scores": lambda state: state.scores(),
    "key": lambda state: state.key(),
    "to_dict": lambda state: state.to_dict(),
    "pickle": pickle.dumps,
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("game_id", ms.games())
@pytest.mark.benchmark(max_time=0.1)
def test_one_call(benchmark, game_id, call):
    state = midgame(ms.load(game_id), steps=70)
    key = state.key()
    benchmark.group = f"{game_id} calls"
    benchmark(CALLS[call], state)
    assert state.key() == key, "every round must time the same state"


@pytest.mark.parametrize("game_id", ms.games())
def test_a_python_loop_against_openspiel(report, game_id):
    game = ms.load(game_id)
    ours = hearts.loop_timer([game.new_state(1, deal) for deal in range(300)], "apply")
    theirs = hearts.python_loop_timer(games=700)
    report(
        f"{game_id}: steps of a Python loop, to OpenSpiel's",
        ratio(ours, theirs),
        least=1.5,
        detail=f"{ours():,.0f} steps a second",
    )


def clone_timer(state):
    def clone():
        for _ in range(CLONES):
            state.clone()
        return CLONES

    return lambda: rate(clone)


@pytest.mark.parametrize("game_id", ms.games())
def test_clones_against_openspiel(report, game_id):
    rng = random.Random(1)
    theirs = hearts.dealt(rng)
    for _ in range(30):
        theirs.apply_action(rng.choice(theirs.legal_actions()))
    assert not theirs.is_terminal()
    ours = midgame(ms.load(game_id), steps=70)
    report(
        f"{game_id}: clones, to OpenSpiel's", ratio(clone_timer(ours), clone_timer(theirs)), least=1
    )


def start_up_timer(code):
    def start():
        subprocess.run([sys.executable, "-c", code], check=True)
        return 1

    return lambda: rate(start)


@pytest.mark.parametrize("game_id", ms.games())
def test_start_up_against_numpy(report, game_id):
    one_game = start_up_timer(f"import meeplesim; meeplesim.load({game_id!r}).simulate(1)")
    report(
        f"{game_id}: time to import and play, to numpy's import",
        ratio(start_up_timer("import numpy"), one_game),
        most=1.5,
    )
