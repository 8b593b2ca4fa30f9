"""What several test files share."""

import os
import random
import subprocess
import sys
from pathlib import Path

import meeplesim as ms

# Every game with every number of players.
SETUPS = [
    (game, players)
    for game in ms.games()
    for players in ms.load(game).pack.check()["player_counts"]
]


def folder_of(game_id):
    """The folder that holds all that the tests know of one game."""
    return Path(__file__).parents[1] / "games" / game_id.replace("-", "_")


def walk(game, seed):
    """Yield the one state of a random game before each step, and at its end."""
    state, dice = game.new_state(seed), random.Random(seed)
    yield state
    while not state.is_terminal:
        state.apply(dice.choice(state.legal_actions()))
        yield state


def midgame(game, seed=1, steps=40):
    return next(state for state in walk(game, seed) if len(state.history) == steps)


def finish(state, seed=0):
    dice = random.Random(seed)
    while not state.is_terminal:
        state.apply(dice.choice(state.legal_actions()))
    return state


def play(state, *steps):
    for step in steps:
        state.apply(step)
    return state


def legal(state):
    return [state.game.action_name(action) for action in state.legal_actions()]


def python(*args, env=None, timeout=120, **options):
    """Run a fresh interpreter, and return its completed process."""
    return subprocess.run(
        [sys.executable, *map(str, args)],
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        env=os.environ | (env or {}),
        **options,
    )


def output_of(code, **options):
    done = python("-c", code, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def command(*args, **options):
    return python("-m", "meeplesim", *args, **options)
