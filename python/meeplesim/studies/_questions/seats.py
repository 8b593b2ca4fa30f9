"""``seats()``: each seat's win share, and the changes that would even them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, Unpack

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from meeplesim._base.text import ordinal
from meeplesim._core import PackError
from meeplesim._sim.agents import Agents
from meeplesim._sim.game import Game
from meeplesim._stats.estimates import Estimates
from meeplesim._stats.verdicts import deals_to_decide, verdicts, worst_gap
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._commands import set_flags
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure import levers
from meeplesim.studies._measure.about import commands_for
from meeplesim.studies._measure.adaptation import plan_training
from meeplesim.studies._measure.examples import typical_win
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.levers import Change
from meeplesim.studies._measure.outcomes import margins
from meeplesim.studies._measure.precision import PATIENCE, deals_for, is_precise
from meeplesim.studies._measure.ranges import changed
from meeplesim.studies._measure.rescoring import Rescoring
from meeplesim.studies._measure.tables import main_columns, new_table, side_columns, unknown_columns
from meeplesim.studies._measure.tallies import Tallies
from meeplesim.studies._options import Options, check_precision, check_tolerance
from meeplesim.studies._present.seats import Advice, Seats, present_seats
from meeplesim.studies._report import Report

DEFAULT_GAMES = 40_000
# A quick study tests each advice on only this share of the seats' games.
QUICK_SHARE_FOR_ADVICE = 0.5
# The scores of about so many games are kept, to try other start points on.
MAX_RESCORED_GAMES = 200_000
# Each good is tried on this share of the games that test the best of them.
SHARE_FOR_A_GOOD = 1 / 4
# Advice that leaves a seat off by this share of the tolerance would hardly be found fair.
HOPELESS = 0.9
# The goods are tried on these deals, so that the best of them can be tested on fresh ones.
FIRST_DEAL_FOR_GOODS = 3 * FIRST_FRESH_DEAL


@takes_options
def seats(
    game: Game,
    games: int | None = None,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    tolerance: float = 0.02,
    precision: float | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Are the seats fair, and what would make them so?

    If other start points look fairer, as many games again are played to test them. If those are not
    fair either, it tries other tie-breaks, and one good more for the weakest seat.

    - ``games`` is 40,000 unless given.
    - ``tolerance`` is how far from an even win share a seat still counts as fair. It is a share,
      so 0.02 means 2 percentage points.
    - ``precision`` makes it stop once every seat's ``sampling_error`` is this small. It is a share
      too. Then ``games``, if given, is only a limit.
    - The other arguments are those of ``Options``.

    The table has a row for each seat:

    - ``seat`` counts from 0.
    - ``win_share`` is the main value: the share of games that it wins, with draws split. Solo, it
      is how often the goal is met.
    - ``verdict`` is ``fair`` if the whole interval is within the tolerance, ``unfair`` if none of
      it is, and otherwise ``undecided``.
    - ``games_to_decide`` is about how many games would settle an undecided verdict, if any would.
    - ``margin`` is its score less the mean of the others, in victory points.
    - ``start_points`` are the victory points that the pack starts it with.
    - ``offset`` is the advised change to those. The first seat's are kept.
    - ``confirmed`` is its win share with that advice, on fresh deals.

    ``figures`` is None unless those finer levers were tried. Then it has each ``seat``'s win share
    with the best of them, whose ``changes`` are written as ``--set`` takes them.

    >>> game = ms.load("cave-vs-cave", changes={"rules.start_points.2p": [0, 10]})
    >>> finding = ms.studies.seats(game, games=2000, agents="random", seed=1)
    >>> finding.table.select("seat", "verdict", "offset").rows()
    [(0, 'unfair', 0), (1, 'unfair', -10)]
    """
    experiment = experiment_for(seats, locals())
    precision = check_precision(precision)
    tolerance = check_tolerance(tolerance)

    def ask(experiment: Experiment, games: int) -> Finding:
        return _finding(experiment, measure_seats(experiment, games, tolerance, precision))

    plan = plan_training([experiment], games)
    games = _default_games(precision) if games is None else games
    return run_question(experiment, games, ask, plan)


def seats_in_report(report: Report, experiment: Experiment, games: int) -> Finding:
    measured = measure_seats(
        experiment,
        _default_games(report.precision) if report.is_open_ended else games,
        report.tolerance,
        report.precision,
        tallies=report.tallies,
        share_for_advice=QUICK_SHARE_FOR_ADVICE if report.quick else 1,
    )
    return _finding(experiment, measured)


def _finding(experiment: Experiment, seats: Seats) -> Finding:
    """It comes with a typical win by the best seat."""
    seat = int(seats.table["win_share"].arg_max() or 0)
    label = f"A typical win by the {ordinal(seat)} seat"
    if experiment.players == 1:
        label = "A typical game that meets the goal"
    examples = typical_win(experiment, label, [], seat=seat)
    return finding_of(experiment, present_seats(seats), examples)


def _default_games(precision: float | None) -> int:
    return DEFAULT_GAMES if precision is None else PATIENCE * round(deals_for(precision))


class _Sample(NamedTuple):
    win_shares: Estimates
    margins: Estimates
    scores: NDArray[np.int32]
    """As (games, seats)."""


def measure_seats(
    experiment: Experiment,
    games: int,
    tolerance: float,
    precision: float | None,
    *,
    tallies: Tallies | None = None,
    share_for_advice: float = 1,
) -> Seats:
    """The ``tallies`` are shown its games too. Each advice is tested on a share of as many."""
    game = experiment.game
    sample = _play(experiment, games, precision, tallies or Tallies())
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
    return Seats(table, tolerance, commands_for(experiment), start_points, finer, _figures(finer))


def _play(experiment: Experiment, games: int, precision: float | None, tallies: Tallies) -> _Sample:
    """Play so many games, or until every seat's win share has this precision."""
    foreseen = None if precision is None else round(deals_for(precision))
    deals = experiment.deals(games)

    win_shares = experiment.new_moments()
    leads = experiment.new_moments()
    scores = []
    for results in experiment.play("Seats", deals, events=tallies.event_kinds):
        if win_shares.deals < MAX_RESCORED_GAMES:
            scores.append(results.scores)
        win_shares.add(results.first_deal, results.win_shares)
        leads.add(results.first_deal, margins(results))
        tallies.add(results)
        if is_precise(win_shares, precision, foreseen):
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
        deals = evened.deals(games, first=first_deal)
        moments = evened.new_moments(planned=len(deals))

        def is_decided() -> bool:
            """Whether it is fair, or else is clearly uneven and too far off to turn out fair."""
            shares = moments.estimate().as_shares()
            even = 1 / evened.players
            if set(verdicts(shares, even, self.tolerance)) == {"fair"}:
                return True
            is_uneven = ((shares.low > even) | (shares.high < even)).any()
            return bool(is_uneven) and worst_gap(shares.mean) > HOPELESS * self.tolerance

        for (results,) in evened.play_jobs("Fairer seats", [evened.job()], deals, is_decided):
            moments.add(results.first_deal, results.win_shares)
        return moments.estimate().as_shares()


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
