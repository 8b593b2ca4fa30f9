"""Measures settings of a pack against a target, and tests the best one on fresh deals."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from meeplesim._api.results import Results
from meeplesim._core import PackError
from meeplesim._stats.estimates import Estimates, Floats
from meeplesim._stats.moments import Moments, first_term
from meeplesim.studies._measure.adaptation import briefly_adapted
from meeplesim.studies._measure.denial import Denial, denial_jobs
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.ranges import Space
from meeplesim.studies._measure.skill import GREEDY, SEARCH, SEARCH_IS_SLOWER
from meeplesim.studies._measure.tables import main_columns, new_table
from meeplesim.studies._measured import (
    POINTS_THAT_MATTER,
    SHARE_THAT_MATTERS,
    Challenger,
    Setting,
    Target,
    Trials,
)

# A setting's agent adapts from that of the nearest among so many settings before it.
SETTINGS_KEPT = 16


class _Chunk(NamedTuple):
    first_deal: int
    terms: Floats
    """As (deals, terms). The mean of every term should be the target's value."""


def measure_trials(
    experiment: Experiment,
    space: Space,
    target: Target,
    *,
    games: int,
    trials: int,
    penalty: float,
    training: int | None,
) -> Trials:
    tuner = _Tuner(experiment, space, target, games, training, penalty)
    # The original is always tried, whether the ranges hold it or not.
    tuner.loss(space.original)
    space.search(tuner.loss, trials, experiment.seed)

    rows = [row for row in tuner.rows.values() if row is not None]
    table = pl.concat(rows).sort("loss", "distance")
    best: Setting = table.row(0)[: len(space.keys)]
    return Trials(
        table=table,
        target=target,
        keys=space.keys,
        original=space.original,
        refused=len(tuner.rows) - len(rows),
        challenger=None if best == space.original else tuner.challenge(best),
        # The original has no penalty, so its loss is its miss in units of what matters.
        original_is_on_target=tuner.loss(space.original) <= 1,
        component_name=target.component and experiment.catalogue.entries[target.component].name,
    )


