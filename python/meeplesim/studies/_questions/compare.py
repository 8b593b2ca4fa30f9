"""``compare()``: two packs on the same deals. The first is called A, and the second B."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias, Unpack

import numpy as np
import polars as pl

from meeplesim._base.checks import short_repr
from meeplesim._base.text import component_of, counted, ordinal
from meeplesim._core import InputError
from meeplesim._sim import edits
from meeplesim._sim.agents import Agents
from meeplesim._sim.game import Game
from meeplesim._sim.results import Results
from meeplesim._stats.estimates import Floats
from meeplesim._stats.moments import Moments, gap, ratio, second_ratio, terms
from meeplesim._stats.significance import SIGNIFICANCE, holm
from meeplesim.studies._asking import experiment_for, run_question, takes_options
from meeplesim.studies._catalogue import CatalogueEntry
from meeplesim.studies._finding import Finding, finding_of
from meeplesim.studies._measure.about import about_both, names_of
from meeplesim.studies._measure.adaptation import plan_training, prepared
from meeplesim.studies._measure.dealt import losses_by_deal
from meeplesim.studies._measure.experiment import FIRST_FRESH_DEAL, Experiment
from meeplesim.studies._measure.losses import denied_rows, loss_rows
from meeplesim.studies._measure.outcomes import choosable, count_events, endings
from meeplesim.studies._measure.tables import Unit, main_columns, new_table
from meeplesim.studies._measure.values import Values, values_by_game
from meeplesim.studies._options import Options
from meeplesim.studies._present.compare import (
    PICKS_OF,
    Comparison,
    Difference,
    Side,
    present_comparison,
)
from meeplesim.studies._questions.strength import DEALT_GAMES_FACTOR

# A user's own metrics, by name.
Metrics: TypeAlias = Mapping[str, Callable[[Results], Values]]

# A user's metrics are tried out on so many games.
TRY_OUT_GAMES = 16
# A greater gain from sharing deals means that the difference has no noise but rounding.
MAX_PAIRING_GAIN = 1e6
# Strength is measured for the edited components, and for so many others whose picks have moved.
MAX_MOVED_COMPONENTS = 3
# Each of them gets so many times fewer games than a side, up to a limit.
FEWER_GAMES_A_COMPONENT = 4
MAX_GAMES_A_COMPONENT = 20_000


class _Label(NamedTuple):
    """What names a row of the table."""

    group: str
    metric: str
    unit: Unit = "number"


@takes_options
def compare(
    game: Game,
    variant: Game,
    games: int = 20_000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    metrics: Metrics | None = None,
    training: int | None = None,
    **options: Unpack[Options],
) -> Finding:
    """What changes from one pack (A) to another (B)? Both are played on the same deals.

    - ``game`` is A, and ``variant`` is B: the same game and number of players with another pack.
    - ``games`` is how many each side plays.
    - ``metrics`` adds your own, as a dict of names and functions. Each function is given some
      ``Results`` with events, part after part, and returns values as ``estimate()`` takes them.
    - ``adapt`` first trains the agent on each side's own pack, so that it knows both equally well.
    - ``training`` is as in ``study()``.
    - The other arguments are those of ``Options``.

    The table has a row for each metric:

    - ``metric`` identifies it, and ``name`` says it in words.
    - ``unit`` is ``share`` or ``number``.
    - ``group`` is ``own`` for yours, ``seats`` for win shares, ``scores`` for how games end, or
      ``picks`` for how often each component is picked in a game.
    - ``a`` and ``b`` are its means on the two sides.
    - ``difference`` is the main value: B less A.
    - ``p_value`` tests that difference, and is corrected for the number of rows.
    - ``moved`` is true if the p-value is below 0.05.
    - ``pairing_gain`` is how many times more games unrelated deals would have needed.

    ``figures`` has a row for each ``component`` that was edited, and for three others whose picks
    moved most. Its ``a`` and ``b`` are the win share that a seat loses without it on the two sides,
    in the games that have it, or solo the victory points. Its ``value`` is B less A. It is None if
    there are no such rows.

    In ``about``, ``variant`` names pack B, and ``differences`` lists the values that differ.

    Your metrics are tried out first, so that they fail early.

    >>> game = ms.load("cave-vs-cave")
    >>> variant = ms.load("cave-vs-cave", changes={"rules.start_points.2p": [0, 6]})
    >>> finding = ms.studies.compare(game, variant, games=200, agents="random", seed=1)
    >>> finding.about["differences"]
    [{'key': 'rules.start_points.2p', 'a': [0, 0], 'b': [0, 6]}]
    >>> finding.table.filter(metric="win share of the 2nd seat")["moved"].item()
    True
    """
    # A function has no text that would repeat it.
    experiment = experiment_for(compare, locals() | {"metrics": None})
    check_variant(game, variant)
    metrics = _check_metrics(metrics)
    deals = experiment.deals(games)
    second = experiment.with_game(variant)
    plan = plan_training([experiment, second], games, training)
    _try_out(experiment, metrics)

    def ask(a: Experiment, _games: int) -> Finding:
        b = prepared(second, plan)
        measured = measure_comparison(a, b, deals, metrics)
        about = about_both(a, b) | {"differences": measured.differences}
        return finding_of(a, present_comparison(measured), about=about)

    return run_question(experiment, len(deals), ask, plan, variant=second.game.pack._text)


def check_variant(game: Game, variant: object) -> None:
    wanted = f"the variant must be {game.id} for {counted(game.players, 'player')} too"
    if not isinstance(variant, Game):
        raise InputError(f"{wanted}, from load(), not {variant!r:.80}")
    if (variant.id, variant.players) != (game.id, game.players):
        raise InputError(f"{wanted}, not {variant.id} for {variant.players}")


def _check_metrics(metrics: Metrics | None) -> Metrics:
    if metrics is None:
        return {}
    if not isinstance(metrics, Mapping) or not all(map(callable, metrics.values())):
        raise InputError(
            f"metrics must be a dict of names and functions, not {short_repr(metrics)}"
        )
    return metrics


def _try_out(experiment: Experiment, own: Metrics) -> None:
    """Call a user's metrics on a few games, so that one which fails does so before any training."""
    if own:
        agent = experiment.agent
        results = experiment.game.simulate(TRY_OUT_GAMES, agent, experiment.seed, events=True)
        _own_terms(results, own)


