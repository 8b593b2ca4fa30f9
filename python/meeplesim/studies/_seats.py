"""Are the seats fair, and what start points would be?"""

from __future__ import annotations

import itertools
import math
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from meeplesim._api.agents import Agents
from meeplesim._api.game import Game, load
from meeplesim._api.results import Results
from meeplesim._base.text import listed, ordinal
from meeplesim.studies._finding import CHANGE, ERRORS, SHARE, Column, Finding, frame, said
from meeplesim.studies._lab import FRESH, MAX_GAMES, Lab, StageProgress, as_share
from meeplesim.studies._panels import Dots, points_of
from meeplesim.studies._tally import Estimates, Floats, deals_to_decide, verdicts

GAMES = 40_000
MOST_RESCORED = 200_000
COLUMNS = [
    Column("Seat", "seat", "seat"),
    Column("Win share", "win_share", SHARE, main=True),
    *ERRORS,
    Column("Verdict", "verdict"),
    Column("Margin", "margin", CHANGE),
    Column("Start points", "start_points", ".0f"),
    Column("Advice", "offset", "+.0f"),
    Column("Win share then", "confirmed", SHARE),
]
METHOD = (
    "The same agent plays every seat. A margin is a seat's score less the mean of the others. "
    "The advice is the change of start points that evens the win shares best when the games are "
    "scored again; it is then played on fresh deals."
)


def seats(
    game: Game,
    games: int | None = None,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    tolerance: float = 0.02,
    precision: float | None = None,
    threads: int | None = None,
    progress: StageProgress | None = None,
) -> Finding:
    """Are the seats fair? A row for each seat, with a verdict and advice on start points.

    ``offset`` is the advised change to a seat's start points, with the first seat's kept, and
    ``confirmed`` its win share with that advice on fresh deals. It plays 40,000 ``games`` unless
    given. With ``precision`` it stops once the sampling error is that small, at ``games`` at most.
    """
    options: dict[str, Any] = {"games": games, "tolerance": tolerance, "precision": precision}
    lab = Lab.open("seats", game, agents, seed, threads, progress, **options)
    precision = None if precision is None else as_share(precision, "precision")
    return ask(lab, games, as_share(tolerance, "tolerance"), precision)


def margins(results: Results) -> Floats:
    scores = results.scores.astype(np.float64)
    others = scores.shape[1] - 1
    if not others:
        return np.full_like(scores, np.nan)
    return np.asarray(scores - (scores.sum(1, keepdims=True) - scores) / others)


def measure(
    lab: Lab, stage: str, games: int | None, precision: float | None = None, first: int = 0
) -> tuple[Estimates, Estimates, NDArray[np.int32]]:
    """Win shares, margins, and scores to try other start points on."""
    shares, leads, scores = lab.tally(), lab.tally(), []
    foreseen = None if precision is None else round((1.5 / precision) ** 2)
    most = games if games is not None else GAMES if foreseen is None else 2 * foreseen
    for results in lab.results(stage, lab.deals(min(most, MAX_GAMES), first=first)):
        if shares.deals < MOST_RESCORED:
            scores.append(results.scores)
        shares.add(results.first_deal, results.win_shares)
        leads.add(results.first_deal, margins(results))
        if precision and shares.estimate(stopping_near=foreseen).sampling_error.max() <= precision:
            break
    found = shares.estimate(stopping_near=foreseen).as_shares()
    return found, leads.estimate(stopping_near=foreseen), np.concatenate(scores)


