"""Gives a verdict on each new or changed component, the worst first, and lists the other edits."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from meeplesim._base.text import counted
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._measured import SHARE_THAT_MATTERS
from meeplesim.studies._present.answer import Answer, Headline, Layout, Topic
from meeplesim.studies._present.cells import PERCENTAGE_POINTS, Column, Row, show_table
from meeplesim.studies._present.earnings import LEAST_YIELD
from meeplesim.studies._present.losses import Loss
from meeplesim.studies._present.strength import Strength, games_to_decide_half
from meeplesim.studies._present.words import listed_briefly

QUESTION = "Your changes"
METHOD = (
    "These figures come from the questions on strength, use and earnings. A component is judged in "
    "the games that have it, against the median of its peers. It may be far too strong if it is "
    "undecided, but its interval lies above the typical and reaches five tolerances beyond it. So "
    "may a card that brings twice the VP of a good one."
)
NOT_UNDERSTOOD = "not understood"
STRONG = "too strong"
SUSPECT = "may be far too strong"
DEAD = "dead"
WEAK = "too weak"
UNDECIDED = "undecided"
NOT_JUDGED = "not judged"
IN_LINE = "in line"
WORST_FIRST = (NOT_UNDERSTOOD, STRONG, SUSPECT, DEAD, WEAK, UNDECIDED, NOT_JUDGED, IN_LINE)
FROM_STRENGTH = {"strong": STRONG, "weak": WEAK, "undecided": UNDECIDED, "in line": IN_LINE}
# A fault of the user's own counts so many times as much as one that the printed game has.
OWN_FAULTS_WEIGH = 2
# A weak component spoils nobody's game. So it counts as at most this, and a strong one as at least.
STRONG_BEFORE_WEAK = 2 * SHARE_THAT_MATTERS
MAX_NAMED = 4


@dataclass(frozen=True, kw_only=True)
class Changes:
    table: pl.DataFrame
    others: Sequence[str]
    """A line for each edit that is no component in play."""
    entries: Mapping[str, CatalogueEntry]
    strength: Strength
    not_understood: Sequence[str]

    @cached_property
    def losses(self) -> dict[str, Loss]:
        rows = self.strength.table.filter(pl.col("method") != "laid out").rows(named=True)
        return {row["component"]: self.strength.loss_in(row) for row in rows}

    def verdict_on(self, key: str) -> str:
        if key in self.not_understood:
            return NOT_UNDERSTOOD
        if key not in self.losses:
            return NOT_JUDGED
        row = self.losses[key].row
        if row["verdict"] == "strong":
            return STRONG
        if self.strength.is_suspect(self.losses[key]):
            return SUSPECT
        return DEAD if key in self.strength.dead else FROM_STRENGTH.get(row["verdict"], NOT_JUDGED)


def example_label(entry: CatalogueEntry) -> str:
    return f"A typical win with {entry.full_name}"


def present_changes(changes: Changes) -> Answer:
    verdicts = [changes.verdict_on(key) for key in changes.table["component"]]
    table = changes.table.with_columns(verdict=pl.Series(verdicts, dtype=pl.String))
    order = pl.col("verdict").cast(pl.Enum(WORST_FIRST))
    table = table.sort(order, -pl.col("above").abs(), nulls_last=True, maintain_order=True)

    def with_verdict(*wanted: str) -> list[Loss]:
        keys = table.filter(pl.col("verdict").is_in(wanted))["component"]
        return [changes.losses[key] for key in keys]

    strong, weak = with_verdict(STRONG, SUSPECT), with_verdict(DEAD, WEAK)
    commands = changes.strength.commands
    # What is too strong decides the games, so what is weak beside it is judged once that is mended.
    advice = [loss.remedy(commands, weaken=bool(strong)) for loss in strong or weak]
    topics = [
        Topic("What to try", list(filter(None, advice))[:MAX_NAMED]),
        Topic("Other changes" if len(table) else "", changes.others),
    ]
    headlines = [
        *_not_understood(changes),
        *_too_strong(strong, changes),
        *_too_weak(weak, changes),
        *_closing(table, changes),
    ]
    labels = [example_label(changes.entries[key]) for key in table["component"]]
    earns = pl.Series([_earns(row) for row in table.rows(named=True)], dtype=pl.String)
    # The strength is the only figure here whose interval matters.
    in_short = table.with_columns(earns=earns).drop("used_low", "used_high")
    shown = show_table(in_short, _columns(changes))._replace(examples=labels)
    layout = Layout([], [], METHOD, [shown] if len(table) else [])
    return Answer(QUESTION, topics, table, layout, headlines=headlines)


def _columns(changes: Changes) -> list[Column]:
    above = Column("Above a typical one, in percentage points", "above", PERCENTAGE_POINTS)
    if changes.strength.players == 1:
        above = Column("Above a typical one, in VP", "above", ".1f")
    return [
        Column("Component", "name"),
        Column("Verdict", "verdict"),
        above,
        Column("Games that have it", "in_game", ".0%"),
        Column("Taken when it is there", "used", ".0%"),
        Column("Uses once taken", "uses_a_pick", ".1f"),
        Column("A use brings", "earns", is_long=True),
        Column("Rules", "words", is_long=True),
    ]


def _earns(row: Row) -> str | None:
    points = row["points_a_use"] or 0
    if abs(points) < LEAST_YIELD:
        return row["yields"] and str(row["yields"])
    return f"{points:.1f} VP ({row['yields']})" if row["yields"] else f"{points:.1f} VP"


def _yours(entry: CatalogueEntry) -> str:
    return f"Your {entry.kind.noun} {entry.name}"


def _not_understood(changes: Changes) -> list[Headline]:
    names = [changes.entries[key].name for key in changes.not_understood]
    if not names:
        return []
    sentence = (
        f"The agents have not understood {listed_briefly(names, MAX_NAMED)}, so do not trust this "
        "report on that: they hardly use it, although that would pay."
    )
    return [Headline(sentence, gravity=1)]


def _too_strong(losses: Sequence[Loss], changes: Changes) -> list[Headline]:
    """The worst has a sentence of its own, and the others share one."""
    if not losses:
        return []
    top, *others = sorted(losses, key=lambda loss: -loss.gravity)

    def headline(sentence: str, loss: Loss) -> Headline:
        gravity = OWN_FAULTS_WEIGH * max(loss.gravity, STRONG_BEFORE_WEAK)
        return Headline(sentence, gravity, loss.remedy(changes.strength.commands, weaken=True))

    verdict = changes.verdict_on(top.entry.key)
    why = top.against_typical() if top.row["median"] is not None else top.in_short()
    if verdict == SUSPECT and not top.row["may_be_far_too_strong"]:
        why = f"it {changes.strength.rich[top.entry.key]}"
    judged = f"is {STRONG}" if verdict == STRONG else SUSPECT
    headlines = [headline(f"{_yours(top.entry)} {judged}: {why}{_rivals(top, changes)}.", top)]
    strong = [it for it in others if changes.verdict_on(it.entry.key) == STRONG]
    suspects = [it for it in others if it not in strong]
    clauses = [f"{_named(strong)} {'are' if strong[1:] else 'is'} {STRONG}"] if strong else []
    clauses += [f"{_named(suspects)} {SUSPECT}"] if suspects else []
    if clauses:
        headlines.append(headline(f"Of your other changes, {', and '.join(clauses)}.", others[0]))
    return headlines


def _rivals(own: Loss, changes: Changes) -> str:
    """A component is set against a typical one, and some printed ones may lie as far above that."""
    if own.row["above_low"] is None:
        return ""
    peers = [it for it in changes.losses.values() if it.row["like"] == own.row["like"]]
    # Among many unsure figures, chance alone would make some as high.
    printed = [it for it in peers if not it.entry.is_edited and it.row["verdict"] == "strong"]
    rivals = [it for it in printed if it.row["above"] >= own.row["above_low"] > 0]
    if not rivals:
        return ""
    strongest = max(rivals, key=lambda loss: loss.row["above"])
    return f", although the game's own {strongest.entry.name} may be no weaker"


def _named(losses: Sequence[Loss]) -> str:
    return listed_briefly([loss.entry.name for loss in losses], MAX_NAMED)


def _too_weak(losses: Sequence[Loss], changes: Changes) -> list[Headline]:
    if not losses:
        return []
    first = losses[0]
    if losses[1:]:
        sentence = f"Of your changes, {_named(losses)} are too weak or hardly used."
    elif evidence := changes.strength.dead.get(first.entry.key):
        sentence = f"{_yours(first.entry)} is dead ({evidence})."
    else:
        sentence = f"{_yours(first.entry)} is too weak: {first.against_typical()}."
    worst = max(SHARE_THAT_MATTERS, *(loss.gravity for loss in losses))
    gravity = OWN_FAULTS_WEIGH * min(worst, STRONG_BEFORE_WEAK)
    return [Headline(sentence, gravity, first.remedy(changes.strength.commands, weaken=False))]


def _closing(table: pl.DataFrame, changes: Changes) -> list[Headline]:
    if table.is_empty():
        return []
    commands = changes.strength.commands
    open_ones = table.filter(pl.col("verdict").is_in([UNDECIDED, NOT_JUDGED]))
    in_line = table.filter(verdict=IN_LINE)["name"].to_list()
    clauses = []
    if in_line:
        verb = "are" if in_line[1:] else "is"
        clauses.append(f"{listed_briefly(in_line, MAX_NAMED)} {verb} in line")
    if names := open_ones["name"].to_list():
        named = listed_briefly(names, MAX_NAMED)
        clauses.append(f"{named} could not be judged, and may still be too strong or too weak")
    if not clauses:
        return []
    advice = f"To take it to a table: {commands.printing()}"
    undecided = changes.strength.table.filter(
        pl.col("component").is_in(open_ones["component"].to_list())
    )
    if games := games_to_decide_half(undecided):
        advice = f"More games would decide more: {commands.longer_study(games)}"
    opening = f"Of your {counted(len(table), 'changed component')}, " if len(table) > 1 else "Your "
    return [Headline(f"{opening}{', while '.join(clauses)}.", advice=advice, is_closing=True)]
