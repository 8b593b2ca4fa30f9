"""Says which components are taken most and least."""

from __future__ import annotations

import polars as pl

from meeplesim._base.text import capitalised
from meeplesim.studies._catalogue import ComponentKind, rows_by_kind
from meeplesim.studies._measured import Usage
from meeplesim.studies._present.answer import Answer, Layout, without_heading
from meeplesim.studies._present.cells import NUMBER, SHARE, Column
from meeplesim.studies._present.charts import DotChart, both_ends, dots_of, labels_of
from meeplesim.studies._present.words import listed_briefly, percent

QUESTION = "Which components get used?"
COLUMNS = [
    Column("Component", "name"),
    Column("Kind", "kind"),
    Column("Games in which it is taken", "in_games", SHARE),
    Column("Of the games that offer it", "when_on_offer", SHARE),
    Column("Players who are offered it", "offered", SHARE),
    Column("Of those, take it", "taken", SHARE, main=True),
    Column("Picks for each turn on offer", "pick_rate", SHARE),
    Column("Its takers win (not its worth)", "win_share", SHARE),
]
METHOD = (
    "A component is on offer in a turn in which it lies open to the player, even one who cannot "
    "pay for it. It is dead if it is clearly taken in under 15% of the games that offer it. All of "
    "this is observed: a worthless prize that only leaders can take is taken by winners too."
)
CAVEAT = "This is observed use, which does not show what a component is worth."
MAX_NAMED = 6
NEARLY_ALWAYS = 0.95


def present_usage(usage: Usage) -> Answer:
    table = usage.table.sort("in_games", descending=True, maintain_order=True)
    by_kind = rows_by_kind(table, usage.entries)
    sentences = [_sentence(rows, kind) for kind, rows in by_kind.items()]
    charts = [_chart(rows, kind) for kind, rows in by_kind.items() if not _all_are_taken(rows)]
    layout = Layout([*COLUMNS, Column(f"Mean {usage.round}", "round", NUMBER)], charts, METHOD)
    return Answer(QUESTION, without_heading(*sentences, CAVEAT), usage.table, layout)


def dead_by_usage(usage: Usage) -> dict[str, str]:
    """The components that are hardly ever taken, the rarest first, each with that in words."""
    dead = {}
    for row in usage.table.filter("is_dead").sort("when_on_offer").rows(named=True):
        participle = usage.entries[row["component"]].kind.participle
        share = percent(row["when_on_offer"])
        dead[row["component"]] = f"{participle} in {share} of the games that offer it"
    return dead


def _all_are_taken(rows: pl.DataFrame) -> bool:
    """Then a ranking would only magnify differences that nobody would notice."""
    return bool((rows["in_games"] >= NEARLY_ALWAYS).all())


def _sentence(ranking: pl.DataFrame, kind: ComponentKind) -> str:
    if _all_are_taken(ranking):
        return f"{capitalised(kind.plural)}: each is {kind.participle} in nearly every game."
    most = ranking.row(0, named=True)
    least = ranking.row(-1, named=True)
    sentence = (
        f"{capitalised(kind.plural)}: {most['name']} is {kind.participle} in "
        f"{percent(most['in_games'])} of games, "
        f"and {least['name']} in {percent(least['in_games'])}. The others lie between."
    )
    if dead := ranking.filter("is_dead")["name"].to_list():
        sentence += (
            f" Hardly ever {kind.participle}: {listed_briefly(dead, MAX_NAMED, from_end=True)}."
        )
    return sentence


def _chart(ranking: pl.DataFrame, kind: ComponentKind) -> DotChart:
    rows, title = both_ends(ranking, capitalised(kind.plural))
    return DotChart(
        title=title,
        axis=f"Games in which it is {kind.participle}",
        labels=labels_of(rows),
        series={"taken": dots_of(rows, "in_games")},
        flagged=rows["is_dead"].to_list(),
    )
