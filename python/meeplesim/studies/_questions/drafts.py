"""``drafts()``: several packs on the same deals, side by side."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Unpack

import numpy as np
import polars as pl

from meeplesim._base.checks import short_repr
from meeplesim._base.text import listed
from meeplesim._core import InputError
from meeplesim._sim.agents import Agents
from meeplesim._sim.game import Game
from meeplesim._stats.intervals import Z_95, Interval
from meeplesim._stats.significance import SIGNIFICANCE, holm, p_values
from meeplesim._stats.spread import Spread, spread_of
from meeplesim._stats.verdicts import worst_gap, worst_gap_range
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._catalogue import ComponentKind
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure.about import about_of, names_of
from meeplesim.studies._measure.adaptation import plan_training, prepared
from meeplesim.studies._measure.band import verdicts_in
from meeplesim.studies._measure.experiment import Experiment
from meeplesim.studies._measure.survey import Survey, survey_of
from meeplesim.studies._measure.usage import DEAD_BELOW
from meeplesim.studies._measured import Band, in_judged_unit
from meeplesim.studies._options import Options, check_tolerance
from meeplesim.studies._present.adaptation import adaptation_notes
from meeplesim.studies._present.drafts import Drafts, Edge, present_drafts
from meeplesim.studies._questions.compare import check_variant
from meeplesim.studies._questions.luck import measure_luck
from meeplesim.studies._questions.skill import GREEDY, match_of

MAX_DRAFTS = 12
# The seats and the luck get so many times the games of a component.
SEATS_FACTOR = 8
LUCK_FACTOR = 4
# The errors that drafts are compared by have at least so many degrees of freedom.
MANY = 30
COLUMNS = {
    **dict.fromkeys(("draft", "measure", "unit"), pl.String()),
    **dict.fromkeys(("value", "low", "high"), pl.Float64()),
    "names": pl.String(),
    "component": pl.String(),
}


@takes_options
def drafts(
    versions: Sequence[Game],
    games: int = 20_000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    tolerance: float = 0.02,
    training: int | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Which of several drafts is better balanced? All are played on the same deals.

    A draft is better than another if its seats are clearly fairer, its components clearly more
    even, or its edited ones clearly nearer the typical, and it is clearly worse in none of these.

    - ``versions`` is a list of 2 to 12 games from ``load()``, which differ only in their packs.
    - ``games`` is how many each draft plays for its seats. ``strength()`` gets an eighth of that,
      for the kinds that ``rebalance()`` takes by default, and any of which a draft has edited one.
    - ``tolerance`` is as in ``study()``.
    - ``training`` is as in ``study()``.
    - The other arguments are those of ``Options``.

    The table has a row for each ``draft`` and each ``measure``, with its main ``value`` and its
    ``unit``. A draft is called by its pack's name, or by its file if two have the same name.

    - ``seats`` is how far the least fair seat is from an even share. Solo, it is ``goal`` instead,
      which is the share of games that meet the goal.
    - ``spread`` is how far the components' strengths lie from the typical, as a root mean square.
      What the noise of the games adds is taken off. Action tiles are left out.
    - ``edited`` is the same for the new and changed components alone, if the draft has any.
    - ``strength`` is how far one of those, the ``component``, lies above a typical one.
    - ``broken`` counts the components that are clearly too strong, ``weak`` those that are clearly
      too weak, and ``dead`` those that are hardly ever taken. ``names`` names them, and ``high``
      also counts those that may be.
    - ``luck`` is the share of who wins that the deal explains, as in ``luck()``.
    - ``skill`` is how often ``greedy`` wins against ``casual``, as in ``skill()``.

    In ``about``, ``drafts`` describes each pack, and ``best`` names the draft that is better than
    all others, or is None.

    >>> drafts = [{"name": "old", "rules.start_points.2p": [0, 9]}, {"name": "new"}]
    >>> versions = [ms.load("cave-vs-cave", changes=changes) for changes in drafts]
    >>> ms.studies.drafts(versions, games=100, agents="random", seed=1).about["best"]
    'new'
    """
    if not isinstance(versions, list | tuple) or not 2 <= len(versions) <= MAX_DRAFTS:
        raise InputError(f"give a list of 2 to {MAX_DRAFTS} games, not {short_repr(versions)}")
    experiment = experiment_for(drafts, locals() | {"game": versions[0]})
    for version in versions:
        check_variant(experiment.game, version)
    tolerance = check_tolerance(tolerance)
    names = names_of(versions)
    sides = [
        replace(experiment.with_game(it), part=name)
        for it, name in zip(versions, names, strict=True)
    ]
    plan = plan_training(sides, games, training)

    def ask(first: Experiment, games: int) -> Finding:
        ready = [first, *(prepared(side, plan) for side in sides[1:])]
        found = _measure(
            dict(zip(names, ready, strict=True)), max(1, games // SEATS_FACTOR), tolerance
        )
        abouts = [about_of(side) for side in ready]
        notes = [note for each in abouts for note in each["notes"]]
        for name, each in zip(names, abouts, strict=True):
            notes += [f"{name}: {note}" for note in adaptation_notes(each)]
        about = abouts[0] | {
            "notes": list(dict.fromkeys(notes)),
            "adaptation": None,
            "drafts": [
                {key: it[key] for key in ("pack", "pack_text", "adaptation")} for it in abouts
            ],
            "best": found.best,
        }
        return finding_of(first, present_drafts(found), about=about)

    return run_question(sides[0], games, ask, plan, drafts=[it.pack._text for it in versions])


class _Figure(NamedTuple):
    """One draft's value in one measure."""

    measure: str
    unit: str
    value: float | None
    low: float | None
    high: float | None
    names: str | None = None
    component: str | None = None

    @classmethod
    def of(cls, measure: str, unit: str, found: Interval) -> _Figure:
        return cls(measure, unit, found["mean"], found["low"], found["high"])


def _measure(sides: dict[str, Experiment], games: int, tolerance: float) -> Drafts:
    entries = [entry for side in sides.values() for entry in side.catalogue.entries.values()]
    kinds = {entry.kind for entry in entries if entry.kind.is_rebalanced or entry.is_edited}
    rows = []
    spreads: dict[tuple[str, str], Spread] = {}
    for name, side in sides.items():
        figures, by_measure = _measure_one(side, kinds, games, tolerance)
        spreads |= {(measure, name): spread for measure, spread in by_measure.items()}
        rows += [(name, *figure) for figure in figures]
    table = pl.DataFrame(rows, COLUMNS, orient="row").fill_nan(None)
    packs = [side.game.pack for side in sides.values()]
    return Drafts(
        table=table,
        edges=_edges(table, spreads, tolerance),
        edits=[old.diff(new) for old, new in itertools.pairwise(packs)],
    )


def _measure_one(
    side: Experiment, kinds: set[ComponentKind], games: int, tolerance: float
) -> tuple[list[_Figure], dict[str, Spread]]:
    entries = [entry for entry in side.catalogue.entries.values() if entry.kind in kinds]
    edited = [entry.key for entry in entries if entry.is_edited]
    survey = survey_of(side, entries, games, 0, edited, free_factor=SEATS_FACTOR)
    table = survey.table.sort("above", descending=True, nulls_last=True)
    alike = [entry.key for entry in entries if not entry.kind.are_meant_to_differ]
    judged = table.filter(pl.col("component").is_in(alike)).drop_nulls("above")
    own = table.filter(pl.col("component").is_in(edited)).drop_nulls("above")
    spreads = {"spread": _spread(judged)} | ({"edited": _spread(own)} if len(own) else {})

    unit = "number" if side.players == 1 else "share"
    band = Band(in_judged_unit(tolerance, side.players), least_use=0)
    verdicts = verdicts_in(judged, band)
    may_be_strong = judged.filter(pl.col("high") > band.strength)
    may_be_weak = judged.filter(pl.col("low") < -band.strength)
    figures = [
        _seats(survey),
        *(_Figure.of(measure, unit, spread.interval) for measure, spread in spreads.items()),
        *(
            _Figure("strength", unit, above, low, high, side.catalogue.entries[key].name, key)
            for key, above, low, high in own.select("component", "above", "low", "high").rows()
        ),
        _count(side, "broken", judged.filter(verdicts == "too strong"), may_be_strong),
        _count(side, "weak", judged.filter(verdicts == "too weak"), may_be_weak),
        _count(side, "dead", table.filter("is_dead"), table.filter(pl.col("use_low") < DEAD_BELOW)),
        *_luck_and_skill(side, games),
    ]
    return figures, spreads


def _spread(rows: pl.DataFrame) -> Spread:
    return spread_of(rows["above"].to_numpy(), rows["standard_error"].to_numpy())


def _seats(survey: Survey) -> _Figure:
    seats = survey.seats
    if len(seats.mean) == 1:
        return _Figure.of("goal", "share", seats.interval())
    return _Figure("seats", "share", worst_gap(seats.mean), *worst_gap_range(seats.low, seats.high))


def _count(side: Experiment, measure: str, surely: pl.DataFrame, perhaps: pl.DataFrame) -> _Figure:
    names = [side.catalogue.entries[key].name for key in surely["component"]]
    most = max(len(names), len(perhaps))
    return _Figure(measure, "count", len(names), len(names), most, listed(names) if names else None)


def _luck_and_skill(side: Experiment, games: int) -> list[_Figure]:
    luck = measure_luck(side, LUCK_FACTOR * games).table
    good, casual = map(side.agent._in_style, (GREEDY, "casual"))
    skill = match_of(side, good, casual, games)
    return [
        _Figure("luck", "share", *luck.select("explained", "low", "high").row(0)),
        _Figure("skill", "share", *skill.select("win_share", "low", "high").row(0)),
    ]


def _edges(
    table: pl.DataFrame, spreads: dict[tuple[str, str], Spread], tolerance: float
) -> list[Edge]:
    """Each way in which one draft is clearly better than another.

    Their errors are taken to be unrelated, which on shared deals can only overstate them.
    """
    values = {key: (it.square, it.error_of_square) for key, it in spreads.items()}
    for row in table.filter(measure="seats").rows(named=True):
        # Seats that are fair are all equally good.
        error = (row["high"] - row["value"]) / Z_95
        values["seats", row["draft"]] = (max(row["value"], tolerance), error)
    pairs = [(a, b) for a, b in itertools.combinations(values, 2) if a[0] == b[0]]
    gaps = np.array([values[a][0] - values[b][0] for a, b in pairs])
    errors = np.array([np.hypot(values[a][1], values[b][1]) for a, b in pairs])
    chances = holm(p_values(np.abs(gaps), errors, MANY))
    return [
        Edge(measure, *((a, b) if gap < 0 else (b, a)))
        for ((measure, a), (_, b)), gap, chance in zip(pairs, gaps, chances, strict=True)
        if chance < SIGNIFICANCE
    ]
