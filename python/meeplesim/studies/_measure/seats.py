"""Measures each seat's win share, and looks for changes that would even them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from meeplesim._base.text import ordinal
from meeplesim._core import PackError
from meeplesim._stats.estimates import Estimates
from meeplesim._stats.verdicts import deals_to_decide, verdicts, worst_gap
from meeplesim.studies._commands import set_flags
from meeplesim.studies._measure import levers
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, MAX_GAMES, Experiment, Watcher
from meeplesim.studies._measure.levers import Change
from meeplesim.studies._measure.outcomes import margins
from meeplesim.studies._measure.precision import PATIENCE, deals_for
from meeplesim.studies._measure.ranges import changed
from meeplesim.studies._measure.rescoring import Rescoring
from meeplesim.studies._measure.tables import main_columns, new_table, side_columns, unknown_columns
from meeplesim.studies._measured import Advice, Seats

DEFAULT_GAMES = 40_000
# The scores of about so many games are kept, to try other start points on.
MAX_RESCORED_GAMES = 200_000
# Each good is tried on this share of the games that test the best of them.
SHARE_FOR_A_GOOD = 1 / 4
# The goods are tried on these deals, so that the best of them can be tested on fresh ones.
FIRST_DEAL_FOR_GOODS = 3 * FIRST_FRESH_DEAL


class _Sample(NamedTuple):
    win_shares: Estimates
    margins: Estimates
    scores: NDArray[np.int32]
    """As (games, seats)."""


def measure_seats(
    experiment: Experiment,
    games: int | None,
    tolerance: float,
    precision: float | None,
    *,
    watchers: Sequence[Watcher[object]] = (),
    share_for_advice: float = 1,
) -> Seats:
    """The ``watchers`` are shown its games too. Each advice is tested on a share of as many."""
    game = experiment.game
    sample = _play(experiment, "Seats", games, precision, watchers=watchers)
    rescoring = Rescoring(sample.scores)
    offsets = rescoring.fair_offsets(str(game.pack.get(levers.TIE_BREAK)))
    adviser = _Adviser(
        experiment, max(1, round(share_for_advice * sample.win_shares.deals)), tolerance
    )

    start_points = (
        adviser.tested(levers.other_start_points(game, offsets)) if any(offsets) else None
    )
    table = new_table(
        {
            "seat": range(game.players),
            **main_columns("win_share", sample.win_shares),
            **_verdict_columns(sample.win_shares, game.players, tolerance),
            **side_columns("margin", sample.margins),
            "start_points": levers.start_points_of(game),
            "offset": offsets,
            **_confirmed_columns(start_points, game.players),
        }
    )
    evenest = table if start_points is None else start_points.table
    finer = None
    if game.players > 1 and _is_uneven(table, tolerance) and _is_uneven(evenest, tolerance):
        finer = adviser.finer(rescoring, offsets)
    return Seats(table, tolerance, experiment.commands, start_points, finer, _figures(finer))


def _play(
    experiment: Experiment,
    stage: str,
    games: int | None,
    precision: float | None = None,
    *,
    first_deal: int = 0,
    watchers: Sequence[Watcher[object]] = (),
) -> _Sample:
    """Play so many games, or until every seat's win share has this precision."""
    foreseen = None if precision is None else round(deals_for(precision))
    if games is None:
        games = DEFAULT_GAMES if foreseen is None else PATIENCE * foreseen
    deals = experiment.deals(min(games, MAX_GAMES), first=first_deal)
    kinds = sorted({kind for watcher in watchers for kind in watcher.kinds})

    win_shares = experiment.new_moments()
    leads = experiment.new_moments()
    scores = []
    for results in experiment.play(stage, deals, events=kinds):
        if win_shares.deals < MAX_RESCORED_GAMES:
            scores.append(results.scores)
        win_shares.add(results.first_deal, results.win_shares)
        leads.add(results.first_deal, margins(results))
        for watcher in watchers:
            watcher.add(results)
        if precision is not None:
            errors = win_shares.estimate(stopping_near=foreseen).sampling_error
            if errors.max() <= precision:
                break
    return _Sample(
        win_shares=win_shares.estimate(stopping_near=foreseen).as_shares(),
        margins=leads.estimate(stopping_near=foreseen),
        scores=np.concatenate(scores),
    )


