"""Judges each component's loss against what is typical of its peers."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from meeplesim._stats.significance import SIGNIFICANCE, holm, p_values
from meeplesim._stats.verdicts import growth_to_decide, to_two_digits, verdict
from meeplesim.studies._catalogue import CatalogueEntry

# Fewer components than this give no median to judge by, unless they are a whole peer group.
MIN_FOR_A_MEDIAN = 5
# The median of normal values is so many times as unsure as their mean.
MEDIAN_IS_LESS_SURE = math.sqrt(math.pi / 2)

# An undecided component may be far too strong if its interval lies above the typical, and reaches
# so many tolerances beyond it.
FAR = 5

# The columns that a verdict goes by: the loss, its typical size, its interval and its errors.
_ROLES = ("loss", "typical", "low", "high", "standard_error", "sampling_error", "agent_error")
_BY_WINS = ("win_share_lost", "median", "low", "high", "_standard_error", *_ROLES[-2:])
_BY_POINTS = (
    "points_lost",
    "median_points",
    "points_lost_low",
    "points_lost_high",
    "_points_standard_error",
    "_points_sampling_error",
    "_points_agent_error",
)


def with_medians(rows: pl.DataFrame, entries: Mapping[str, CatalogueEntry]) -> pl.DataFrame:
    """Add what is typically lost without so many copies of a component's peers.

    Denying anything useful costs something, so a loss means little by itself.
    """
    sizes = Counter(entry.peer_group for entry in entries.values() if entry.only_way_to is None)
    own = [entries[key] for key in rows["component"]]
    rows = rows.with_columns(
        like=pl.Series(
            [None if entry.only_way_to else entry.peer_group for entry in own], dtype=pl.String
        ),
        copies=pl.Series([entry.copies for entry in own]),
    )
    # A single component cannot be judged against itself.
    enough = {peers: max(2, min(MIN_FOR_A_MEDIAN, size)) for peers, size in sizes.items()}
    enough["group"] = MIN_FOR_A_MEDIAN
    needed = pl.col("like").replace_strict(enough, default=None, return_dtype=pl.Int64)
    can_judge = pl.col("win_share_lost").count().over("like", "method") >= needed

    def typical(name: str) -> pl.Expr:
        a_copy = (pl.col(name) / pl.col("copies")).median().over("like", "method")
        return pl.when(can_judge).then(a_copy * pl.col("copies"))

    return rows.with_columns(median=typical("win_share_lost"), median_points=typical("points_lost"))


def against_the_typical(rows: pl.DataFrame, *, by_points: bool) -> pl.DataFrame:
    """For each row of ``with_medians``: how far it lies ``above`` the typical, with a ``p_value``.

    That is the main value. Every command judges a component by it.
    """
    columns = dict(zip(_ROLES, _BY_POINTS if by_points else _BY_WINS, strict=True))
    rows = rows.select("component", "edited", "like", "method", "copies", "_freedom", **columns)
    # The median is an estimate too, and its error grows with the copies that it is multiplied by.
    error_a_copy = (pl.col("standard_error") / pl.col("copies")).median() / pl.len().sqrt()
    typicals_error = MEDIAN_IS_LESS_SURE * error_a_copy.over("like", "method") * pl.col("copies")
    widening = (1 + (typicals_error / pl.col("standard_error")) ** 2).sqrt()
    above = pl.col("loss") - pl.col("typical")
    half_width = widening * (pl.col("high") - pl.col("loss"))
    rows = rows.select(
        "component",
        "edited",
        "_freedom",
        pl.col("standard_error", "sampling_error", "agent_error") * widening,
        above=above,
        low=above - half_width,
        high=above + half_width,
    )
    distance = rows["above"].abs().to_numpy()
    chances = p_values(distance, rows["standard_error"].to_numpy(), rows["_freedom"].to_numpy())
    chances = np.where(distance == 0, 1, chances)
    # A designer asks about the edits in any case, so the many others must not drown them.
    for family in (rows["edited"].to_numpy(), ~rows["edited"].to_numpy()):
        chances[family] = holm(chances[family])
    return rows.drop("edited").with_columns(p_value=chances).fill_nan(None)


def with_verdicts(rows: pl.DataFrame, tolerance: float, *, by_points: bool) -> pl.DataFrame:
    """Add the columns from ``above`` to ``games_to_decide``, and drop the helping ones."""
    judged = against_the_typical(rows, by_points=by_points)
    each_row = judged.with_columns(games=rows["_games"]).rows(named=True)
    verdicts = pl.Series([_verdict(row, tolerance) for row in each_row], dtype=pl.String)
    needed = [
        _games_to_decide(row, tolerance) if verdict == "undecided" else None
        for row, verdict in zip(each_row, verdicts, strict=True)
    ]
    reaches_far = (judged["low"] > 0) & (judged["high"] > FAR * tolerance)
    # Among a hundred printed components, chance alone would make some look so.
    is_singled_out = rows["edited"] | (judged["p_value"] < SIGNIFICANCE)
    is_suspect = (verdicts == "undecided") & reaches_far & is_singled_out
    return rows.select(pl.exclude("^_.*$")).with_columns(
        above=judged["above"],
        above_low=judged["low"],
        above_high=judged["high"],
        p_value=judged["p_value"],
        verdict=verdicts,
        may_be_far_too_strong=is_suspect.fill_null(value=False),
        games_to_decide=pl.Series(needed, dtype=pl.Int64),
    )


def _verdict(row: Mapping[str, Any], tolerance: float) -> str | None:
    if row["low"] is None:
        return None
    return verdict_among_many(row, 0, tolerance, ("weak", "in line", "strong"))


def verdict_among_many(
    row: Mapping[str, Any], centre: float, tolerance: float, words: tuple[str, str, str]
) -> str:
    """The word for a row that lies below the tolerance, within it or above it, or "undecided".

    Among many rows, some would lie outside by chance. So the corrected ``p_value`` must agree.
    """
    below, within, above = words
    alone = verdict(row["low"], row["high"], centre, tolerance)
    if alone == "fair":
        return within
    if alone == "undecided" or row["p_value"] is None or row["p_value"] >= SIGNIFICANCE:
        return "undecided"
    return above if row["low"] > centre else below


def _games_to_decide(row: Mapping[str, Any], tolerance: float) -> int | None:
    agent_error = row["agent_error"] or 0
    # A lottery's interval also allows for the interplay of its bans, which no games shrink.
    squared_rest = (row["high"] - row["above"]) ** 2 - row["sampling_error"] ** 2 - agent_error**2
    to_the_limit = abs(row["above"]) - tolerance
    growth = growth_to_decide(
        to_the_limit=math.sqrt(max(0, to_the_limit**2 - squared_rest)),
        sampling_error=row["sampling_error"],
        agent_error=agent_error,
        freedom=row["_freedom"],
    )
    return None if growth is None else to_two_digits(row["games"] * growth)
