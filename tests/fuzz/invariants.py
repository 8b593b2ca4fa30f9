"""What must hold for every game and state that was not refused."""

from contextlib import contextmanager
from xml.etree import ElementTree

import meeplesim as ms

# A float32 holds every whole number up to this one exactly.
LARGEST_OBSERVATION = 2**24
CHANCE_OF_A_CLOSE_LOOK = 0.01


@contextmanager
def no_refusal():
    """Once an input is taken, an error of ours is a failure and no longer a refusal."""
    try:
        yield
    except ms.Error as error:
        # Only playing can show that a pack meets a limit of the engine.
        if "limits_are_rules" in str(error):
            raise
        raise AssertionError(error) from error


@no_refusal()
def check_state(state, rng):
    """The state plays to its end at random, and keeps the invariants on the way."""
    game = state.game
    seat = rng.randrange(game.players)
    for _ in range(game.max_steps):
        if state.is_terminal:
            break
        if rng.random() < CHANCE_OF_A_CLOSE_LOOK:
            look_closely(state, seat)
            assert len(state.analyse()) == len(state.legal_steps())
        state.apply(rng.choice(state.legal_actions()))
    assert state.is_terminal
    look_closely(state, seat)
    if game.players > 1:
        assert abs(sum(state.win_shares()) - 1) < 1e-9


def look_closely(state, seat):
    game = state.game
    view = state.view(seat)
    assert game.state_from_dict(state.to_dict()).key() == state.key()
    assert game.sample_world(view, 1).view(seat) == view
    assert abs(state.observation(seat)).max() <= LARGEST_OBSERVATION
    check_pictures(state.text(seat), state.svg(seat))


@no_refusal()
def check_game(game, rng):
    """The game can be stepped, simulated with and without events, and drawn."""
    check_state(game.new_state(rng.randrange(99)), rng)
    check_results(game, game.simulate(20, "random", rng.randrange(99), threads=1))
    recorded = game.simulate(1, "greedy:explore=0.1", rng.randrange(99), threads=1, events=True)
    check_results(game, recorded)
    check_pictures(game.pack.text(), game.pack.svg())


def check_results(game, results):
    assert results.steps.max() <= game.max_steps
    assert (sum(results.points.values()) == results.scores).all()
    assert results.replay(0).scores() == results.scores[0].tolist()


def check_pictures(text, svg):
    assert text.strip()
    assert ElementTree.fromstring(svg).tag.endswith("svg")
