"""``levels``: a study's headlines again at each level of skill, and their trend."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
import polars as pl

from meeplesim._base.text import ordinal
from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Estimates
from meeplesim._stats.significance import SIGNIFICANCE, holm, p_values
from meeplesim._stats.trends import Trend, trend_of
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure.denial import Denial, losses_by_denial
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.tables import Unit, main_columns, new_table
from meeplesim.studies._measure.tallies import tallied
from meeplesim.studies._measured import in_judged_unit
from meeplesim.studies._present.levels import present_levels
from meeplesim.studies._questions.leads import race_of
from meeplesim.studies._questions.skill import GREEDY, LEVELS, SEARCH, SEARCH_IS_SLOWER
from meeplesim.studies._questions.strength import most_missed
from meeplesim.studies._report import Report

STAGE = "Skill levels"
# No other question of a study plays these deals.
FIRST_DEAL = 2 * FIRST_FRESH_DEAL
# Each component gets so many times fewer games than the seats.
FEWER_GAMES_A_COMPONENT = 4
# So do these levels. Search is slow, and a level in the middle tells little of a trend.
FEWER_GAMES = {"casual": 2, SEARCH: SEARCH_IS_SLOWER}
# A headline is steady if it changes by less than the whole width of the tolerance.
TOLERANCES_FOR_STEADY = 2
# A loss below this, over the root of its games, could vanish at one level without a clear trend.
LEAST_LOSS = 2.5
# So many of the strongest components are measured again at each level.
COMPONENTS = 3
QUICK_COMPONENTS = 1


def levels_in_report(report: Report, experiment: Experiment, games: int) -> Finding:
    strongest = _strongest(report.findings["strength"].table, experiment, games)
    entries = strongest[: QUICK_COMPONENTS if report.quick else COMPONENTS]
    seen = report.tallies.result("levels")
    measured = _measure(experiment, games, entries, report.tolerance, seen)
    return finding_of(experiment, present_levels(measured))


def _strongest(strength: pl.DataFrame, experiment: Experiment, games: int) -> list[CatalogueEntry]:
    """The first of each kind come first, and those that stand out before the others."""
    entries = experiment.catalogue.entries
    rows = strength.filter(pl.col("kind") != "groups")
    if experiment.players > 1:
        least_loss = LEAST_LOSS / math.sqrt(games / FEWER_GAMES_A_COMPONENT)
        rows = rows.filter(pl.col("win_share_lost") > least_loss)
    rows = most_missed(rows, entries, is_solo=experiment.players == 1)
    # The first of a ranking that chance has made is no headline.
    is_chance = (rows["p_value"] >= SIGNIFICANCE).fill_null(value=False)
    rows = rows.filter(~is_chance, rows["verdict"].ne_missing("weak"))
    is_plain = rows["verdict"].ne_missing("strong")
    return [entries[key] for key in rows.sort(is_plain, "place", maintain_order=True)["component"]]


def _measure(
    experiment: Experiment,
    games: int,
    entries: Sequence[CatalogueEntry],
    tolerance: float,
    seen: pl.DataFrame,
) -> pl.DataFrame:
    """The headlines are the seats' wins, the lead at half time, and the loss without each entry.

    The first two are ``seen`` already for the study's own agent.
    """
    by_style = {}
    for agent in map(experiment.agent._in_style, LEVELS):
        level = experiment.with_agent(agent)
        own_games = max(1, games // FEWER_GAMES.get(agent._style, 1))
        if agent._plays_like(experiment.agent):
            rows = [seen]
        else:
            rows = [tallied(level, STAGE, own_games, HeadlinesTally(level), FIRST_DEAL)]
        if entries:
            rows.append(_components(level, max(1, own_games // FEWER_GAMES_A_COMPONENT), entries))
        by_style[agent._style] = pl.concat(rows)
    of_a_loss = in_judged_unit(tolerance, experiment.players)
    table = pl.concat(by_style.values()).with_columns(
        tolerance=pl.when(unit="share").then(tolerance).otherwise(of_a_loss)
    )
    greedy = pl.concat([by_style[GREEDY]] * len(by_style))
    table = table.with_columns(
        disagrees=_disagrees(table, greedy),
        number=pl.int_range(pl.len()) % len(by_style[GREEDY]),
    )
    # This brings the levels of each headline together.
    table = table.sort("number", maintain_order=True)
    table = table.join(_trend_rows(table), on="number", maintain_order="left")
    return table.drop("standard_error", "freedom", "number", "tolerance")


def _trend_rows(table: pl.DataFrame) -> pl.DataFrame:
    """For each headline's ``number``: its change from the weakest level to the strongest."""
    headlines = table.partition_by("number", maintain_order=True)
    columns = ("value", "standard_error", "freedom")
    trends = [trend_of(*rows.select(columns).to_numpy().T) for rows in headlines]
    corrected = holm(np.array([trend.p_value for trend in trends]))
    return new_table(
        {
            "number": [rows["number"][0] for rows in headlines],
            "trend": [trend.change for trend in trends],
            "trend_low": [trend.low for trend in trends],
            "trend_high": [trend.high for trend in trends],
            "verdict": [
                _verdict(trend, p_value, rows["tolerance"][0])
                for trend, p_value, rows in zip(trends, corrected, headlines, strict=True)
            ],
        }
    )


