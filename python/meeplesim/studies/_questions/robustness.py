"""``robustness()``: the findings on seats and points again, on other packs that fit all we know."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple, Unpack

import polars as pl

from meeplesim._base.checks import check_int
from meeplesim._base.text import ordinal
from meeplesim._core import InputError, PackError
from meeplesim._sim.agents import Agents
from meeplesim._sim.game import Game
from meeplesim._stats.verdicts import worst_gap, worst_gap_range
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure.adaptation import TrainingPlan
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.ranges import changed
from meeplesim.studies._measure.tables import Unit, main_columns, new_table
from meeplesim.studies._options import MAX_GAMES, Options, check_games, check_tolerance
from meeplesim.studies._present.robustness import Robustness, present_robustness, with_headline
from meeplesim.studies._questions.points import PointsTally
from meeplesim.studies._report import Report

MAX_PACKS = 1000
PACKS_IN_A_REPORT = 10
# The findings come from the user's own pack, which plays so many times the games of a drawn one.
OWN_GAMES_FACTOR = 4
# An unusual pack may refuse a draw. So many refusals in a row are an error.
MAX_DRAWS = 20
# Each drawn pack has deals of its own, so that no luck is common to them all.
DEALS_A_PACK = 2**34


@takes_options
def robustness(
    game: Game,
    games: int = 6000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    packs: int = 30,
    tolerance: float = 0.02,
    **options: Unpack[Options],
) -> Finding:
    """Would the findings on seats and points hold for the printed game, whose values we lack?

    It draws packs that keep every printed, reported and custom value, and vary what is
    reconstructed. The agent adapts to ``game`` only, and not to each of those. In Cave vs Cave a
    guessed amount varies by 1. In Carpe Diem:

    - The VP of cards, goals and villas vary by up to a quarter, or by 1. More chimneys never give
      less.
    - The wares, features and goods of cards are swapped for others of their sort.
    - The features of tiles are swapped, moved to other sides or left out, and chimneys vary by 1.
      Copies move between tiles. The totals and the sizes of features stay.
    - The goals of frame parts get other features and lines. In a third of the packs, lines run
      through rows instead of between them.
    - A board's banderoles lie anywhere, and its shovel on any central cell.

    The arguments:

    - ``games`` is how many each drawn pack plays. ``game`` itself plays four times as many.
    - ``packs`` is how many to draw, up to 1,000.
    - ``tolerance`` is as in ``seats()``.
    - The other arguments are those of ``Options``.

    The table has a row for each finding, and none if the pack has nothing reconstructed:

    - ``finding`` says it in words, such as ``the seats are unfair``.
    - ``measure`` names the value that it goes by, in its ``unit``. The finding is that this value
      lies on the same side of ``limit`` as ``here``, which is the value for ``game``.
    - ``is_clear_here`` says whether the whole interval of ``here`` does.
    - ``holds_in`` counts those of the ``packs`` whose estimate agrees.
    - ``clearly_in`` and ``clearly_not_in`` count those whose whole interval does, and does not.
    - ``smallest`` and ``largest`` are the extremes of the estimates.

    ``figures`` has each ``finding``'s ``value``, ``low`` and ``high`` in each ``pack``.

    >>> game = ms.load("carpe-diem", 3, changes={"rules.start_points.3p": [8, 9, 20]})
    >>> table = ms.studies.robustness(game, 400, "random", seed=1, packs=3).table
    >>> table.select("finding", "holds_in", "packs").row(0)
    ('the seats are unfair', 3, 3)
    """
    experiment = experiment_for(robustness, locals())
    games = check_games(games, MAX_GAMES // OWN_GAMES_FACTOR)
    packs = check_int(packs, "packs", 1, MAX_PACKS)
    tolerance = check_tolerance(tolerance)
    if not _has_values_to_draw(experiment):
        return run_question(experiment, games, _nothing_to_vary, TrainingPlan())

    def ask(experiment: Experiment, games: int) -> Finding:
        own = sample_of(experiment, OWN_GAMES_FACTOR * games, "This pack")
        measured = _measure(experiment, own, packs, games, tolerance)
        return finding_of(experiment, present_robustness(measured))

    return run_question(experiment, games, ask)


def robustness_in_report(report: Report, experiment: Experiment, games: int) -> Finding | None:
    """It is about the seats only, and adds a sentence to their finding."""
    if experiment.players == 1 or not _has_values_to_draw(experiment):
        return None
    seats = report.findings["seats"]
    own = Sample(seats.table, points=None)
    measured = _measure(experiment, own, PACKS_IN_A_REPORT, games, report.tolerance)
    report.findings["seats"] = seats._with_topics(with_headline(seats._answer.topics, measured))
    return finding_of(experiment, present_robustness(measured))


def _nothing_to_vary(experiment: Experiment, _games: int) -> Finding:
    measured = Robustness(table=_counted(pl.DataFrame(schema=_FIGURES), []), figures=None)
    return finding_of(experiment, present_robustness(measured))


class Sample(NamedTuple):
    """What was found on one pack, as the tables of ``seats()`` and ``points()`` have it."""

    seats: pl.DataFrame
    points: pl.DataFrame | None


class _Value(NamedTuple):
    value: float | None
    low: float | None
    high: float | None


class _Claim(NamedTuple):
    """A finding, which says that some value lies above a limit, or below it."""

    words: str
    measure: str
    unit: Unit
    read: Callable[[Sample], _Value]
    limit: float
    is_above: bool


def _has_values_to_draw(experiment: Experiment) -> bool:
    return bool(experiment.catalogue.redraw(Random(0)))


def drawn_game(experiment: Experiment, number: int) -> Game:
    """One of the packs that the experiment's seed decides."""
    rng = Random(f"{experiment.seed} {number}")
    for _ in range(MAX_DRAWS):
        try:
            return changed(experiment.game, experiment.catalogue.redraw(rng))
        except PackError as error:
            cause = error
    raise InputError(f"no other pack could be drawn from this one: {cause}")


