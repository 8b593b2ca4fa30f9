"""Measures what a seat loses without each component, and judges that against its kind."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import polars as pl

from meeplesim._base.checks import short_repr
from meeplesim._core import InputError
from meeplesim._model.components import bannable, kind_of, matching
from meeplesim._model.rules import Rules
from meeplesim._stats.significance import SIGNIFICANCE, holm, p_values
from meeplesim._stats.verdicts import verdict
from meeplesim.studies._measure.denial import Denial, Losses, losses_by_deal, losses_by_denial
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment, check_training
from meeplesim.studies._measure.precision import PATIENCE, deals_for
from meeplesim.studies._measure.tables import (
    component_columns,
    main_columns,
    new_table,
    side_columns,
    unknown_columns,
)
from meeplesim.studies._measured import Strength

# What users give: a key or a pattern, a list of them, or named groups of them.
Components: TypeAlias = str | Sequence[str] | Mapping[str, Sequence[str]]

DEFAULT_GAMES = 3200
# By default a member retrains on so many times the games that measure a component, up to a limit.
TRAINING_A_GAME = 2
MAX_DEFAULT_TRAINING = 6000
# So many of the greatest losses are measured again after retraining.
RETRAINED = 3
# All dealt components share their games, so they can afford so many times more of them.
DEALT_GAMES_FACTOR = 4
# Fewer components than this give no median to judge by, unless they are all of their kind.
MIN_FOR_A_MEDIAN = 5


class _Plan(NamedTuple):
    """How each component is measured. One that is laid out is measured in both ways."""

    denied: dict[str, list[str]]
    """For each row of the table, the keys that are denied together."""
    denied_labels: dict[str, list[str]]
    """The columns that name those rows."""
    dealt: list[str]


def measure_strength(
    experiment: Experiment,
    games: int | None,
    *,
    components: Components | None = None,
    training: int | None,
    tolerance: float,
    precision: float | None,
) -> Strength:
    rules = experiment.rules
    plan = _plan(rules, components)
    if games is None:
        games = DEFAULT_GAMES if precision is None else round(PATIENCE * deals_for(precision))
    deals = experiment.deals(games, games_a_deal=experiment.players)
    training = check_training(training, min(TRAINING_A_GAME * games, MAX_DEFAULT_TRAINING))

    parts = []
    if plan.denied:
        denials = [Denial(keys) for keys in plan.denied.values()]
        losses = losses_by_denial(experiment, denials, deals, precision=precision)
        parts.append(_rows(plan.denied_labels, ["denied"] * len(denials), losses))
        # A precision may have been reached early.
        deals = deals[: losses.points.deals]
    if plan.dealt:
        more_deals = experiment.deals(DEALT_GAMES_FACTOR * games)
        losses = losses_by_deal(experiment, plan.dealt, more_deals, precision)
        roles = [rules.components[key] for key in plan.dealt]
        parts.append(_rows(component_columns(rules, plan.dealt), roles, losses))
    table = _with_verdicts(_with_medians(pl.concat(parts), rules), tolerance)
    table = table.sort("win_share_lost", "points_lost", descending=True, nulls_last=True)

    can_retrain = bool(plan.denied) and experiment.agent.is_learned
    top = strongest_denied(table, RETRAINED) if can_retrain and training else []
    retrained = _retrained(experiment, {row: plan.denied[row] for row in top}, len(deals), training)
    table = table.join(retrained, on=["component", "method"], how="left", maintain_order="left")
    return Strength(table, tolerance, skipped_retraining=can_retrain and not training)


def strongest_denied(table: pl.DataFrame, count: int) -> list[str]:
    """Of this question's table, the first components that were measured by denying them."""
    return table.filter(method="denied")["component"].head(count).to_list()


def check_components(rules: Rules, components: Components | None) -> None:
    """Fail now, before any long work, if these components cannot be measured."""
    _plan(rules, components)


