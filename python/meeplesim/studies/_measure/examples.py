"""Finds typical games that show a finding."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from meeplesim._model.record import Record
from meeplesim._sim.agents import BuiltIn
from meeplesim._sim.events import EARNINGS
from meeplesim._sim.job import Job
from meeplesim._sim.results import Results
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment, GameCount
from meeplesim.studies._measure.in_play import to_lay_out
from meeplesim.studies._measure.outcomes import count_events, leads_or_scores

# An example is picked from so many games, or from fewer if its question played fewer.
GAMES_FOR_AN_EXAMPLE = 96
FIRST_DEAL = 2 * FIRST_FRESH_DEAL


class Example(NamedTuple):
    label: str
    record: Record
    starred: Sequence[str]
    """The keys of the components whose turns its page marks."""
    judge: BuiltIn | None
    """The agent that played it, if that has networks to judge it by."""


def typical_lean(
    experiment: Experiment, label: str, job: Job, starred: Sequence[str]
) -> list[Example]:
    """A game of a job whose first seat leans, in which that seat has its middle lead."""
    results = _play(experiment, job, GAMES_FOR_AN_EXAMPLE)
    leads = [leads_or_scores(part)[:, 0] for part in results]
    row = int(np.argsort(np.concatenate(leads), kind="stable")[sum(map(len, leads)) // 2])
    return [_example(experiment, label, results, row, starred)]


def typical_win(
    experiment: Experiment,
    label: str,
    entries: Sequence[CatalogueEntry],
    *,
    seat: int | None = None,
    games: int = GAMES_FOR_AN_EXAMPLE,
) -> list[Example]:
    """Of the winners who had these components and used them well, the one with the middle lead."""
    keys = [entry.key for entry in entries]
    laid_out = to_lay_out(experiment.game, keys)
    job = experiment.recording(["dealt", "pick", *EARNINGS] if keys else [], laid_out=laid_out)
    results = _play(experiment, job, games)

    uses = np.concatenate([_uses_by_winners(part, keys) for part in results])
    if seat is not None:
        uses[:, np.arange(experiment.players) != seat] = -1
    if uses.max() < 0:
        return []
    rows, seats = np.nonzero(uses >= np.median(uses[uses >= 0]))
    leads = np.concatenate([leads_or_scores(part) for part in results])[rows, seats]
    middle = np.argsort(leads, kind="stable")[len(leads) // 2]
    return [_example(experiment, label, results, int(rows[middle]), keys)]


def _uses_by_winners(results: Results, keys: list[str]) -> Any:
    """As (games, seats): how often a winner with them all used the least used, or else -1."""
    fits = results.win_shares == 1
    if not keys:
        return np.where(fits, 0, -1)
    is_dealt = np.array([results.game.components[key] == "dealt" for key in keys])
    dealt, picked = (count_events(results, kind, keys) for kind in ("dealt", "pick"))
    fits &= (np.where(is_dealt[:, None], dealt, picked) > 0).all(1)
    if len(keys) == 1 and not is_dealt[0] and results.game.players > 1:
        # A game in which a rival picks it as often shows nothing about it.
        second_most = np.sort(picked[:, 0], axis=1)[:, -2:-1]
        fits &= picked[:, 0] > second_most
    return np.where(fits, count_events(results, "use", keys).min(1), -1)


def _play(experiment: Experiment, job: Job, games: int) -> list[Results]:
    """These games are stored with the run, but do not count among a finding's."""
    games = min(games, max(1, experiment.count.games))
    apart = replace(experiment, count=GameCount())
    deals = apart.deals(games, first=FIRST_DEAL)
    return [results for (results,) in apart.play_jobs("Examples", [job], deals)]


def _example(
    experiment: Experiment, label: str, results: list[Results], row: int, starred: Sequence[str]
) -> Example:
    part, row = divmod(row, len(results[0]))
    judge = experiment.agent._built_in if experiment.agent._is_learned else None
    return Example(label, results[part].replay(row).record(), starred, judge)
