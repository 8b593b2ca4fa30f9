"""The estimators on synthetic columns: no effect, and a planted one."""

import numpy as np
import pytest

from meeplesim.studies import _leads, _luck, _seats
from meeplesim.studies._tally import Tally, deals_to_decide, gap, holm, ratio, terms, verdicts

STUDIES = 1000


def tallied(values, members=8):
    tally = Tally(members)
    tally.add(0, values)
    return tally


def coverage(found, truth):
    return np.mean((found.low <= truth) & (truth <= found.high))


def habits(rng, deals, spread):
    """Each study has eight members of its own."""
    return np.tile(rng.normal(0, spread, (8, STUDIES)), (deals // 8, 1))


@pytest.mark.parametrize("members", [1, 8])
def test_intervals_cover_with_no_effect(members):
    wins = np.random.default_rng(1).random((800, STUDIES)) < 1 / 3
    assert 0.93 <= coverage(tallied(wins, members).estimate(), 1 / 3) <= 0.97


@pytest.mark.parametrize("members", [1, 8])
def test_intervals_cover_with_repeats_of_a_deal(members):
    rng = np.random.default_rng(2)
    chances = rng.choice([0.3, 0.7], (104, STUDIES, 1))
    wins = rng.random((104, STUDIES, 50)) < chances
    found = tallied(terms(wins.sum(2), 50), members).estimate(ratio)
    assert 0.93 <= coverage(found, 0.5) <= 0.97
    as_if_independent = tallied(wins.transpose(0, 2, 1).reshape(-1, STUDIES), 1).estimate()
    assert coverage(as_if_independent, 0.5) < 0.65


def test_intervals_cover_with_a_spread_between_evaluators():
    rng = np.random.default_rng(3)
    wins = rng.random((4000, STUDIES)) < 0.5 + habits(rng, 4000, 0.05)
    found = tallied(wins).estimate()
    assert 0.93 <= coverage(found, 0.5) <= 0.97
    assert np.median(found.agent_error) == pytest.approx(2.365 * 0.05 / 8**0.5, rel=0.15)
    assert np.median(found.sampling_error) == pytest.approx(1.96 * 0.5 / 4000**0.5, rel=0.03)
    assert coverage(tallied(wins, 1).estimate(), 0.5) < 0.7


def test_intervals_cover_for_what_is_dealt():
    rng = np.random.default_rng(4)
    has = rng.random((1600, STUDIES)) < 0.25
    wins = rng.random(has.shape) < 0.4 + 0.1 * has
    found = tallied(terms(has & wins, has, ~has & wins, ~has)).estimate(gap)
    assert 0.93 <= coverage(found, 0.1) <= 0.97


@pytest.mark.parametrize("spread", [0, 0.03])
def test_intervals_survive_stopping_at_the_worst_moment(spread):
    rng, tally = np.random.default_rng(5), Tally(8)
    chances, missed, naive = 0.5 + habits(rng, 80, spread), False, False
    for look in range(100):
        tally.add(80 * look, rng.random(chances.shape) < chances)
        found, plain = tally.estimate(stopping_near=4000), tally.estimate()
        missed |= (found.low > 0.5) | (found.high < 0.5)
        naive |= (plain.low > 0.5) | (plain.high < 0.5)
    assert missed.mean() <= 0.07 < 0.2 < naive.mean()


def test_chunks_add_up_to_the_whole_from_any_deal():
    values, tally = np.random.default_rng(6).random((101, 3)), Tally(8)
    for part in (range(13), range(13, 101)):
        tally.add(part.start, values[part])
    assert tally.estimate().low == pytest.approx(tallied(values).estimate().low)


def test_holm_keeps_sixty_harmless_cards_quiet():
    rng = np.random.default_rng(7)
    p_values = tallied(rng.normal(size=(64, 60 * 400))).estimate().p_values().reshape(400, 60)
    assert np.mean([(holm(study) < 0.05).any() for study in p_values]) <= 0.05
    assert holm(np.array([0.04, np.nan, 0.01, 0.03])) == pytest.approx(
        [0.06, np.nan, 0.03, 0.06], nan_ok=True
    )


def test_a_verdict_needs_its_whole_interval_and_says_what_would_decide_it():
    rng = np.random.default_rng(8)
    apart = np.tile(np.linspace(-0.05, 0.05, 8), 2500)
    values = [0.5 + rng.normal(0, 0.1, 20_000), 0.6 + rng.normal(0, 0.1, 20_000)]
    values += [0.5 + np.repeat([-3, 3], 10_000), 0.52 + apart]
    found = tallied(np.column_stack(values)).estimate()
    assert verdicts(found, 0.5, 0.02) == ["fair", "unfair", "undecided", "undecided"]
    assert 80_000 < deals_to_decide(found, 2, 0.5, 0.02) < 140_000
    assert deals_to_decide(found, 3, 0.5, 0.02) is None


@pytest.mark.parametrize("spread", [0, 0.5, 1, 2, 10])
def test_an_interval_holds_both_errors_and_covers_at_any_spread(spread):
    rng = np.random.default_rng(10)
    values = rng.normal(0, 10, (800, 8000)) + np.tile(rng.normal(0, spread, (8, 8000)), (100, 1))
    found = tallied(values).estimate()
    assert found.high - found.mean == pytest.approx(
        np.hypot(found.sampling_error, found.agent_error)
    )
    assert 0.93 <= coverage(found, 0) <= 0.97


def test_no_sample_gives_certainty():
    nothing = tallied(np.zeros((96, 1))).estimate()
    assert nothing.as_shares().high[0] == pytest.approx(0.038, abs=1e-3)
    assert nothing.never_certain().low[0] == pytest.approx(-0.038, abs=1e-3)


@pytest.mark.parametrize(("chances", "share"), [([0.3, 0.7], 0.16), ([0.5], 0)])
def test_the_share_explained_by_the_deal(chances, share):
    rng, tally = np.random.default_rng(9), Tally(1)
    wins = rng.random((300, 200, 50)) < rng.choice(chances, (300, 200, 1))
    seats = np.stack([wins, ~wins], -1) * 1.0
    tally.add(0, np.stack([_luck.moments(study) for study in seats], 1))
    found = _luck.explained(tally, 50)
    assert found.mean.mean() == pytest.approx(share, abs=0.002)
    assert coverage(found, share) > 0.92
    assert np.ptp(wins.mean(2), axis=1).mean() > 0.35


def test_scripted_paths_give_their_exact_counts():
    standings = [
        [[5, 1], [6, 2], [9, 3], [9, 4]],
        [[5, 1], [2, 6], [9, 3], [4, 9]],
        [[1, 1], [2, 6], [3, 3], [7, 7]],
    ]
    wins, leads, changed = _leads.paths(
        np.array(standings) * 1.0, np.array([[1, 0], [0, 1], [1, 0]])
    )
    assert wins.tolist() == [[1, 1, 1, 1], [0, 1, 0, 1], [0.5, 0, 0.5, 1]]
    assert leads.tolist() == [[4, 4, 6, 5], [4, 4, 6, 5], [0, 4, 0, 0]]
    assert changed.sum(1).tolist() == [0, 3, 0]


def test_rescoring_finds_planted_offsets():
    scores = np.random.default_rng(10).normal(100, 12, (30_000, 4)).round().astype(np.int32)
    assert _seats.fair_offsets(scores + np.array([2, 0, 7, 2], np.int32)) == [0, 2, -5, 0]