def _plan(rules: Rules, components: Components | None) -> _Plan:
    if components is not None and not components:
        raise InputError(f"components must name at least one, not {short_repr(components)}")
    if isinstance(components, Mapping):
        groups = {str(name): bannable(rules, keys) for name, keys in components.items()}
        labels = {"component": list(groups), "name": list(groups), "kind": ["groups"] * len(groups)}
        return _Plan(groups, labels, dealt=[])
    keys = matching(rules, "*" if components is None else components)
    denied = [key for key in keys if rules.components[key] != "dealt"]
    return _Plan(
        denied={key: [key] for key in denied},
        denied_labels=component_columns(rules, denied),
        dealt=[key for key in keys if rules.components[key] != "chosen"],
    )


def _rows(labels: dict[str, list[str]], methods: list[str], losses: Losses) -> pl.DataFrame:
    """Rows of the table. Their ``standard_error`` and ``freedom`` serve only the verdicts."""
    shares = main_columns("win_share_lost", losses.win_share)
    shares["standard_error"] = losses.win_share.standard_error
    # All at a table share what is laid out, so it moves no win share.
    is_laid_out = np.array(methods) == "laid out"
    return new_table(
        {
            **labels,
            "method": methods,
            **{name: np.where(is_laid_out, np.nan, values) for name, values in shares.items()},
            **side_columns("points_lost", losses.points),
            "lifted": losses.lifted,
            "freedom": [losses.win_share.freedom] * len(methods),
        }
    )


def _with_medians(table: pl.DataFrame, rules: Rules) -> pl.DataFrame:
    """Add the median loss of each row's kind. Denying anything useful costs something."""
    sizes = Counter(map(kind_of, rules.components))
    # A single component cannot be judged against itself.
    enough = {kind: max(2, min(MIN_FOR_A_MEDIAN, size)) for kind, size in sizes.items()}
    needed = pl.col("kind").replace_strict(enough, default=MIN_FOR_A_MEDIAN)
    lost = pl.col("win_share_lost")
    median = pl.when(lost.count() >= needed.first()).then(lost.median())
    return table.with_columns(median=median.over("kind", "method"))


def _with_verdicts(table: pl.DataFrame, tolerance: float) -> pl.DataFrame:
    """Add a verdict on each loss, and the corrected p-value of its distance from the median."""
    distance = (table["win_share_lost"] - table["median"]).abs().to_numpy()
    chances = p_values(distance, table["standard_error"].to_numpy(), table["freedom"].to_numpy())
    corrected = holm(np.where(distance == 0, 1, chances))
    table = table.with_columns(p_value=pl.Series(corrected)).fill_nan(None)
    verdicts = [_verdict(row, tolerance) for row in table.iter_rows(named=True)]
    table = table.with_columns(verdict=pl.Series(verdicts, dtype=pl.String))
    return table.drop("standard_error", "freedom")


def _verdict(row: Mapping[str, Any], tolerance: float) -> str | None:
    if row["median"] is None or row["low"] is None:
        return None
    alone = verdict(row["low"], row["high"], row["median"], tolerance)
    if alone == "fair":
        return "in line"
    # Among many components, some would lie outside the tolerance by chance.
    if alone == "unfair" and row["p_value"] < SIGNIFICANCE:
        return "strong" if row["win_share_lost"] > row["median"] else "weak"
    return "undecided"


def _retrained(
    experiment: Experiment, groups: dict[str, list[str]], deals: int, training: int
) -> pl.DataFrame:
    """The losses again, once the denied seat has learned to do without.

    A ban also measures an agent's habit. So the denied seat trains without the components, and the
    free seats train for as long with them, since more training alone makes an agent better.
    """
    if groups:
        denials = [
            Denial(keys, experiment.trained(training, without=keys).agent)
            for keys in groups.values()
        ]
        fresh = range(FIRST_FRESH_DEAL, FIRST_FRESH_DEAL + deals)
        losses = losses_by_denial(experiment.trained(training), denials, fresh)
        win_share = side_columns("retrained", losses.win_share)
        points = side_columns("retrained_points", losses.points)
    else:
        win_share = unknown_columns("retrained", rows=0)
        points = unknown_columns("retrained_points", rows=0)
    rows = new_table({"component": pl.Series(list(groups), dtype=pl.String), **win_share, **points})
    return rows.with_columns(method=pl.lit("denied"))
