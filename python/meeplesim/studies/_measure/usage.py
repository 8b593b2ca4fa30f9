"""Measures how often each component is offered and taken."""

from __future__ import annotations

from meeplesim._model.components import kind_of
from meeplesim._stats.estimates import Estimates
from meeplesim._stats.moments import Moments, ratio, terms
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.outcomes import choosable, count_events, sum_rounds
from meeplesim.studies._measure.tables import (
    component_columns,
    main_columns,
    new_table,
    side_columns,
)
from meeplesim.studies._measured import Usage


def measure_usage(experiment: Experiment, games: int) -> Usage:
    """Each value is a ratio of two sums over all games, such as the picks over the offers."""
    keys = choosable(experiment.game.components)
    offered = experiment.new_moments()
    taken = experiment.new_moments()
    pick_rate = experiment.new_moments()
    mean_round = experiment.new_moments()
    win_share = experiment.new_moments()
    for results in experiment.play("Usage", experiment.deals(games), events=["offer", "pick"]):
        # These are (games, components, seats), so each sum below is over the seats.
        offers = count_events(results, "offer", keys)
        picks = count_events(results, "pick", keys)
        rounds = sum_rounds(results, "pick", keys)
        is_taker = picks > 0
        takers_wins = is_taker * results.win_shares[:, None]

        seats_offered = (offers > 0).sum(2)
        takers = is_taker.sum(2)
        all_picks = picks.sum(2)
        offered.add(results.first_deal, terms(seats_offered, experiment.players))
        taken.add(results.first_deal, terms(takers, seats_offered))
        pick_rate.add(results.first_deal, terms(all_picks, offers.sum(2)))
        mean_round.add(results.first_deal, terms(rounds.sum(2), all_picks))
        win_share.add(results.first_deal, terms(takers_wins.sum(2), takers))
    table = new_table(
        {
            **component_columns(experiment.rules, keys),
            **side_columns("offered", _shares(offered)),
            **main_columns("taken", _shares(taken)),
            **side_columns("pick_rate", _shares(pick_rate)),
            **side_columns("round", mean_round.estimate(ratio)),
            **side_columns("win_share", _shares(win_share)),
        }
    )
    table = table.sort("taken", descending=True, nulls_last=True, maintain_order=True)
    return Usage(table, kinds=list(dict.fromkeys(map(kind_of, keys))))


def _shares(moments: Moments) -> Estimates:
    """The first term as a share of the second."""
    # The cases of one deal are not independent, so no more are counted than there are deals.
    cases = moments.totals[:, 1].clip(0, moments.deals)
    return moments.estimate(ratio).as_shares(cases)
