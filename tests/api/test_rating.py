"""`rate()`, its interval and its suite."""

import json
import sys

import numpy as np
import pytest

import meeplesim as ms
from meeplesim._stats.ratings import ELO, rating_on_ladder
from meeplesim._tools.rating import suite
from tests.support.counts import scaled
from tests.support.endings import final_scores
from tests.support.helpers import ROOT, SETUPS
from tests.support.own_agents import scattered
from tests.support.processes import command

SOLO = ms.load("cave-vs-cave", 1)
CHECKSUMS = {
    "carpe-diem 2": "c3889cbf5ded79d9",
    "carpe-diem 3": "8ae55d6f05c15079",
    "carpe-diem 4": "c57d2602ef720f5d",
    "cave-vs-cave 1": "c55c69ec89a94665",
    "cave-vs-cave 2": "763f87b2ad58ce80",
}
RUNGS = np.array([0, 150, 400, 700, 900, 1200, 1500, 1900.0])


def coverage(truth, chances, deals, luck):
    """With `luck`, both games of a deal have one winner."""
    rng = np.random.default_rng(1)
    trials = scaled(quick=400, full=5000)
    games = 1 if luck else 2
    covered = 0
    for _ in range(trials):
        shares = rng.binomial(games, chances[:, None], (len(RUNGS), deals)) / games
        interval = rating_on_ladder(RUNGS, shares)
        is_above = interval["low"] is None or interval["low"] <= truth
        covered += is_above and (interval["high"] is None or truth <= interval["high"])
    return covered / trials


@pytest.mark.parametrize("luck", [False, True])
@pytest.mark.parametrize("truth", [-1500, -900, -500, 0, 1000, 2300, 2800, 3500])
def test_the_interval_covers_the_truth_also_far_off_the_ladder(truth, luck):
    covered = coverage(truth, 1 / (1 + np.exp((RUNGS - truth) / ELO)), deals=200, luck=luck)
    assert covered >= 0.925
    # On the ladder, it is no wider than it must be.
    assert covered <= 0.98 or not RUNGS[0] <= truth <= RUNGS[-1]


def test_it_covers_for_an_agent_that_does_as_well_against_every_rung():
    truth = rating_on_ladder(RUNGS, np.full((len(RUNGS), 200), 0.3))["mean"]
    assert 0.925 <= coverage(truth, np.full(len(RUNGS), 0.3), deals=200, luck=True) <= 0.98


def test_an_agent_that_always_loses_or_wins_has_one_end():
    lost, won = (rating_on_ladder(RUNGS, np.full((len(RUNGS), 8), it)) for it in (0.0, 1.0))
    assert (lost["low"], won["high"]) == (None, None)
    assert lost["mean"] < lost["high"] < 200
    assert 1600 < won["low"] < won["mean"]


def test_a_rung_gets_its_own_rating_with_any_seed():
    rung = suite.ladder_of(SOLO)[5]
    first, second = (ms.rate(SOLO, rung.agent, seed, games=800)["rating"] for seed in (1, 2))
    assert first != second
    for rating in (first, second):
        assert rating["low"] < rung.rating < rating["high"]


def test_the_report_names_the_suite_and_the_thinking_time():
    report = ms.rate(SOLO, scattered, games=1, threads=1)
    assert json.loads(json.dumps(report)) == report
    assert (report["suite"], report["agent"], report["games"]) == (suite.VERSION, "scatter", 160)
    assert report["rating"]["high"] < 600
    assert 0 < report["thinking"]["mean"] <= report["thinking"]["longest"]
    puzzles = report["puzzles"]
    assert min(puzzles["by_puzzle"]) >= 0
    assert puzzles["solved"] < puzzles["count"] / 2 < puzzles["points_given_away"]


@pytest.mark.parametrize("setup", SETUPS)
def test_the_puzzles_have_their_stored_answers_and_search_finds_them(setup):
    game = ms.load(*setup)
    puzzles = suite.puzzles_of(game)
    for puzzle in puzzles[:: scaled(quick=20, full=1)]:
        state = puzzle.state(game)
        # Another world has the same answers, so no hidden thing decides them.
        scores = final_scores(state.sample_world(state.current_player, 1))
        assert (max(scores), min(scores)) == (puzzle.best, puzzle.worst)
    for puzzle in puzzles:
        state = puzzle.state(game)
        assert state.simulate(1, "search:1", 1).scores[0, state.current_player] == puzzle.best


def test_the_rungs_play_as_they_did_when_they_were_rated():
    """If this fails, run `benches.rating_suite`. A released suite then needs a new version."""
    played = {}
    for setup in SETUPS:
        game = ms.load(*setup)
        checksums = (game.simulate(2, rung.agent, 1).checksum for rung in suite.ladder_of(game))
        played[suite.key_of(game)] = f"{sum(int(it, 16) for it in checksums) % 2**64:016x}"
    assert (suite.VERSION, played) == (1, CHECKSUMS)


def test_an_edited_pack_has_no_rating():
    with pytest.raises(ms.InputError, match="for the built-in pack"):
        ms.rate(ms.load("cave-vs-cave", changes={"rooms.shelf.points": 9}), "greedy")


def test_a_bot_that_fails_loses_everything():
    report = ms.rate(SOLO, ms.bot([sys.executable, "-S", "-c", ""]), games=1)
    assert len(report["forfeits"]) == report["games"] / 2
    assert (report["rating"]["low"], report["puzzles"]["solved"]) == (None, 0)
    assert report["thinking"] is None


def test_the_command_rates_a_function_of_a_module():
    agent = "tests.support.own_agents:scatter"
    done = command(
        "rate", "cave-vs-cave", "--players", 1, "--agents", agent, "--games", 1, cwd=ROOT
    )
    assert f"{agent} is rated" in done.stdout
    assert "on suite 1" in done.stdout
    assert "A decision took it" in done.stdout
