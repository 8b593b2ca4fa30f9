"""Says which pairs of components are worth much more, or much less, together than apart."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from meeplesim._base.text import capitalised, counted
from meeplesim._stats.significance import SIGNIFICANCE
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._commands import Commands
from meeplesim.studies._measured import SHARE_THAT_MATTERS
from meeplesim.studies._present.answer import Answer, Headline, Layout, Topic
from meeplesim.studies._present.cells import (
    CHANGE,
    PERCENTAGE_POINTS,
    Column,
    Row,
    format_estimate,
)
from meeplesim.studies._present.charts import DotChart, Reference, dots_of
from meeplesim.studies._present.words import listed_briefly, percent, percentage_points

QUESTION = "Is any pair of components broken together?"
METHOD = (
    "Free games first show which pairs go with a higher or a lower score than the two would add up "
    "to. That is only observed, so the most striking pairs are tested on fresh deals. There the "
    "rivals are denied both components, and one player may take both, only one, or neither. The "
    "bonus is the lead in VP that both bring, less what each brings alone. It is also given as the "
    "wins that so many VP are worth in an ordinary game. A frame part or a board is told apart "
    "by who was dealt it, and a scoring card by deals with it and without. All players share two "
    "such cards, so their bonus is in the mean score. A pair stands out if its interval lies "
    "outside the tolerance for each of its copies, and Holm's correction leaves it significant. A "
    "combination that the agents never find cannot show."
)
FLAGS = ("better together", "worse together")
MAX_TOLD_IN_FULL = 2
MAX_NAMED = 4


@dataclass(frozen=True, kw_only=True)
class Combos:
    table: pl.DataFrame
    entries: Mapping[str, CatalogueEntry]
    screened: int
    """How many pairs came together often enough to be screened."""
    tolerance: float
    """It is a win share, or solo a number of victory points."""
    players: int
    commands: Commands


def present_combos(combos: Combos) -> Answer:
    rows = combos.table.rows(named=True)
    better = [row for row in rows if row["verdict"] == "better together"]
    worse = [row for row in rows[::-1] if row["verdict"] == "worse together"]
    sentences = [*_better(better, combos), *_worse(worse, combos)] or [_no_flag(combos)]
    sentences += _undecided(combos)
    topic = Topic("Pairs", sentences)
    charts = [_chart(combos)] if rows else []
    layout = Layout(_columns(combos), charts, METHOD)
    headlines = [_headline(row, combos) for row in better[:1]]
    return Answer(QUESTION, [topic], combos.table, layout, headlines=headlines)


def _headline(row: Row, combos: Combos) -> Headline:
    sentence = (
        f"{capitalised(_names(row, combos))} are worth more together than apart, "
        f"by {_bonus(row, combos)}."
    )
    # Few games bring a pair together, so it is less grave than one component with such a bonus.
    return Headline(sentence, 2 * SHARE_THAT_MATTERS)


def _has_copies(combos: Combos) -> bool:
    return bool((combos.table["copies"] > 1).any())


def _columns(combos: Combos) -> list[Column]:
    unit, style = ("VP", ".1f") if combos.players == 1 else ("percentage points", PERCENTAGE_POINTS)
    columns = [
        Column("One", "first_name"),
        Column("The other", "second_name"),
        *([Column("Copies", "copies", ".0f")] if _has_copies(combos) else []),
        Column("Verdict", "verdict"),
        Column(f"Bonus for both, in {unit}", "synergy", style, main=True),
    ]
    if combos.players == 1:
        return columns
    return [
        *columns,
        Column("In VP", "points", CHANGE),
        Column("Wins with both", "wins_with_both", ".0%"),
        Column("With the one", "wins_with_first", ".0%"),
        Column("With the other", "wins_with_second", ".0%"),
    ]


def _names(row: Row, combos: Combos) -> str:
    first, second = (combos.entries[row[place]] for place in ("first", "second"))
    if first.kind == second.kind:
        return f"the {first.kind.plural} {first.name} and {second.name}"
    return f"{first.full_name} and {second.full_name}"


def _bonus(row: Row, combos: Combos) -> str:
    points = f"{format_estimate(row, 'points', '.1f')} VP"
    if combos.players == 1 or row["synergy"] is None:
        return points
    return f"{points}, which is worth {percentage_points(row['synergy'], 'z.0f')} of wins"


def _experiment(row: Row, combos: Combos) -> str:
    entries = [combos.entries[row[place]] for place in ("first", "second")]
    cards = sum(entry.kind.felt_after == "dealt" for entry in entries)
    if cards == 2:
        return f"Where both are laid out, the mean bonus for a player is {_bonus(row, combos)}."
    bonus = f"The bonus for both is {_bonus(row, combos)}."
    if cards or combos.players == 1:
        return bonus
    return (
        f"{bonus} A player who alone may have both wins {percent(row['wins_with_both'])} of games, "
        f"against {percent(row['wins_with_first'])} with only {row['first_name']}, and "
        f"{percent(row['wins_with_second'])} with only {row['second_name']}."
    )


def _observed(row: Row, combos: Combos) -> str:
    if row["wins_together"] is None:
        return "In free play no player ended up with both."
    outcome = "meet the goal in" if combos.players == 1 else "win"
    return (
        f"In free play {percent(row['together'])} of players end up with both, and they {outcome} "
        f"{percent(row['wins_together'])} of their games."
    )


def _better(rows: Sequence[Row], combos: Combos) -> list[str]:
    sentences = []
    for row in rows[:MAX_TOLD_IN_FULL]:
        sentences.append(
            f"{capitalised(_names(row, combos))} are worth more together than apart. "
            f"{_experiment(row, combos)} {_observed(row, combos)}"
        )
    if others := rows[MAX_TOLD_IN_FULL:]:
        sentences.append(f"Also better together: {_listed(others)}.")
    if rows:
        keys = combos.commands.keys_of(rows[0]["second"])
        sentences.append(
            "If that is not meant, change what makes one feed the other, since fewer VP would also "
            f"hurt each alone. This lists the values of {rows[0]['second_name']}: {keys}"
        )
    return sentences


def _worse(rows: Sequence[Row], combos: Combos) -> list[str]:
    if not rows:
        return []
    top, *others = rows
    sentences = [
        f"{capitalised(_names(top, combos))} are worth less together than apart, as when two do "
        f"the same job. {_experiment(top, combos)} That need not be a fault."
    ]
    return sentences + ([f"Also worse together: {_listed(others)}."] if others else [])


def _listed(rows: Sequence[Row]) -> str:
    pairs = [f"{row['first_name']} with {row['second_name']}" for row in rows]
    return listed_briefly(pairs, MAX_NAMED)


def _no_flag(combos: Combos) -> str:
    if combos.table.is_empty():
        return "No two components came to one player often enough to be judged as a pair."
    return (
        f"No pair stands out. We screened {counted(combos.screened, 'pair')}, and tested the "
        f"{len(combos.table)} most striking."
    )


def _undecided(combos: Combos) -> list[str]:
    """Only a pair that clearly has some bonus is named, lest a harmless one be blamed."""
    undecided = combos.table.filter(verdict="undecided")
    helping = undecided.filter(pl.col("points") > 0, pl.col("p_value") < SIGNIFICANCE)
    sentences = [
        f"{capitalised(_names(row, combos))} help each other, but perhaps not by enough to matter. "
        f"The bonus is {_bonus(row, combos)}.{_copies(row)}"
        for row in helping.head(1).rows(named=True)
    ]
    if others := len(undecided) - len(sentences):
        so_many = counted(others, "other tested pair" if sentences else "tested pair")
        sentences.append(f"These games were not enough to judge {so_many}.")
    return sentences


def _copies(row: Row) -> str:
    """Why a bonus that looks large may be within the tolerance."""
    return f" That is for all {row['copies']} copies together." if row["copies"] > 1 else ""


def _chart(combos: Combos) -> DotChart:
    rows = combos.table.rows(named=True)
    # Two scoring cards have a bonus in VP only.
    in_wins = combos.players > 1 and not combos.table["synergy"].has_nulls()
    has_one_band = (in_wins or combos.players == 1) and not _has_copies(combos)
    return DotChart(
        title="The pairs that were tested",
        axis=f"Bonus for having both, in {'percentage points' if in_wins else 'VP'}",
        labels=[f"{row['first_name']} + {row['second_name']}" for row in rows],
        series={"bonus": dots_of(combos.table, "synergy" if in_wins else "points")},
        unit="percentage points" if in_wins else "number",
        reference=Reference(0, "no bonus", combos.tolerance if has_one_band else 0),
        flagged=[row["verdict"] in FLAGS for row in rows],
        pale=[row["p_value"] is None or row["p_value"] >= SIGNIFICANCE for row in rows],
    )