def sample_of(experiment: Experiment, games: int, stage: str, first_deal: int = 0) -> Sample:
    win_shares = experiment.new_moments()
    points = PointsTally(experiment)
    for results in experiment.play(stage, experiment.deals(games, first=first_deal)):
        win_shares.add(results.first_deal, results.win_shares)
        points.add(results)
    seats = main_columns("win_share", win_shares.estimate().as_shares())
    return Sample(new_table(seats), points.result().table)


def _measure(
    experiment: Experiment, own: Sample, packs: int, games: int, tolerance: float
) -> Robustness:
    """The findings are those of the ``own`` sample."""
    claims = [*_on_seats(own, tolerance), *_on_points(own)]
    rows = []
    varied: dict[str, None] = {}
    for number in range(1, packs + 1):
        drawn = experiment.with_game(drawn_game(experiment, number))
        varied |= dict.fromkeys(_sections_that_differ(experiment.game, drawn.game))
        sample = sample_of(drawn, games, f"Pack {number} of {packs}", number * DEALS_A_PACK)
        rows += [_row(claim, sample, number) for claim in claims]
    figures = pl.DataFrame(rows, schema=_FIGURES)
    in_this_pack = [_row(claim, own, 0) for claim in claims]
    return Robustness(table=_counted(figures, in_this_pack), figures=figures, varied=list(varied))


def _sections_that_differ(game: Game, drawn: Game) -> list[str]:
    sections = [key for key, value in game.pack.items() if isinstance(value, dict)]
    return [key for key in sections if game.pack[key] != drawn.pack[key]]


