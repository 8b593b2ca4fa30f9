"""Says whether a study's headlines depend on who plays."""

from __future__ import annotations

from dataclasses import replace

import polars as pl

from meeplesim._base.text import listed
from meeplesim.studies._present.answer import Answer, Layout, Topic
from meeplesim.studies._present.cells import BY_UNIT, Column
from meeplesim.studies._present.charts import DotChart, dots_of
from meeplesim.studies._present.words import percent, percentage_points

QUESTION = "Does it hold at every level of skill?"
COLUMNS = [
    Column("Figure", "headline"),
    Column("With more skill", "verdict"),
    Column("All seats play as", "agent"),
    Column("Value", "value", BY_UNIT, main=True),
    Column("Change, on a straight line through all levels", "trend", BY_UNIT),
]
METHOD = (
    "The main figures are measured again on fresh deals, with agents of one level in all seats. A "
    "straight line through the levels gives the change from the weakest to the strongest. A figure "
    "rises or falls if that change is above the tolerance, and Holm's correction leaves it "
    "significant. It is steady if its whole interval lies within twice the tolerance. Search is "
    "slow, so it plays fewer games. The study's own agent keeps the seats' games."
)
# A share is called rough if its interval is wider than this.
ROUGH = 0.06


def present_levels(table: pl.DataFrame) -> Answer:
    groups = table.group_by("group", maintain_order=True)
    charts = [_chart(str(group), rows) for (group,), rows in groups]
    topics = [Topic("Levels of skill", _sentences(table))]
    return Answer(QUESTION, topics, table, Layout(COLUMNS, charts, METHOD))


def _sentences(table: pl.DataFrame) -> list[str]:
    headlines = table.partition_by("group", "headline", maintain_order=True)
    # With two players, the 2nd seat's wins only mirror those of the 1st.
    if "3rd seat wins" not in table["headline"]:
        headlines = [rows for rows in headlines if rows["headline"][0] != "2nd seat wins"]

    def with_verdict(*verdicts: str) -> list[pl.DataFrame]:
        return [rows for rows in headlines if rows["verdict"][0] in verdicts]

    sentences = [_trend(rows) for rows in with_verdict("rises", "falls")]
    if steady := with_verdict("steady"):
        sentences.append(f"At every level of skill, about the same holds for {_named(steady)}.")
    if undecided := with_verdict("undecided"):
        sentences.append(
            f"There were too few games to tell whether skill changes {_named(undecided)}. "
            "More games would tell more."
        )
    return sentences


def _named(headlines: list[pl.DataFrame]) -> str:
    names = [rows["headline"][0] for rows in headlines]
    seats = [name for name in names if name.endswith(" seat wins")]
    if len(seats) > 1:
        ordinals = listed(name.removesuffix(" seat wins") for name in seats)
        names = [f"{ordinals} seat win", *(name for name in names if name not in seats)]
    return listed(map(_in_words, names))


def _in_words(headline: str) -> str:
    if headline.startswith("lost without "):
        return f"how much {headline.removeprefix('lost without ')} is missed"
    phrases = {"goal met": "goal is met", "forecast right": "forecast at half time is right"}
    return f"how often the {phrases.get(headline, headline)}"


def _trend(rows: pl.DataFrame) -> str:
    headline = rows["headline"][0]
    if rows["unit"][0] == "number":
        values = [f"{value:z.1f} VP" for value in rows["value"]]
    elif headline.startswith("lost without "):
        values = [f"{100 * value:z.0f}" for value in rows["value"]]
        values[0] = f"{percentage_points(rows['value'][0], 'z.0f')} of wins"
    else:
        values = [percent(value) for value in rows["value"]]
    # A level with few games can seem to go against the trend.
    are_rough = (rows["unit"] == "share") & (rows["high"] - rows["low"] > ROUGH)
    doubts = ["very roughly " if is_rough else "" for is_rough in are_rough]
    by_level = listed(
        f"{doubt}{value} for {agent}"
        for doubt, value, agent in zip(doubts, values, rows["agent"], strict=True)
    )
    return f"As the players get better, {_in_words(headline)} {rows['verdict'][0]}: {by_level}."


def _chart(group: str, rows: pl.DataFrame) -> DotChart:
    agents = rows["agent"].unique(maintain_order=True)
    chart = DotChart(
        title=group,
        axis="Share of games",
        labels=rows.filter(agent=agents[0])["headline"].to_list(),
        series={agent: dots_of(rows.filter(agent=agent), "value") for agent in agents},
    )
    if rows["unit"][0] == "number":
        return replace(chart, axis="VP lost", unit="number")
    if rows["headline"][0].startswith("lost without "):
        return replace(chart, axis="Wins lost, in percentage points", unit="percentage points")
    return chart
