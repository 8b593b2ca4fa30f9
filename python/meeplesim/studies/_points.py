"""Where do points come from, and what do winners do?"""

from __future__ import annotations

from collections import Counter

import numpy as np
import polars as pl

from meeplesim._api.agents import Agents
from meeplesim._api.game import Game
from meeplesim._api.results import Results
from meeplesim._base.text import listed
from meeplesim.studies._finding import CHANGE, NUMBER, Column, Finding, frame, said
from meeplesim.studies._lab import Lab, StageProgress
from meeplesim.studies._panels import Bars, Dots, Panel, points_of
from meeplesim.studies._tally import Floats, Tally, gap, ratio, terms

COLUMNS = [
    Column("Source", "source"),
    Column("Points", "points", NUMBER, main=True),
    Column("Winners", "winners", NUMBER),
    Column("The rest", "rest", NUMBER),
    Column("Winners' lead", "lead", CHANGE),
]
METHOD = (
    "Each point has one source, so the sources add up to the score. Winners are weighted by their "
    "share of the win; in solo they are those who meet the goal. What winners do is observed, and "
    "need not be why they win."
)
# How far above the solo goal a score is outstanding.
OUTSTANDING = 10


def points(
    game: Game,
    games: int = 10_000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    threads: int | None = None,
    progress: StageProgress | None = None,
) -> Finding:
    """Where do points come from? A row for each source: its mean, and winners against the rest.

    ``figures`` has the mean score and how often the tie-break decides; in solo, the chances of
    meeting the goal and of beating it by more than ten.
    """
    return ask(Lab.open("points", game, agents, seed, threads, progress, games=games), games)


def outcomes(results: Results) -> dict[tuple[str, str], Floats]:
    """By name and unit, the value of each game."""
    scores, ranked = results.scores, np.sort(results.scores, axis=1)
    values = {("mean score", "number"): scores.mean(1)}
    if results.game.players == 1:
        goal = results.game.pack["rules.solo.goal"]
        values[f"games with {goal} or more", "share"] = scores[:, 0] >= goal
        values[f"games with more than {goal + OUTSTANDING}", "share"] = (
            scores[:, 0] > goal + OUTSTANDING
        )
    else:
        values["final margin", "number"] = ranked[:, -1] - ranked[:, -2]
        tied = ranked[:, -1] == ranked[:, -2]
        values["games decided by the tie-break", "share"] = tied & (results.win_shares.max(1) == 1)
        values["drawn games", "share"] = results.win_shares.max(1) < 1
    return values


def figures(names: list[tuple[str, str]], tally: Tally) -> pl.DataFrame:
    """A table of metrics, each a share or a number."""
    metrics, units = zip(*names, strict=True)
    found, is_share = tally.estimate(), np.array(units) == "share"
    columns = found.columns("value", main=True)
    for end in ("low", "high"):
        columns[end] = np.where(is_share, getattr(found.as_shares(), end), columns[end])
    return frame({"metric": metrics, "unit": units, **columns})


def ask(lab: Lab, games: int) -> Finding:
    split, overall, counts = lab.tally(), lab.tally(), Counter[int]()
    for results in lab.results("Points", lab.deals(games)):
        by_source, won = np.stack(list(results.points.values()), 1), results.win_shares[:, None]
        sums = (by_source * won, won, by_source * (1 - won), 1 - won)
        split.add(results.first_deal, terms(*(each.sum(2) for each in sums)))
        values = outcomes(results)
        overall.add(results.first_deal, np.stack(list(values.values()), 1))
        counts.update(results.scores.ravel().tolist())
    table = frame(
        {
            "source": lab.game.point_sources,
            **split.estimate(lambda t: ratio(t[:, :2] + t[:, 2:])).columns("points", main=True),
            **split.estimate(ratio).columns("winners"),
            **split.estimate(lambda t: ratio(t[:, 2:])).columns("rest"),
            **split.estimate(gap).columns("lead"),
        }
    )
    further = figures(list(values), overall)
    series = {name: points_of(table, name) for name in ("winners", "rest")}
    charts: list[Panel] = [
        _histogram(counts),
        Dots("Points by source", "Mean points", lab.game.point_sources, series, percent=False),
    ]
    sentences = _sentences(table, further, counts)
    question = "Where do points come from?"
    return Finding(
        question, sentences, table, lab.about(), COLUMNS, charts, METHOD, figures=further
    )


def _histogram(counts: Counter[int]) -> Bars:
    width, bins = 1 + (max(counts) - min(counts)) // 40, Counter[int]()
    for score, count in counts.items():
        bins[score // width * width] += count
    bars = [(low - 0.5, width, count / counts.total()) for low, count in sorted(bins.items())]
    return Bars("Final scores", ("Score", "Share of scores"), bars)


def _sentences(table: pl.DataFrame, further: pl.DataFrame, counts: Counter[int]) -> list[str]:
    scores = sorted(counts)
    below = np.cumsum([counts[score] for score in scores]) / counts.total()
    low, high = (scores[int(np.searchsorted(below, share))] for share in (0.05, 0.95))
    most = table.sort("points", descending=True).head(2).rows(named=True)
    sources = listed(f"{row['source']} ({row['points']:.1f})" for row in most)
    sentences = [
        f"The mean score is {said(further.row(0, named=True), 'value', '.1f')}, and nine in ten "
        f"lie from {low} to {high}. Most points come from {sources}."
    ]
    for row in table.drop_nulls("lead").sort("lead").tail(1).rows(named=True):
        lead = said(row, "lead", "+.1f")
        sentences.append(f"Winners stand out most in {row['source']}: {lead} points.")
    return sentences
