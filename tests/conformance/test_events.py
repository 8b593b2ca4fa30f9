"""The recorder, which notes what happened in each game."""

import numpy as np
import pytest

import meeplesim as ms


def last_legal(decision):
    return decision.legal_actions[-1]


@pytest.fixture(params=["random", "greedy", last_legal])
def agents(request):
    return request.param


def recorded(game, agents):
    return game.simulate(12, agents, seed=1, first_deal=5, events=True)


def test_recording_changes_no_game(both_packs, agents):
    for game in both_packs:
        plain = game.simulate(12, agents, seed=1, first_deal=5)
        assert recorded(game, agents).checksum == plain.checksum


def test_the_events_add_up_to_the_results(both_packs, agents):
    for game in both_packs:
        results = recorded(game, agents)
        events = results.events
        assert events.columns == ["game", "seat", "round", "kind", "component", "amount"]
        for point_source, points in results.points.items():
            summed = np.zeros(points.shape)
            rows = events.filter(kind="points", component=point_source)
            for row, seat, amount in rows["game", "seat", "amount"].rows():
                summed[row, seat] += amount
            assert (summed == points).all()
        assert (sum(results.points.values()) == results.scores).all()

        scores = results.scores.ravel().tolist()
        last_standings = events.filter(kind="standing", round=events["round"].max())
        assert last_standings["amount"].to_list() == scores
        assert events.filter(kind="score")["amount"].to_list() == scores
        assert events.filter(kind="win")["amount"].to_list() == results.win_shares.ravel().tolist()


def test_every_pick_is_a_component_that_was_on_offer(both_packs, agents):
    for game in both_packs:
        events = recorded(game, agents).events
        picks = events.filter(kind="pick")
        offers = events.filter(kind="offer")
        assert not picks.is_empty()
        assert picks.join(offers, on=["game", "seat", "round", "component"], how="anti").is_empty()
        assert set(picks["component"]) <= set(game.components)


def test_threads_do_not_change_events(game):
    on_one = game.simulate(1100, seed=1, threads=1, events=True)
    on_three = game.simulate(1100, seed=1, threads=3, events=True)
    assert on_one.events.equals(on_three.events)


def test_standings_foresee_the_score(game, margins):
    results = game.simulate(100, "greedy", seed=1, events=True)
    first = results.events.filter(kind="standing", round=1)["amount"]
    assert abs(first.mean() - results.scores.mean()) < margins.first_standing


def test_an_unrecorded_run_says_how_to_record(game):
    with pytest.raises(ms.InputError, match="events=True"):
        _ = game.simulate(1).events
