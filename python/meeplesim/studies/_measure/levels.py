"""Measures a study's headlines again at each level of skill."""

from __future__ import annotations

import numpy as np
import polars as pl

from meeplesim._base.text import ordinal
from meeplesim._model.components import name_of
from meeplesim._stats.estimates import Estimates
from meeplesim._stats.significance import SIGNIFICANCE, holm, p_values
from meeplesim.studies._measure.denial import Denial, losses_by_denial
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.leads import race_of
from meeplesim.studies._measure.skill import CARELESS, GREEDY, SEARCH, SEARCH_IS_SLOWER
from meeplesim.studies._measure.tables import main_columns, new_table
from meeplesim.studies._measured import Levels

STAGE = "Skill levels"
# No other question of a study plays these deals.
FIRST_DEAL = 2 * FIRST_FRESH_DEAL
# Each component gets so many times fewer games than the seats.
FEWER_GAMES_A_COMPONENT = 5


def measure_levels(experiment: Experiment, games: int, keys: list[str], tolerance: float) -> Levels:
    """The headlines are the seats' wins, the lead at half time, and the loss without each key."""
    games_by_style = {CARELESS: games, GREEDY: games, SEARCH: max(1, games // SEARCH_IS_SLOWER)}
    by_style = {
        style: _headlines(experiment.with_agent(experiment.agent.in_style(style)), count, keys)
        for style, count in games_by_style.items()
    }
    table = pl.concat(by_style.values())
    greedy = pl.concat([by_style[GREEDY]] * len(by_style))
    table = table.with_columns(disagrees=_disagrees(table, greedy, tolerance))
    # This brings the levels of each headline together.
    headline_number = pl.int_range(pl.len()) % len(by_style[GREEDY])
    table = table.drop("standard_error", "freedom").sort(headline_number, maintain_order=True)
    return Levels(table)


def _disagrees(table: pl.DataFrame, greedy: pl.DataFrame, tolerance: float) -> pl.Series:
    """Whether each row differs from greedy's by more than the tolerance, and significantly."""
    distance = (table["value"] - greedy["value"]).abs().to_numpy()
    error = np.hypot(table["standard_error"].to_numpy(), greedy["standard_error"].to_numpy())
    chances = p_values(distance, error, table["freedom"].to_numpy())
    # Greedy's own rows are no tests, so they must not add to the correction.
    corrected = holm(np.where(table["agent"] == greedy["agent"], np.nan, chances))
    return pl.Series((corrected < SIGNIFICANCE) & (distance > tolerance))


def _headlines(experiment: Experiment, games: int, keys: list[str]) -> pl.DataFrame:
    rows = [_seats_and_leads(experiment, games)]
    if keys:
        rows.append(_components(experiment, max(1, games // FEWER_GAMES_A_COMPONENT), keys))
    return pl.concat(rows)


def _seats_and_leads(experiment: Experiment, games: int) -> pl.DataFrame:
    moments = experiment.new_moments()
    for results in experiment.play(
        STAGE, experiment.deals(games, first=FIRST_DEAL), events=["standing"]
    ):
        leader_wins = race_of(results).leader_wins
        rounds = leader_wins.shape[1]
        at_half_time = leader_wins[:, (rounds - 1) // 2]
        moments.add(results.first_deal, np.column_stack([results.win_shares, at_half_time]))
    if experiment.players == 1:
        headlines = ["goal met", "forecast right"]
    else:
        headlines = [f"{ordinal(seat)} seat wins" for seat in range(experiment.players)]
        headlines.append("leader at half time wins")
    return _rows(experiment, "Seats and leads", headlines, moments.estimate().as_shares())


def _components(experiment: Experiment, games: int, keys: list[str]) -> pl.DataFrame:
    deals = experiment.deals(games, games_a_deal=experiment.players, first=FIRST_DEAL)
    losses = losses_by_denial(experiment, [Denial([key]) for key in keys], deals, stage=STAGE)
    headlines = [f"lost without {name_of(experiment.rules, key)}" for key in keys]
    return _rows(experiment, "The strongest components", headlines, losses.win_share)


def _rows(
    experiment: Experiment, group: str, headlines: list[str], shares: Estimates
) -> pl.DataFrame:
    """Rows of the table. Their ``standard_error`` and ``freedom`` serve only ``_disagrees``."""
    return new_table(
        {
            "headline": headlines,
            "group": group,
            "agent": experiment.agent.name,
            "unit": "share",
            **main_columns("value", shares),
            "standard_error": shares.standard_error,
            "freedom": shares.freedom,
        }
    )
