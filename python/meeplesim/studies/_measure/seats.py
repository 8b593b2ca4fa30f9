"""Measures each seat's win share, and looks for start points that would even them."""

from __future__ import annotations

import itertools
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from meeplesim._sim.sums import TWELFTHS
from meeplesim._stats.estimates import Estimates
from meeplesim._stats.verdicts import deals_to_decide, verdicts
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, MAX_GAMES, Experiment
from meeplesim.studies._measure.outcomes import margins
from meeplesim.studies._measure.precision import PATIENCE, deals_for
from meeplesim.studies._measure.ranges import changed
from meeplesim.studies._measure.tables import main_columns, new_table, side_columns, unknown_columns
from meeplesim.studies._measured import Advice, Seats

DEFAULT_GAMES = 40_000
# The scores of about so many games are kept, to try other start points on.
MAX_RESCORED_GAMES = 200_000
# A pack takes start points up to this size, of either sign.
MAX_START_POINTS = 999


class _Sample(NamedTuple):
    win_shares: Estimates
    margins: Estimates
    scores: NDArray[np.int32]
    """As (games, seats)."""


def measure_seats(
    experiment: Experiment, games: int | None, tolerance: float, precision: float | None
) -> Seats:
    game = experiment.game
    sample = _play(experiment, "Seats", games, precision)

    key = f"rules.start_points.{game.players}p"
    start_points = list(game.pack[key])
    offsets = fair_offsets(sample.scores)
    advice = None
    confirmed_columns = unknown_columns("confirmed", game.players)
    if any(offsets):
        advised = np.add(start_points, offsets).clip(-MAX_START_POINTS, MAX_START_POINTS).tolist()
        evened = changed(game, {key: advised})
        # Agents may play otherwise with other start points, so the advice is played for real.
        confirmed = _play(
            experiment.with_game(evened),
            "Start points",
            sample.win_shares.deals,
            first_deal=FIRST_FRESH_DEAL,
        ).win_shares
        advice = Advice(key, advised, verdicts(confirmed, 1 / game.players, tolerance))
        confirmed_columns = side_columns("confirmed", confirmed)

    table = new_table(
        {
            "seat": range(game.players),
            **main_columns("win_share", sample.win_shares),
            **_verdict_columns(sample.win_shares, game.players, tolerance),
            **side_columns("margin", sample.margins),
            "start_points": start_points,
            "offset": offsets,
            **confirmed_columns,
        }
    )
    return Seats(table, tolerance, advice)


def _play(
    experiment: Experiment,
    stage: str,
    games: int | None,
    precision: float | None = None,
    first_deal: int = 0,
) -> _Sample:
    """Play so many games, or until every seat's win share has this precision."""
    foreseen = None if precision is None else round(deals_for(precision))
    if games is None:
        games = DEFAULT_GAMES if foreseen is None else PATIENCE * foreseen
    deals = experiment.deals(min(games, MAX_GAMES), first=first_deal)

    win_shares = experiment.new_moments()
    leads = experiment.new_moments()
    scores = []
    for results in experiment.play(stage, deals):
        if win_shares.deals < MAX_RESCORED_GAMES:
            scores.append(results.scores)
        win_shares.add(results.first_deal, results.win_shares)
        leads.add(results.first_deal, margins(results))
        if precision is not None:
            errors = win_shares.estimate(stopping_near=foreseen).sampling_error
            if errors.max() <= precision:
                break
    return _Sample(
        win_shares=win_shares.estimate(stopping_near=foreseen).as_shares(),
        margins=leads.estimate(stopping_near=foreseen),
        scores=np.concatenate(scores),
    )


def _verdict_columns(win_shares: Estimates, players: int, tolerance: float) -> dict[str, pl.Series]:
    fair = 1 / players
    # A solo player has nobody to be fair to.
    judged = verdicts(win_shares, fair, tolerance) if players > 1 else [None]
    needed = [
        deals_to_decide(win_shares, seat, fair, tolerance) if verdict == "undecided" else None
        for seat, verdict in enumerate(judged)
    ]
    return {
        "verdict": pl.Series(judged, dtype=pl.String),
        "games_to_decide": pl.Series(needed, dtype=pl.Int64),
    }


def fair_offsets(scores: NDArray[np.int32]) -> list[int]:
    """The whole victory points to add to each seat, none to the first, that even the wins best.

    No game is played again. The offsets are added to the final scores, and the winners are counted
    anew, with ties shared. The search starts from the offsets that even the mean scores, and moves
    them by one for as long as that makes the wins more even.
    """
    games, players = scores.shape
    # Only the leads over the first seat matter, and many games have the same ones.
    leads, counts = np.unique(scores - scores[:, :1], axis=0, return_counts=True)

    def unevenness(offsets: NDArray[np.int64]) -> float:
        rescored = leads + offsets
        is_winner = rescored == rescored.max(1, keepdims=True)
        twelfths_won = is_winner * (TWELFTHS // is_winner.sum(1, keepdims=True))
        win_shares = counts @ twelfths_won / (TWELFTHS * games)
        return float(np.square(win_shares - 1 / players).sum())

    rounded_mean_leads = (2 * (counts @ leads) + games) // (2 * games)
    offsets = -rounded_mean_leads
    # The first of these moves no seat, so that a tie ends the search.
    moves = [np.array([0, *move]) for move in itertools.product((0, -1, 1), repeat=players - 1)]
    while True:
        best = min((offsets + move for move in moves), key=unevenness)
        if np.array_equal(best, offsets):
            return [int(offset) for offset in offsets]
        offsets = best
