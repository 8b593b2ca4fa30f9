"""Measures how often each component is offered and taken."""

from __future__ import annotations

from meeplesim._sim.results import Results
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

# A component is dead if it is clearly picked in less than this share of the games that offer it.
DEAD_BELOW = 0.15


class UsageTally:
    """Each value is a ratio of two sums over all games, such as the picks over the offers."""

    event_kinds = ("offer", "pick")

    def __init__(self, experiment: Experiment) -> None:
        self._keys = choosable(experiment.game.components)
        self._entries = experiment.catalogue.entries
        self._players = experiment.players
        self._round_word = experiment.round_word
        self._in_games = experiment.new_moments()
        self._when_on_offer = experiment.new_moments()
        self._offered = experiment.new_moments()
        self._taken = experiment.new_moments()
        self._pick_rate = experiment.new_moments()
        self._round = experiment.new_moments()
        self._win_share = experiment.new_moments()

    def add(self, results: Results) -> None:
        # These are (games, components, seats), so each sum below is over the seats.
        offers = count_events(results, "offer", self._keys)
        picks = count_events(results, "pick", self._keys)
        rounds = sum_rounds(results, "pick", self._keys)
        is_taker = picks > 0
        takers_wins = is_taker * results.win_shares[:, None]

        seats_offered = (offers > 0).sum(2)
        takers = is_taker.sum(2)
        all_picks = picks.sum(2)
        first = results.first_deal
        self._in_games.add(first, terms(takers > 0, 1))
        self._when_on_offer.add(first, terms(takers > 0, seats_offered > 0))
        self._offered.add(first, terms(seats_offered, self._players))
        self._taken.add(first, terms(takers, seats_offered))
        self._pick_rate.add(first, terms(all_picks, offers.sum(2)))
        self._round.add(first, terms(rounds.sum(2), all_picks))
        self._win_share.add(first, terms(takers_wins.sum(2), takers))

    def result(self) -> Usage:
        when_on_offer = shares_of(self._when_on_offer)
        table = new_table(
            {
                **component_columns([self._entries[key] for key in self._keys]),
                **side_columns("in_games", shares_of(self._in_games)),
                **side_columns("when_on_offer", when_on_offer),
                "is_dead": when_on_offer.high < DEAD_BELOW,
                **side_columns("offered", shares_of(self._offered)),
                **main_columns("taken", shares_of(self._taken)),
                **side_columns("pick_rate", shares_of(self._pick_rate)),
                **side_columns("round", self._round.estimate(ratio)),
                **side_columns("win_share", shares_of(self._win_share)),
            }
        )
        table = table.sort("taken", descending=True, nulls_last=True, maintain_order=True)
        return Usage(table, self._entries, self._round_word)


def shares_of(moments: Moments) -> Estimates:
    """The first term as a share of the second."""
    # The cases of one deal are not independent, so no more are counted than there are deals.
    cases = moments.totals[:, 1].clip(0, moments.deals)
    return moments.estimate(ratio).as_shares(cases)
