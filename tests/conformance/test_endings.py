"""In the last turn of a game, the skilled agents do as well as trying every line does."""

import itertools

import pytest

import meeplesim as ms
from meeplesim import _core
from tests.support.counts import scaled

# Trying every line in Python is slow, so it starts at most so many steps before the end.
LAST_STEPS = 4
MOST_POSITIONS = 4000
WORLDS = 30
# House rules can give a turn more steps than `greedy` tries.
GREEDY_STEPS = 10_000


class UnknowableError(Exception):
    """There are too many lines, or one furnishes a room that the mover could not know of."""


def outcome(end, seat):
    scores = end.scores()
    best_other = max((score for other, score in enumerate(scores) if other != seat), default=0)
    return scores[seat] - best_other, end.win_shares()[seat]


def best_outcome(state, seat, known):
    if state.is_terminal:
        return outcome(state, seat)
    key = state.key()
    if key not in known:
        if len(known) > MOST_POSITIONS:
            raise UnknowableError
        known[key] = max(
            best_outcome(after(state, it), seat, known) for it in state.legal_actions()
        )
    return known[key]


def is_best_for_all_it_knows(start, line):
    """Among several opponents, their hidden cards decide which of them is the one to beat."""
    seat = start.current_player
    for seed in range(WORLDS if start.game.players > 2 else 0):
        world = start.sample_world(seat, seed)
        best = best_outcome(world, seat, {})
        for action in line:
            world.apply(action)
        if outcome(world, seat) == best:
            return True
    return False


def after(state, action):
    if state.game.action_name(action).startswith("furnish") and has_just_dug(state):
        raise UnknowableError
    state = state.clone()
    state.apply(action)
    return state


def has_just_dug(state):
    names = [state.game.action_name(action) for action in reversed(state.history)]
    this_turn = itertools.takewhile(lambda name: not name.startswith("take"), names)
    return any(name.startswith("dig") for name in this_turn)


def is_too_long_for_greedy(state):
    return sum(state.perft(depth + 1) for depth in range(LAST_STEPS)) > GREEDY_STEPS


def late_positions(game, agent, deals):
    """The earliest position of each game's last few steps that lies in its last turn."""
    results = game.simulate(deals, agent, seed=1)
    for row in range(deals):
        state = results.replay(row)
        last_turn = _core.turns_played(state) - 1
        for _ in range(LAST_STEPS):
            earlier = state.clone()
            earlier.undo()
            if _core.turns_played(earlier) != last_turn:
                break
            state = earlier
        yield state


@pytest.mark.parametrize("spec", ["greedy", "search:1"])
def test_the_last_turn_ends_as_well_as_it_can(both_packs, spec):
    agent = ms.agent(spec)
    compared = 0
    for game in both_packs:
        for state in late_positions(game, "casual", scaled(quick=12, full=300)):
            seat = state.current_player
            try:
                best = best_outcome(state, seat, {})
            except UnknowableError:
                continue
            if spec == "greedy" and game is not both_packs[0] and is_too_long_for_greedy(state):
                continue
            chosen = agent.choose(state, seed=1)
            [promised] = [row["score"] for row in state.analyse() if row["action"] == chosen]
            start = state.clone()
            while not state.is_terminal:
                state.apply(agent.choose(state, seed=1))
            assert state.scores()[seat] == promised
            line = state.history[len(start.history) :]
            assert outcome(state, seat) == best or is_best_for_all_it_knows(start, line)
            compared += 1
    assert compared > 10
