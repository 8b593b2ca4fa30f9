"""The numbers that several questions read from each game's results."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Floats
from meeplesim.studies._measure.tables import Metric

# A solo score is outstanding if it is more than so many victory points above the goal.
OUTSTANDING = 10


def margins(results: Results) -> Floats:
    """Each seat's score less the mean of the others, as (games, seats). Solo, it is NaN."""
    scores = results.scores.astype(np.float64)
    others = results.game.players - 1
    if not others:
        return np.full_like(scores, np.nan)
    others_total = scores.sum(1, keepdims=True) - scores
    return np.asarray(scores - others_total / others)


def leads_or_scores(results: Results) -> Floats:
    """Each seat's margin, or solo its score."""
    return margins(results) if results.game.players > 1 else results.scores.astype(np.float64)


def endings(results: Results, goal: int | None = None) -> dict[Metric, NDArray[Any]]:
    """How each game ended: its mean score, and how close it was, or solo how near a ``goal``."""
    scores = results.scores
    values: dict[Metric, NDArray[Any]] = {Metric("mean score", "number"): scores.mean(1)}
    if results.game.players == 1:
        goal = results.game.pack["rules.solo.goal"] if goal is None else goal
        outstanding = goal + OUTSTANDING
        return values | {
            Metric(f"games with {goal} or more", "share"): scores[:, 0] >= goal,
            Metric(f"games with more than {outstanding}", "share"): scores[:, 0] > outstanding,
        }
    ranked = np.sort(scores, axis=1)
    margin = ranked[:, -1] - ranked[:, -2]
    is_drawn = results.win_shares.max(1) < 1
    return values | {
        Metric("final margin", "number"): margin,
        Metric("games decided by the tie-break", "share"): (margin == 0) & ~is_drawn,
        Metric("drawn games", "share"): is_drawn,
    }


def choosable(components: Mapping[str, str]) -> list[str]:
    """Of a game's components, the keys of those that a seat can pick."""
    return [key for key, role in components.items() if role != "dealt"]


def count_events(results: Results, kind: str, keys: list[str]) -> Floats:
    """The number of events of one kind, as (games, components, seats).

    What is dealt to the whole table counts for the first seat.
    """
    places, games = results._events.of_kind(kind)
    return sum_by_component(results, keys, places, games, None)


def sum_rounds(results: Results, kind: str, keys: list[str]) -> Floats:
    """As ``count_events``, but it sums the rounds in which they happened."""
    events = results._events
    places, games = events.of_kind(kind)
    return sum_by_component(results, keys, places, games, events.round[places])


def sum_by_component(
    results: Results,
    keys: list[str],
    places: NDArray[np.intp],
    games: NDArray[np.intp],
    values: NDArray[Any] | None,
) -> Floats:
    """Sum a value for each of the events at these places, as (games, components, seats)."""
    events = results._events
    number_of = {key: number for number, key in enumerate(results.game._component_keys)}
    # One more number, which no event has, stands for any key that only another pack knows.
    unknown = len(number_of)
    components = len(number_of) + 1
    seats = results.game.players

    cells = (games * components + events.subject[places]) * seats + events.seat[places].clip(0)
    sums = np.bincount(cells, values, minlength=len(results) * components * seats)
    wanted = [number_of.get(key, unknown) for key in keys]
    by_component = sums.reshape(len(results), components, seats)
    return by_component.take(wanted, 1).astype(np.float64, copy=False)
