"""Intervals, ratings and the sequential test, mostly on made-up data whose truth is known."""

from collections import Counter

import numpy as np
import pytest

import meeplesim as ms
from meeplesim._stats import intervals, ratings
from meeplesim._stats.histogram import histogram
from meeplesim._stats.moments import Moments
from meeplesim._tools.arena.report import FORESEEN_DEALS


def coverage(estimates, truth):
    """The share of the intervals that hold the true value."""
    return np.mean([interval["low"] < truth < interval["high"] for interval in estimates])


def paired_shares(rng, deals, chance):
    """One agent's share of two games on each deal. A deal favours one agent or the other."""
    return rng.binomial(2, chance + rng.choice([-0.2, 0.2], deals)) / 2


def share_by_deal(shares, stopping_near=None):
    moments = Moments.of(shares[:, None], members=1)
    return moments.estimate(stopping_near=stopping_near).as_shares().interval()


@pytest.mark.parametrize("agent", ["random", "greedy"])
def test_a_run_and_a_study_give_the_same_games_the_same_interval(agent):
    game = ms.load("cave-vs-cave")
    seats = game.simulate(400, agent, seed=1).summary()["seats"]
    studied = ms.studies.seats(game, 400, agent, seed=1).table
    for seat, row in zip(seats, studied.rows(named=True), strict=True):
        expected = {"mean": row["win_share"], "low": row["low"], "high": row["high"]}
        assert seat["win_share"] == pytest.approx(expected)


def test_a_histogram_counts_every_score_once():
    bins = histogram(Counter([-7, 0, 4, 41]))
    counts = {(each["low"], each["high"]): each["count"] for each in bins if each["count"]}
    assert list(counts.items()) == [((-10, -6), 1), ((0, 4), 2), ((40, 44), 1)]


def test_sprt_errs_at_its_stated_rate_and_its_intervals_survive_stopping():
    rng = np.random.default_rng(1)
    trials = 1000
    wrong = 0
    stopped_early = []
    for _ in range(trials):
        shares = paired_shares(rng, 10_000, chance=0.52)
        leads = 2 * shares - 1
        deals, first_is_stronger = ratings.first_decision(leads)
        wrong += not first_is_stronger
        stopped_early.append(share_by_deal(shares[:deals], FORESEEN_DEALS))
    assert 0.025 < wrong / trials < 0.07
    assert coverage(stopped_early, truth=0.52) >= 0.95


def rating_interval(shares):
    """The first agent's rating, from 200 deals in 20 blocks."""
    blocks = 20
    games_a_block = 2 * len(shares) // blocks
    wins_by_block = 2 * shares.reshape(blocks, -1).sum(axis=1)
    wins = np.array([[[0, won], [games_a_block - won, 0]] for won in wins_by_block])
    rating = ratings.ratings(wins.sum(axis=0))[0]
    error = intervals.multiplier(blocks) * ratings.rating_errors(wins)[0]
    return {"low": rating - error, "high": rating + error}


def test_intervals_by_deal_cover_at_their_nominal_rate():
    rng = np.random.default_rng(2)
    matches = [paired_shares(rng, 200, chance=0.6) for _ in range(400)]
    share_intervals = [share_by_deal(shares) for shares in matches]
    assert 0.92 < coverage(share_intervals, truth=0.6) < 0.98

    # Ratings average 0, so the first agent has half of the gap.
    true_rating = ratings.ELO * np.log(0.6 / 0.4) / 2
    assert 0.92 < coverage(map(rating_interval, matches), true_rating) < 0.98


def test_ratings_recover_planted_gaps():
    planted = np.array([-300.0, 50, 250])
    deficits = planted[None, :] - planted[:, None]
    wins = 1e6 / (1 + 10 ** (deficits / 400))
    np.fill_diagonal(wins, 0)
    assert ratings.ratings(wins) == pytest.approx(planted, abs=0.1)
