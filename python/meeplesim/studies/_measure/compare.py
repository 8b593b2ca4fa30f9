"""Measures two packs on the same deals. The first is called A, and the second B."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np
import polars as pl

from meeplesim._api.agents import Agent
from meeplesim._api.game import Game
from meeplesim._api.results import Results
from meeplesim._api.shells import rules_of
from meeplesim._base.text import ordinal
from meeplesim._model.edits import values_by_key
from meeplesim._stats.estimates import Floats
from meeplesim._stats.moments import Moments, gap, ratio, second_ratio, terms
from meeplesim._stats.significance import SIGNIFICANCE, holm
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.outcomes import choosable, count_events, endings
from meeplesim.studies._measure.ranges import other_players_warning
from meeplesim.studies._measure.tables import Unit, main_columns, new_table
from meeplesim.studies._measure.values import Values, values_by_game
from meeplesim.studies._measured import Comparison, Difference

# A user's own metrics, by name.
Metrics: TypeAlias = Mapping[str, Callable[[Results], Values]]

# A user's metrics are tried out on so many games.
TRY_OUT_GAMES = 16
# A greater gain from sharing deals means that the difference has no noise but rounding.
MAX_PAIRING_GAIN = 1e6


class _Row(NamedTuple):
    group: str
    metric: str
    unit: Unit = "number"


def try_out(experiment: Experiment, own: Metrics) -> None:
    """Call a user's metrics on a few games, so that one which fails does so before any training."""
    if own:
        agent = Agent(experiment.agent)
        results = experiment.game.simulate(TRY_OUT_GAMES, agent, experiment.seed, events=True)
        _own_terms(results, own)


def measure_comparison(a: Experiment, b: Experiment, deals: range, own: Metrics) -> Comparison:
    """Each metric is a sum over a count, on each side.

    Both sides' terms for a deal are added as one row. So the luck that they share cancels in the
    difference, and its interval is narrower than those of the two sides would suggest.
    """
    keys = list(dict.fromkeys(choosable(a.game.components) + choosable(b.game.components)))
    moments = a.new_moments()
    # A user's metrics may read any event.
    needed = None if own else ("pick",)
    jobs = [side.job(events=True, needed_events=needed) for side in (a, b)]
    for a_results, b_results in a.play_jobs("Comparing", jobs, deals, variant=b.game):
        a_terms = _own_terms(a_results, own) | _standard_terms(a_results, keys)
        b_terms = _own_terms(b_results, own) | _standard_terms(b_results, keys)
        # B comes first, so that the gap is B less A.
        sides = [np.stack(list(side.values()), axis=1) for side in (b_terms, a_terms)]
        moments.add(a_results.first_deal, np.concatenate(sides, axis=2))
    differences = _differences(a.game, b.game)
    warnings = (other_players_warning(each["key"], a.players) for each in differences)
    return Comparison(
        table=_table(list(a_terms), moments),
        players=a.players,
        differences=differences,
        warnings=[warning for warning in warnings if warning is not None],
    )


def _own_terms(results: Results, own: Metrics) -> dict[_Row, Floats]:
    """For each of a user's metrics, each game's sum and count."""
    return {
        _Row("own", str(name)): terms(*values_by_game(results, metric(results)))
        for name, metric in own.items()
    }


def _standard_terms(results: Results, keys: list[str]) -> dict[_Row, Floats]:
    """For each metric that every comparison has, each game's value and a count of 1."""
    values: dict[_Row, Floats] = {}
    if results.game.players > 1:
        for seat, win_shares in enumerate(results.win_shares.T):
            values[_Row("seats", f"win share of the {ordinal(seat)} seat", "share")] = win_shares
    for metric, ending in endings(results).items():
        values[_Row("scores", metric.name, metric.unit)] = ending
    for point_source, points in results.points.items():
        values[_Row("scores", f"points from {point_source}")] = points.mean(1)
    values[_Row("scores", "decisions a game")] = results.steps.astype(np.float64)
    picks_by_component = count_events(results, "pick", keys).sum(2).T
    for key, picks in zip(keys, picks_by_component, strict=True):
        values[_Row("picks", f"picks of {key}")] = picks
    return {row: terms(value, 1) for row, value in values.items()}


def _table(rows: list[_Row], moments: Moments) -> pl.DataFrame:
    a = moments.estimate(second_ratio)
    b = moments.estimate(ratio)
    difference = moments.estimate(gap)
    p_values = holm(difference.p_values())
    # On unrelated deals the two sides' variances would add.
    with np.errstate(all="ignore"):
        gain = (a.sampling_error**2 + b.sampling_error**2) / difference.sampling_error**2
    table = new_table(
        {
            "metric": [row.metric for row in rows],
            "group": [row.group for row in rows],
            "unit": [row.unit for row in rows],
            "a": a.mean,
            "b": b.mean,
            **main_columns("difference", difference),
            "p_value": p_values,
            "moved": p_values < SIGNIFICANCE,
            "pairing_gain": np.where(gain < MAX_PAIRING_GAIN, gain, np.nan),
        }
    )
    # The picks are many, so those that moved most come first.
    is_pick = pl.col("group") == "picks"
    size = pl.col("difference").abs()
    picks = table.filter(is_pick).sort(size, descending=True, maintain_order=True)
    return pl.concat([table.filter(~is_pick), picks])


def _differences(game: Game, variant: Game) -> list[Difference]:
    rules_a = rules_of(game)
    rules_b = rules_of(variant)
    a = values_by_key(rules_a)
    b = values_by_key(rules_b)
    keys = [key for key in a | b if a.get(key) != b.get(key)]
    differences = [Difference(key=key, a=a.get(key), b=b.get(key)) for key in keys]
    # No value of a pack shows that it is pinned to older rules.
    if rules_a.revision != rules_b.revision and (rules_a.is_pinned or rules_b.is_pinned):
        differences.append(Difference(key="rules revision", a=rules_a.revision, b=rules_b.revision))
    return differences
