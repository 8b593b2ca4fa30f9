"""What a component is worth, by the luck of the deal."""

from __future__ import annotations

import numpy as np

from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Estimates
from meeplesim._stats.moments import Moments, gap, group_terms, ratio
from meeplesim.studies._measure.denial import Losses
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.outcomes import count_events
from meeplesim.studies._measure.precision import foreseen_for_components


def losses_by_deal(
    experiment: Experiment, keys: list[str], deals: range, precision: float | None
) -> Losses:
    tally = DealtTally(experiment, keys, foreseen_for_components(deals, precision))
    for results in experiment.play("Strength", deals, events=tally.event_kinds):
        tally.add(results)
        # A component that is in all games or in none has NaN, and must not hold up the rest.
        if (
            precision is not None
            and not (tally.result().win_share.sampling_error > precision).any()
        ):
            break
    return tally.result()


class DealtTally:
    """Sets the seats that were dealt each component against the rest.

    The shuffle decides who gets it, so this is a random experiment already, and the gap is caused
    by the component. One that is laid out counts for all seats at its table.
    """

    event_kinds = ("dealt",)

    def __init__(
        self, experiment: Experiment, keys: list[str], foreseen: int | None = None
    ) -> None:
        self._keys = keys
        self._foreseen = foreseen
        self._is_laid_out = np.array([experiment.game.components[key] != "dealt" for key in keys])
        self._win_share = experiment.new_moments()
        self._points = experiment.new_moments()

    def add(self, results: Results) -> None:
        # These are (games, components, seats).
        dealt_to_seat = count_events(results, "dealt", self._keys).clip(0, 1)
        dealt_to_table = dealt_to_seat[:, :, :1]
        has_it = np.where(self._is_laid_out[:, None], dealt_to_table, dealt_to_seat)
        scores = results.scores.astype(np.float64)
        self._win_share.add(results.first_deal, group_terms(results.win_shares[:, None], has_it))
        self._points.add(results.first_deal, group_terms(scores[:, None], has_it))

    def result(self) -> Losses:
        return Losses(
            win_share=self._gaps(self._win_share),
            points=self._gaps(self._points),
            lifted=np.full(len(self._keys), np.nan),
            wins_with=self._win_share.estimate(ratio).mean,
        )

    def _gaps(self, moments: Moments) -> Estimates:
        _, seats_with_it, _, seats_without = moments.totals.T
        cases = np.minimum(seats_with_it, seats_without).clip(0, moments.deals)
        return moments.estimate(gap, stopping_near=self._foreseen).never_certain(cases=cases)
