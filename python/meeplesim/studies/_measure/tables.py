"""How estimates become the columns of a table."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import polars as pl

from meeplesim._stats.estimates import Estimates, Floats
from meeplesim.studies._catalogue import CatalogueEntry

Unit: TypeAlias = Literal["share", "number"]


class Metric(NamedTuple):
    """What one row of a table estimates."""

    name: str
    unit: Unit


def new_table(columns: Mapping[str, Any]) -> pl.DataFrame:
    """A table in which what cannot be estimated is null."""
    return pl.DataFrame(dict(columns)).fill_nan(None)


def main_columns(name: str, estimates: Estimates) -> dict[str, Floats]:
    """The columns of a table's main value. Its interval is plain ``low`` and ``high``."""
    return {
        name: estimates.mean,
        "low": estimates.low,
        "high": estimates.high,
        "sampling_error": estimates.sampling_error,
        "agent_error": estimates.agent_error,
    }


def side_columns(name: str, estimates: Estimates) -> dict[str, Floats]:
    """The columns of any other value."""
    return {name: estimates.mean, f"{name}_low": estimates.low, f"{name}_high": estimates.high}


def unknown_columns(name: str, rows: int) -> dict[str, Floats]:
    """The ``side_columns`` of a value that was not measured."""
    return dict.fromkeys((name, f"{name}_low", f"{name}_high"), np.full(rows, np.nan))


def component_columns(entries: Sequence[CatalogueEntry]) -> dict[str, pl.Series]:
    """The columns that say which component each row is about."""
    columns: dict[str, Sequence[str | None]] = {
        "component": [entry.key for entry in entries],
        "name": [entry.name for entry in entries],
        "kind": [entry.section for entry in entries],
        "text": [entry.text or None for entry in entries],
    }
    texts = {name: pl.Series(values, dtype=pl.String) for name, values in columns.items()}
    return texts | {"edited": pl.Series([entry.is_edited for entry in entries], dtype=pl.Boolean)}


def figures_table(metrics: Sequence[Metric], estimates: Estimates) -> pl.DataFrame:
    """A finding's further ``figures``, with a row for each metric."""
    units = [metric.unit for metric in metrics]
    is_share = np.array(units) == "share"
    shares = estimates.as_shares()
    columns = main_columns("value", estimates)
    columns["low"] = np.where(is_share, shares.low, estimates.low)
    columns["high"] = np.where(is_share, shares.high, estimates.high)
    return new_table({"metric": [metric.name for metric in metrics], "unit": units, **columns})
