"""Measures how often the leader after each round goes on to win."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from meeplesim._api.results import Results, played_of
from meeplesim._stats.estimates import Floats
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.tables import (
    Metric,
    figures_table,
    main_columns,
    new_table,
    side_columns,
)
from meeplesim.studies._measured import Leads

FIGURES = [Metric("lead changes a game", "number"), Metric("final margin", "number")]


class Race(NamedTuple):
    """How the lead went in some games. Each array is (games, rounds)."""

    leader_wins: Floats
    """The share of that round's leaders who won the game."""
    lead: Floats
    """How far the best standing was ahead of the second best."""
    changed: Floats
    """It is 1 if none of the leaders of the round before still led."""


def measure_leads(experiment: Experiment, games: int) -> Leads:
    leader_wins = experiment.new_moments()
    lead = experiment.new_moments()
    changed = experiment.new_moments()
    figures = experiment.new_moments()
    for results in experiment.play("Leads", experiment.deals(games), events=["standing"]):
        race = race_of(results)
        leader_wins.add(results.first_deal, race.leader_wins)
        lead.add(results.first_deal, race.lead)
        changed.add(results.first_deal, race.changed)
        lead_changes = race.changed.sum(1)
        final_margin = race.lead[:, -1]
        figures.add(results.first_deal, np.column_stack([lead_changes, final_margin]))
    rounds = race.lead.shape[1]
    table = new_table(
        {
            "round": range(1, rounds + 1),
            **main_columns("leader_wins", leader_wins.estimate().as_shares()),
            **side_columns("lead", lead.estimate()),
            **side_columns("changed", changed.estimate().as_shares()),
        }
    )
    return Leads(table, figures_table(FIGURES, figures.estimate()), experiment.players)


def race_of(results: Results) -> Race:
    """The race by the seats' standings, which are the final scores that the evaluator expects."""
    events = played_of(results).events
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
    leader_wins = (is_leader & is_winner[:, None]).sum(2) / is_leader.sum(2)

    still_leads = is_leader[:, 1:] & is_leader[:, :-1]
    changed = np.zeros_like(leader_wins)
    changed[:, 1:] = ~still_leads.any(2)

    ranked = np.sort(standings, axis=2)
    return Race(leader_wins, lead=ranked[:, :, -1] - ranked[:, :, -2], changed=changed)