def _verdict(trend: Trend, p_value: float, tolerance: float) -> str:
    if p_value < SIGNIFICANCE and abs(trend.change) > tolerance:
        return "rises" if trend.change > 0 else "falls"
    is_steady = max(-trend.low, trend.high) <= TOLERANCES_FOR_STEADY * tolerance
    return "steady" if is_steady else "undecided"


def _disagrees(table: pl.DataFrame, greedy: pl.DataFrame) -> pl.Series:
    """Whether each row differs from greedy's by more than the tolerance, and significantly."""
    distance = (table["value"] - greedy["value"]).abs().to_numpy()
    error = np.hypot(table["standard_error"].to_numpy(), greedy["standard_error"].to_numpy())
    chances = p_values(distance, error, table["freedom"].to_numpy())
    # Greedy's own rows are no tests, so they must not add to the correction.
    corrected = holm(np.where(table["agent"] == greedy["agent"], np.nan, chances))
    return pl.Series((corrected < SIGNIFICANCE) & (distance > table["tolerance"].to_numpy()))


class HeadlinesTally:
    """The seats' wins, and how often the leader at half time wins."""

    event_kinds = ("standing",)

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._moments = experiment.new_moments()

    def add(self, results: Results) -> None:
        leader_wins = race_of(results).leader_wins
        rounds = leader_wins.shape[1]
        at_half_time = leader_wins[:, (rounds - 1) // 2]
        self._moments.add(results.first_deal, np.column_stack([results.win_shares, at_half_time]))

    def result(self) -> pl.DataFrame:
        players = self._experiment.players
        if players == 1:
            headlines = ["goal met", "forecast right"]
        else:
            headlines = [f"{ordinal(seat)} seat wins" for seat in range(players)]
            headlines.append("leader at half time wins")
        shares = self._moments.estimate()
        rows = _rows(self._experiment, "Seats and leads", headlines, shares.as_shares())
        # A share of just 0 or 1 has no variance, and would outweigh every other level.
        return rows.with_columns(standard_error=shares.never_certain().standard_error)


def _components(
    experiment: Experiment, games: int, entries: Sequence[CatalogueEntry]
) -> pl.DataFrame:
    deals = experiment.deals(games, games_a_deal=experiment.players, first=FIRST_DEAL)
    denials = [Denial([entry.key]) for entry in entries]
    losses = losses_by_denial(experiment, denials, deals, stage=STAGE)
    headlines = [f"lost without {entry.name}" for entry in entries]
    group = "The strongest components"
    # A skilled solo player nearly always meets the goal, so there victory points tell more.
    if experiment.players == 1:
        return _rows(experiment, group, headlines, losses.points, "number")
    return _rows(experiment, group, headlines, losses.win_share)


def _rows(
    experiment: Experiment,
    group: str,
    headlines: list[str],
    values: Estimates,
    unit: Unit = "share",
) -> pl.DataFrame:
    """Rows of the table. Their ``standard_error`` and ``freedom`` serve only the tests."""
    return new_table(
        {
            "headline": headlines,
            "group": group,
            "agent": experiment.agent.name,
            "unit": unit,
            **main_columns("value", values),
            "standard_error": values.standard_error,
            "freedom": values.freedom,
        }
    )
