"""From an arena's totals to each agent's figures, with their 95% intervals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from meeplesim._stats import intervals
from meeplesim._stats.intervals import Interval
from meeplesim._stats.ratings import rating_errors, ratings
from meeplesim._tools.arena.totals import DealTotals, Floats

# A rating's error comes from leaving out one block of deals at a time. There are so many blocks.
MAX_BLOCKS = 50


class NoEstimate(TypedDict):
    """It stands in for an ``Interval`` where there is no value to take a mean of."""

    mean: None
    low: None
    high: None


class AgentRow(TypedDict):
    """One of the report's ``rows``."""

    agent: str
    win_share: Interval
    score: Interval | NoEstimate
    rating: Interval


def agent_rows(names: Sequence[str], totals: DealTotals, *, peeked: bool) -> list[AgentRow]:
    """A row for each agent. If the results were ``peeked`` at to stop, intervals are wider."""
    rated = _ratings(totals, peeked=peeked)
    return [
        AgentRow(
            agent=name,
            win_share=intervals.share_by_deal(totals.win_shares[:, agent], peeked=peeked),
            score=_mean_score(totals.scores[:, agent], peeked=peeked),
            rating=rated[agent],
        )
        for agent, name in enumerate(names)
    ]


def _mean_score(by_deal: Floats, *, peeked: bool) -> Interval | NoEstimate:
    """An agent's mean score, over the deals in which none of its games was forfeited."""
    known = by_deal[~np.isnan(by_deal)]
    if len(known) == 0:
        return NoEstimate(mean=None, low=None, high=None)
    return intervals.mean(known, peeked=peeked)


def _ratings(totals: DealTotals, *, peeked: bool) -> list[Interval]:
    wins = totals.wins.sum(axis=0)
    means = ratings(wins).tolist()
    each_has_won = wins.sum(axis=1).all()
    each_has_lost = wins.sum(axis=0).all()
    if not (each_has_won and each_has_lost):
        # Such results set no bound on the gaps between the ratings.
        return [Interval(mean=mean, low=None, high=None) for mean in means]
    half_widths = _rating_half_widths(totals, peeked=peeked).tolist()
    return [
        Interval(mean=mean, low=mean - half_width, high=mean + half_width)
        for mean, half_width in zip(means, half_widths, strict=True)
    ]


def _rating_half_widths(totals: DealTotals, *, peeked: bool) -> Floats:
    """How far each rating's interval reaches to either side."""
    blocks = np.array_split(totals.wins, min(MAX_BLOCKS, totals.deals))
    errors = rating_errors(np.array([block.sum(axis=0) for block in blocks]))
    # A sequential test may stop at any deal, so there each deal counts, and not each block.
    count = totals.deals if peeked else len(blocks)
    return intervals.multiplier(count, peeked=peeked) * errors
