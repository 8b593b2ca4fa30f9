"""Says which setting meets a target best, and whether that gain is real."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from meeplesim._base.text import counted, listed
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._commands import as_flag
from meeplesim.studies._measured import Measure, Setting, Target
from meeplesim.studies._present.answer import Answer, Layout, without_heading
from meeplesim.studies._present.cells import NUMBER, SHARE, Column, Row, format_estimate
from meeplesim.studies._present.charts import MAX_ROWS, DotChart, Reference, dots_of
from meeplesim.studies._present.words import percentage_points

QUESTION = "Which values meet the target?"
METHOD = (
    "Every setting plays the same deals. Its rank score is how far it misses the target, plus a "
    "penalty for its distance from the original. The best of many settings is partly lucky, so it "
    "is set against the original again on fresh deals, and with another agent. It counts as a gain "
    "only if it is clearly nearer the target there."
)
# What the table's `value` is, for each measure.
VALUE_TITLES = {
    Measure.WIN_SHARE: "Seats' distance from even",
    Measure.SCORE: "Mean score",
    Measure.WIN_SHARE_LOST: "Drop in wins without it",
    Measure.POINTS_LOST: "VP lost without it",
}


def value_column(target: int) -> str:
    """The name of a target's column in the table of a tuning, by its place among the targets."""
    return "value" if target == 0 else f"value_{target + 1}"


@dataclass(frozen=True)
class Challenger:
    """The best setting, if it is not the original, and its test on fresh deals."""

    changes: dict[str, Any]
    figures: pl.DataFrame
    is_confirmed: bool
    """Whether it was clearly nearer the target than the original in that test."""
    is_at_an_end: bool
    """Whether one of its values is the least or the greatest of its range."""


@dataclass(frozen=True)
class TriedSettings:
    """The settings that tuning has tried."""

    table: pl.DataFrame
    """Its first columns are the ``keys``, and its first row is the best setting."""
    targets: Sequence[Target]
    keys: list[str]
    original: Setting
    refused: int
    """How many settings made no valid pack."""
    challenger: Challenger | None
    original_is_on_target: bool
    original_is_decided: bool
    """Whether its intervals show that, and not only its estimates."""
    entries: Mapping[str, CatalogueEntry]

    @property
    def changes(self) -> dict[str, Any]:
        """The changes that are confirmed as a gain."""
        if self.challenger is None or not self.challenger.is_confirmed:
            return {}
        return dict(self.challenger.changes)


def present_tuning(trials: TriedSettings) -> Answer:
    columns = [
        *(Column(key, key) for key in trials.keys),
        *(
            Column(_title(trials, number), value_column(number), _style(target), main=number == 0)
            for number, target in enumerate(trials.targets)
        ),
        Column("Rank score, where low is good", "loss", NUMBER),
    ]
    notes = []
    if trials.refused:
        notes.append(f"The pack refuses {counted(trials.refused, 'setting')}, left out here.")
    return Answer(
        QUESTION,
        without_heading(*_sentences(trials)),
        trials.table,
        Layout(columns, [_chart(trials, number) for number in range(len(trials.targets))], METHOD),
        figures=None if trials.challenger is None else trials.challenger.figures,
        notes=notes,
    )


def _style(target: Target) -> str:
    return SHARE if target.is_share else NUMBER


def _title(trials: TriedSettings, number: int) -> str:
    """Where there are several targets, it names its component."""
    target = trials.targets[number]
    title = VALUE_TITLES[target.measure]
    if len(trials.targets) == 1 or target.component is None:
        return title
    return title.removesuffix("it") + trials.entries[target.component].name


def _title_within(trials: TriedSettings, number: int) -> str:
    """The same within a sentence."""
    title = _title(trials, number)
    return title if title.startswith("VP") else title[0].lower() + title[1:]


def _sentences(trials: TriedSettings) -> list[str]:
    aims = listed(_target_in_words(trials, target) for target in trials.targets)
    opening = f"The {'target is' if len(trials.targets) == 1 else 'targets are'} {aims}."
    tried = counted(len(trials.table), "setting")
    challenger = trials.challenger
    if challenger is None or not challenger.is_confirmed:
        return [f"{opening} {_without_a_gain(trials, tried)}"]
    values = _values(challenger)
    movement = _movement(challenger, trials)
    sentences = [
        f"{opening} The best of {tried} is {values}. On fresh deals {movement}.",
        *_given_up(challenger, trials),
        *_still_missed(challenger, trials),
        _second_opinion(challenger, trials),
    ]
    if challenger.is_at_an_end and not _is_near(challenger, trials):
        sentences.append("The winner lies at an end of its range; a wider range may do better.")
    return sentences


def _given_up(challenger: Challenger, trials: TriedSettings) -> list[str]:
    """The misses of several targets are added up, so a gain in one may hide a loss in another."""
    sentences = []
    for number, target in enumerate(trials.targets):
        # The first row is that of the tuning's own agent.
        own_gain = challenger.figures.filter(measure="gain", target=number + 1).head(1)
        if len(trials.targets) > 1 and (own_gain["high"] < 0).any():
            aim = _target_in_words(trials, target)
            sentences.append(f"But it is clearly further than before from one target: {aim}.")
    return sentences


