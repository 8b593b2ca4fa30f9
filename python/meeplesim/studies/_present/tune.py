"""Says which setting meets a target best, and whether that gain is real."""

from __future__ import annotations

import math

import polars as pl

from meeplesim._base.text import counted, listed
from meeplesim.studies._measured import Challenger, Measure, Setting, Target, Trials
from meeplesim.studies._present.answer import Answer, Layout
from meeplesim.studies._present.cells import NUMBER, SHARE, Column, format_estimate
from meeplesim.studies._present.charts import MAX_ROWS, DotChart, Reference, dots_of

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
    Measure.WIN_SHARE_LOST: "Win share lost",
    Measure.POINTS_LOST: "Points lost",
}


def present_trials(trials: Trials) -> Answer:
    columns = [
        *(Column(key, key, ".0f") for key in trials.keys),
        Column(VALUE_TITLES[trials.target.measure], "value", _style(trials.target), main=True),
        Column("Rank score, low is good", "loss", NUMBER),
    ]
    notes = []
    if trials.refused:
        notes.append(f"The pack refuses {counted(trials.refused, 'setting')}, left out here.")
    return Answer(
        QUESTION,
        _sentences(trials),
        trials.table,
        Layout(columns, [_chart(trials)], METHOD),
        figures=None if trials.challenger is None else trials.challenger.figures,
        notes=notes,
    )


def _style(target: Target) -> str:
    return SHARE if target.is_share else NUMBER


def _sentences(trials: Trials) -> list[str]:
    opening = f"The target is {_target_in_words(trials.target)}."
    tried = len(trials.table)
    challenger = trials.challenger
    if challenger is None:
        return [f"{opening} No gain: none of {tried} settings is better than the original."]
    values = listed(f"{key} = {value}" for key, value in challenger.changes.items())
    movement = _movement(challenger, trials.target)
    if not challenger.is_confirmed:
        return [
            f"{opening} No gain: {values} looked best of {tried} settings, but on fresh deals "
            f"{movement}, which is not clearly nearer."
        ]
    sentences = [
        f"{opening} The best of {tried} settings is {values}. On fresh deals {movement}.",
        _second_opinion(challenger, trials.target),
    ]
    if challenger.is_at_an_end:
        sentences.append("The winner lies at an end of its range; a wider range may do better.")
    return sentences


def _target_in_words(target: Target) -> str:
    match target.measure:
        case Measure.WIN_SHARE:
            return "fair seats"
        case Measure.SCORE:
            return f"a mean score of {target.value:g}"
        case Measure.WIN_SHARE_LOST:
            return f"a loss of {target.value:.1%} of win share without {target.component}"
        case Measure.POINTS_LOST:
            return f"a loss of {target.value:.2f} points without {target.component}"


def _movement(challenger: Challenger, target: Target) -> str:
    """What the tuning's own agent found. Its rows come before those of the second agent."""
    original = challenger.figures.filter(measure="original").row(0, named=True)
    winner = challenger.figures.filter(measure="winner").row(0, named=True)
    before = format_estimate(original, "value", _style(target))
    after = format_estimate(winner, "value", _style(target))
    return f"{VALUE_TITLES[target.measure].lower()} goes from {before} to {after}"


def _second_opinion(challenger: Challenger, target: Target) -> str:
    """The second agent agrees if its whole interval lies on the side of the first one's change."""
    first, second = challenger.figures.filter(measure="change").rows(named=True)
    direction = math.copysign(1, first["value"])
    ends = [direction * second["low"], direction * second["high"]]
    if min(ends) > 0:
        opinion = "agrees"
    elif max(ends) < 0:
        opinion = "DISAGREES"
    else:
        opinion = "is undecided"
    change = format_estimate(second, "value", _style(target))
    return f"{second['agent']} {opinion}: for it the change is {change}."


def _chart(trials: Trials) -> DotChart:
    """The best settings, in the order of their values."""
    target = trials.target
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
        axis=VALUE_TITLES[target.measure],
        labels=[label(setting) for setting in rows.select(key_columns).rows()],
        series={"value": dots_of(rows, "value")},
        in_percent=target.is_share,
        reference=Reference(0 if target.is_fairness else target.value, "target"),
    )
