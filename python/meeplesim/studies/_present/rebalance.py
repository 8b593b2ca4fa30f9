"""Says what rebalancing has changed, what came of that, and which components resist."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from meeplesim._base.text import capitalised, counted, listed, ordinal
from meeplesim._stats.verdicts import verdict
from meeplesim.studies._catalogue import CatalogueEntry, ComponentKind, kinds_of
from meeplesim.studies._commands import Commands
from meeplesim.studies._measured import POINTS_THAT_MATTER, SHARE_THAT_MATTERS, Band
from meeplesim.studies._present.answer import Answer, Layout, Topic
from meeplesim.studies._present.cells import (
    NUMBER,
    PERCENTAGE_POINTS,
    SHARE,
    Column,
    Row,
    ShownTable,
    format_estimate,
    show_table,
)
from meeplesim.studies._present.charts import MAX_ROWS, Dot, DotChart, Reference, dots_of, labels_of
from meeplesim.studies._present.seats import Advice
from meeplesim.studies._present.words import (
    listed_briefly,
    percent,
    percentage_points,
)

QUESTION = "Which values balance the set?"
METHOD = (
    "A component's strength is what a player loses who may not take it, less what is typically "
    "lost without one of its kind. It is judged in the games that have it, and what is dealt by "
    "those who got it. Each round measures the whole set on new deals, moves every "
    "component that lies outside the band or near its edge, and lets the agents practise. One that "
    "is far outside takes longer steps, and one that has room to spare takes a step back. Noise "
    "moves nothing: a strength must differ from the typical after Holm's correction. The figures "
    "shown are from fresh deals, played by agents that adapted to each pack from the start. If "
    "these find the band missed, the rounds go on, and the best of up to three such tests is shown."
)
OBSTACLES = {
    "fixed": "You have fixed it.",
    "strong but seldom used": "Any step would mend one and worsen the other, so change its rules.",
    "at its limit": "Its {vary} can go no further.",
    "no whole step fits": "One step takes it from one side of the band to the other.",
    "not settled": "It had not settled when the search ended. More `--rounds` or `--games` may do.",
}
MAX_NAMED = 6
# This is a share of the band's width.
NEAR_THE_EDGE = 0.9
OUTSIDE = ("too strong", "too weak", "seldom used")


class Edit(NamedTuple):
    """One number that rebalancing has changed."""

    component: str
    value_name: str
    """Such as "cost in wood"."""
    before: int
    after: int


@dataclass(frozen=True, kw_only=True)
class Rebalance:
    table: pl.DataFrame
    figures: pl.DataFrame
    entries: Mapping[str, CatalogueEntry]
    edits: list[Edit]
    beyond_points: Sequence[str]
    """The keys of those that are too strong with any VP, if that has ended the search early."""
    commands: Commands
    advice: Advice | None
    """The change for fair seats, if the new pack has one."""
    band: Band
    vary: Sequence[str]
    asked_for_fair_seats: bool
    players: int
    other_players: Sequence[int]
    """The other numbers of players that the pack serves."""
    solo_goal: int | None


def present_rebalance(found: Rebalance) -> Answer:
    topics = [
        Topic("The aim", [_aim(found)]),
        Topic("The result", [*_result(found), *_extremes(found), *_undecided(found)]),
        Topic("What resists", _resisting(found)),
        Topic("Seats", _seats(found)),
        Topic("What else changes", _side_effects(found) if found.edits else []),
    ]
    if found.beyond_points:
        topics = [Topic("VP alone cannot do it", _beyond_points(found)), topics[0]]
    leading = [_change_list(found)] if found.edits else []
    layout = Layout(_columns(found), _charts(found), METHOD, leading, shows_figures=False)
    return Answer(
        QUESTION, [it for it in topics if it.sentences], found.table, layout, found.figures
    )


def _style(found: Rebalance) -> str:
    return NUMBER if found.players == 1 else PERCENTAGE_POINTS


def _unit(found: Rebalance) -> str:
    return "VP" if found.players == 1 else "percentage points"


def _columns(found: Rebalance) -> list[Column]:
    style = _style(found)
    if not found.edits and not found.advice:
        return [
            Column("Component", "name"),
            Column("Verdict", "verdict"),
            Column(f"Above typical, in {_unit(found)}", "after", style, main=True),
            Column("Picked in", "use", ".0%"),
        ]
    return [
        Column("Component", "name"),
        Column("Verdict now", "verdict"),
        Column(f"Above typical before, in {_unit(found)}", "before", style),
        Column("Now", "after", style, main=True),
        Column("Picked before in", "use_before", ".0%"),
        Column("Now in", "use", ".0%"),
        Column("Rules before", "text", is_long=True),
    ]


def _kinds(found: Rebalance) -> list[ComponentKind]:
    return list(kinds_of(found.entries).values())


def _noun(found: Rebalance) -> str:
    kind, *others = _kinds(found)
    return "component" if others else kind.noun


def _aim(found: Rebalance) -> str:
    band = found.band
    width = f"{band.strength:g} VP" if found.players == 1 else percentage_points(band.strength, "g")
    what = "the VP" if found.players == 1 else "the wins"
    aim = (
        f"No {_noun(found)} should be much stronger or weaker than the others. Its strength is "
        f"{what} that a player loses without it, and should lie in a band within {width} of a "
        "typical one's."
    )
    if band.least_use and found.table["use"].is_not_null().any():
        on_offer = found.players == 1 or any(kind.felt_after for kind in _kinds(found))
        games = "the games that offer it" if on_offer else "games"
        aim += f" Each should also be picked in at least {percent(band.least_use)} of {games}."
    return aim


def _beyond_points(found: Rebalance) -> list[str]:
    names = listed_briefly([found.entries[key].name for key in found.beyond_points], MAX_NAMED)
    verb = "are" if found.beyond_points[1:] else "is"
    keys = ",".join(found.beyond_points)
    command = found.commands.line("rebalance", "--vary", "points,costs,effects")
    return [
        f"{names} {verb} still too strong with the fewest VP that we would give, so we stopped "
        f"after a first look. To balance only the rest, add `--fixed {keys}`.",
        f"Costs or amounts must change too. This allows that: {command}",
    ]


def _counts(verdicts: pl.Series) -> str:
    inside, undecided = ((verdicts == each).sum() for each in ("in the band", "undecided"))
    outside = verdicts.is_in(OUTSIDE).sum()
    return f"{inside} inside the band, {outside} outside and {undecided} undecided"


def _result(found: Rebalance) -> list[str]:
    table = found.table
    noun = _noun(found)
    opening = f"Of {counted(len(table), noun)}, we found {_counts(table['verdict_before'])}."
    if not found.edits:
        is_sound = not table["verdict_before"].is_in(OUTSIDE).any()
        return [
            f"{opening} {'Nothing clearly needs a change' if is_sound else 'No change did better'}."
        ]
    changed = counted(len({edit.component for edit in found.edits}), noun)
    size = sum(abs(edit.after - edit.before) for edit in found.edits)
    amount = f"{size} VP" if list(found.vary) == ["points"] else counted(size, "step")
    return [
        f"{opening} Now we find {_counts(table['verdict'])}. "
        f"That takes changes to {changed}, by {amount} in all."
    ]


def _extremes(found: Rebalance) -> list[str]:
    """The strongest and the least used of each kind, before and after."""
    if not found.edits:
        return []
    sentences = []
    for section, kind in kinds_of(found.entries).items():
        rows = found.table.filter(kind=section)
        if len(rows) < 2 or (rows["steps"] == 0).all():
            continue
        strongest = rows.drop_nulls(["before", "after"])
        if not strongest.is_empty():
            old, new = (strongest.sort(by).row(-1, named=True) for by in ("before", "after"))
            sentences.append(
                f"The strongest {kind.noun} was {old['name']}, "
                f"{format_estimate(old, 'before', _style(found))} {_unit(found)} above a typical "
                f"one. Now it is {new['name']}, at {format_estimate(new, 'after', _style(found))}."
            )
        if "seldom used" in rows["verdict_before"]:
            used = rows.drop_nulls(["use_before", "use"])
            old, new = (used.sort(by).row(0, named=True) for by in ("use_before", "use"))
            sentences.append(
                f"The least {kind.participle} was {old['name']}, at {percent(old['use_before'])}. "
                f"Now it is {new['name']}, at {percent(new['use'])}."
            )
    return sentences


def _undecided(found: Rebalance) -> list[str]:
    undecided = found.table.filter(verdict="undecided")
    names = undecided.sort(pl.col("after").abs(), descending=True, nulls_last=True)[
        "name"
    ].to_list()
    if not names:
        return []
    return [
        f"These games were too few to place {listed_briefly(names, MAX_NAMED)} inside or outside "
        "the band. More `--games` would tell."
    ]


def _resisting(found: Rebalance) -> list[str]:
    rows = found.table.drop_nulls("resists").rows(named=True)
    vary = listed("VP" if word == "points" else word for word in found.vary)
    sentences = [
        f"{row['name']} {_fault(row, found)}. {OBSTACLES[row['resists']].format(vary=vary)}"
        for row in rows[:MAX_NAMED]
    ]
    if len(rows) > MAX_NAMED:
        sentences.append(f"The table has {len(rows) - MAX_NAMED} more that resist.")
    is_stuck = any(row["resists"] in ("at its limit", "no whole step fits") for row in rows)
    if is_stuck and "effects" not in found.vary:
        sentences.append("With `--vary points,costs,effects` there are more steps to choose from.")
    return sentences


def _fault(row: Row, found: Rebalance) -> str:
    kind = found.entries[row["component"]].kind
    faults = []
    if row["verdict"] != "seldom used":
        distance = format_estimate(row, "after", _style(found))
        judged = "may lie outside" if row["verdict"] == "undecided" else f"is {row['verdict']}"
        faults.append(f"{judged}, at {distance} {_unit(found)} from typical")
    if row["use"] is not None and row["use"] < found.band.least_use:
        faults.append(f"is {kind.participle} in only {percent(row['use'])} of games")
    return ", and ".join(faults)


def _seats(found: Rebalance) -> list[str]:
    rows = found.figures.drop_nulls("seat").rows(named=True)
    if not (found.edits or found.asked_for_fair_seats):
        return []
    before = listed(format(row["before"], SHARE) for row in rows)
    if found.players == 1:
        return [f"The goal is met in {format_estimate(rows[0], 'value')} of games, from {before}."]
    now = listed(f"the {ordinal(row['seat'])} {format_estimate(row, 'value')}" for row in rows)
    sentences = [f"For fair seats, {found.advice.words}."] if found.advice else []
    if found.edits or found.advice:
        sentences.append(f"The seats won {before} of games. Now they win: {now}.")
    else:
        sentences.append(f"The seats win: {now}.")
    verdicts = {verdict(it["low"], it["high"], 1 / len(rows), SHARE_THAT_MATTERS) for it in rows}
    if "unfair" in verdicts:
        remedy = "" if found.asked_for_fair_seats else " `--fair-seats` evens them too."
        sentences[-1] += f" That is unfair.{remedy}"
    elif verdicts == {"fair"}:
        sentences[-1] += " That is fair."
    else:
        sentences[-1] += " That is too near the limit of fair to tell."
    if found.asked_for_fair_seats and not found.advice:
        cause = (
            "none that we tried did better" if "unfair" in verdicts else "none is clearly needed"
        )
        sentences.append(f"No rule for the seats is changed, since {cause}.")
    return sentences


def _side_effects(found: Rebalance) -> list[str]:
    score = found.figures.filter(unit="number").row(0, named=True)
    shift = score["value"] - score["before"]
    sentences = [f"The mean score was {score['before']:.1f} VP, and is now {score['value']:.1f}."]
    if found.solo_goal is not None and abs(shift) >= POINTS_THAT_MATTER:
        sentences[0] += (
            f" The solo goal is still {found.solo_goal} VP, so it is probably "
            f"{'easier' if shift > 0 else 'harder'} to meet. Its key is `rules.solo.goal`."
        )
    if found.other_players:
        sentences.append(
            f"Only games of {counted(found.players, 'player')} were balanced. Before you use this "
            f"edition with another number, study it, as with `--players {found.other_players[0]}`."
        )
    return sentences


def _change_list(found: Rebalance) -> ShownTable:
    by_key = {row["component"]: row for row in found.table.rows(named=True)}
    place = {key: number for number, key in enumerate(by_key)}
    edits = sorted(found.edits, key=lambda edit: place[edit.component])
    rows = {
        "name": [_name(found.entries[edit.component], found) for edit in edits],
        "value": [edit.value_name for edit in edits],
        "before": [edit.before for edit in edits],
        "after": [edit.after for edit in edits],
        "reason": [_reason(by_key[edit.component], found.band) for edit in edits],
    }
    columns = [
        Column(capitalised(_noun(found)), "name"),
        Column("Value", "value"),
        Column("Before", "before", ".0f"),
        Column("Now", "after", ".0f"),
        Column("Why", "reason"),
    ]
    return show_table(pl.DataFrame(rows), columns, "The changes")


def _name(entry: CatalogueEntry, found: Rebalance) -> str:
    return entry.name if len(_kinds(found)) == 1 else f"{entry.name} ({entry.kind.noun})"


def _reason(row: Row, band: Band) -> str:
    was_strong = row["verdict_before"] == "too strong"
    if row["verdict_before"] in OUTSIDE and was_strong == (row["steps"] < 0):
        return f"it was {row['verdict_before']}"
    was_weakened = row["steps"] < 0
    fault = "strong" if was_weakened else "weak"
    towards_the_edge = (row["before"] or 0) * (1 if was_weakened else -1)
    if towards_the_edge >= NEAR_THE_EDGE * band.strength:
        return f"it was {'probably' if towards_the_edge > band.strength else 'almost'} too {fault}"
    return f"it {'grew strong' if was_weakened else 'fell behind'} as the others changed"


def _charts(found: Rebalance) -> list[DotChart]:
    charts = []
    for section, kind in kinds_of(found.entries).items():
        rows = found.table.filter(kind=section)
        title = capitalised(kind.plural)
        if len(rows) > MAX_ROWS:
            title += f", the {MAX_ROWS} of {len(rows)} that were changed or lie farthest out"
            order = [pl.col("steps") != 0, pl.col("before").abs()]
            rows = rows.sort(order, descending=True, nulls_last=True).head(MAX_ROWS)
            rows = rows.sort("before", descending=True, nulls_last=True)
        charts.append(_strength_chart(rows, title, found))
        if rows["use"].is_not_null().any():
            charts.append(_use_chart(rows, title, kind, found))
    return charts


def _series(rows: pl.DataFrame, names: Sequence[str], found: Rebalance) -> dict[str, list[Dot]]:
    before, after = (dots_of(rows, name) for name in names)
    return {"before": before, "now": after} if found.edits or found.advice else {"now": after}


def _strength_chart(rows: pl.DataFrame, title: str, found: Rebalance) -> DotChart:
    return DotChart(
        title=f"{title}: strength",
        axis=f"Above a typical one, in {_unit(found)}",
        labels=labels_of(rows),
        series=_series(rows, ("before", "after"), found),
        unit="number" if found.players == 1 else "percentage points",
        reference=Reference(0, "typical", found.band.strength),
    )


def _use_chart(rows: pl.DataFrame, title: str, kind: ComponentKind, found: Rebalance) -> DotChart:
    return DotChart(
        title=f"{title}: use",
        axis=f"Games in which it is {kind.participle}",
        labels=labels_of(rows),
        series=_series(rows, ("use_before", "use"), found),
        reference=Reference(found.band.least_use, "the least use"),
    )
