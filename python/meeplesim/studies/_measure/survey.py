"""Measures a whole set at once: how far each component is from typical, and how much it is used."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import polars as pl

from meeplesim._stats.estimates import Estimates
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._measure.dealt import DealtTally
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.in_play import shares_in_play
from meeplesim.studies._measure.judging import against_the_typical, with_medians
from meeplesim.studies._measure.losses import denied_rows, loss_rows
from meeplesim.studies._measure.tallies import Tallies, Tally
from meeplesim.studies._measure.usage import UsageTally

# The ordinary games, which show the use and the seats, are so many times those for one component.
FREE_GAMES_FACTOR = 2
# What is dealt is measured in the ordinary games, and needs more of them.
FREE_GAMES_FACTOR_IF_DEALT = 4


class Survey(NamedTuple):
    table: pl.DataFrame
    """The columns of ``against_the_typical``, and each component's ``use`` with an interval."""
    seats: Estimates
    """Each seat's win share."""
    score: Estimates
    """The mean score of all seats."""


def survey_of(
    experiment: Experiment,
    entries: Sequence[CatalogueEntry],
    games: int,
    first_deal: int,
    favoured: Collection[str],
    free_factor: int = FREE_GAMES_FACTOR,
) -> Survey:
    """The entries must be whole kinds, since each is set against the median of its peers."""
    roles = experiment.game.components
    dealt = [entry for entry in entries if roles[entry.key] == "dealt"]
    chosen = [entry for entry in entries if roles[entry.key] != "dealt"]

    by_name: dict[str, Tally[Any]] = {"usage": UsageTally(experiment)}
    if dealt:
        by_name["dealt"] = DealtTally(experiment, [entry.key for entry in dealt])
    tallies = Tallies(by_name)
    factor = max(free_factor, FREE_GAMES_FACTOR_IF_DEALT) if dealt else free_factor
    deals = experiment.deals(factor * games, first=first_deal)
    seats, score = _play_freely(experiment, deals, tallies)

    parts = [loss_rows(dealt, "dealt", tallies.result("dealt"), games)] if dealt else []
    if chosen:
        denied = denied_rows(
            experiment, chosen, games, favoured=favoured, first_deal=first_deal, counts_lifted=False
        )
        parts.append(denied.rows)
    rows = with_medians(pl.concat(parts), experiment.catalogue.entries)
    rows = against_the_typical(rows, by_points=experiment.players == 1).drop("_freedom")
    rows = _with_use(rows, experiment, tallies.result("usage").table)
    return Survey(rows.sort("component"), seats, score)


def _play_freely(
    experiment: Experiment, deals: range, tallies: Tallies
) -> tuple[Estimates, Estimates]:
    win_shares = experiment.new_moments()
    scores = experiment.new_moments()
    for results in experiment.play("Usage", deals, events=tallies.event_kinds):
        win_shares.add(results.first_deal, results.win_shares)
        scores.add(results.first_deal, results.scores.mean(axis=1, keepdims=True))
        tallies.add(results)
    return win_shares.estimate().as_shares(), scores.estimate()


def _with_use(rows: pl.DataFrame, experiment: Experiment, usage: pl.DataFrame) -> pl.DataFrame:
    """Add each component's ``use`` in the games that have it, and whether it ``is_dead``."""
    entries = [experiment.catalogue.entries[key] for key in rows["component"]]
    turns_up_seldom = pl.Series([entry.kind.felt_after is not None for entry in entries])
    # A solo player digs out only some of the rooms.
    counts_offers = turns_up_seldom | (experiment.players == 1)
    in_play = pl.Series([shares_in_play(experiment.game)[entry.key] for entry in entries])
    joined = rows.join(usage, on="component", how="left", maintain_order="left")

    def use(suffix: str) -> pl.Series:
        in_its_games = (joined[f"in_games{suffix}"] / in_play).fill_nan(None).clip(0, 1)
        return joined[f"when_on_offer{suffix}"].zip_with(counts_offers, in_its_games)

    return rows.with_columns(
        use=use(""), use_low=use("_low"), use_high=use("_high"), is_dead=joined["is_dead"]
    )
