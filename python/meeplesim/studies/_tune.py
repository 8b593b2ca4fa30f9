"""Which values meet my target?"""

from __future__ import annotations

import math
import numbers
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from meeplesim._api.agents import Agents
from meeplesim._api.game import Game
from meeplesim._base.checks import check_int, short_repr
from meeplesim._base.text import counted, listed
from meeplesim._core import InputError, PackError
from meeplesim._model.agents import Seating
from meeplesim.studies._finding import NUMBER, SHARE, Column, Finding, frame, said
from meeplesim.studies._lab import FRESH, Lab, StageProgress, training_games
from meeplesim.studies._panels import MOST_ROWS, Dots, points_of
from meeplesim.studies._ranges import Ranges, Setting, Space
from meeplesim.studies._tally import Estimates, Floats
from meeplesim.studies._targets import Target, read_target

METHOD = (
    "Every setting plays the same deals. Its rank score is how far it misses the target, plus a "
    "penalty for its distance from the original. The best of many settings is partly lucky, so it "
    "is set against the original again on fresh deals, and with another agent. It counts as a gain "
    "only if it is clearly nearer the target there."
)


@dataclass(frozen=True, repr=False)
class Tuning(Finding):
    """A finding with a row for each setting tried, the best first. ``figures`` has its trial."""

    changes: dict[str, int]
    """The winning values that differ from the original; empty if there is no confirmed gain."""
    game: Game
    """The game with those changes. ``game.pack.export()`` is its pack."""


def tune(
    game: Game,
    ranges: Ranges,
    target: str = "fair",
    games: int = 8000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    trials: int = 40,
    penalty: float = 0.25,
    training: int = 0,
    threads: int | None = None,
    progress: StageProgress | None = None,
) -> Tuning:
    """Which values in ``ranges``, such as ``{"rooms.state_room.cost.gold": range(5, 12)}``, meet
    the target?

    The target is ``"fair"``, ``"score=55"``, a component's key (as strong as the median of its
    kind), ``"KEY.win_share_lost=3%"`` or ``"KEY.points_lost=1.5"``. Each setting plays ``games``,
    after ``training`` further games for each member. More settings than ``trials`` are searched by
    Optuna. Moving a value across its whole range must gain ``penalty`` times 2 points of win
    share, or times half a point.
    """
    options: dict[str, Any] = {"ranges": ranges, "target": target, "games": games, "trials": trials}
    options |= {"penalty": penalty, "training": training}
    lab = Lab.open("tune", game, agents, seed, threads, progress, **options)
    if not isinstance(penalty, numbers.Real) or not 0 <= penalty < math.inf:
        raise InputError(f"penalty must be a number from 0, not {short_repr(penalty)}")
    space, trials = Space(game, ranges), check_int(trials, "trials", 1, 10_000)
    training, aim = training_games(training, 0), read_target(lab, target, games)
    rows: dict[Setting, pl.DataFrame | None] = {}

    def loss(setting: Setting) -> float:
        if setting not in rows:
            rows[setting] = _trial(lab, space, setting, aim, games, training, penalty, len(rows))
        return math.inf if (row := rows[setting]) is None else float(row["loss"][0])

    loss(space.original)
    space.search(loss, trials, lab.seed)
    table = pl.concat(row for row in rows.values() if row is not None).sort("loss", "distance")
    best: Setting = table.select(pl.nth(range(len(space.keys)))).row(0)
    trial = None if best == space.original else _confirm(lab, space, best, aim, games, training)
    gained = trial is not None and trial.filter(measure="gain")["low"][0] > 0
    about = lab.about() | {"changes": space.changes(best) if gained else {}}
    if refused := sum(row is None for row in rows.values()):
        about["notes"].append(f"The pack refuses {counted(refused, 'setting')}, left out here.")
    style = SHARE if aim.is_share else NUMBER
    columns = [Column(key, key, ".0f") for key in space.keys]
    columns += [
        Column(_axis(aim), "value", style, main=True),
        Column("Rank score, low is good", "loss", NUMBER),
    ]
    winner = best if gained else space.original
    return Tuning(
        "Which values meet the target?",
        _sentences(space, best, aim, trial, gained, len(table)),
        table,
        about,
        columns,
        [_chart(space, table, aim, best)],
        METHOD,
        space.changes(winner),
        space.load(winner),
        figures=trial,
    )


def _value(aim: Target, means: Floats) -> Floats:
    """What a table shows: for the seats their miss, and otherwise the measure itself."""
    return aim.miss(means) if aim.measure == "win_share" else means[:, 0]


def _bounded(aim: Target, found: Estimates) -> Estimates:
    """A distance is never negative."""
    return replace(found, low=found.low.clip(0)) if aim.measure == "win_share" else found


def _axis(aim: Target) -> str:
    return {"win_share": "Seats' distance from even", "score": "Mean score"}.get(
        aim.measure, aim.measure.replace("_", " ").capitalize()
    )


