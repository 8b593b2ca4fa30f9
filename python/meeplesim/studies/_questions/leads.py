"""``leads()``: how often the leader after each round goes on to win."""

from __future__ import annotations

from typing import NamedTuple, Unpack

import numpy as np

from meeplesim._sim.agents import Agents
from meeplesim._sim.game import Game
from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Floats
from meeplesim.studies._asking import experiment_for, run_tally, takes_options
from meeplesim.studies._finding import Finding
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.tables import (
    Metric,
    figures_table,
    main_columns,
    new_table,
    side_columns,
)
from meeplesim.studies._options import Options
from meeplesim.studies._present.leads import Leads, present_leads

FIGURES = [Metric("lead changes a game", "number"), Metric("final margin", "number")]


@takes_options
def leads(
    game: Game,
    games: int = 10_000,
    agents: Agents = "greedy",
    seed: int | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Is the game decided early?

    The visible score hides much, so the leader is the seat whose final score a trained network
    expects to be highest. Solo, the player races against the goal.

    The arguments are those of ``Options``.

    The table has a row for each round, which in Carpe Diem is a phase:

    - ``round`` counts from 1.
    - ``leader_wins`` is the main value: how often the leader after that round wins the game.
    - ``lead`` is how many victory points the leader is expected to end ahead of the second.
    - ``changed`` is how often the lead changed hands in that round.

    ``figures`` has the number of lead changes in a game, and the final margin.
    """
    experiment = experiment_for(leads, locals())
    return run_tally(experiment, games, LeadsTally, present_leads)


class Race(NamedTuple):
    """How the lead went in some games. Each array is (games, rounds)."""

    leader_wins: Floats
    """The mean share of the win that went to that round's leaders."""
    lead: Floats
    """How far the best standing was ahead of the second best."""
    changed: Floats
    """It is 1 if none of the leaders of the round before still led."""


class LeadsTally:
    event_kinds = ("standing",)

    def __init__(self, experiment: Experiment) -> None:
        self._players = experiment.players
        self._round = experiment.round_word
        self._leader_wins = experiment.new_moments()
        self._lead = experiment.new_moments()
        self._changed = experiment.new_moments()
        self._figures = experiment.new_moments()

    def add(self, results: Results) -> None:
        race = race_of(results)
        self._leader_wins.add(results.first_deal, race.leader_wins)
        self._lead.add(results.first_deal, race.lead)
        self._changed.add(results.first_deal, race.changed)
        lead_changes = race.changed.sum(1)
        final_margin = race.lead[:, -1]
        self._figures.add(results.first_deal, np.column_stack([lead_changes, final_margin]))

    def result(self) -> Leads:
        leader_wins = self._leader_wins.estimate().as_shares()
        table = new_table(
            {
                "round": range(1, len(leader_wins.mean) + 1),
                **main_columns("leader_wins", leader_wins),
                **side_columns("lead", self._lead.estimate()),
                **side_columns("changed", self._changed.estimate().as_shares()),
            }
        )
        figures = figures_table(FIGURES, self._figures.estimate())
        return Leads(table, figures, self._players, self._round)


def race_of(results: Results) -> Race:
    """The race by the seats' standings, which are the final scores that the network expects."""
    events = results._events
    places, _ = events.of_kind("standing")
    standings = events.amount[places].astype(np.float64)
    standings = standings.reshape(len(results), -1, results.game.players)
    win_shares = results.win_shares
    if results.game.players == 1:
        # The goal races as a second seat. It stands a little lower, since to equal it is to win.
        goal = np.full_like(standings, results.game.pack["rules.solo.goal"] - 0.5)
        standings = np.concatenate([standings, goal], axis=2)
        win_shares = np.column_stack([win_shares, 1 - win_shares])
    return follow_race(standings, win_shares)


def follow_race(standings: Floats, win_shares: Floats) -> Race:
    """The race for standings of (games, rounds, seats). Seats that are level share the lead."""
    is_winner = win_shares > 0
    is_leader = standings == standings.max(2, keepdims=True)
    # After the last round the tie-break has settled who leads.
    is_leader[:, -1] = is_winner
    leader_wins = (is_leader * win_shares[:, None]).sum(2) / is_leader.sum(2)

    still_leads = is_leader[:, 1:] & is_leader[:, :-1]
    changed = np.zeros_like(leader_wins)
    changed[:, 1:] = ~still_leads.any(2)

    ranked = np.sort(standings, axis=2)
    return Race(leader_wins, lead=ranked[:, :, -1] - ranked[:, :, -2], changed=changed)