def measure_comparison(a: Experiment, b: Experiment, deals: range, own: Metrics) -> Comparison:
    """Each metric is a sum over a count, on each side.

    Both sides' terms for a deal are added as one row. So the luck that they share cancels in the
    difference, and its interval is narrower than those of the two sides would suggest.
    """
    # A renamed component has one row, under its new key.
    new_keys = edits.renames(a.game, b.game)
    old_keys = {new: old for old, new in new_keys.items()}
    in_a = {new_keys.get(key, key): role for key, role in a.game.components.items()}
    keys = list(dict.fromkeys(choosable(in_a) + choosable(b.game.components)))
    all_keys = list(dict.fromkeys([*in_a, *b.game.components]))
    sources = list(dict.fromkeys([*a.game.point_sources, *b.game.point_sources]))
    # A row must mean the same on both sides.
    goal = a.game.pack.get("rules.solo.goal")
    moments = a.new_moments()
    # A user's metrics may read any event.
    jobs = [side.recording(None if own else ["pick"]) for side in (a, b)]
    for a_results, b_results in a.play_jobs("Comparing", jobs, deals):
        a_terms = _own_terms(a_results, own) | _standard_terms(
            a_results, goal, sources, keys, old_keys
        )
        b_terms = _own_terms(b_results, own) | _standard_terms(b_results, goal, sources, keys, {})
        # B comes first, so that the gap is B less A.
        sides = [
            np.stack([side[label] for label in a_terms], axis=1) for side in (b_terms, a_terms)
        ]
        moments.add(a_results.first_deal, np.concatenate(sides, axis=2))
    pairs = edits.differences(a.game, b.game)
    differences = [Difference(key=key, a=before, b=after) for key, before, after in pairs]
    # What a new component leaves to its defaults is nobody's edit.
    new = set(b.game._component_keys) - set(a.game._component_keys)
    edited = [key for key, _, _ in pairs if component_of(key) not in new]
    warnings = [edits.other_players_warning(edited, a.players)]
    a_name, b_name = names_of([a.game, b.game])
    table = _table(list(a_terms), moments, plays_the_same=not differences)
    return Comparison(
        table=table,
        figures=_strengths(
            a, b, _changed_or_moved(all_keys, differences, table), len(deals), old_keys
        ),
        players=a.players,
        a=Side(a_name, a.catalogue.entries),
        b=Side(b_name, b.catalogue.entries),
        differences=differences,
        edits=a.game.pack.diff(b.game.pack),
        warnings=[warning for warning in warnings if warning is not None],
    )


def _changed_or_moved(
    keys: list[str], differences: list[Difference], table: pl.DataFrame
) -> list[str]:
    """Of these components, all that are edited, and some others whose picks have moved most."""
    edited = {component_of(each["key"]) for each in differences}
    picks = table.filter("moved", group="picks")["metric"].str.strip_prefix(PICKS_OF)
    moved = [key for key in picks if key not in edited]
    return [key for key in keys if key in edited] + moved[:MAX_MOVED_COMPONENTS]