@dataclass
class _Tuner:
    experiment: Experiment
    space: Space
    target: Target
    games: int
    training: int | None
    penalty: float
    rows: dict[Setting, pl.DataFrame | None] = field(default_factory=dict)
    """The table's row for each setting that is tried so far, or None if the pack refused it."""
    latest: deque[tuple[Setting, Experiment]] = field(
        default_factory=lambda: deque(maxlen=SETTINGS_KEPT)
    )
    """The settings that were tried last, each with the agent that has adapted to it."""

    def loss(self, setting: Setting) -> float:
        """How far a setting misses the target, plus the penalty for its distance. Low is good."""
        if setting not in self.rows:
            self.rows[setting] = self._try(setting)
        row = self.rows[setting]
        return math.inf if row is None else float(row["loss"].item())

    def _experiment_with(self, setting: Setting, start: Experiment | None = None) -> Experiment:
        """A setting's experiment. Its agent adapts from ``start``'s, or else from the original."""
        game = self.space.game_with(setting)
        if self.training is not None:
            return self.experiment.with_game(game).trained(self.training)
        return briefly_adapted((start or self.experiment).with_game(game), self.games)

    def _try(self, setting: Setting) -> pl.DataFrame | None:
        """Every setting plays the same deals, so that their luck does not decide the ranking."""
        by_nearness = sorted(self.latest, key=lambda tried: self.space.distance(setting, tried[0]))
        try:
            experiment = self._experiment_with(setting, by_nearness[0][1] if by_nearness else None)
        except PackError:
            return None
        self.latest.append((setting, experiment))
        target = self.target
        moments = experiment.new_moments()
        stage = f"Setting {len(self.rows) + 1}"
        for chunk in _play(experiment, target, stage, _deals(experiment, target, self.games)):
            moments.add(chunk.first_deal, chunk.terms[:, None])
        value = _bounded(target, moments.estimate(partial(_value, target)))
        miss = moments.estimate(partial(_miss, target)).mean
        scale = SHARE_THAT_MATTERS if target.is_share else POINTS_THAT_MATTER
        distance = self.space.distance(setting)
        return new_table(
            {
                **{key: [label] for key, label in zip(self.space.keys, setting, strict=True)},
                **main_columns("value", value),
                "distance": [distance],
                "loss": miss / scale + self.penalty * distance,
            }
        )

    def challenge(self, best: Setting) -> Challenger:
        """The best of many is partly lucky, so it meets the original again on fresh deals.

        That test decides. A second one shows whether another agent sees the same change. Both sides
        adapt anew from the same start, so that neither has had more training.
        """
        original = self._experiment_with(self.space.original)
        winner = self._experiment_with(best)
        deciding = _duel(original, winner, self.target, self.games)

        agent = self.experiment.agent
        style = SEARCH if agent.kind == "greedy" else GREEDY
        # Only after search is the second agent the faster one.
        is_faster = agent.kind == "search"
        second_opinion = _duel(
            original.with_agent(original.agent.in_style(style)),
            winner.with_agent(winner.agent.in_style(style)),
            self.target,
            self.games if is_faster else max(1, self.games // SEARCH_IS_SLOWER),
        )
        return Challenger(
            changes=self.space.changes(best),
            figures=pl.concat([deciding, second_opinion]),
            is_confirmed=deciding.filter(measure="gain")["low"].item() > 0,
            is_at_an_end=self.space.is_at_an_end(best),
        )


def _duel(original: Experiment, winner: Experiment, target: Target, games: int) -> pl.DataFrame:
    """Play both on the same fresh deals, and give their rows of the ``figures``."""
    deals = _deals(original, target, games, first=FIRST_FRESH_DEAL)
    original_chunks = _play(original, target, "Confirming", deals)
    winner_chunks = _play(winner, target, "Confirming", deals)
    moments = original.new_moments()
    for before, after in zip(original_chunks, winner_chunks, strict=True):
        moments.add(before.first_deal, np.column_stack([before.terms, after.terms])[:, None])

    agent = original.agent.name
    rows = []
    for measure, estimates in _duel_estimates(moments, target).items():
        words = "nearer the target by" if measure == "gain" else measure
        labels = {
            "metric": [f"{words}, on fresh deals with {agent}"],
            "measure": [measure],
            "agent": [agent],
            "unit": ["share" if target.is_share else "number"],
        }
        rows.append(new_table(labels | main_columns("value", estimates)))
    return pl.concat(rows)


def _duel_estimates(moments: Moments, target: Target) -> dict[str, Estimates]:
    """The first half of the terms is the original's, and the second half the winner's."""
    half = moments.totals.shape[1] // 2

    def original(means: Floats) -> Floats:
        return _value(target, means[:, :half])

    def winner(means: Floats) -> Floats:
        return _value(target, means[:, half:])

    def change(means: Floats) -> Floats:
        return winner(means) - original(means)

    def gain(means: Floats) -> Floats:
        return _miss(target, means[:, :half]) - _miss(target, means[:, half:])

    return {
        "original": _bounded(target, moments.estimate(original)),
        "winner": _bounded(target, moments.estimate(winner)),
        "change": moments.estimate(change).never_certain(),
        "gain": moments.estimate(gain).never_certain(),
    }


def _deals(experiment: Experiment, target: Target, games: int, first: int = 0) -> range:
    games_a_deal = 1 if target.component is None else experiment.players
    return experiment.deals(games, games_a_deal=games_a_deal, first=first)


def _play(experiment: Experiment, target: Target, stage: str, deals: range) -> Iterator[_Chunk]:
    """Fairness has a term for each seat's win share. Any other target has the seats' mean."""

    def outcome(results: Results) -> NDArray[Any]:
        return results.win_shares if target.is_share else results.scores

    jobs = [experiment.job()]
    if target.component is not None:
        jobs += denial_jobs(experiment, Denial([target.component]))
    for free, *denied_by_seat in experiment.play_jobs(stage, jobs, deals):
        by_seat = outcome(free).astype(np.float64)
        for seat, denied in enumerate(denied_by_seat):
            by_seat[:, seat] -= outcome(denied)[:, seat]
        terms = by_seat if target.is_fairness else by_seat.mean(1, keepdims=True)
        yield _Chunk(free.first_deal, terms)


def _miss(target: Target, means: Floats) -> Floats:
    """How far the terms are from the target, as the root of their mean squared distance."""
    return np.asarray(np.sqrt(np.square(means - target.value).mean(-1)))


def _value(target: Target, means: Floats) -> Floats:
    """What a table shows: the seats' miss for fairness, and otherwise the measure itself."""
    return _miss(target, means) if target.is_fairness else first_term(means)


def _bounded(target: Target, values: Estimates) -> Estimates:
    """A miss is never negative."""
    return replace(values, low=values.low.clip(0)) if target.is_fairness else values