def _winners(challenger: Challenger, trials: TriedSettings) -> list[tuple[Target, Row]]:
    """For each target, what the tuning's own agent has found with the best setting."""
    rows = challenger.figures.filter(measure="winner").head(len(trials.targets))
    return list(zip(trials.targets, rows.rows(named=True), strict=True))


def _is_near(challenger: Challenger, trials: TriedSettings) -> bool:
    return all(abs(row["value"] - it.aim) <= it.scale for it, row in _winners(challenger, trials))


def _still_missed(challenger: Challenger, trials: TriedSettings) -> list[str]:
    """The nearest setting need not be near."""
    sentences = []
    for number, (target, winner) in enumerate(_winners(challenger, trials)):
        if winner["low"] is not None and winner["low"] > target.aim + target.scale:
            side = "above"
        elif winner["high"] is not None and winner["high"] < target.aim - target.scale:
            side = "below"
        else:
            continue
        sentences.append(
            f"The {_title_within(trials, number)} is then clearly {side} the target, "
            "so try other values or keys. A study of the tuned pack says which."
        )
    return sentences


def _values(challenger: Challenger) -> str:
    return listed(f"{key} = {as_flag(value)}" for key, value in challenger.changes.items())


def _without_a_gain(trials: TriedSettings, tried: str) -> str:
    challenger = trials.challenger
    if challenger is None:
        outcome = f"none of {tried} is better"
    else:
        outcome = (
            f"{_values(challenger)} looked best of {tried}, but on fresh deals "
            f"{_movement(challenger, trials)}, which is not clearly nearer"
        )
    if not trials.original_is_on_target:
        if trials.original_is_decided:
            return f"No gain: {outcome}. The pack misses the target, so try other values or keys."
        return f"No gain: {outcome}. More `--games` would tell whether the pack meets the target."
    original = trials.table.filter(distance=0).row(0, named=True)
    value = listed(
        format_estimate(original, value_column(number), _style(target))
        for number, target in enumerate(trials.targets)
    )
    if trials.original_is_decided:
        return f"Keep it as it is: at {value}, it meets the target already. Besides, {outcome}."
    return (
        f"Keep it as it is for now: at {value}, it may meet the target, but only more `--games` "
        f"would tell. Besides, {outcome}."
    )


def _target_in_words(trials: TriedSettings, target: Target) -> str:
    name = target.component and trials.entries[target.component].name
    without = f"that a player without {name}"
    match target.measure:
        case Measure.WIN_SHARE:
            return "fair seats"
        case Measure.SCORE:
            return f"a mean score of {target.value:g} VP"
        case Measure.WIN_SHARE_LOST:
            return f"{without} loses {percentage_points(target.value)} of wins"
        case Measure.POINTS_LOST:
            return f"{without} loses {target.value:.2f} VP"


def _movement(challenger: Challenger, trials: TriedSettings) -> str:
    """What the tuning's own agent found. Its rows come before those of the second agent."""
    movements = []
    for number, target in enumerate(trials.targets):
        rows = challenger.figures.filter(target=number + 1)
        before, after = (
            format_estimate(rows.filter(measure=side).row(0, named=True), "value", _style(target))
            for side in ("original", "winner")
        )
        movements.append(f"the {_title_within(trials, number)} goes from {before} to {after}")
    return listed(movements)


def _second_opinion(challenger: Challenger, trials: TriedSettings) -> str:
    """The second agent agrees if its whole interval lies on the side of the first one's change."""
    rows = challenger.figures.filter(measure="change")
    what, style = "change", _style(trials.targets[0])
    if len(trials.targets) > 1:
        rows = challenger.figures.filter(pl.col("target").is_null())
        what, style = "fall in the rank score", NUMBER
    first, second = rows.rows(named=True)
    direction = math.copysign(1, first["value"])
    ends = [direction * second["low"], direction * second["high"]]
    if min(ends) > 0:
        opinion = "agrees"
    elif max(ends) < 0:
        opinion = "DISAGREES"
    else:
        opinion = "is undecided"
    change = format_estimate(second, "value", style)
    sentence = f"{second['agent']} {opinion}: for this second agent the {what} is {change}."
    gains = challenger.figures.filter(measure="gain", agent=second["agent"])
    if len(trials.targets) == 1 and opinion == "agrees" and (gains["high"] < 0).any():
        sentence += " But it starts from another value, so that takes it away from the target."
    return sentence


def _chart(trials: TriedSettings, number: int) -> DotChart:
    """The best settings, in the order of their values."""
    target = trials.targets[number]
    key_columns = pl.nth(range(len(trials.keys)))
    best = trials.table.select(key_columns).row(0)
    rows = trials.table.head(MAX_ROWS).sort(key_columns)

    def label(setting: Setting) -> str:
        values = ", ".join(map(str, setting))
        if setting == trials.original:
            return f"{values} (original)"
        return f"{values} (best)" if setting == best else values

    return DotChart(
        title=", ".join(trials.keys),
        axis=_title(trials, number),
        labels=[label(setting) for setting in rows.select(key_columns).rows()],
        series={"value": dots_of(rows, value_column(number))},
        unit="share" if target.is_share else "number",
        reference=Reference(target.aim, "target"),
    )
