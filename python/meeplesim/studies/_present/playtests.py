"""Says which level of agent people play like, and whether their seats differ beyond chance."""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from meeplesim._base.text import counted, listed, ordinal
from meeplesim._stats.significance import SIGNIFICANCE
from meeplesim.studies._measured import SHARE_THAT_MATTERS, Log
from meeplesim.studies._present.answer import Answer, Headline, Layout, Topic
from meeplesim.studies._present.cells import CHANGE, Column, Row, format_estimate
from meeplesim.studies._present.charts import DotChart, Reference, dots_of
from meeplesim.studies._present.words import listed_briefly, more_or_less

QUESTION = "Do your playtests look like this?"
COLUMNS = [
    Column("Level", "agent"),
    Column("Mean score", "mean_score", ".1f", main=True),
    Column("People score more by", "gap", CHANGE),
    Column("Fits best", "fits"),
]
METHOD = (
    "Each level of agent plays all seats, and the one whose mean score is nearest the people's "
    "fits best. A seat's lead is its score less the mean of the others. It is tested against 0 "
    "by Student's t over the logged games, with Holm's correction. The games count as independent."
)
MAX_NAMED = 12


@dataclass(frozen=True, kw_only=True)
class Playtests:
    table: pl.DataFrame
    figures: pl.DataFrame
    log: Log


def present_playtests(found: Playtests) -> Answer:
    best = found.table.filter("fits").row(0, named=True)
    sentences = [*_level(found, best), *_seats(found, best), *_what_was_read(found.log)]
    topic = Topic("Your playtests", sentences)
    layout = Layout(COLUMNS, _charts(found, best), METHOD)
    people = found.figures["value"][0]
    headline = Headline(
        f"In your {counted(len(found.log.scores), 'logged game')}, people scored {people:.1f} VP "
        f"on average, which is nearest to {best['agent']}.",
        # The user has asked for it, so it comes before all else that is no fault.
        gravity=SHARE_THAT_MATTERS,
    )
    return Answer(QUESTION, [topic], found.table, layout, found.figures, headlines=[headline])


def _what_was_read(log: Log) -> list[str]:
    games, players = log.scores.shape
    columns = [
        f"the {role} from {listed_briefly([f'“{it}”' for it in headers], MAX_NAMED)}"
        for role, headers in log.columns.items()
        if headers
    ]
    sentences = [f"We read {counted(games, 'play')} in {log.place}, and took {'; '.join(columns)}."]
    for why, names in log.left_out.items():
        sentences.append(f"Left out {why}: {listed_briefly(names, MAX_NAMED)}.")
    seated = int(log.has_seats.sum())
    if players > 1 and not seated:
        sentences.append("The log names no seats, so they are not compared.")
    elif seated < games:
        sentences.append(f"The seats are compared in the {counted(seated, 'play')} that name them.")
    if log.in_hidden_rows:
        sentences.append(
            f"Hidden rows count too, and hold {counted(log.in_hidden_rows, 'play')}. "
            "To leave one out, delete its rows."
        )
    return sentences


def _level(found: Playtests, best: Row) -> list[str]:
    people = format_estimate(found.figures.row(0, named=True), "value", ".1f")
    opening = (
        f"In {counted(len(found.log.scores), 'logged game')}, people scored {people} VP on average."
    )
    nearest = (
        f"{opening} That is nearest to {best['agent']}, which scores {best['mean_score']:.1f}."
    )
    if best["p_value"] is None:
        return [nearest, "So few games cannot tell the levels apart."]
    if best["p_value"] >= SIGNIFICANCE:
        rows = found.table.filter(~found.table["fits"], found.table["p_value"] >= SIGNIFICANCE)
        others = f" With so few games, {listed(rows['agent'])} would fit too." if len(rows) else ""
        return [nearest + others]
    gap = f"People score {more_or_less(best['gap'], 'VP')} than that, which is more than chance."
    if (found.table["gap"] > 0).all():
        return [nearest, f"{gap} They may know a better way to play, or play by other rules."]
    if (found.table["gap"] < 0).all():
        return [nearest, f"{gap} Even random play scores more, so check the log."]
    return [nearest, f"{gap} So they play between two of our levels."]


def _seats(found: Playtests, best: Row) -> list[str]:
    seats = found.figures.drop_nulls("seat")
    if seats.is_empty():
        return []
    clear = seats.filter(~seats["within_chance"])
    rows = seats if clear.is_empty() else clear
    row = rows.sort(rows["value"].abs().round(6), "value").row(-1, named=True)
    lead = f"the {ordinal(row['seat'])} seat's lead of {format_estimate(row, 'value', '+.1f')} VP"
    agents = f"For {best['agent']} it is {format_estimate(row, 'agents', '+.1f')}."
    if clear.is_empty():
        return [f"The greatest gap between the seats, {lead}, is within chance. {agents}"]
    return [
        f"The seats differ by more than chance: see {lead}. {agents} If one person mostly had that "
        "seat, the lead may be that person's."
    ]


def _charts(found: Playtests, best: Row) -> list[DotChart]:
    people = found.figures.head(1)
    scores = DotChart(
        title="People beside the levels of agent",
        axis="Mean score",
        labels=["people", *found.table["agent"]],
        series={"score": [*dots_of(people, "value"), *dots_of(found.table, "mean_score")]},
        unit="number",
        reference=Reference(people["value"].item(), "people"),
    )
    seats = found.figures.drop_nulls("seat")
    if seats.is_empty():
        return [scores]
    leads = DotChart(
        title="Each seat's lead",
        axis="VP ahead of the others",
        labels=[f"{ordinal(seat)} seat" for seat in seats["seat"]],
        series={"people": dots_of(seats, "value"), best["agent"]: dots_of(seats, "agents")},
        unit="number",
        reference=Reference(0, "even"),
    )
    return [scores, leads]