class _Candidate(NamedTuple):
    gap: float
    """How far from even the least fair seat is expected to be."""
    change: Change


class _Adviser(NamedTuple):
    experiment: Experiment
    games: int
    tolerance: float

    def tested(self, change: Change) -> Advice:
        """Agents may play otherwise after a change, so each advice is played for real."""
        shares = self._win_shares(change, self.games, FIRST_FRESH_DEAL)
        judged = verdicts(shares, 1 / self.experiment.players, self.tolerance)
        return Advice(
            change.words, change.values, new_table(main_columns("win_share", shares)), judged
        )

    def finer(self, rescoring: Rescoring, offsets: list[int]) -> Advice:
        """The best tie-break, or if none is good enough, the best of those and of the goods."""
        candidates = list(self._tie_breaks(rescoring))
        if min(each.gap for each in candidates) > self.tolerance / 2:
            candidates += self._goods(rescoring, offsets)
        return self.tested(min(candidates, key=lambda each: each.gap).change)

    def _tie_breaks(self, rescoring: Rescoring) -> Iterator[_Candidate]:
        game = self.experiment.game
        for tie_break in levers.TIE_BREAKS:
            if tie_break != game.pack.get(levers.TIE_BREAK):
                offsets = rescoring.fair_offsets(tie_break)
                points = levers.other_start_points(game, offsets)
                gap = worst_gap(rescoring.win_shares(offsets, tie_break))
                yield _Candidate(gap, points.with_also(levers.other_tie_break(tie_break)))

    def _goods(self, rescoring: Rescoring, offsets: list[int]) -> Iterator[_Candidate]:
        """One good more for the seat that wins least, in place of the last point of the offsets."""
        game = self.experiment.game
        nearer = [offset - int(np.sign(offset)) for offset in offsets]
        tie_break = str(game.pack.get(levers.TIE_BREAK))
        seat = int(rescoring.win_shares(nearer, tie_break).argmin())
        points = levers.other_start_points(game, nearer)
        games = max(1, round(SHARE_FOR_A_GOOD * self.games))
        for good in self.experiment.catalogue.goods:
            change = points.with_also(levers.one_good_more(game, seat, good))
            # The seat may hold as much of the good as the pack allows.
            with suppress(PackError):
                shares = self._win_shares(change, games, FIRST_DEAL_FOR_GOODS)
                yield _Candidate(worst_gap(shares.mean), change)

    def _win_shares(self, change: Change, games: int, first_deal: int) -> Estimates:
        evened = self.experiment.with_game(changed(self.experiment.game, change.values))
        return _play(evened, "Fairer seats", games, first_deal=first_deal).win_shares


def _is_uneven(table: pl.DataFrame, tolerance: float) -> bool:
    """Whether some seat is clearly off an even share, and not known to be fair."""
    even = 1 / len(table)
    is_off = (pl.col("low") > even) | (pl.col("high") < even)
    may_be_unfair = (pl.col("high") > even + tolerance) | (pl.col("low") < even - tolerance)
    return not table.filter(is_off, may_be_unfair).is_empty()


def _confirmed_columns(advice: Advice | None, players: int) -> dict[str, ArrayLike]:
    if advice is None:
        return dict(unknown_columns("confirmed", players))
    names = {"confirmed": "win_share", "confirmed_low": "low", "confirmed_high": "high"}
    return {name: advice.table[column] for name, column in names.items()}


def _figures(advice: Advice | None) -> pl.DataFrame | None:
    if advice is None:
        return None
    seats = range(len(advice.table))
    labels = {
        "metric": [f"the {ordinal(seat)} seat's wins if {advice.words}" for seat in seats],
        "seat": seats,
        "changes": " ".join(set_flags(advice.changes)[1::2]),
        "unit": "share",
    }
    return new_table(labels).hstack(advice.table.rename({"win_share": "value"}))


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
