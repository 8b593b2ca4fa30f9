"""The rating of each legal step, and hints."""

import math
from collections import Counter

import pytest

import meeplesim as ms
from tests.support.counts import scaled
from tests.support.helpers import play, some_states, walk, with_start_points

# No play makes up for a head start of this many points.
DECISIVE = 900


def test_analysis_and_hints_use_nothing_that_the_mover_cannot_know(both_packs):
    for game in both_packs:
        for state in some_states(game, seed=5, every=scaled(quick=23, full=7)):
            if state.is_terminal:
                break
            world = state.sample_world(state.current_player, len(state.history))
            assert state.analyse(1, "random", 1) == world.analyse(1, "random", 1)
            assert state.hint("search:20", 1) == world.hint("search:20", 1)


def test_playouts_rank_every_step_by_its_chance_to_win(game):
    state = game.new_state(1)
    rows = state.analyse(games=scaled(quick=12, full=40), seed=1)
    assert sorted(row["action"] for row in rows) == state.legal_actions()
    chances = [row["win_chance"] for row in rows]
    means = [chance["mean"] for chance in chances]
    assert means == sorted(means, reverse=True)
    for chance in chances:
        assert chance["low"] <= chance["mean"] <= chance["high"]


def test_the_best_steps_chance_is_that_of_playing_on_from_it(game):
    games = 1000
    # A small head start moves the chance away from an even share.
    usual_start = game.new_state(1).scores()[0]
    state = with_start_points(game, seat=0, points=usual_start + 3).new_state(1)
    mover = state.current_player
    best = state.analyse(games, "random", seed=1)[0]
    playouts = play(state, best["action"]).simulate(10 * games, "random", seed=2, player=mover)
    chance = playouts.win_shares[:, mover].mean()
    # The best of many estimates is too high, but hardly by four standard errors.
    standard_error = math.sqrt(chance * (1 - chance) / games)
    assert best["win_chance"]["mean"] == pytest.approx(chance, abs=4 * standard_error)


@pytest.mark.parametrize(("head_start", "chance"), [(DECISIVE, 1), (-DECISIVE, 0)])
def test_a_win_chance_is_the_movers_own(game, head_start, chance):
    for seat in range(game.players):
        decided = with_start_points(game, seat, head_start)
        state = next(state for state in walk(decided, 1) if state.current_player == seat)
        rows = state.analyse(2, "random", seed=1)
        assert {row["win_chance"]["mean"] for row in rows} == {chance}


def test_the_first_analysis_foresees_the_score(game, margins):
    state = game.new_state(1)
    foreseen = state.analyse()[0]["score"]
    reached = state.simulate(200, "greedy", 1, player=0).scores[:, 0].mean()
    assert abs(foreseen - reached) < margins.first_analysis


def test_the_best_steps_play_well_and_the_last_analysis_is_exact(game, margins):
    state = game.new_state(1)
    while not state.is_terminal:
        mover = state.current_player
        best = state.analyse()[0]
        state.apply(best["action"])
    assert best["score"] == state.scores()[mover]
    assert best["score"] > margins.well_played_game


def test_a_hint_is_legal_and_stops_where_something_turns_up(game):
    state = game.new_state(2)
    lengths = Counter()
    while not state.is_terminal:
        seat = state.current_player
        hint = state.hint("greedy", 1)
        world = state.sample_world(seat, 1)
        for step in hint:
            assert state.current_player == seat
            # Had something turned up, the two would look different by now.
            assert state.view(seat) == world.view(seat)
            state.apply(step)
            world.apply(step)
        lengths[len(hint)] += 1
    assert lengths[1] < lengths.total() / 2, "most hints have several steps"


def ratings(rows):
    return {row["action"]: (row["score"], row["lead"]) for row in rows}


def test_a_search_rates_the_steps_itself(edited):
    differences = 0
    for state in some_states(edited, seed=1, every=17):
        if len(state.legal_actions()) > 1:
            rows = state.analyse(agent="search:200", seed=1)
            assert rows[0]["action"] == ms.agent("search:200").choose(state, seed=1)
            assert rows[0]["rated_by"].startswith("search")
            differences += ratings(rows) != ratings(state.analyse(seed=1))
    assert differences > 1
