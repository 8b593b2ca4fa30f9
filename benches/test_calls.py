"""The cost of each Python call, and ratios against the same calls on OpenSpiel's hearts."""

import pickle
import random
import subprocess
import sys

import pyspiel
import pytest

import meeplesim as ms
from benches.timing import rate, ratio
from tests.support.helpers import midgame

CALLS = {
    "new_state": lambda state: state.game.new_state(1),
    "current_player": lambda state: state.current_player,
    "legal_actions": lambda state: state.legal_actions(),
    "action_mask": lambda state: state.action_mask(),
    "clone": lambda state: state.clone(),
    "apply and undo": lambda state: (state.apply(state.legal_actions()[0]), state.undo()),
    "observation": lambda state: state.observation(0),
    "view": lambda state: state.view(0),
    "sample_world": lambda state: state.sample_world(0, 1),
    "scores": lambda state: state.scores(),
    "key": lambda state: state.key(),
    "to_dict": lambda state: state.to_dict(),
    "pickle": pickle.dumps,
}


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("name", ms.games())
@pytest.mark.benchmark(max_time=0.1)
def test_call(benchmark, name, call):
    state = midgame(ms.load(name), steps=70)
    benchmark.group = f"{name} calls"
    assert benchmark(CALLS[call], state) is not None


def dealt_hearts(dice):
    state = pyspiel.load_game("hearts").new_initial_state()
    while state.is_chance_node():
        state.apply_action(dice.choice(state.legal_actions()))
    return state


def loop_rate(starts, apply):
    """Steps a second of the same loop in either library. Dealing is left out of both."""

    def measure():
        states = [state.clone() for state in starts]

        def work():
            steps = 0
            for state in states:
                legal_actions, play = state.legal_actions, getattr(state, apply)
                while legal := legal_actions():
                    play(random.choice(legal))
                    steps += 1
            return steps

        return rate(work)

    return measure


def clone_rate(state):
    def work():
        for _ in range(50_000):
            state.clone()
        return 50_000

    return lambda: rate(work)


@pytest.mark.parametrize("name", ms.games())
def test_against_openspiel(report, name):
    game, dice = ms.load(name), random.Random(1)
    ours = loop_rate([game.new_state(1, deal) for deal in range(300)], "apply")
    theirs = loop_rate([dealt_hearts(dice) for _ in range(700)], "apply_action")
    report(f"{name}: steps of a Python loop, to OpenSpiel's", ratio(ours, theirs), least=1.5)
    hearts, state = dealt_hearts(dice), midgame(game, steps=70)
    for _ in range(30):
        hearts.apply_action(dice.choice(hearts.legal_actions()))
    assert not hearts.is_terminal()
    report(f"{name}: clones, to OpenSpiel's", ratio(clone_rate(state), clone_rate(hearts)), least=1)


@pytest.mark.parametrize("name", ms.games())
def test_start_up(report, name):
    def start_rate(code):
        def work():
            assert subprocess.run([sys.executable, "-c", code]).returncode == 0
            return 1

        return lambda: rate(work)

    one_game = start_rate(f"import meeplesim; meeplesim.load({name!r}).simulate(1)")
    report(
        f"{name}: time to import and play, to numpy's import",
        ratio(start_rate("import numpy"), one_game),
        most=1.5,
    )
