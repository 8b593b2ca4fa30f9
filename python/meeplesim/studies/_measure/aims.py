"""Measures how far a pack is from the targets of a tuning."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Estimates, Floats
from meeplesim._stats.moments import Formula, Moments
from meeplesim.studies._measure.denial import Denial, Pairing
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.tables import main_columns, new_table
from meeplesim.studies._measured import Target


class _Chunk(NamedTuple):
    first_deal: int
    terms: Floats
    """As (deals, terms). Each target has some of them, whose means should all be its value."""


class Aims:
    """The targets, and the formulas that read each from the means of all their terms."""

    def __init__(self, targets: Sequence[Target], players: int) -> None:
        self.targets = targets
        # Fairness has a term for each seat's win share. Any other target has the seats' mean.
        widths = [players if target.is_fairness else 1 for target in targets]
        ends = list(itertools.accumulate(widths))
        self.width = ends[-1]
        self._places = [slice(end - width, end) for end, width in zip(ends, widths, strict=True)]

    def miss(self, number: int, means: Floats) -> Floats:
        """How far a target's terms are from it, as the root of their mean squared distance."""
        distances = means[:, self._places[number]] - self.targets[number].value
        return np.asarray(np.sqrt(np.square(distances).mean(-1)))

    def value(self, number: int, means: Floats) -> Floats:
        """What a table shows: the seats' miss for fairness, and otherwise the measure itself."""
        if self.targets[number].is_fairness:
            return self.miss(number, means)
        return means[:, self._places[number].start]

    def total_miss(self, means: Floats) -> Floats:
        """The sum of all misses, each in units of what matters."""
        misses = [self.miss(number, means) / it.scale for number, it in enumerate(self.targets)]
        return np.asarray(sum(misses))


def duel(original: Experiment, winner: Experiment, aims: Aims, games: int) -> pl.DataFrame:
    """Play both on the same fresh deals, and give their rows of the ``figures``.

    The last row is the gain that decides. With several targets, it is that of all together.
    """
    deals = _deals(original, aims, games, first=FIRST_FRESH_DEAL)
    original_chunks = _play(original, aims, "Confirming", deals)
    winner_chunks = _play(winner, aims, "Confirming", deals)
    moments = original.new_moments()
    for before, after in zip(original_chunks, winner_chunks, strict=True):
        moments.add(before.first_deal, np.column_stack([before.terms, after.terms])[:, None])

    def row(words: str, measure: str, number: int | None, estimates: Estimates) -> pl.DataFrame:
        is_share = number is not None and aims.targets[number].is_share
        labels = {
            "metric": [f"{words}, on fresh deals with {original.agent.name}"],
            "measure": [measure],
            "agent": [original.agent.name],
            "target": pl.Series([None if number is None else number + 1], dtype=pl.Int64),
            "unit": ["share" if is_share else "number"],
        }
        return new_table(labels | main_columns("value", estimates))

    rows = []
    are_several = len(aims.targets) > 1
    for number in range(len(aims.targets)):
        prefix = f"target {number + 1}: " if are_several else ""
        for measure, estimates in _duel_estimates(moments, aims, number).items():
            words = "nearer the target by" if measure == "gain" else measure
            rows.append(row(prefix + words, measure, number, estimates))
    if are_several:
        gain = moments.estimate(partial(_fall, aims, aims.total_miss)).never_certain()
        rows.append(row("the rank score falls by", "gain", None, gain))
    return pl.concat(rows)


def _fall(aims: Aims, formula: Formula, means: Floats) -> Floats:
    """The first half of a duel's terms is the original's, and the second half the winner's."""
    return formula(means[:, : aims.width]) - formula(means[:, aims.width :])


def _duel_estimates(moments: Moments, aims: Aims, number: int) -> dict[str, Estimates]:
    target = aims.targets[number]

    def original(means: Floats) -> Floats:
        return aims.value(number, means[:, : aims.width])

    def winner(means: Floats) -> Floats:
        return aims.value(number, means[:, aims.width :])

    def change(means: Floats) -> Floats:
        return winner(means) - original(means)

    return {
        "original": bounded(target, moments.estimate(original)),
        "winner": bounded(target, moments.estimate(winner)),
        "change": moments.estimate(change).never_certain(),
        "gain": moments.estimate(partial(_fall, aims, partial(aims.miss, number))).never_certain(),
    }


def play_setting(experiment: Experiment, aims: Aims, games: int, stage: str) -> Moments:
    """Every setting plays the same deals, so that their luck does not decide the ranking."""
    moments = experiment.new_moments()
    for chunk in _play(experiment, aims, stage, _deals(experiment, aims, games)):
        moments.add(chunk.first_deal, chunk.terms[:, None])
    return moments


def _deals(experiment: Experiment, aims: Aims, games: int, first: int = 0) -> range:
    denies = any(target.component is not None for target in aims.targets)
    return experiment.deals(games, games_a_deal=experiment.players if denies else 1, first=first)


def _play(experiment: Experiment, aims: Aims, stage: str, deals: range) -> Iterator[_Chunk]:
    """All targets share the ordinary games."""
    denials = [Denial([it.component]) for it in aims.targets if it.component is not None]
    pairing = Pairing(experiment, denials)
    first_deal = deals.start
    needs_ordinary_games = pairing.needs_ordinary_games or len(denials) < len(aims.targets)
    jobs = [pairing.ordinary_job()] if needs_ordinary_games else []
    for chunk in experiment.play_jobs(stage, [*jobs, *pairing.jobs()], deals):
        ordinary = next(chunk) if jobs else None
        lost = pairing.lost(ordinary, chunk) if denials else None
        losses = iter(zip(lost.win_share.T, lost.points.T, strict=True) if lost else ())
        terms = np.column_stack([_terms(target, ordinary, losses) for target in aims.targets])
        yield _Chunk(first_deal, terms)
        first_deal += len(terms)


def _terms(
    target: Target, ordinary: Results | None, losses: Iterator[tuple[Floats, Floats]]
) -> Floats:
    """A target with a component takes the next of the losses of win share and of points."""
    if target.component is not None:
        win_share, points = next(losses)
        return win_share if target.is_share else points
    assert ordinary is not None, "ordinary games are played for such a target"
    return ordinary.win_shares if target.is_fairness else ordinary.scores.mean(1)


def bounded(target: Target, values: Estimates) -> Estimates:
    """A miss is never negative."""
    return replace(values, low=values.low.clip(0)) if target.is_fairness else values