def _trial(
    lab: Lab,
    space: Space,
    setting: Setting,
    aim: Target,
    games: int,
    training: int,
    penalty: float,
    number: int,
) -> pl.DataFrame | None:
    try:
        lab = replace(lab, game=space.load(setting)).trained(training)
    except PackError:
        return None
    tally = lab.tally()
    for first, values in aim.values(lab, f"Setting {number + 1}", aim.deals(lab, games)):
        tally.add(first, values[:, None])
    distance = space.distance(setting)
    return frame(
        {
            **{key: [value] for key, value in zip(space.keys, setting, strict=True)},
            **_bounded(aim, tally.estimate(lambda t: _value(aim, t))).columns("value", main=True),
            "distance": [float(distance)],
            "loss": tally.estimate(aim.miss).mean / aim.scale + penalty * distance,
        }
    )


def _other_agent(agent: Seating) -> tuple[Seating, int]:
    """The next rung, and how many times fewer games it plays."""
    if agent.kind == "greedy":
        return agent.in_style("search:200"), 8
    return agent.in_style("greedy"), 1 if agent.is_learned else 8


def _confirm(
    lab: Lab, space: Space, best: Setting, aim: Target, games: int, training: int
) -> pl.DataFrame:
    sides = [
        replace(lab, game=space.load(each)).trained(training) for each in (space.original, best)
    ]
    fewer = _other_agent(lab.agents[0])[1]
    others = [side.seating(_other_agent(side.agents[0])[0]) for side in sides]
    rows = []
    for pair, count in ((sides, games), (others, max(1, games // fewer))):
        tally, deals = pair[0].tally(), aim.deals(pair[0], count, FRESH)
        chunks = (aim.values(side, "Confirming", deals) for side in pair)
        for (first, before), (_, after) in zip(*chunks, strict=True):
            tally.add(first, np.column_stack([before, after])[:, None])
        formulas = {
            "original": lambda t: _value(aim, np.hsplit(t, 2)[0]),
            "winner": lambda t: _value(aim, np.hsplit(t, 2)[1]),
            "change": lambda t: np.subtract(*(_value(aim, half) for half in np.hsplit(t, 2)[::-1])),
            "gain": lambda t: np.subtract(*map(aim.miss, np.hsplit(t, 2))),
        }
        name = pair[0].agents[0].name
        for measure, formula in formulas.items():
            words = "nearer the target by" if measure == "gain" else measure
            labels = {"metric": [f"{words}, on fresh deals with {name}"], "measure": [measure]}
            labels |= {"agent": [name], "unit": ["share" if aim.is_share else "number"]}
            found = tally.estimate(formula)
            found = _bounded(aim, found) if measure in ("original", "winner") else found
            rows.append(frame(labels | found.columns("value", main=True)))
    return pl.concat(rows)


def _sentences(
    space: Space, best: Setting, aim: Target, trial: pl.DataFrame | None, gained: bool, tried: int
) -> list[str]:
    opening = f"The target is {aim.words}."
    if trial is None:
        return [f"{opening} No gain: none of {tried} settings is better than the original."]
    values = listed(f"{key} = {value}" for key, value in space.changes(best).items())
    style = SHARE if aim.is_share else NUMBER
    original, winner, change, _, _, _, other, _ = trial.rows(named=True)
    moved = (
        f"{_axis(aim).lower()} goes from {said(original, 'value', style)} to "
        f"{said(winner, 'value', style)}"
    )
    if not gained:
        return [
            f"{opening} No gain: {values} looked best of {tried} settings, but on fresh deals "
            f"{moved}, which is not clearly nearer."
        ]
    sign = math.copysign(1, change["value"])
    ends = sorted(sign * other[end] for end in ("low", "high"))
    agrees = "agrees" if ends[0] > 0 else "DISAGREES" if ends[1] < 0 else "is undecided"
    sentences = [
        f"{opening} The best of {tried} settings is {values}. On fresh deals {moved}.",
        f"{other['agent']} {agrees}: for it the change is {said(other, 'value', style)}.",
    ]
    at_an_end = (v in (each[0], each[-1]) for v, each in zip(best, space.values, strict=True))
    if any(at_an_end):
        sentences.append("The winner lies at an end of its range; a wider range may do better.")
    return sentences


def _chart(space: Space, table: pl.DataFrame, aim: Target, best: Setting) -> Dots:
    rows = table.head(MOST_ROWS).sort(pl.nth(range(len(space.keys))))
    settings = rows.select(pl.nth(range(len(space.keys)))).rows()
    marks = {best: " (best)", space.original: " (original)"}
    names = [", ".join(map(str, setting)) + marks.get(setting, "") for setting in settings]
    line = (0 if aim.measure == "win_share" else aim.value, "target", 0)
    series = {"value": points_of(rows, "value")}
    return Dots(", ".join(space.keys), _axis(aim), names, series, aim.is_share, line)
