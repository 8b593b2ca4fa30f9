import json
from collections import Counter

import numpy as np
import pytest

import meeplesim as ms
from meeplesim._stats import intervals, ratings
from meeplesim._tools.arena import lineups
from tests.support.helpers import command

GAME = ms.load("cave-vs-cave")


@pytest.mark.parametrize("seats", [1, 2, 3, 4])
@pytest.mark.parametrize("agents", [2, 3, 4, 5])
def test_each_agent_has_each_seat_equally_often(agents, seats):
    counts = Counter(pair for lineup in lineups(agents, seats) for pair in enumerate(lineup))
    assert len(counts) == agents * seats
    assert len(set(counts.values())) == 1


@pytest.mark.parametrize("players", [3, 4])
def test_twins_tie_wherever_they_stand_in_the_list(players):
    game, agents = ms.load("carpe-diem", players), ["greedy", "greedy", "random"]
    first, second, _ = ms.arena(game, agents, 72, seed=1)["rows"]
    for key in ("win_share", "score", "rating"):
        assert first[key]["mean"] == pytest.approx(second[key]["mean"])


def test_a_trained_agent_has_a_name_of_its_own():
    training = ms.train(GAME, 20, seed=1)
    names = ms.arena(GAME, [training.agent(), "greedy"], 2)["agents"]
    assert names == [f"greedy:weights=<trained {training.summary()['weights'][0]}>", "greedy"]


def test_an_arena_is_the_same_deals_from_both_seats():
    agents = ["greedy", "greedy:explore=0.05"]
    one, other = (GAME.simulate(50, order, seed=3) for order in (agents, agents[::-1]))
    row = ms.arena(GAME, agents, 99, seed=3)["rows"][0]
    assert row["win_share"]["mean"] == pytest.approx(
        (one.win_shares[:, 0] + other.win_shares[:, 1]).mean() / 2
    )
    by_deal = (one.scores[:, 0] + other.scores[:, 1]) / 2
    assert row["score"] == pytest.approx(intervals.mean(by_deal))
    assert row["rating"]["low"] < row["rating"]["mean"] < row["rating"]["high"]


def test_rotation_cancels_a_seats_advantage():
    game = ms.load("carpe-diem", 3, changes={"rules.start_points.3p": [500, 0, 0]})
    for row in ms.arena(game, ["greedy", "random"], 30, seed=1)["rows"]:
        assert row["win_share"]["mean"] == pytest.approx(1 / 3)


def test_sprt_stops_when_decided_and_not_before():
    report = ms.arena(GAME, ["random", "greedy"], 10**6, seed=1, sprt=True)
    assert report["sprt"] == {"stronger": 1}
    assert report["deals"] < 20
    assert report["rows"][1]["rating"]["low"] is None
    assert ms.arena(GAME, ["random", "greedy"], 4, seed=1, sprt=True)["sprt"] == {"stronger": None}


def paired_shares(rng, deals, chance):
    """Two games on each deal, which favours one agent or the other."""
    return rng.binomial(2, chance + rng.choice([-0.2, 0.2], deals)) / 2


def test_sprt_errs_at_its_stated_rate_and_its_intervals_survive_stopping():
    rng, wrong, covered = np.random.default_rng(1), 0, 0
    for _ in range(1000):
        shares = paired_shares(rng, 10_000, 0.52)
        deals, first_is_stronger = ratings.first_decision(2 * shares - 1)
        interval = intervals.share_by_deal(shares[:deals], peeked=True)
        wrong += not first_is_stronger
        covered += interval["low"] < 0.52 < interval["high"]
    assert 25 < wrong < 70
    assert covered >= 950


def test_intervals_by_deal_cover_at_their_nominal_rate():
    rng, shares_covered, ratings_covered = np.random.default_rng(2), 0, 0
    truth = ratings.ELO * np.log(0.6 / 0.4) / 2
    for _ in range(400):
        shares = paired_shares(rng, 200, 0.6)
        interval = intervals.share_by_deal(shares, peeked=False)
        shares_covered += interval["low"] < 0.6 < interval["high"]
        won = 2 * shares.reshape(20, 10).sum(1)
        blocks = np.array([[[0, wins], [20 - wins, 0]] for wins in won])
        error = intervals.multiplier(20) * ratings.rating_errors(blocks)[0]
        ratings_covered += abs(ratings.ratings(blocks.sum(0))[0] - truth) < error
    assert 0.92 < shares_covered / 400 < 0.98
    assert 0.92 < ratings_covered / 400 < 0.98


def test_ratings_recover_planted_gaps():
    planted = np.array([-300.0, 50, 250])
    wins = 1e6 / (1 + 10 ** ((planted[None] - planted[:, None]) / 400)) * (1 - np.eye(3))
    assert ratings.ratings(wins) == pytest.approx(planted, abs=0.1)


def test_the_command_prints_the_report_of_python():
    args = ["arena", "cave-vs-cave", "--agents", "greedy,mcts:5,random", "--games", 12, "--seed", 1]
    report = ms.arena(GAME, ["greedy", "mcts:5", "random"], 12, seed=1)
    assert json.loads(command(*args, "--json").stdout)["rows"] == report["rows"]
    assert "12 games on 2 deals" in command(*args).stdout
    assert "2 agents for sprt" in command(*args, "--sprt").stderr
