"""From an arena's totals to each agent's figures, with their 95% intervals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypedDict

import numpy as np

from meeplesim._base.text import INTERVAL, counted, estimate_cells
from meeplesim._runs.bot_games import Thinking
from meeplesim._stats.intervals import Interval, multiplier
from meeplesim._stats.moments import Moments, ratio, terms
from meeplesim._stats.ratings import rating_errors, ratings
from meeplesim._tools.arena.totals import DealTotals, Floats

# A rating's error comes from leaving out one block of deals at a time. There are so many blocks.
MAX_BLOCKS = 50
# The intervals of a sequential test are tightest at so many deals.
FORESEEN_DEALS = 200


class NoEstimate(TypedDict):
    """It stands in for an ``Interval`` where there is no value to take a mean of."""

    mean: None
    low: None
    high: None


class ThinkingTime(TypedDict):
    """How many seconds a bot took to decide."""

    decisions: int
    mean: float
    longest: float


class AgentRow(TypedDict):
    """One of the report's ``rows``."""

    agent: str
    win_share: Interval
    score: Interval | NoEstimate
    rating: Interval
    thinking: ThinkingTime | None


class ArenaReport(dict[str, Any]):
    """The report, as a dict that a notebook shows as a table."""

    def played(self) -> str:
        return f"{self['games']:,} games on {self['deals']:,} deals, seed {self['seed']}"

    def table(self) -> tuple[list[str], list[list[str]]]:
        header = ["Agent", "Win share", INTERVAL, "Mean score", INTERVAL, "Rating", INTERVAL]
        rows = [
            [
                row["agent"],
                *estimate_cells(row["win_share"], ".1%"),
                *estimate_cells(row["score"], ".2f"),
                *estimate_cells(row["rating"], ".0f"),
            ]
            for row in self["rows"]
        ]
        return header, rows

    def _repr_html_(self) -> str:
        from meeplesim._base.html import table_html

        lost = len(self["forfeits"])
        forfeits = [f"Bots forfeited {counted(lost, 'game')}."] if lost else []
        caption = f"{self['pack']['name']}: {self.played()}"
        return table_html(caption, *self.table(), [*forfeits, *self["notes"]])


def agent_rows(
    names: Sequence[str],
    totals: DealTotals,
    thinking: Sequence[Thinking],
    members: int,
    *,
    peeked: bool,
) -> list[AgentRow]:
    """A row for each agent. If the results were ``peeked`` at to stop, intervals are wider."""
    stopping_near = FORESEEN_DEALS if peeked else None
    win_shares = Moments.of(totals.win_shares, members).estimate(stopping_near=stopping_near)
    # An agent's score leaves out the deals in which one of its games was forfeited.
    is_known = ~np.isnan(totals.scores)
    known_scores = Moments.of(terms(np.nan_to_num(totals.scores), is_known), members)
    scores = known_scores.estimate(ratio, stopping_near=stopping_near)
    rated = _ratings(totals, members, peeked=peeked)
    return [
        AgentRow(
            agent=name,
            win_share=win_shares.as_shares().interval(agent),
            score=_mean_score(scores.interval(agent), deals=int(is_known[:, agent].sum())),
            rating=rated[agent],
            thinking=_thinking_time(thinking[agent]),
        )
        for agent, name in enumerate(names)
    ]


def _thinking_time(thinking: Thinking) -> ThinkingTime | None:
    if not thinking.decisions:
        return None
    mean = thinking.seconds / thinking.decisions
    return ThinkingTime(decisions=thinking.decisions, mean=mean, longest=thinking.longest)


def _mean_score(score: Interval, deals: int) -> Interval | NoEstimate:
    if deals == 0:
        return NoEstimate(mean=None, low=None, high=None)
    return score if deals > 1 else Interval(mean=score["mean"], low=None, high=None)


def _ratings(totals: DealTotals, members: int, *, peeked: bool) -> list[Interval]:
    wins = totals.wins.sum(axis=0)
    means = ratings(wins).tolist()
    each_has_won = wins.sum(axis=1).all()
    each_has_lost = wins.sum(axis=0).all()
    if not (each_has_won and each_has_lost):
        # Such results set no bound on the gaps between the ratings.
        return [Interval(mean=mean, low=None, high=None) for mean in means]
    half_widths = _rating_half_widths(totals, members, peeked=peeked).tolist()
    return [
        Interval(mean=mean, low=mean - half_width, high=mean + half_width)
        for mean, half_width in zip(means, half_widths, strict=True)
    ]


def _rating_half_widths(totals: DealTotals, members: int, *, peeked: bool) -> Floats:
    """Half the width of each rating's interval. Its two parts are as in ``Moments``."""
    blocks = np.array_split(totals.wins, min(MAX_BLOCKS, totals.deals))
    from_deals = _errors(blocks)
    # A sequential test may stop at any deal, so there each deal counts, and not each block.
    count = totals.deals if peeked else len(blocks)
    sampling_error = multiplier(count, peeked=peeked, tightest=FORESEEN_DEALS) * from_deals
    if members == 1 or totals.deals < 2 * members:
        return sampling_error
    from_both = _errors([totals.wins[member::members] for member in range(members)])
    agent_error = multiplier(members) * np.sqrt((from_both**2 - from_deals**2).clip(0))
    return np.asarray(np.hypot(sampling_error, agent_error))


def _errors(blocks: Sequence[Floats]) -> Floats:
    return rating_errors(np.array([block.sum(axis=0) for block in blocks]))
