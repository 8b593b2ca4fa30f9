"""Measures the victory points from each point source, for the winners and for the rest."""

from __future__ import annotations

from collections import Counter

import numpy as np

from meeplesim._stats.moments import gap, group_terms, pooled_ratio, ratio, second_ratio
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.outcomes import endings
from meeplesim.studies._measure.tables import figures_table, main_columns, new_table, side_columns
from meeplesim.studies._measured import Points


def measure_points(experiment: Experiment, games: int) -> Points:
    """A seat counts among the winners by its share of the win, and among the rest by the rest."""
    by_source = experiment.new_moments()
    by_ending = experiment.new_moments()
    scores = Counter[int]()
    for results in experiment.play("Points", experiment.deals(games)):
        # This is (games, point sources, seats).
        points = np.stack(list(results.points.values()), axis=1)
        by_source.add(results.first_deal, group_terms(points, results.win_shares[:, None]))
        ending = endings(results)
        by_ending.add(results.first_deal, np.stack(list(ending.values()), axis=1))
        scores.update(results.scores.ravel().tolist())
    table = new_table(
        {
            "source": experiment.game.point_sources,
            **main_columns("points", by_source.estimate(pooled_ratio)),
            **side_columns("winners", by_source.estimate(ratio)),
            **side_columns("rest", by_source.estimate(second_ratio)),
            **side_columns("lead", by_source.estimate(gap)),
        }
    )
    return Points(table, figures_table(list(ending), by_ending.estimate()), scores)