def _strengths(
    a: Experiment, b: Experiment, keys: list[str], games: int, old_keys: Mapping[str, str]
) -> pl.DataFrame | None:
    """What a seat loses without each component on each side, on fresh deals."""
    if not keys:
        return None
    games = max(1, min(games // FEWER_GAMES_A_COMPONENT, MAX_GAMES_A_COMPONENT))
    # A skilled solo player nearly always meets the goal, so there victory points tell more.
    is_solo = a.players == 1
    columns = ["points_lost", "points_lost_low", "points_lost_high"]
    value, low, high = columns if is_solo else ["win_share_lost", "low", "high"]

    table = pl.DataFrame({"component": keys})
    for name, side, own_keys in [("a", a, old_keys), ("b", b, {})]:
        by_own_key = {own_keys.get(key, key): key for key in keys}
        entries = [side.catalogue.entries[key] for key in by_own_key if key in side.game.components]
        names = {name: value, f"{name}_low": low, f"{name}_high": high}
        if entries:
            own = _losses(side, entries, games).select(
                pl.col("component").replace(by_own_key), **names
            )
            table = table.join(own, on="component", how="left", maintain_order="left")
        else:
            table = table.with_columns(**dict.fromkeys(names, pl.lit(None, pl.Float64)))

    # The two sides' errors are taken to be unrelated, which can only overstate that of the change.
    change = pl.col("b") - pl.col("a")
    error = ((pl.col("a_high") - pl.col("a")) ** 2 + (pl.col("b_high") - pl.col("b")) ** 2).sqrt()
    return table.with_columns(
        metric=pl.lit("VP" if is_solo else "wins") + " lost without " + pl.col("component"),
        unit=pl.lit("number" if is_solo else "share"),
        value=change,
        low=change - error,
        high=change + error,
        sampling_error=pl.lit(None, pl.Float64),
        agent_error=pl.lit(None, pl.Float64),
    )


def _losses(side: Experiment, entries: list[CatalogueEntry], games: int) -> pl.DataFrame:
    dealt = [entry for entry in entries if side.game.components[entry.key] == "dealt"]
    parts = []
    if chosen := [entry for entry in entries if entry not in dealt]:
        keys = [entry.key for entry in chosen]
        denied = denied_rows(side, chosen, games, favoured=keys, first_deal=FIRST_FRESH_DEAL)
        parts.append(denied.rows)
    if dealt:
        deals = side.deals(DEALT_GAMES_FACTOR * games, first=FIRST_FRESH_DEAL)
        losses = losses_by_deal(side, [entry.key for entry in dealt], deals, precision=None)
        parts.append(loss_rows(dealt, "dealt", losses, games))
    return pl.concat(parts)


def _own_terms(results: Results, own: Metrics) -> dict[_Label, Floats]:
    """For each of a user's metrics, each game's sum and count."""
    return {
        _Label("own", str(name)): terms(*values_by_game(results, metric(results)))
        for name, metric in own.items()
    }


def _standard_terms(
    results: Results,
    goal: int | None,
    sources: list[str],
    keys: list[str],
    own_keys: Mapping[str, str],
) -> dict[_Label, Floats]:
    """For each metric that every comparison has, each game's value and a count of 1."""
    values: dict[_Label, Floats] = {}
    if results.game.players > 1:
        for seat, win_shares in enumerate(results.win_shares.T):
            values[_Label("seats", f"win share of the {ordinal(seat)} seat", "share")] = win_shares
    for metric, ending in endings(results, goal).items():
        values[_Label("scores", metric.name, metric.unit)] = ending
    for point_source in sources:
        # An expansion may have sources that the other pack lacks.
        points = results.points.get(point_source, np.zeros_like(results.scores))
        values[_Label("scores", f"points from {point_source}")] = points.mean(1)
    values[_Label("scores", "decisions a game")] = results.steps.astype(np.float64)
    keys_here = [own_keys.get(key, key) for key in keys]
    picks_by_component = count_events(results, "pick", keys_here).sum(2).T
    for key, picks in zip(keys, picks_by_component, strict=True):
        values[_Label("picks", PICKS_OF + key)] = picks
    return {row: terms(value, 1) for row, value in values.items()}


def _table(rows: list[_Label], moments: Moments, *, plays_the_same: bool) -> pl.DataFrame:
    a = moments.estimate(second_ratio)
    b = moments.estimate(ratio)
    difference = moments.estimate(gap)
    # On unrelated deals the two sides' variances would add.
    with np.errstate(all="ignore"):
        gain = (a.sampling_error**2 + b.sampling_error**2) / difference.sampling_error**2
    if not plays_the_same or np.nan_to_num(difference.mean).any():
        # An unseen sort of deal may differ by one, or by as much as the metric is known to.
        size = np.fmax(1, np.fmax(np.abs(difference.mean), a.standard_error * np.sqrt(a.deals)))
        is_share = np.array([row.unit == "share" for row in rows])
        difference = difference.never_certain(np.where(is_share, 1, size))
    p_values = holm(difference.p_values())
    table = new_table(
        {
            "metric": [row.metric for row in rows],
            "group": [row.group for row in rows],
            "unit": [row.unit for row in rows],
            "a": a.mean,
            "b": b.mean,
            **main_columns("difference", difference),
            "p_value": p_values,
            "moved": p_values < SIGNIFICANCE,
            "pairing_gain": np.where(gain < MAX_PAIRING_GAIN, gain, np.nan),
        }
    )
    # The picks are many, so those that moved most come first.
    is_pick = pl.col("group") == "picks"
    size = pl.col("difference").abs()
    picks = table.filter(is_pick).sort(size, descending=True, maintain_order=True)
    return pl.concat([table.filter(~is_pick), picks])
