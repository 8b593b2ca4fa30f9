"""Is variant B better than A?"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import polars as pl

from meeplesim._api.agents import Agent, Agents
from meeplesim._api.game import Game
from meeplesim._api.results import Results
from meeplesim._api.shells import rules_of
from meeplesim._base.checks import short_repr
from meeplesim._base.files import PathLike
from meeplesim._base.text import counted, listed, ordinal
from meeplesim._core import InputError
from meeplesim.studies._estimate import Values, sums_by_game
from meeplesim.studies._finding import Column, Finding, frame
from meeplesim.studies._lab import Lab, StageProgress, training_games
from meeplesim.studies._panels import MOST_ROWS, Dots, points_of
from meeplesim.studies._points import outcomes
from meeplesim.studies._ranges import for_others
from meeplesim.studies._tally import Floats, Tally, gap, holm, ratio, terms
from meeplesim.studies._usage import chosen, count

Metrics: TypeAlias = Mapping[str, Callable[[Results], Values]]

MOST_TRAINING = 8000
COLUMNS = [
    Column("Metric", "metric"),
    Column("A", "a", "unit"),
    Column("B", "b", "unit"),
    Column("B less A", "difference", "unit", main=True),
    Column("Error from deals", "sampling_error", "unit"),
    Column("Error from agents", "agent_error", "unit"),
    Column("Moved", "moved"),
    Column("Pairing gain", "pairing_gain", ".1f"),
]
METHOD = (
    "Both packs are played on the same deals, and differences are taken by deal. The agents of "
    "both sides get the same further training, each on its own pack. A metric has moved if Holm's "
    "correction over all metrics leaves it significant. The pairing gain is how many times more "
    "games the same precision would have taken on unrelated deals."
)


def compare(
    game: Game,
    variant: Game,
    games: int = 20_000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    metrics: Metrics | None = None,
    training: int | None = None,
    threads: int | None = None,
    run: PathLike | None = None,
    executor: Executor | None = None,
    progress: StageProgress | None = None,
) -> Finding:
    """What moves from ``game`` (A) to ``variant`` (B)? A row for each metric, with B less A.

    Each side plays ``games``, after ``training`` further games for each member on its own pack:
    half of ``games`` and at most 8,000 unless given. ``metrics`` adds your own by name. Each is a
    function from a part of the results, with events, to values as :func:`estimate` takes them.
    ``run`` and ``executor`` are as in ``game.simulate()``.
    """
    options: dict[str, Any] = {"games": games, "training": training}
    lab = Lab.open("compare", game, agents, seed, threads, progress, run, executor, **options)
    lab = replace(lab, command=lab.command.replace("(game", "(game, variant", 1))
    if not isinstance(variant, Game) or (variant.id, variant.players) != (game.id, game.players):
        raise InputError(
            f"the variant must be {game.id} for {counted(game.players, 'player')} too, from "
            f"load(), not {variant!r:.80}"
        )
    metrics = {} if metrics is None else metrics
    if not isinstance(metrics, Mapping) or not all(map(callable, metrics.values())):
        raise InputError(
            f"metrics must be a dict of names and functions, not {short_repr(metrics)}"
        )
    deals, other = lab.deals(games), replace(lab, game=variant)
    # A metric that fails should do so before the training.
    if metrics:
        _measures(game.simulate(16, Agent(lab.agents[0]), lab.seed, events=True), [], metrics)
    each = training_games(training, min(len(deals) // 2, MOST_TRAINING))
    given = None if training is None else each
    with lab.into(run, len(deals), variant=rules_of(variant).pack_text, training=given):
        found = ask(lab.trained(each), other.trained(each), deals, metrics)
        lab.runner.keep(found.summary)
    return found


def _measures(
    results: Results, keys: list[str], own: Metrics
) -> dict[tuple[str, str, str], Floats]:
    """By group, name and unit: each game's sum and count."""
    players, values = results.game.players, {}
    for seat in range(players if players > 1 else 0):
        values["seats", f"win share of the {ordinal(seat)} seat", "share"] = results.win_shares[
            :, seat
        ]
    values |= {("scores", *name): value for name, value in outcomes(results).items()}
    for source, points in results.points.items():
        values["scores", f"points from {source}", "number"] = points.mean(1)
    values["scores", "decisions a game", "number"] = results.steps.astype(np.float64)
    for key, picks in zip(keys, count(results, "pick", keys).sum(2).T, strict=True):
        values["picks", f"picks of {key}", "number"] = picks
    pairs = {name: terms(value, 1) for name, value in values.items()}
    return {
        ("own", str(n), "number"): sums_by_game(results, f(results)) for n, f in own.items()
    } | pairs


