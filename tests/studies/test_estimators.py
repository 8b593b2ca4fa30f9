"""The estimators, on made-up numbers whose truth is known. No game is played here."""

import numpy as np
import pytest

from meeplesim._stats.moments import Moments, gap, ratio, terms
from meeplesim._stats.significance import holm
from meeplesim._stats.verdicts import deals_to_decide, verdicts
from meeplesim.studies._measure.leads import follow_race
from meeplesim.studies._measure.luck import explained_by_the_deal, variance_terms
from meeplesim.studies._measure.seats import fair_offsets

# Each column of a test's values is a study of its own, so one estimate gives this many intervals.
STUDIES = 1000
MEMBERS = 8
# A 95% interval reaches so many standard errors for a mean of many values, and for one of eight.
NORMAL = 1.96
STUDENTS_T = 2.365


def moments_of(values, members=MEMBERS):
    moments = Moments(members)
    moments.add(0, values)
    return moments


def covers(estimates, truth):
    return (estimates.low <= truth) & (truth <= estimates.high)


def coverage(estimates, truth):
    """The share of the intervals that hold the truth."""
    return covers(estimates, truth).mean()


def habits(rng, deals, spread, studies=STUDIES):
    """For each deal and study, the bias of the member that plays it."""
    by_member = rng.normal(0, spread, (MEMBERS, studies))
    return np.tile(by_member, (deals // MEMBERS, 1))


@pytest.mark.parametrize("members", [1, MEMBERS])
def test_intervals_cover_with_no_effect(members):
    wins = np.random.default_rng(1).random((800, STUDIES)) < 1 / 3
    assert 0.93 <= coverage(moments_of(wins, members).estimate(), 1 / 3) <= 0.97


@pytest.mark.parametrize("members", [1, MEMBERS])
def test_intervals_cover_with_repeats_of_a_deal(members):
    rng = np.random.default_rng(2)
    deals = 104
    repeats = 50
    chances = rng.choice([0.3, 0.7], (deals, STUDIES, 1))
    wins = rng.random((deals, STUDIES, repeats)) < chances

    by_deal = moments_of(terms(wins.sum(2), repeats), members).estimate(ratio)
    assert 0.93 <= coverage(by_deal, 0.5) <= 0.97

    a_row_for_each_game = wins.transpose(0, 2, 1).reshape(-1, STUDIES)
    as_if_independent = moments_of(a_row_for_each_game, members=1).estimate()
    assert coverage(as_if_independent, 0.5) < 0.65


def test_intervals_cover_with_a_spread_between_members():
    rng = np.random.default_rng(3)
    deals = 4000
    spread = 0.05
    wins = rng.random((deals, STUDIES)) < 0.5 + habits(rng, deals, spread)

    found = moments_of(wins).estimate()
    agent_error = STUDENTS_T * spread / MEMBERS**0.5
    sampling_error = NORMAL * 0.5 / deals**0.5
    assert 0.93 <= coverage(found, 0.5) <= 0.97
    assert np.median(found.agent_error) == pytest.approx(agent_error, rel=0.15)
    assert np.median(found.sampling_error) == pytest.approx(sampling_error, rel=0.03)

    as_if_one_member = moments_of(wins, members=1).estimate()
    assert coverage(as_if_one_member, 0.5) < 0.7


def test_intervals_cover_for_what_is_dealt():
    rng = np.random.default_rng(4)
    has_it = rng.random((1600, STUDIES)) < 0.25
    wins = rng.random(has_it.shape) < 0.4 + 0.1 * has_it
    found = moments_of(terms(has_it & wins, has_it, ~has_it & wins, ~has_it)).estimate(gap)
    assert 0.93 <= coverage(found, 0.1) <= 0.97


@pytest.mark.parametrize("spread", [0, 0.03])
def test_intervals_survive_stopping_at_the_worst_moment(spread):
    rng = np.random.default_rng(5)
    deals_a_look = 80
    chances = 0.5 + habits(rng, deals_a_look, spread)
    moments = Moments(MEMBERS)
    sequence_missed = np.zeros(STUDIES, bool)
    ordinary_missed = np.zeros(STUDIES, bool)
    for look in range(100):
        moments.add(deals_a_look * look, rng.random(chances.shape) < chances)
        sequence_missed |= ~covers(moments.estimate(stopping_near=4000), 0.5)
        ordinary_missed |= ~covers(moments.estimate(), 0.5)
    assert sequence_missed.mean() <= 0.07
    assert ordinary_missed.mean() > 0.2


@pytest.mark.parametrize("spread", [0, 0.5, 1, 2, 10])
def test_an_interval_holds_both_errors_and_covers_at_any_spread(spread):
    rng = np.random.default_rng(10)
    deals = 800
    studies = 8000
    values = rng.normal(0, 10, (deals, studies)) + habits(rng, deals, spread, studies)
    found = moments_of(values).estimate()
    both_errors = np.hypot(found.sampling_error, found.agent_error)
    np.testing.assert_allclose(found.high - found.mean, both_errors, rtol=1e-6)
    assert 0.93 <= coverage(found, 0) <= 0.97


def test_chunks_add_up_to_the_whole_from_any_deal():
    values = np.random.default_rng(6).random((101, 3))
    in_chunks = Moments(MEMBERS)
    in_chunks.add(0, values[:13])
    in_chunks.add(13, values[13:])
    assert in_chunks.estimate().low == pytest.approx(moments_of(values).estimate().low)


def test_no_sample_gives_certainty():
    nothing = moments_of(np.zeros((96, 1))).estimate()
    assert nothing.as_shares().high[0] == pytest.approx(0.038, abs=1e-3)
    assert nothing.as_differences_of_shares().low[0] == pytest.approx(-0.038, abs=1e-3)


def test_holm_keeps_sixty_harmless_cards_quiet():
    studies = 400
    cards = 60
    effects = np.random.default_rng(7).normal(size=(64, studies * cards))
    p_values = moments_of(effects).estimate().p_values().reshape(studies, cards)
    false_alarms = [(holm(study) < 0.05).any() for study in p_values]
    assert np.mean(false_alarms) <= 0.05


def test_holm_skips_what_is_no_test_and_keeps_the_order():
    corrected = holm(np.array([0.04, np.nan, 0.01, 0.03]))
    assert corrected == pytest.approx([0.06, np.nan, 0.03, 0.06], nan_ok=True)


def test_a_verdict_needs_its_whole_interval_and_says_what_would_decide_it():
    rng = np.random.default_rng(8)
    deals = 20_000
    even = 0.5 + rng.normal(0, 0.1, deals)
    uneven = 0.6 + rng.normal(0, 0.1, deals)
    noisy = 0.5 + np.repeat([-3, 3], deals // 2)
    at_the_limit = 0.52 + np.tile(np.linspace(-0.05, 0.05, MEMBERS), deals // MEMBERS)
    found = moments_of(np.column_stack([even, uneven, noisy, at_the_limit])).estimate()

    fair = {"centre": 0.5, "tolerance": 0.02}
    assert verdicts(found, **fair) == ["fair", "unfair", "undecided", "undecided"]
    assert 80_000 < deals_to_decide(found, row=2, **fair) < 140_000
    assert deals_to_decide(found, row=3, **fair) is None


@pytest.mark.parametrize(("chances", "share"), [([0.3, 0.7], 0.16), ([0.5], 0)])
def test_the_share_explained_by_the_deal(chances, share):
    rng = np.random.default_rng(9)
    studies = 300
    deals = 200
    repeats = 50
    wins = rng.random((studies, deals, repeats)) < rng.choice(chances, (studies, deals, 1))
    both_seats = np.stack([wins, ~wins], axis=-1).astype(float)
    by_study = np.stack([variance_terms(study) for study in both_seats], axis=1)

    found = explained_by_the_deal(moments_of(by_study, members=1), repeats)
    assert found.mean.mean() == pytest.approx(share, abs=0.002)
    assert coverage(found, share) > 0.92
    # The deals' win rates lie far apart even where the deal explains nothing.
    assert np.ptp(wins.mean(2), axis=1).mean() > 0.35


def test_scripted_races_give_their_exact_counts():
    steady = [[5, 1], [6, 2], [9, 3], [9, 4]]
    back_and_forth = [[5, 1], [2, 6], [9, 3], [4, 9]]
    won_by_the_tie_break = [[1, 1], [2, 6], [3, 3], [7, 7]]
    standings = np.array([steady, back_and_forth, won_by_the_tie_break], float)

    race = follow_race(standings, win_shares=np.array([[1, 0], [0, 1], [1, 0]]))
    assert race.leader_wins.tolist() == [[1, 1, 1, 1], [0, 1, 0, 1], [0.5, 0, 0.5, 1]]
    assert race.lead.tolist() == [[4, 4, 6, 5], [4, 4, 6, 5], [0, 4, 0, 0]]
    assert race.changed.sum(1).tolist() == [0, 3, 0]


def test_rescoring_finds_planted_offsets():
    scores = np.random.default_rng(10).normal(100, 12, (30_000, 4)).round().astype(np.int32)
    head_starts = np.array([2, 0, 7, 2], np.int32)
    assert fair_offsets(scores + head_starts) == [0, 2, -5, 0]
