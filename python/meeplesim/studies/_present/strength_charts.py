"""The charts of what is lost without each component. None draws noise as a ranking."""

from __future__ import annotations

from collections.abc import Mapping

import polars as pl

from meeplesim._base.text import capitalised
from meeplesim._stats.significance import SIGNIFICANCE
from meeplesim.studies._catalogue import ComponentKind
from meeplesim.studies._present.charts import MAX_ROWS, Dot, DotChart, Reference, dots_of, labels_of


def charts_of(
    table: pl.DataFrame,
    figures: pl.DataFrame | None,
    kinds: Mapping[str, ComponentKind],
    tolerance: float,
    *,
    is_solo: bool,
) -> list[DotChart]:
    ranked = table.filter(pl.col("method") != "laid out")
    charts = []
    for section, kind in kinds.items():
        rows = ranked.filter(kind=section)
        if not rows.is_empty():
            charts.append(_loss_chart(rows, capitalised(kind.plural), tolerance, is_solo=is_solo))
        if figures is not None and section in figures["kind"]:
            charts.append(_feature_chart(figures.filter(kind=section), kind.plural))
    return charts


def _loss_chart(all_rows: pl.DataFrame, title: str, tolerance: float, *, is_solo: bool) -> DotChart:
    loss, typical = ("points_lost", "median_points") if is_solo else ("win_share_lost", "median")
    rows = _in_order(all_rows, loss, typical)
    if len(rows) < len(all_rows):
        title += f": the {len(rows)} of {len(all_rows)} that stand out most"
        title += ", or are yours" if rows["edited"].any() else ""

    series = {"this one": dots_of(rows, loss)}
    reference = None
    if rows[typical].n_unique() > 1:
        series["typical of its peers"] = [Dot(value, None, None) for value in rows[typical]]
    elif rows[typical][0] is None:
        reference = Reference(0, "no loss")
    else:
        reference = Reference(rows[typical][0], "typical", tolerance)
    wins = "Extra wins when dealt it" if "dealt" in rows["method"] else "Wins lost without it"
    return DotChart(
        title=title,
        axis="VP lost without it" if is_solo else f"{wins}, in percentage points",
        labels=labels_of(rows),
        series=series,
        unit="number" if is_solo else "percentage points",
        reference=reference,
        flagged=[verdict in ("strong", "weak") for verdict in rows["verdict"]],
        pale=rows["is_chance"].to_list(),
    )


def _in_order(rows: pl.DataFrame, loss: str, typical: str) -> pl.DataFrame:
    """Those that clearly differ from the typical are ranked. The rest stand between, by name."""
    above = pl.col(loss) - pl.col(typical).fill_null(0)
    rows = rows.with_columns(is_chance=(pl.col("p_value") >= SIGNIFICANCE).fill_null(value=False))
    rows = rows.sort(~pl.col("is_chance"), above.abs(), descending=True, nulls_last=True)
    rank = pl.when("is_chance").then(0).otherwise(-above)
    rows = rows.filter(pl.col("edited") | (pl.int_range(pl.len()) < MAX_ROWS))
    return rows.sort(rank, "name", nulls_last=True)


def _feature_chart(rows: pl.DataFrame, plural: str) -> DotChart:
    rows = rows.with_columns(is_chance=pl.col("p_value") >= SIGNIFICANCE)
    rank = pl.when("is_chance").then(0).otherwise(pl.col("typical") - pl.col("value"))
    rows = rows.sort(rank, "feature")
    return DotChart(
        title=f"{capitalised(plural)}, by what they show",
        axis="Wins lost without one such tile, in percentage points",
        labels=rows["feature"].to_list(),
        series={"lost": dots_of(rows, "value")},
        unit="percentage points",
        reference=Reference(rows["typical"][0], "typical"),
        pale=rows["is_chance"].to_list(),
    )