def ask(first: Lab, second: Lab, deals: range, own: Metrics) -> Finding:
    keys, tally = list(dict.fromkeys(chosen(first.game) + chosen(second.game))), first.tally()
    for a, b in first.play("Comparing", [lab.job(events=True) for lab in (first, second)], deals):
        before, after = _measures(a, keys, own), _measures(b, keys, own)
        sides = [np.stack(list(side.values()), 1) for side in (after, before)]
        tally.add(a.first_deal, np.concatenate(sides, 2))
    table = _table(list(before), tally)
    about, theirs = first.about(), second.about()
    about["variant"] = {key: theirs[key] for key in ("pack", "weights", "pack_text")}
    about["differences"] = changes(first.game, second.game)
    about["notes"] = list(dict.fromkeys(about["notes"] + theirs["notes"]))
    sentences = _sentences(table, about["differences"], first.game.players)
    return Finding(
        "What moves from A to B?", sentences, table, about, COLUMNS, _charts(table), METHOD
    )


def _table(names: list[tuple[str, str, str]], tally: Tally) -> pl.DataFrame:
    a, b = tally.estimate(lambda t: ratio(t[:, 2:])), tally.estimate(ratio)
    difference, (groups, metrics, units) = tally.estimate(gap), zip(*names, strict=True)
    p_values = holm(difference.p_values())
    with np.errstate(all="ignore"):
        gain = (a.sampling_error**2 + b.sampling_error**2) / difference.sampling_error**2
    table = frame(
        {
            "metric": metrics,
            "group": groups,
            "unit": units,
            "a": a.mean,
            "b": b.mean,
            **difference.columns("difference", main=True),
            "p_value": p_values,
            "moved": p_values < 0.05,
            "pairing_gain": np.where(gain < 1e6, gain, np.nan),
        }
    )
    picks = pl.col("group") == "picks"
    ranked = table.filter(picks).sort(
        pl.col("difference").abs(), descending=True, maintain_order=True
    )
    return pl.concat([table.filter(~picks), ranked])


def changes(game: Game, variant: Game) -> list[dict[str, object]]:
    """The values that differ, with None for one that a pack lacks."""
    a, b = ({row["key"]: row["value"] for row in g.pack.dotted_keys()} for g in (game, variant))
    return [
        {"key": key, "a": a.get(key), "b": b.get(key)} for key in a | b if a.get(key) != b.get(key)
    ]


def _sentences(table: pl.DataFrame, changed: list[dict[str, object]], players: int) -> list[str]:
    edits = [f"{c['key']} from {json.dumps(c['a'])} to {json.dumps(c['b'])}" for c in changed]
    edits = edits if len(edits) <= 4 else [*edits[:3], counted(len(edits) - 3, "other value")]
    sentences = [f"B changes {listed(edits)}." if edits else "A and B have the same values."]
    sentences += filter(None, dict.fromkeys(for_others(str(c["key"]), players) for c in changed))
    if players > 1:
        seats = table.filter(group="seats")
        a, b = (max(abs(share - 1 / players) for share in seats[side]) for side in "ab")
        shown_to = "" if seats["moved"].any() else " Chance can explain the change."
        sentences.append(
            f"The least fair seat is {100 * a:.1f} points of win share from even in A, and "
            f"{100 * b:.1f} in B.{shown_to}"
        )
    moved, value = table.filter("moved"), Column("", "difference", "unit", main=True)
    for group in ("own", "seats", "scores", "picks"):
        rows = moved.filter(group=group).sort(pl.col("difference").abs(), descending=True)
        parts = [f"{row['metric']} by {value.cell(row)}" for row in rows.head(3).rows(named=True)]
        if parts:
            sentences.append(f"B moves {listed(parts)}.")
    sentences.append(f"{len(moved)} of {len(table)} metrics moved by more than chance explains.")
    if near := len(table.filter(~pl.col("moved"), (pl.col("low") > 0) | (pl.col("high") < 0))):
        sentences.append(
            f"For {near} more the interval leaves out 0, but among so many metrics that is not "
            "enough; more games would tell."
        )
    if (gain := table.filter(metric="mean score")["pairing_gain"][-1]) is not None:
        sentences.append(f"For the mean score, sharing deals was worth {gain:.1f} times the games.")
    return sentences


def _charts(table: pl.DataFrame) -> list[Dots]:
    charts = []
    titles = {"own": "Your metrics", "seats": "Seats", "scores": "Scores", "picks": "Picks a game"}
    for (group, unit), every in table.group_by("group", "unit", maintain_order=True):
        rows = every.head(MOST_ROWS // 2)
        title = "Shares of games" if (group, unit) == ("scores", "share") else titles[str(group)]
        title += f": the largest {len(rows)} of {len(every)}" if len(rows) < len(every) else ""
        names = [
            name.removeprefix("picks of ").removeprefix("win share of the ")
            for name in rows["metric"]
        ]
        series, flagged = {"B less A": points_of(rows, "difference")}, rows["moved"].to_list()
        charts.append(
            Dots(title, "B less A", names, series, unit == "share", (0, "no change", 0), flagged)
        )
    return charts
