"""Short ways to play a game, and to reach a state in it."""

import json
import random
from pathlib import Path

import meeplesim as ms

ROOT = Path(__file__).parents[2]


def player_counts(game_id):
    return ms.load(game_id).pack.check()["player_counts"]


# Every game with every number of players, as arguments of `ms.load`.
SETUPS = [(game_id, players) for game_id in ms.games() for players in player_counts(game_id)]


def walk(game, seed):
    """Yield the one state of a random game before each step, and at its end."""
    state = game.new_state(seed)
    rng = random.Random(seed)
    yield state
    while not state.is_terminal:
        state.apply(rng.choice(state.legal_actions()))
        yield state


def some_states(game, seed, every):
    """Like `walk`, but only after every so many steps, and at the end."""
    for state in walk(game, seed):
        if len(state.history) % every == 0 or state.is_terminal:
            yield state


def midgame(game, seed=1, steps=40):
    """The state of a random game after that many steps."""
    return next(state for state in walk(game, seed) if len(state.history) == steps)


def finish(state, seed=0):
    """Play the state to its end at random, and return it."""
    rng = random.Random(seed)
    while not state.is_terminal:
        state.apply(rng.choice(state.legal_actions()))
    return state


def play(state, *steps):
    """Apply these steps to the state, and return it."""
    for step in steps:
        state.apply(step)
    return state


def legal(state):
    """The names of the legal steps."""
    return [state.game.action_name(action) for action in state.legal_actions()]


def first_legal(decision):
    """An agent that always takes the first legal step."""
    return decision.legal_actions[0]


def with_start_points(game, seat, points):
    """The same game, except that this seat starts with that many points."""
    changes = {f"rules.start_points.{game.players}p[{seat}]": points}
    return ms.load(game.id, game.players, pack=game.pack, changes=changes)


def without_timings(summary):
    """The part of a summary that is the same whenever the same games are played."""
    return {key: value for key, value in summary.items() if "second" not in key}


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def write_json(path, value):
    path.write_text(json.dumps(value) + "\n", encoding="utf-8")
