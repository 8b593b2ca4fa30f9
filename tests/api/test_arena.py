"""Agents against each other, on the same deals from every seat."""

import json
from collections import Counter

import pytest

import meeplesim as ms
from meeplesim._tools.arena.matches import lineups
from tests.support.processes import command

GAME = ms.load("cave-vs-cave")


@pytest.mark.parametrize("seats", [1, 2, 3, 4])
@pytest.mark.parametrize("agents", [2, 3, 4, 5])
def test_each_agent_has_each_seat_equally_often(agents, seats):
    counts = Counter()
    for lineup in lineups(agents, seats):
        counts.update(enumerate(lineup))
    assert len(counts) == agents * seats
    assert len(set(counts.values())) == 1


@pytest.mark.parametrize("players", [3, 4])
def test_twins_tie_wherever_they_stand_in_the_list(players):
    game = ms.load("carpe-diem", players)
    first, second, _ = ms.arena(game, ["greedy", "greedy", "random"], 72, seed=1)["rows"]
    for key in ("win_share", "score", "rating"):
        assert first[key]["mean"] == pytest.approx(second[key]["mean"])


def test_a_trained_agent_has_a_name_of_its_own():
    training = ms.train(GAME, 20, seed=1)
    (weights_hash,) = training.summary()["weights"]
    names = ms.arena(GAME, [training.agent(), "greedy"], 2)["agents"]
    assert names == [f"greedy:weights=<trained {weights_hash}>", "greedy"]


def test_an_arena_is_the_same_deals_from_both_seats():
    agent = "greedy"
    rival = "greedy:explore=0.05"
    as_first = GAME.simulate(50, [agent, rival], seed=3)
    as_second = GAME.simulate(50, [rival, agent], seed=3)
    shares_by_deal = (as_first.win_shares[:, 0] + as_second.win_shares[:, 1]) / 2
    scores_by_deal = (as_first.scores[:, 0] + as_second.scores[:, 1]) / 2

    # An arena rounds its games up to whole deals.
    row = ms.arena(GAME, [agent, rival], 99, seed=3)["rows"][0]
    assert row["win_share"]["mean"] == pytest.approx(shares_by_deal.mean())
    studied = ms.studies.estimate(as_first, scores_by_deal)
    interval = {"mean": studied.mean, "low": studied.low, "high": studied.high}
    assert row["score"] == pytest.approx(interval)
    assert row["rating"]["low"] < row["rating"]["mean"] < row["rating"]["high"]


def test_rotation_cancels_a_seats_advantage():
    game = ms.load("carpe-diem", 3, changes={"rules.start_points.3p": [500, 0, 0]})
    rows = ms.arena(game, ["greedy", "random"], 30, seed=1)["rows"]
    assert [row["win_share"]["mean"] for row in rows] == pytest.approx([1 / 3, 1 / 3])


def test_sprt_stops_when_decided_and_not_before():
    decided = ms.arena(GAME, ["random", "greedy"], 10**6, seed=1, sprt=True)
    assert decided["sprt"] == {"stronger": 1, "passed": False, "bounds": [-0.04, 0.04]}
    assert decided["deals"] < 20
    assert decided["rows"][1]["rating"]["low"] is None
    too_short = ms.arena(GAME, ["random", "greedy"], 4, seed=1, sprt=True)
    assert too_short["sprt"]["stronger"] is None
    assert too_short["sprt"]["passed"] is None


def test_chosen_bounds_ask_whether_an_agent_is_no_worse():
    def verdict(agents, bounds):
        test = ms.arena(GAME, agents, 10**5, seed=1, sprt=bounds)["sprt"]
        return test["passed"], test["stronger"]

    nearly_equal = ["greedy:explore=0.0005", "greedy"]
    assert verdict(nearly_equal, (-0.1, 0)) == (True, None)
    assert verdict(nearly_equal, (0, 0.1)) == (False, None)
    assert verdict(["greedy:explore=0.1", "greedy"], (-0.1, 0)) == (False, 1)
    assert verdict(["greedy", "greedy:explore=0.1"], (0, 0.1)) == (True, 0)


@pytest.mark.parametrize("bounds", [(0, 0), (0.1, -0.1), (-4, 0), ("a", "b"), (0,)])
def test_bounds_that_are_no_leads_are_refused(bounds):
    with pytest.raises(ms.InputError, match="the lower first"):
        ms.arena(GAME, ["random", "greedy"], sprt=bounds)


def test_the_command_takes_bounds_in_percentage_points():
    args = ["arena", "cave-vs-cave", "--agents", "greedy,random", "--sprt-bounds", "-10,0"]
    assert json.loads(command(*args, "--json").stdout)["sprt"]["bounds"] == [-0.1, 0]
    assert "SPRT: passed" in command(*args).stdout


def test_the_command_prints_the_report_of_python():
    args = ["arena", "cave-vs-cave", "--agents", "greedy,mcts:5,random", "--games", 12, "--seed", 1]
    report = ms.arena(GAME, ["greedy", "mcts:5", "random"], 12, seed=1)
    assert json.loads(command(*args, "--json").stdout)["rows"] == report["rows"]
    assert "12 games on 2 deals" in command(*args).stdout
    assert "2 agents for sprt" in command(*args, "--sprt").stderr
