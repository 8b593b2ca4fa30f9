"""Says what changes from one pack to another: the edits, the seats, the components and the rest."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

import polars as pl

from meeplesim._base.text import capitalised, listed, ordinal
from meeplesim._stats.verdicts import worst_gap
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._present.answer import Answer, Layout, Topic
from meeplesim.studies._present.cells import (
    BY_UNIT,
    NUMBER,
    PERCENTAGE_POINTS,
    Column,
    Row,
    ShownTable,
    show_table,
)
from meeplesim.studies._present.charts import Dot, DotChart, Reference, dots_of
from meeplesim.studies._present.edits import edits_in_brief, edits_table
from meeplesim.studies._present.words import percent, percentage_points

QUESTION = "What changes from one pack to the other?"
COLUMNS = [
    Column("Figure", "name"),
    Column("Before", "a", BY_UNIT),
    Column("After", "b", BY_UNIT),
    Column("Change", "difference", BY_UNIT, main=True),
    Column("More than chance", "moved"),
]
METHOD = (
    "Both packs are played on the same deals, and differences are taken by deal. The agents of "
    "each side practise on its own pack until they stop improving. A figure has moved if Holm's "
    "correction over all figures leaves its change significant. The strength of what was edited, "
    "and of what moved most, is then measured on fresh deals, by denying it to one player, or "
    "by the players who were dealt it. Only the games that have it count."
)
MAX_MOVES_NAMED = 4
MAX_ROWS_A_CHART = 12
# Seats whose shares lie this near to even have no advantage to speak of.
NO_ADVANTAGE = 0.01


class Difference(TypedDict):
    """One value in which two packs differ, as in the JSON. It is None in a pack that lacks it."""

    key: str
    a: object
    b: object


# In a comparison, the metric of a component is this and its key.
PICKS_OF = "picks of "


class Side(NamedTuple):
    """One pack of a comparison."""

    name: str
    entries: Mapping[str, CatalogueEntry]


@dataclass(frozen=True, kw_only=True)
class Comparison:
    table: pl.DataFrame
    figures: pl.DataFrame | None
    """The strength of each component that has changed or moved."""
    players: int
    a: Side
    b: Side
    differences: list[Difference]
    edits: Sequence[Row]
    """The same in words, as ``Pack.diff()`` gives them."""
    warnings: list[str]
    """They name the differences that apply only to another number of players."""


def present_comparison(comparison: Comparison) -> Answer:
    names = [_name_of(metric, comparison) for metric in comparison.table["metric"]]
    table = comparison.table.with_columns(name=pl.Series(names, dtype=pl.String))
    components = _components(comparison)
    topics = [
        Topic("The edits", [_edits(comparison), *comparison.warnings]),
        Topic("Your own figures", _moves(table.filter("moved", group="own"))),
        Topic("Seats", _seats(table.filter(group="seats"))),
        Topic("Components", _greatest_moves(components, comparison)),
        Topic("Scores", _moves(table.filter("moved", group="scores"))),
        Topic("How sure this is", _certainty(table)),
    ]
    tables = [
        edits_table(comparison.edits, "Every edit"),
        _components_table(components, comparison),
    ]
    leading = [table for table in tables if table.rows]
    charts = list(_charts(comparison, components))
    layout = Layout(COLUMNS, charts, METHOD, leading, shows_figures=False)
    topics = [topic for topic in topics if topic.sentences]
    return Answer(QUESTION, topics, table, layout, comparison.figures)


def _edits(comparison: Comparison) -> str:
    before, after = f"“{comparison.a.name}”", f"“{comparison.b.name}”"
    if not comparison.edits:
        return f"{after} has the same values as {before}."
    return f"From {before} to {after}: {edits_in_brief(comparison.edits)}"


def _entry_of(key: str, comparison: Comparison) -> CatalogueEntry | None:
    return comparison.b.entries.get(key) or comparison.a.entries.get(key)


def _greatest_moves(components: pl.DataFrame, comparison: Comparison) -> list[str]:
    """A new component has moved by all of its strength. The table below has the others too."""
    move = pl.coalesce("value", "b", "a").abs()
    rows = components.sort(move, descending=True, nulls_last=True, maintain_order=True)
    sentences = [_component(row, comparison) for row in rows.head(MAX_MOVES_NAMED).rows(named=True)]
    if others := len(rows) - len(sentences):
        sentences.append(f"The table has {others} more, whose strength has moved less.")
    return sentences


def _seats(seats: pl.DataFrame) -> list[str]:
    if seats.is_empty():
        return []
    before, after = seats["a"], seats["b"]
    sentence = (
        f"The seats win {listed(f'{share:.1%}' for share in after)} of games, where they won "
        f"{listed(f'{share:.1%}' for share in before)}."
    )
    if not seats["moved"].any():
        return [f"{sentence} Chance can explain the change."]
    best_before, best_after = before.arg_max() or 0, after.arg_max() or 0
    if best_before != best_after and min(worst_gap(before), worst_gap(after)) > NO_ADVANTAGE:
        sentence += (
            f" The advantage has changed sides, from the {ordinal(best_before)} seat to the "
            f"{ordinal(best_after)}."
        )
    direction = "more" if worst_gap(after) < worst_gap(before) else "less"
    return [
        f"{sentence} They are {direction} even now: the least fair seat is "
        f"{percentage_points(worst_gap(after))} from even, and was {100 * worst_gap(before):.1f}."
    ]


def _components(comparison: Comparison) -> pl.DataFrame:
    """A row for each component that was edited or has moved, with its picks and its strength."""
    picks = comparison.table.filter(group="picks").select(
        "moved", component=pl.col("metric").str.strip_prefix(PICKS_OF), picks_a="a", picks_b="b"
    )
    if comparison.figures is None:
        unknown = dict.fromkeys(("a", "b", "value", "low", "high"), pl.lit(None, pl.Float64))
        rows = picks.filter("moved").head(MAX_MOVES_NAMED).with_columns(**unknown)
    else:
        rows = comparison.figures.join(picks, on="component", how="left", maintain_order="left")
    entries = [_entry_of(key, comparison) for key in rows["component"]]
    return rows.with_columns(
        name=pl.Series([entry and entry.name for entry in entries], dtype=pl.String)
    )


def _component(row: Row, comparison: Comparison) -> str:
    key = row["component"]
    entry = _entry_of(key, comparison)
    assert entry is not None, "one of the packs has it"
    name = capitalised(entry.full_name)
    # Nobody picks what is dealt.
    if row["picks_a"] is None:
        return f"{name} is gone." if key not in comparison.b.entries else _dealt(row, entry)
    before, after = _rate(row["picks_a"], entry), _rate(row["picks_b"], entry)
    participle = entry.kind.participle
    if key not in comparison.b.entries:
        return f"{name} is gone. It was {participle} {before}."
    if key not in comparison.a.entries:
        sentence = f"{name} is new, and is {participle} {after}."
    elif row["moved"]:
        direction = "up" if row["picks_b"] > row["picks_a"] else "down"
        before = _rate(row["picks_a"], entry, short=True)
        sentence = f"{name} is now {participle} {after}, {direction} from {before}."
    else:
        sentence = f"{name} is {participle} {after}, about as before."
    return sentence if row["b"] is None else f"{sentence} {_strength(row, comparison.players)}"


def _dealt(row: Row, entry: CatalogueEntry) -> str:
    if row["b"] is None or row["b_high"] is None:
        return f"Too few players were dealt {entry.full_name}, or too many, to tell its worth."
    sentence = (
        f"Players who are dealt {entry.full_name} win {percentage_points(abs(row['b']))} "
        f"{'less' if row['b'] < 0 else 'more'} of their games than the others"
    )
    if row["a"] is None:
        return f"{sentence}, give or take {100 * (row['b_high'] - row['b']):.1f}."
    return f"{sentence}, where it was {100 * row['a']:+z.1f}, {_stronger_or_not(row)}."


def _stronger_or_not(row: Row) -> str:
    if row["low"] is not None and (row["low"] > 0 or row["high"] < 0):
        return f"so it is {'stronger' if row['value'] > 0 else 'weaker'} now"
    return "which chance can explain"


def _rate(picks: float, entry: CatalogueEntry, *, short: bool = False) -> str:
    if entry.is_picked_once:
        return percent(picks) if short else f"in {percent(picks)} of games"
    return f"{picks:.2f}" if short else f"{picks:.2f} times a game"


def _strength(row: Row, players: int) -> str:
    def outcome(loss: float) -> str:
        return f"{loss:z.1f} VP" if players == 1 else percent(1 / players - loss)

    sentence = f"A player without it {'loses' if players == 1 else 'wins'} {outcome(row['b'])}"
    sentence += "" if players == 1 else " of the games that have it"
    if row["a"] is None:
        return f"{sentence}."
    return f"{sentence}, where it was {outcome(row['a'])}, {_stronger_or_not(row)}."


def _components_table(components: pl.DataFrame, comparison: Comparison) -> ShownTable:
    def texts(entries: Mapping[str, CatalogueEntry]) -> pl.Series:
        found = [entries[key].text if key in entries else None for key in components["component"]]
        return pl.Series(found, dtype=pl.String)

    rows = components.with_columns(
        text_a=texts(comparison.a.entries), text_b=texts(comparison.b.entries)
    )
    rows = rows.with_columns(
        text_a=pl.when(pl.col("text_a").ne_missing(pl.col("text_b"))).then("text_a")
    )
    is_solo = comparison.players == 1
    lost, style = ("VP", NUMBER) if is_solo else ("Percentage points of wins", PERCENTAGE_POINTS)
    columns = [
        Column("Component", "name"),
        Column("Taken in a game, before", "picks_a", NUMBER),
        Column("After", "picks_b", NUMBER),
        Column(f"{lost} lost without it, before", "a", style),
        Column("After", "b", style),
        Column("Rules before, if edited", "text_a", is_long=True),
        Column("Rules now", "text_b", is_long=True),
    ]
    return show_table(rows, columns, "What was edited, or has moved most")


def _moves(moved: pl.DataFrame) -> list[str]:
    """A sentence for each of the greatest moves."""
    ranking = moved.sort(
        pl.col("metric") == "mean score", pl.col("difference").abs(), descending=True
    )
    return [
        f"{capitalised(_in_words(row['metric']))}: {Column('', 'b', BY_UNIT).cell(row)}, "
        f"{'up' if row['difference'] > 0 else 'down'} from {Column('', 'a', BY_UNIT).cell(row)}."
        for row in ranking.head(MAX_MOVES_NAMED).rows(named=True)
    ]


def _name_of(metric: str, comparison: Comparison) -> str:
    entry = _entry_of(metric.removeprefix(PICKS_OF), comparison)
    if entry is None or not metric.startswith(PICKS_OF):
        return metric.replace("points from", "VP from")
    return f"times that {entry.full_name} is {entry.kind.participle}"


def _in_words(metric: str) -> str:
    return metric.replace("points from", "VP from").removeprefix("win share of the ")


def _certainty(table: pl.DataFrame) -> list[str]:
    moved = len(table.filter("moved"))
    sentence = f"Of {len(table)} figures, {moved} moved by more than chance explains."
    leaves_out_zero = (pl.col("low") > 0) | (pl.col("high") < 0)
    if nearly_moved := len(table.filter(~pl.col("moved"), leaves_out_zero)):
        sentence += f" Another {nearly_moved} may have. Four times the `--games` would tell more."
    return [sentence]


def _charts(comparison: Comparison, components: pl.DataFrame) -> Iterator[DotChart]:
    table = comparison.table
    if comparison.players > 1:
        seats = table.filter(group="seats")
        yield DotChart(
            title="Wins by seat",
            axis="Games won",
            labels=[_in_words(metric) for metric in seats["metric"]],
            series={"before": _points(seats["a"]), "after": _points(seats["b"])},
            reference=Reference(1 / comparison.players, "fair"),
        )
    if comparison.figures is not None:
        rows = components.head(MAX_ROWS_A_CHART)
        is_solo = comparison.players == 1
        yield DotChart(
            title="Strength of what was edited or has moved",
            axis="VP lost without it" if is_solo else "Wins lost without it, in percentage points",
            labels=rows["name"].to_list(),
            series={"before": dots_of(rows, "a"), "after": dots_of(rows, "b")},
            unit="number" if is_solo else "percentage points",
            reference=Reference(0, "no loss"),
        )
    numbers = table.filter(pl.col("group") != "seats", unit="number")
    for (group,), rows in numbers.group_by("group", maintain_order=True):
        yield _changes_chart(rows, str(group), comparison)


def _points(values: pl.Series) -> list[Dot]:
    return [Dot(value, None, None) for value in values]


def _changes_chart(metrics: pl.DataFrame, group: str, comparison: Comparison) -> DotChart:
    def label(metric: str) -> str:
        entry = _entry_of(metric.removeprefix(PICKS_OF), comparison) if group == "picks" else None
        return _in_words(metric) if entry is None else entry.name

    size = pl.col("difference").abs().rank("ordinal", descending=True)
    rows = metrics.filter(size.fill_null(len(metrics)) <= MAX_ROWS_A_CHART)
    title = {"own": "Your own figures", "scores": "Scores", "picks": "Times taken in a game"}[group]
    if len(rows) < len(metrics):
        title += f": the {len(rows)} largest changes of {len(metrics)}"
    return DotChart(
        title=title,
        axis="After, less before",
        labels=[label(metric) for metric in rows["metric"]],
        series={"change": dots_of(rows, "difference")},
        unit="number",
        reference=Reference(0, "no change"),
        flagged=rows["moved"].to_list(),
        pale=[not moved for moved in rows["moved"]],
    )
