"""What a game server shows: a seat's log, a spectator's view, and points by source."""

import json

import pytest

import meeplesim as ms
from tests.conformance.test_hidden import hidden
from tests.support.fixtures import fixtures_of
from tests.support.helpers import finish, some_states


def test_a_spectator_sees_nothing_that_any_seat_cannot(edited):
    for state in some_states(edited, seed=3, every=23):
        # The final scoring shows all cards.
        if state.is_terminal:
            break
        position = state.to_dict()
        unseen = hidden(state.view("spectator"), position)
        for seat in range(edited.players):
            assert hidden(state.view(seat), position).keys() <= unseen.keys()
            world = state.sample_world(seat, seed=1)
            assert world.view("spectator") == state.view("spectator")
            assert world.points("spectator") == state.points("spectator")
            assert world.points(seat) == state.points(seat)
            assert world.text("spectator") == state.text("spectator")
            assert world.svg("spectator") == state.svg("spectator")


def test_at_the_end_everyone_sees_all_points(edited):
    state = finish(edited.new_state(1))
    for viewer in (0, "spectator"):
        assert state.points(viewer) == state.points()
    assert [sum(each) for each in zip(*state.points().values(), strict=True)] == state.scores()


def test_a_log_hides_the_secret_steps_of_others_and_no_other(edited):
    secret_verbs = fixtures_of(edited.id).secret_verbs
    state = edited.simulate(1, "greedy", seed=2).replay(0)
    names = [edited.action_name(action) for action in state.history]
    for viewer in (*range(edited.players), "spectator"):
        log = json.loads(json.dumps(state.seen_steps(viewer)))
        for step, name in zip(log, names, strict=True):
            is_secret = name.split()[0] in secret_verbs and step["seat"] != viewer
            assert step["name"] == ("unseen" if is_secret else name)
            assert (step["action"] is None) == is_secret


def test_a_log_turns_up_only_what_the_viewer_then_sees(edited):
    played = edited.simulate(1, "greedy", seed=2).replay(0)
    for viewer in (0, "spectator"):
        state = edited.new_state(2)
        count = 0
        for action, step in zip(played.history, played.seen_steps(viewer), strict=True):
            state.apply(action)
            view = json.dumps(state.view(viewer))
            assert state.is_terminal or all(json.dumps(name) in view for name in step["turned_up"])
            count += len(step["turned_up"])
        assert count > 3


def test_nobody_else_may_look(game):
    with pytest.raises(ms.InputError):
        game.new_state(1).view("referee")
