"""Says what each component brings when it is used or scored."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from meeplesim._base.text import capitalised, listed
from meeplesim.studies._catalogue import CatalogueEntry, ComponentKind, rows_by_kind
from meeplesim.studies._present.answer import Answer, Layout, without_heading
from meeplesim.studies._present.cells import NUMBER, SHARE, Column, Row
from meeplesim.studies._present.charts import DotChart, Reference, both_ends, dots_of, labels_of
from meeplesim.studies._present.words import listed_briefly, percent

QUESTION = "What does each component earn?"
COLUMNS = [
    Column("Component", "name"),
    Column("Kind", "kind"),
    Column("Uses in a game", "uses", NUMBER),
    Column("Uses once taken", "uses_a_pick", NUMBER),
    Column("VP for each use", "points", NUMBER, main=True),
    Column("Give or take", "spread", NUMBER),
    Column("Fined", "fined", SHARE),
    Column("Goods for each use", "yields", is_long=True),
    Column("Rules", "text", is_long=True),
]
METHOD = (
    "A use is one use of a room or an action tile, or one scoring of a card or a frame part. Its "
    "VP are what it gives less its fines, and gold counts as VP. A room's printed VP are left out. "
    "Goods are what was really gained, less what was paid. Give or take is the standard deviation "
    "from use to use. A card or a frame part is dead if it clearly brings something in under 5% of "
    "its scorings."
)
MAX_NAMED = 6
# A component is rich if it brings so many times the points of this quantile of its kind.
FAR_MORE = 2
GOOD_ONES = 0.75
# A smaller mean amount of a good, or of points, is not worth a mention.
LEAST_YIELD = 0.05


@dataclass(frozen=True)
class Earnings:
    table: pl.DataFrame
    entries: Mapping[str, CatalogueEntry]


def present_earnings(earnings: Earnings) -> Answer:
    table = with_yields(earnings.table)
    by_kind = rows_by_kind(table.drop_nulls("points"), earnings.entries)
    sentences = [each for kind, rows in by_kind.items() for each in _sentences(rows, kind)]
    charts = [_chart(rows, kind) for kind, rows in by_kind.items()]
    return Answer(QUESTION, without_heading(*sentences), table, Layout(COLUMNS, charts, METHOD))


def with_yields(table: pl.DataFrame) -> pl.DataFrame:
    yields = [_yields(row) for row in table.rows(named=True)]
    return table.with_columns(yields=pl.Series(yields, dtype=pl.String))


def dead_by_earnings(earnings: Earnings) -> dict[str, str]:
    """The components that hardly ever bring anything, each with that in words."""
    keys = earnings.table.filter("is_dead").sort("points")["component"]
    return dict.fromkeys(keys, "hardly ever brings anything")


def rich_by_earnings(earnings: Earnings) -> dict[str, str]:
    """What only scores, and clearly brings far more than its kind, each with that in words.

    A ban can miss a card that few players ever get to score.
    """
    scorers = [key for key, entry in earnings.entries.items() if entry.kind.only_scores]
    rows = earnings.table.filter(pl.col("component").is_in(scorers)).with_columns(
        good=pl.col("points").quantile(GOOD_ONES).over("kind")
    )
    rich = rows.filter(pl.col("low") > FAR_MORE * pl.col("good").clip(1))
    return {
        row["component"]: (
            f"brings {row['points']:.1f} VP each time that it is scored, where a good one of its "
            f"kind brings {row['good']:z.1f}"
        )
        for row in rich.sort("points", descending=True).rows(named=True)
    }


def _yields(row: Row) -> str | None:
    """The mean goods of a use, such as "+2.9 gold, -1.0 wood"."""
    amounts = {
        name.removeprefix("yield_"): amount
        for name, amount in row.items()
        if name.startswith("yield_") and abs(amount or 0) >= LEAST_YIELD
    }
    gains_first = sorted(amounts.items(), key=lambda pair: -pair[1])
    return ", ".join(f"{amount:+.1f} {good}" for good, amount in gains_first) or None


def _sentences(rows: pl.DataFrame, kind: ComponentKind) -> list[str]:
    opening = f"{capitalised(kind.plural)}:"
    if not kind.only_scores:
        busiest = rows.sort("uses").row(-1, named=True)
        richest = rows.sort("points_a_game").row(-1, named=True)
        goods = f" Each use brings {richest['yields']}." if richest["yields"] else ""
        sentence = f"{opening} {busiest['name']} is used most, {busiest['uses']:.1f} times a game."
        if richest["points_a_game"] >= LEAST_YIELD:
            earned = f"{richest['points_a_game']:.1f} VP a game"
            sentence += f" {richest['name']} earns most, {earned}.{goods}"
        return [sentence]
    ranking = rows.sort("points")
    ends = [ranking.row(-1, named=True), ranking.row(0, named=True)]
    named = listed(f"{row['name']} {row['points']:z.1f} VP" for row in ends)
    sentences = [
        f"{opening} each time that they are scored, the best and the worst bring: {named}."
    ]
    most_fined = rows.sort("fined").row(-1, named=True)
    if most_fined["fined"]:
        share = percent(most_fined["fined"])
        sentences[0] += f" {most_fined['name']} is fined most often, in {share} of its scorings."
    if dead := ranking.filter("is_dead")["name"].to_list():
        sentences.append(
            f"Dead, since they hardly ever bring anything: {listed_briefly(dead, MAX_NAMED)}."
        )
    return sentences


def _chart(all_rows: pl.DataFrame, kind: ComponentKind) -> DotChart:
    column = "points" if kind.only_scores else "uses"
    rows, title = both_ends(all_rows.sort(column, descending=True), capitalised(kind.plural))
    return DotChart(
        title=title,
        axis="VP each time that it is scored" if kind.only_scores else "Uses in a game",
        labels=labels_of(rows),
        series={column: dots_of(rows, column)},
        unit="number",
        reference=Reference(0, "nothing") if kind.only_scores else None,
        flagged=rows["is_dead"].to_list(),
    )
