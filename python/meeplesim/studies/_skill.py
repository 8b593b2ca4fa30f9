"""Does skill pay?"""

from __future__ import annotations

import itertools
from collections.abc import Sequence

import numpy as np
import polars as pl

from meeplesim._api.agents import AgentLike, Agents, seating_of
from meeplesim._api.game import Game
from meeplesim._base.checks import short_repr
from meeplesim._core import InputError
from meeplesim._model.agents import Seating
from meeplesim.studies._finding import CHANGE, ERRORS, SHARE, Column, Finding, frame, said
from meeplesim.studies._lab import Lab, StageProgress
from meeplesim.studies._panels import Dots, points_of
from meeplesim.studies._seats import margins
from meeplesim.studies._tally import Tally

LEVELS = ("greedy:explore=0.05", "greedy", "search:200")
COLUMNS = [
    Column("Agent", "agent"),
    Column("Against", "against"),
    Column("Win share", "win_share", SHARE, main=True),
    *ERRORS,
    Column("Margin", "margin", CHANGE),
]
METHOD = (
    "One player of each rung meets a table of the rung below, on the same deals, in each seat in "
    "turn. In solo both play each deal, and the higher score wins."
)


def skill(
    game: Game,
    games: int = 2000,
    agents: Agents = "greedy",
    seed: int | None = None,
    *,
    ladder: Sequence[AgentLike] | None = None,
    threads: int | None = None,
    progress: StageProgress | None = None,
) -> Finding:
    """Does skill pay? A row for each rung of the ladder against the one below, in ``games`` games.

    The ``ladder``, weakest first, is by default ``random``, a careless ``greedy``, ``greedy`` and
    ``search:200``, with the weights of ``agents``.
    """
    if ladder is not None and (not isinstance(ladder, list | tuple) or len(ladder) < 2):
        raise InputError(f"a ladder is a list of two agents or more, not {short_repr(ladder)}")
    rungs = None if ladder is None else [seating_of(each) for each in ladder]
    names = None if rungs is None else [each.name for each in rungs]
    lab = Lab.open("skill", game, agents, seed, threads, progress, games=games, ladder=names)
    return ask(lab, games, rungs)


def levels(lab: Lab) -> list[Seating]:
    return [lab.agents[0].in_style(style) for style in LEVELS]


def _match(lab: Lab, upper: Seating, lower: Seating, games: int) -> pl.DataFrame:
    players = lab.game.players
    lab = max(lab.seating(upper), lab.seating(lower), key=lambda each: each.members)
    shares, leads = Tally(lab.members), Tally(lab.members)
    tables = [
        [upper if other == seat else lower for other in range(players)] for seat in range(players)
    ]
    # Each table has its own streams, so that equal agents do not just repeat one game.
    jobs = [
        lab.job(agents=tuple(table), repeat=number * lab.members)
        for number, table in enumerate(tables if players > 1 else [[upper], [lower]])
    ]
    for chunk in lab.play("Skill", jobs, lab.deals(games, len(jobs))):
        runs = list(chunk)
        if players == 1:
            lead = (runs[0].scores - runs[1].scores)[:, 0].astype(np.float64)
            won = (1 + np.sign(lead)) / 2
        else:
            lead = np.mean([margins(run)[:, seat] for seat, run in enumerate(runs)], 0)
            won = np.mean([run.win_shares[:, seat] for seat, run in enumerate(runs)], 0)
        shares.add(runs[0].first_deal, won[:, None])
        leads.add(runs[0].first_deal, lead[:, None])
    columns = shares.estimate().as_shares().columns("win_share", main=True)
    names = {"agent": [upper.name], "against": [lower.name]}
    return frame({**names, **columns, **leads.estimate().columns("margin")})


def ask(lab: Lab, games: int, rungs: list[Seating] | None = None) -> Finding:
    pairs = itertools.pairwise(rungs or [seating_of("random"), *levels(lab)])
    table = pl.concat(_match(lab, upper, lower, games) for lower, upper in pairs)
    even, top = 1 / max(lab.game.players, 2), table.row(-1, named=True)
    paying = int((table["low"] > even).sum())
    sentence = (
        f"Skill clearly pays on {paying} of {len(table)} rungs of the ladder. At the top, "
        f"{top['agent']} wins {said(top, 'win_share')} against {top['against']}, where equal "
        f"players win {even:.1%}."
    )
    series = {"win share": points_of(table, "win_share")}
    names = table["agent"].to_list()
    chart = Dots(
        "Each rung against the one below", "Win share", names, series, line=(even, "equal skill", 0)
    )
    return Finding("Does skill pay?", [sentence], table, lab.about(), COLUMNS, [chart], METHOD)
