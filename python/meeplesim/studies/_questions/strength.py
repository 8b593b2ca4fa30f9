"""``strength()``: what a seat loses without each component, set against the component's peers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeAlias, Unpack

import polars as pl

from meeplesim._base.checks import short_repr
from meeplesim._core import InputError
from meeplesim._sim.agents import Agents
from meeplesim._sim.components import bannable, matching
from meeplesim._sim.game import Game
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._catalogue import CatalogueEntry, grouped
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._games import catalogue_of
from meeplesim.studies._measure.about import commands_for
from meeplesim.studies._measure.adaptation import plan_training
from meeplesim.studies._measure.dealt import DealtTally, losses_by_deal
from meeplesim.studies._measure.denial import Denial, Losses, losses_by_denial
from meeplesim.studies._measure.examples import typical_win
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.in_play import shares_in_play
from meeplesim.studies._measure.judging import MIN_FOR_A_MEDIAN, with_medians, with_verdicts
from meeplesim.studies._measure.losses import denied_rows, loss_rows
from meeplesim.studies._measure.precision import PATIENCE, deals_for
from meeplesim.studies._measure.tables import new_table, side_columns, unknown_columns
from meeplesim.studies._measure.training import (
    WITHOUT_TRAINING,
    can_be_trained,
    check_can_be_trained,
    trained,
)
from meeplesim.studies._measured import in_judged_unit
from meeplesim.studies._options import Options, check_precision, check_tolerance, check_training
from meeplesim.studies._present.changes import example_label
from meeplesim.studies._present.earnings import dead_by_earnings, rich_by_earnings
from meeplesim.studies._present.strength import Strength, present_strength
from meeplesim.studies._present.usage import dead_by_usage
from meeplesim.studies._report import Report

# What users give: a key or a pattern, a list of them, or named groups of them.
Selection: TypeAlias = str | Sequence[str] | Mapping[str, Sequence[str]]

DEFAULT_GAMES = 3200
# By default a member retrains on so many times the games that measure a component,
# but on no more than this part of what adapts it to an edited pack.
TRAINING_A_GAME = 2
PART_OF_AN_ADAPTATION = 1 / 6
# At most so many losses are measured again after retraining.
RETRAINED = 3
# All dealt components share their games, so they can afford so many times more of them.
DEALT_GAMES_FACTOR = 4
# Components are many, so in a study their intervals may be so many times as wide as the seats'.
COMPONENTS_ARE_COARSER = 4


@takes_options
def strength(
    game: Game,
    games: int | None = None,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    components: Selection | None = None,
    training: int | None = None,
    tolerance: float = 0.02,
    precision: float | None = None,
    **options: Unpack[Options],
) -> Finding:
    """Which components are too strong or too weak? It measures what a seat loses without each.

    A component is judged in the games that have it, which are those whose deal put it into play.

    A component that players choose is denied to one seat. Where many are of one kind, each game
    denies several at random, and their effects are told apart afterwards. Their intervals then also
    allow for one ban changing the worth of another. For a component that is dealt, the seats that
    got it are set against the rest.

    Denying anything useful costs something, so each is set against the median of its *peers*: a
    room against rooms, an action tile against those of its stage, and a tile with three copies
    against three typical tiles.

    - ``games`` is about how many games of its own the measure of one component is worth, if every
      deal has it. It is 3,200 unless given. What you have edited gets up to five times as many, and
      is put into play on purpose if few deals have it. The other scoring cards of Carpe Diem split
      the games of twelve.
    - ``components`` is a key, a pattern such as ``"rooms.*"``, or a list of them. It may also be a
      dict of named lists, each of which is denied as one. The default is all of them. Five or more
      of a kind get verdicts, for which their other peers are measured too.
    - ``training`` checks whether a loss is only the agent's habit. Each member trains for so many
      games without the component, and the loss is measured again. That is done for the strongest
      of each kind that has a strong one, or for the first three if there is only one kind. The
      default is twice ``games``, and at most 2,000 in Cave vs Cave and 800 in Carpe Diem. With 0
      this is skipped, but adapting is not. Weights of format 1 cannot train, so theirs is 0.
    - ``tolerance`` is how far a loss of win share may be from the median of its peers, and still be
      in line. It is a share, so 0.02 means 2 percentage points. Solo, losses are judged in victory
      points, and 0.02 means half a point.
    - ``precision`` is as in ``seats()``, for every component.
    - The other arguments are those of ``Options``.

    The table has a row for each component, with the greatest loss first:

    - ``component`` is its key, ``name`` its name, and ``kind`` its section of the pack.
    - ``text`` is its rules text, and ``copies`` how many of it were denied together.
    - ``edited`` says whether it is new or changed, and ``in_game`` what share of games have it.
    - ``like`` names its peers. It is null for a tile that is the only way to dig or to furnish at
      the start, which gets no verdict.
    - ``method`` is ``denied``, ``dealt`` or ``laid out``. A component that is laid out in only
      some games has two rows. Its ``laid out`` row has no win share, and its ``points_lost`` is the
      mean score at tables with it, less that at tables without.
    - ``win_share_lost`` is the main value. With two players, 0.1 means that a seat without the
      component wins 40% of games instead of 50%.
    - ``wins_with`` is the win share of a seat that has it, or is free to take it.
    - ``points_lost`` is the same loss in victory points.
    - ``lifted`` is how often in a game the ban gave way, since it left no step.
    - ``median`` is what is typically lost without as many copies of its peers, if enough of those
      were measured. ``median_points`` is the same in victory points.
    - ``above`` is the distance from that median, solo in victory points. Its ``p_value`` is
      corrected for the number of edited rows, or for that of the others.
    - ``verdict`` is ``strong``, ``weak``, ``in line`` or ``undecided``.
    - ``may_be_far_too_strong`` is true for an undecided one whose interval lies above the median,
      and reaches five tolerances beyond it.
    - ``games_to_decide`` is about how many ``games`` would settle an undecided verdict, if any.
    - ``retrained`` and ``retrained_points`` are the two losses after the training.

    Where many tiles of Carpe Diem are measured, ``figures`` has a row for each ``kind`` and each
    ``feature`` that they show, with the mean win share that is lost for one such tile. Its
    ``p_value`` tests the distance from the ``typical`` one.

    It raises InputError for an unknown component, and for a dealt one in a named list.

    >>> game = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 50})
    >>> finding = ms.studies.strength(game, 400, "random", seed=1, components="rooms.s*")
    >>> finding.table.select("component", "verdict").row(0)
    ('rooms.shelf', 'strong')
    """
    experiment = experiment_for(strength, locals())
    precision = check_precision(precision)
    tolerance = check_tolerance(tolerance)
    training = check_training(training)
    methods = methods_for(game, components)
    if training:
        check_can_be_trained(experiment, WITHOUT_TRAINING)

    def ask(experiment: Experiment, games: int) -> Finding:
        measured = _measure(
            experiment, games, methods, training=training, tolerance=tolerance, precision=precision
        )
        return _finding(experiment, measured)

    plan = plan_training([experiment], games)
    games = _default_games(precision) if games is None else games
    return run_question(experiment, games, ask, plan)


def strength_in_report(
    report: Report, methods: Methods, experiment: Experiment, games: int
) -> Finding:
    """It adds what the seats' games have shown of each component's use and earnings."""
    precision = None if report.precision is None else COMPONENTS_ARE_COARSER * report.precision
    measured = _measure(
        experiment,
        _default_games(precision) if report.is_open_ended else games,
        methods,
        training=0 if report.quick else None,
        tolerance=report.tolerance,
        precision=precision,
        dealt=report.tallies.result("strength") if "strength" in report.tallies.by_name else None,
    )
    used, earned = report.tallies.result("usage"), report.tallies.result("earnings")
    dead = dead_by_usage(used) | dead_by_earnings(earned)
    report.strength = replace(measured, dead=dead, rich=rich_by_earnings(earned))
    return _finding(experiment, report.strength)


def dealt_tally(
    methods: Methods, precision: float | None
) -> Callable[[Experiment], DealtTally] | None:
    """With a precision, what is dealt gets games of its own in a study, since it may need more."""
    keys = [entry.key for entry in methods.dealt]
    return partial(DealtTally, keys=keys) if keys and precision is None else None


def _finding(experiment: Experiment, strength: Strength) -> Finding:
    """It comes with a game for the strongest of each kind that has a strong one."""
    strong = strength.table.filter(pl.col("kind") != "groups", verdict="strong")
    examples = []
    for key in strong.unique("kind", keep="first", maintain_order=True)["component"]:
        entry = strength.entries[key]
        examples += typical_win(experiment, example_label(entry), [entry])
    return finding_of(experiment, present_strength(strength), examples)


def _default_games(precision: float | None) -> int:
    return DEFAULT_GAMES if precision is None else round(PATIENCE * deals_for(precision))


class Methods(NamedTuple):
    """How each component is measured. One that is laid out is measured in both ways."""

    denied: list[CatalogueEntry]
    dealt: list[CatalogueEntry]
    groups: dict[str, list[str]]
    """The keys of each group that a user has named."""
    peers: Sequence[CatalogueEntry] = ()
    """Those that are measured only to show what is typical. The dealt ones are in ``dealt`` too."""


def methods_for(game: Game, components: Selection | None) -> Methods:
    """It fails if these components cannot be measured, so call it before any long work."""
    if components is not None and not components:
        raise InputError(f"components must name at least one, not {short_repr(components)}")
    if isinstance(components, Mapping):
        groups = {str(name): bannable(game, keys) for name, keys in components.items()}
        return Methods([], [], groups)
    keys = set(matching(game, "*" if components is None else components))
    every = catalogue_of(game).entries.values()
    entries = [entry for entry in every if entry.key in keys]
    # The median of a user's choice would hide five components that are all too strong.
    sizes = Counter(entry.peer_group for entry in entries)
    peers = [it for it in every if it.key not in keys and sizes[it.peer_group] >= MIN_FOR_A_MEDIAN]
    return Methods(
        denied=[entry for entry in entries if game.components[entry.key] != "dealt"],
        dealt=[entry for entry in (*entries, *peers) if game.components[entry.key] != "chosen"],
        groups={},
        peers=peers,
    )


def _measure(
    experiment: Experiment,
    games: int,
    methods: Methods,
    *,
    training: int | None,
    tolerance: float,
    precision: float | None,
    dealt: Losses | None = None,
) -> Strength:
    """A study gives the losses of what is ``dealt``, since it has seen many games already."""
    deals = experiment.deals(games, games_a_deal=experiment.players)
    most_training = round(PART_OF_AN_ADAPTATION * experiment.game._engine.adaptation_games)
    if training is None:
        training = min(TRAINING_A_GAME * games, most_training) if can_be_trained(experiment) else 0

    parts = []
    figures = None
    if methods.groups:
        denials = [Denial(keys) for keys in methods.groups.values()]
        losses = losses_by_denial(experiment, denials, deals, precision=precision)
        parts.append(loss_rows([grouped(name) for name in methods.groups], "denied", losses, games))
    if methods.denied:
        edited = [entry.key for entry in methods.denied if entry.is_edited]
        rows, figures = denied_rows(
            experiment, methods.denied, games, favoured=edited, precision=precision
        )
        parts.append(rows)
    if peers := [it for it in methods.peers if experiment.game.components[it.key] != "dealt"]:
        parts.append(denied_rows(experiment, peers, games, precision=precision).rows)
    if methods.dealt:
        parts.append(_dealt_rows(experiment, methods.dealt, games, precision, dealt))

    entries = {name: grouped(name) for name in methods.groups} or experiment.catalogue.entries
    is_solo = experiment.players == 1
    tolerance = in_judged_unit(tolerance, experiment.players)
    table = with_medians(pl.concat(parts), entries)
    table = with_verdicts(table, tolerance, by_points=is_solo)
    table = table.filter(~pl.col("component").is_in([entry.key for entry in methods.peers]))
    in_game = [shares_in_play(experiment.game).get(key) for key in table["component"]]
    table = table.with_columns(in_game=pl.Series(in_game, dtype=pl.Float64))
    table = table.sort("win_share_lost", "points_lost", descending=True, nulls_last=True)

    can_retrain = experiment.agent._is_learned and bool(methods.denied or methods.groups)
    chosen = _to_retrain(table, entries, is_solo=is_solo) if can_retrain and training else []
    keys_by_row = {row: methods.groups.get(row, [row]) for row in chosen}
    # With a precision, the deals are only a limit.
    fresh_deals = len(deals) if precision is None else len(deals) // PATIENCE
    retrained = _retrained(experiment, keys_by_row, fresh_deals, training)
    return Strength(
        table=table.join(retrained, on=["component", "method"], how="left", maintain_order="left"),
        figures=figures,
        entries=entries,
        tolerance=tolerance,
        players=experiment.players,
        commands=commands_for(experiment),
        skipped_retraining=can_retrain and not training,
        can_be_trained=can_be_trained(experiment),
        dead={},
        rich={},
    )


def _dealt_rows(
    experiment: Experiment,
    entries: list[CatalogueEntry],
    games: int,
    precision: float | None,
    losses: Losses | None,
) -> pl.DataFrame:
    keys = [entry.key for entry in entries]
    if losses is None:
        deals = experiment.deals(DEALT_GAMES_FACTOR * games)
        losses = losses_by_deal(experiment, keys, deals, precision)
    roles = pl.Series([experiment.game.components[key] for key in keys])
    by_role = (
        loss_rows(entries, role, losses, games).filter(roles == role) for role in sorted(set(roles))
    )
    return pl.concat(by_role)


def most_missed(
    table: pl.DataFrame, entries: Mapping[str, CatalogueEntry], *, is_solo: bool
) -> pl.DataFrame:
    """The denied rows that could stand out, by kind and then by how far they lie above the typical.

    The column ``place`` counts from 0 within each kind.
    """
    sections = list(dict.fromkeys(entry.section for entry in entries.values()))
    rows = table.filter(pl.col("like").is_not_null(), method="denied")
    above = pl.coalesce("above", "points_lost" if is_solo else "win_share_lost")
    kind_order = pl.col("kind").replace_strict(
        sections, range(len(sections)), return_dtype=pl.Int64
    )
    rows = rows.sort(kind_order, -above, maintain_order=True)
    return rows.with_columns(place=pl.int_range(pl.len()).over("kind"))


def _to_retrain(
    table: pl.DataFrame, entries: Mapping[str, CatalogueEntry], *, is_solo: bool
) -> list[str]:
    """The strongest of each kind that has a strong one. Of a single kind, its three strongest."""
    denied = table.filter(method="denied")
    if denied["kind"].n_unique() == 1:
        return denied["component"].head(RETRAINED).to_list()
    strong = most_missed(table, entries, is_solo=is_solo).filter(verdict="strong")
    return strong.unique("kind", keep="first", maintain_order=True)["component"].to_list()


def _retrained(
    experiment: Experiment, groups: dict[str, list[str]], deals: int, training: int
) -> pl.DataFrame:
    """The losses again, once the denied seat has learned to do without.

    A ban also measures an agent's habit. So the denied seat trains without the components, and the
    free seats train for as long with them, since more training alone makes an agent better.
    """
    if groups:
        denials = [
            Denial(keys, trained(experiment, training, without=keys).agent)
            for keys in groups.values()
        ]
        fresh = experiment.deals(deals, first=FIRST_FRESH_DEAL)
        losses = losses_by_denial(trained(experiment, training), denials, fresh)
        win_share = side_columns("retrained", losses.win_share)
        points = side_columns("retrained_points", losses.points)
    else:
        win_share = unknown_columns("retrained", rows=0)
        points = unknown_columns("retrained_points", rows=0)
    rows = new_table({"component": pl.Series(list(groups), dtype=pl.String), **win_share, **points})
    return rows.with_columns(method=pl.lit("denied"))