def _counted(figures: pl.DataFrame, in_this_pack: Sequence[dict[str, Any]]) -> pl.DataFrame:
    table = figures.group_by("finding", "measure", "unit", "limit", maintain_order=True).agg(
        holds_in=pl.col("holds").sum().cast(pl.Int64),
        packs=pl.len().cast(pl.Int64),
        clearly_in=(pl.col("holds") & pl.col("is_clear")).sum().cast(pl.Int64),
        clearly_not_in=(~pl.col("holds") & pl.col("is_clear")).sum().cast(pl.Int64),
        smallest=pl.col("value").min(),
        largest=pl.col("value").max(),
    )
    here = pl.DataFrame(in_this_pack, schema=_FIGURES)
    return table.hstack(here.select(here="value", is_clear_here="is_clear"))


_FIGURES = pl.Schema(
    {
        **dict.fromkeys(("metric", "finding", "measure", "unit"), pl.String()),
        "pack": pl.Int64(),
        **dict.fromkeys(("value", "low", "high", "limit"), pl.Float64()),
        **dict.fromkeys(("holds", "is_clear"), pl.Boolean()),
    }
)


def _row(claim: _Claim, sample: Sample, number: int) -> dict[str, Any]:
    value, low, high = claim.read(sample)
    return {
        "metric": f"{claim.measure}, in pack {number}",
        "finding": claim.words,
        "measure": claim.measure,
        "unit": claim.unit,
        "pack": number,
        "value": value,
        "low": low,
        "high": high,
        "limit": claim.limit,
        "holds": value is not None and (value > claim.limit) == claim.is_above,
        "is_clear": low is not None and high is not None and not low <= claim.limit <= high,
    }


def _on_seats(own: Sample, tolerance: float) -> Iterator[_Claim]:
    players = len(own.seats)
    if players == 1:
        return
    even = 1 / players
    is_unfair = worst_gap(own.seats["win_share"]) > tolerance
    words = f"the seats are {'unfair' if is_unfair else 'fair'}"
    measure = "the least fair seat's distance from even"
    yield _Claim(words, measure, "share", _worst_gap, tolerance, is_unfair)

    for seat, row in enumerate(own.seats.rows(named=True)):
        is_above = row["low"] > even
        # With two players, the other seat's share only mirrors that of the better one.
        if is_above or (row["high"] < even and players > 2):
            words = f"the {ordinal(seat)} seat wins {'more' if is_above else 'less'} than its share"
            measure = f"the {ordinal(seat)} seat's wins"
            yield _Claim(words, measure, "share", partial(_win_share, seat), even, is_above)


def _win_share(seat: int, sample: Sample) -> _Value:
    return _Value(*sample.seats.select("win_share", "low", "high").row(seat))


def _worst_gap(sample: Sample) -> _Value:
    seats = sample.seats
    return _Value(worst_gap(seats["win_share"]), *worst_gap_range(seats["low"], seats["high"]))


def _on_points(own: Sample) -> Iterator[_Claim]:
    if own.points is None:
        return
    forms = [
        (("points", "low", "high"), "most VP come from {}", "VP from {} beyond any other source"),
        (
            ("lead", "lead_low", "lead_high"),
            "winners stand out most in {}",
            "winners' lead in {} beyond any other",
        ),
    ]
    for columns, words, measure in forms:
        ranked = own.points.drop_nulls(columns[0]).sort(columns[0])
        if not ranked.is_empty():
            source = ranked["source"][-1]
            read = partial(_ahead_of_the_rest, source, columns)
            yield _Claim(words.format(source), measure.format(source), "number", read, 0, True)


def _ahead_of_the_rest(source: str, columns: Sequence[str], sample: Sample) -> _Value:
    """Its interval sets the far ends of two intervals against each other, so it errs wide."""
    assert sample.points is not None, "every drawn pack has its points"
    own = sample.points.filter(source=source).select(columns).row(0)
    others = sample.points.filter(pl.col("source") != source).select(columns).max().row(0)
    if None in own or None in others:
        return _Value(None, None, None)
    return _Value(own[0] - others[0], own[1] - others[2], own[2] - others[1])
