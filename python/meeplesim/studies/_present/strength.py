"""Says which components are too strong or too weak."""

from __future__ import annotations

import polars as pl

from meeplesim.studies._measured import Strength
from meeplesim.studies._present.answer import Answer, Layout
from meeplesim.studies._present.cells import (
    NUMBER,
    SHARE,
    Column,
    Row,
    error_columns,
    format_estimate,
)
from meeplesim.studies._present.charts import DotChart, Reference, both_ends, dots_of
from meeplesim.studies._present.words import heading, kind_in_words, listed_briefly

QUESTION = "Which components are too strong or too weak?"
COLUMNS = [
    Column("Component", "name"),
    Column("Kind", "kind"),
    Column("Method", "method"),
    Column("Win share lost", "win_share_lost", SHARE, main=True),
    *error_columns(),
    Column("Verdict", "verdict"),
    Column("Points lost", "points_lost", NUMBER),
    Column("After retraining", "retrained", SHARE),
    Column("Bans lifted a game", "lifted", ".3f"),
]
METHOD = (
    "What is chosen is denied to one seat, which knows it, on deals that are also played freely, "
    "with the seats rotated. A ban is lifted where it leaves no step. Denying anything useful "
    "costs something, so a component is flagged against the median of its kind: if its interval "
    "lies outside the tolerance, and Holm's correction leaves it significant. A ban also measures "
    "habit, so the top three can be measured again on fresh deals after training without them, "
    "against as much training with them. What is dealt is already a random experiment: those who "
    "got it are set against the rest. What is laid out has a row of its own, whose points are the "
    "mean score at tables with it, less that at tables without. A figure is for all copies of a "
    "component, over all games, also those in which it never turns up."
)
NOT_RETRAINED = "No ban was confirmed by retraining, so a loss may be the agents' habit."
# These are the verdicts that flag a component, each with what to do about it.
REMEDIES = {"strong": "give less or cost more", "weak": "give more or cost less"}
MAX_NAMED = 5


def present_strength(strength: Strength) -> Answer:
    sentences = _sentences(strength.table.drop_nulls("win_share_lost"))
    if strength.skipped_retraining:
        sentences.append(NOT_RETRAINED)
    layout = Layout(COLUMNS, _charts(strength), METHOD)
    return Answer(QUESTION, sentences, strength.table, layout)


def _sentences(ranking: pl.DataFrame) -> list[str]:
    if ranking.is_empty():
        return []
    verdicts = ranking["verdict"].drop_nulls().to_list()
    flags = [verdict for verdict in REMEDIES if verdict in verdicts]
    sentences = [_greatest_loss(ranking.row(0, named=True), any_flagged=bool(flags))]
    sentences += [_flagged(ranking, verdict) for verdict in flags]
    undecided = verdicts.count("undecided")
    if undecided:
        sentences.append(f"For {undecided} of {len(ranking)} components the verdict is undecided.")
    elif verdicts and not flags:
        sentences.append("Every component is in line with its kind.")
    return sentences


def _greatest_loss(top: Row, *, any_flagged: bool) -> str:
    text = (
        f"A seat loses most without {top['name']} ({top['component']}): "
        f"{top['points_lost']:.1f} in score, and {format_estimate(top, 'win_share_lost')} of win "
        "share"
    )
    if top["median"] is not None:
        text += f", where the median of its kind is {top['median']:z.1%}"
    if top["verdict"] == "undecided":
        text += "; chance may have put it first"
        if not any_flagged:
            text = f"No component stands out yet. {text}"
    if top["retrained"] is not None:
        text += f". Once it has learned to do without, it loses {format_estimate(top, 'retrained')}"
    return f"{text}."


def _flagged(ranking: pl.DataFrame, verdict: str) -> str:
    """Name the components with this verdict, the farthest from their median first."""
    distance = (pl.col("win_share_lost") - pl.col("median")).abs()
    rows = ranking.sort(distance, descending=True).filter(verdict=verdict).rows(named=True)
    names = [f"{row['name']} ({kind_in_words(row['kind'])})" for row in rows]
    return (
        f"Clearly {verdict}er than the rest of their kind: {listed_briefly(names, MAX_NAMED)}. If "
        f"that is not meant, let them {REMEDIES[verdict]}; the tune command finds the value."
    )


def _charts(strength: Strength) -> list[DotChart]:
    charts = []
    for (kind, method), ranking in strength.table.group_by("kind", "method", maintain_order=True):
        if method == "laid out":
            charts.append(_laid_out_chart(ranking, str(kind)))
        else:
            charts.append(_loss_chart(ranking, str(kind), str(method), strength.tolerance))
    return charts


def _loss_chart(ranking: pl.DataFrame, kind: str, method: str, tolerance: float) -> DotChart:
    rows, title = both_ends(ranking, heading(kind))
    median = rows["median"][0]
    if median is None:
        reference = Reference(0, "no loss")
    else:
        reference = Reference(median, "median", tolerance)
    return DotChart(
        title=title,
        axis="Win share lost when denied" if method == "denied" else "Win share lost without it",
        labels=rows["name"].to_list(),
        series={"lost": dots_of(rows, "win_share_lost")},
        reference=reference,
        flagged=[verdict in REMEDIES for verdict in rows["verdict"]],
    )


def _laid_out_chart(ranking: pl.DataFrame, kind: str) -> DotChart:
    rows, title = both_ends(ranking, f"{heading(kind)} laid out")
    return DotChart(
        title=title,
        axis="Mean score with it, less without",
        labels=rows["name"].to_list(),
        series={"points": dots_of(rows, "points_lost")},
        in_percent=False,
        reference=Reference(0, "no effect"),
    )