def fair_offsets(scores: NDArray[np.int32]) -> list[int]:
    """Whole points to add, none to the first seat, that even the wins. Ties are shared."""
    games, players = scores.shape
    leads, counts = np.unique(scores - scores[:, :1], axis=0, return_counts=True)

    def unevenness(offsets: Any) -> float:
        best = leads + offsets == (leads + offsets).max(1, keepdims=True)
        wins = counts @ (best * (12 // best.sum(1, keepdims=True)))
        return float(np.square(wins / (12 * games) - 1 / players).sum())

    offsets = -((2 * (counts @ leads) + games) // (2 * games))
    steps = [np.array([0, *step]) for step in itertools.product((0, -1, 1), repeat=players - 1)]
    while (step := min(steps, key=lambda step: unevenness(offsets + step))).any():
        offsets = offsets + step
    return [int(offset) for offset in offsets]


def ask(lab: Lab, games: int | None, tolerance: float, precision: float | None) -> Finding:
    players, key = lab.game.players, f"rules.start_points.{lab.game.players}p"
    shares, leads, scores = measure(lab, "Seats", games, precision)
    fair, start, offsets = 1 / players, list(lab.game.pack[key]), fair_offsets(scores)
    advised = [max(-999, min(999, a + b)) for a, b in zip(start, offsets, strict=True)]
    judged = verdicts(shares, fair, tolerance)
    unknown = np.full(players, np.nan)
    after = replace(shares, mean=unknown, low=unknown, high=unknown)
    if any(offsets):
        evened = load(lab.game.id, players, pack=lab.game.pack, changes={key: advised})
        after = measure(replace(lab, game=evened), "Start points", shares.deals, None, FRESH)[0]
    table = frame(
        {
            "seat": range(players),
            **shares.columns("win_share", main=True),
            "verdict": pl.Series(judged if players > 1 else [None], dtype=pl.String),
            "games_to_decide": pl.Series(
                [
                    deals_to_decide(shares, seat, fair, tolerance)
                    if players > 1 and judged[seat] == "undecided"
                    else None
                    for seat in range(players)
                ],
                dtype=pl.Int64,
            ),
            **leads.columns("margin"),
            "start_points": start,
            "offset": offsets,
            **after.columns("confirmed"),
        }
    )
    sentences = _verdict(table, tolerance)
    series = {"as it is": points_of(table, "win_share")}
    if any(offsets):
        series["with the advice"] = points_of(table, "confirmed")
        sentences.append(_advice(table, key, advised, verdicts(after, fair, tolerance)))
    labels = [f"{ordinal(seat)} seat" for seat in range(players)]
    line = (fair, "fair", tolerance) if players > 1 else None
    chart = Dots("Wins by seat", "Win share", labels, series, line=line)
    return Finding("Are the seats fair?", sentences, table, lab.about(), COLUMNS, [chart], METHOD)


def _verdict(table: pl.DataFrame, tolerance: float) -> list[str]:
    rows, within = table.rows(named=True), f"{100 * tolerance:g} points"
    if len(rows) == 1:
        return [f"A solo player meets the goal in {said(rows[0], 'win_share')} of games."]
    fair = 1 / len(rows)
    rows.sort(key=lambda row: -abs(row["win_share"] - fair))

    def wins(kind: str) -> list[str]:
        chosen = (row for row in rows if row["verdict"] == kind)
        return [f"the {ordinal(row['seat'])} seat wins {said(row, 'win_share')}" for row in chosen]

    if unfair := wins("unfair"):
        return [f"The seats are unfair: {listed(unfair)}, where {fair:.1%} would be fair."]
    if not (undecided := wins("undecided")):
        return [f"The seats are fair to within {within} of win share: {listed(wins('fair'))}."]
    # One unfair seat decides it, and otherwise every seat must be fair.
    open_rows = [row for row in rows if row["verdict"] == "undecided"]
    outside = [row for row in open_rows if abs(row["win_share"] - fair) > tolerance]
    counts = [row["games_to_decide"] or math.inf for row in outside or open_rows]
    needed = min(counts) if outside else max(counts)
    remedy = (
        "It lies too near the limit to say how many games would decide it."
        if needed == math.inf
        else f"About {needed:,} games would decide it."
    )
    question = f"It is undecided whether the seats are fair to within {within} of win share"
    return [f"{question}: {listed(undecided)}, where {fair:.1%} would be fair. {remedy}"]


def _advice(table: pl.DataFrame, key: str, advised: list[int], then: list[str]) -> str:
    outcome = (
        "which is fair"
        if set(then) == {"fair"}
        else "which is still unfair"
        if "unfair" in then
        else "and whether that is fair is undecided"
    )
    gaps = ((table[name] - 1 / len(table)).abs().to_numpy() for name in ("win_share", "confirmed"))
    before, after = map(np.max, gaps)
    helps = after < before * 2 / 3
    opening = "Try" if helps and "unfair" in table["verdict"] else "The evenest would be"
    outcome += "" if helps else "; that is hardly more even than now"
    return (
        f"{opening} the start points {advised} in place of {table['start_points'].to_list()} "
        f"({key}). On fresh deals the seats then win "
        f"{listed(format(share, SHARE) for share in table['confirmed'])}, {outcome}."
    )
