"""The estimators, on made-up numbers whose truth is known. No game is played here."""

import numpy as np
import pytest

from meeplesim._stats.moments import Moments, gap, ratio, terms
from meeplesim._stats.significance import holm
from meeplesim._stats.trends import trend_of
from meeplesim._stats.verdicts import deals_to_decide, verdicts
from meeplesim.studies._measure.precision import looks_within
from meeplesim.studies._measure.rescoring import Rescoring
from meeplesim.studies._questions.leads import follow_race
from meeplesim.studies._questions.luck import explained_by_the_deal, variance_terms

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


@pytest.mark.parametrize("spread", [0, 0.03])
@pytest.mark.parametrize("planned", [1280, 5000])
def test_intervals_survive_stopping_at_the_worst_look(planned, spread):
    rng = np.random.default_rng(6)
    studies = 4000
    wins = rng.random((planned, studies)) < 0.5 + habits(rng, planned, spread, studies)
    looks = looks_within(planned)
    assert len(looks) == 3
    moments = Moments(MEMBERS, planned)
    missed = np.zeros(studies, bool)
    for stop in [*looks, planned]:
        moments.add(moments.deals, wins[moments.deals : stop])
        missed |= ~covers(moments.estimate(), 0.5)
    without_looks = moments_of(wins).estimate()
    assert moments.estimate().high == pytest.approx(without_looks.high)
    assert coverage(without_looks, 0.5) - (~missed).mean() <= 0.005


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
    assert nothing.never_certain().low[0] == pytest.approx(-0.038, abs=1e-3)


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


def test_a_draw_counts_as_its_share_for_the_leader():
    race = follow_race(np.array([[[5, 1], [4, 4]]], float), win_shares=np.array([[0.5, 0.5]]))
    assert race.leader_wins.tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("deals", [2, 16, 200])
@pytest.mark.parametrize("share", [0.01, 0.2, 0.5])
def test_shares_are_covered_with_few_games(deals, share):
    wins = np.random.default_rng(11).random((deals, STUDIES)) < share
    assert coverage(moments_of(wins).estimate().as_shares(), share) >= 0.93


@pytest.mark.parametrize("deals", [2, 16, 200])
@pytest.mark.parametrize("chance", [0.01, 0.063, 0.4])
def test_a_difference_that_few_deals_show_is_covered(deals, chance):
    is_lost = np.random.default_rng(12).random((deals, STUDIES)) < chance
    found = moments_of(is_lost).estimate().never_certain()
    assert coverage(found, chance) >= 0.93
    assert (found.high > found.low).all()


def trends_over_levels(rng, shares, deals):
    """The last level plays an eighth of the deals, as search does."""
    counts = [deals] * (len(shares) - 1) + [max(2, deals // 8)]
    levels = [
        moments_of(rng.random((count, STUDIES)) < share).estimate().never_certain()
        for share, count in zip(shares, counts, strict=True)
    ]
    means = np.array([level.mean for level in levels]).T
    errors = np.array([level.standard_error for level in levels]).T
    freedoms = np.array([level.freedom for level in levels])
    return [trend_of(*study, freedoms) for study in zip(means, errors, strict=True)]


@pytest.mark.parametrize("deals", [2, 16, 200, 4000])
@pytest.mark.parametrize("change", [0, 0.09])
def test_a_trend_is_covered(deals, change):
    shares = 0.5 + change * np.linspace(0, 1, 4)
    trends = trends_over_levels(np.random.default_rng(13), shares, deals)
    assert np.mean([trend.low <= change <= trend.high for trend in trends]) >= 0.93


def test_a_planted_trend_is_found_and_a_flat_row_is_left_alone():
    def share_found(shares):
        trends = trends_over_levels(np.random.default_rng(14), shares, deals=4000)
        return np.mean([trend.p_value < 0.05 for trend in trends])

    assert share_found([0.519, 0.54, 0.56, 0.593]) > 0.9
    assert share_found([0.55] * 4) <= 0.06


def test_rescoring_finds_planted_offsets():
    scores = np.random.default_rng(10).normal(100, 12, (30_000, 4)).round().astype(np.int32)
    head_starts = np.array([2, 0, 7, 2], np.int32)
    assert Rescoring(scores + head_starts).fair_offsets("draw") == [0, 2, -5, 0]


def test_rescoring_gives_each_tie_to_the_seat_that_the_tie_break_names():
    rescoring = Rescoring(np.array([[5, 5, 1], [3, 7, 7], [9, 0, 0], [4, 4, 4]], np.int32))
    assert rescoring.win_shares([0, 0, 0], "first_seat").tolist() == [0.75, 0.25, 0]
    assert rescoring.win_shares([0, 0, 0], "last_seat").tolist() == [0.25, 0.25, 0.5]
    assert rescoring.win_shares([0, 1, 0], "first_seat").tolist() == [0.25, 0.75, 0]
