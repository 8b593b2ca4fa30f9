"""The headlines again at each level of skill."""

from __future__ import annotations

import numpy as np
import polars as pl
from scipy.special import stdtr

from meeplesim._api.shells import rules_of
from meeplesim._base.text import listed, ordinal
from meeplesim._model.components import name_of
from meeplesim.studies import _denial, _leads
from meeplesim.studies._finding import Column, Finding, frame
from meeplesim.studies._lab import FRESH, Lab
from meeplesim.studies._panels import Dots, points_of
from meeplesim.studies._skill import levels
from meeplesim.studies._tally import holm

COLUMNS = [
    Column("Headline", "headline"),
    Column("Agent", "agent"),
    Column("Value", "value", "unit", main=True),
    Column("Disagrees", "disagrees"),
]
METHOD = (
    "The headlines are measured again on fresh deals, with a careless greedy, greedy and search in "
    "all seats. A level disagrees if it differs from greedy by more than the tolerance, and Holm's "
    "correction leaves that significant. Search is slow, so it plays fewer games."
)
SEARCH_IS_SLOWER = 8


def _headlines(lab: Lab, games: int, keys: list[str]) -> pl.DataFrame:
    players, tally = lab.game.players, lab.tally()
    for results in lab.results("Skill levels", lab.deals(games, first=2 * FRESH), events=True):
        wins = _leads.paths(*_leads.race(results))[0]
        half = wins[:, (wins.shape[1] - 1) // 2]
        tally.add(results.first_deal, np.column_stack([results.win_shares, half]))
    names = [f"{ordinal(seat)} seat wins" for seat in range(players)]
    names = [*names, "leader at half time wins"] if players > 1 else ["goal met", "forecast right"]
    found = [(names, "Seats and leads", tally.estimate().as_shares())]
    if keys:
        deals = lab.deals(max(1, games // 5), players, 2 * FRESH)
        losses = _denial.by_denial(lab, [[key] for key in keys], deals, stage="Skill levels")
        names = [f"lost without {name_of(rules_of(lab.game), key)}" for key in keys]
        found.append((names, "The strongest components", losses.win_share))
    return pl.concat(
        frame(
            {"headline": names, "group": group, "agent": lab.agents[0].name, "unit": "share"}
            | each.columns("value", main=True)
            | {"error": each.standard_error, "freedom": each.freedom}
        )
        for names, group, each in found
    )


def ask(lab: Lab, games: int, keys: list[str], tolerance: float) -> Finding:
    agents, counts = levels(lab), (games, games, max(1, games // SEARCH_IS_SLOWER))
    parts = [_headlines(lab.seating(a), n, keys) for a, n in zip(agents, counts, strict=True)]
    table, middle = pl.concat(parts), pl.concat([parts[1]] * len(parts))
    distance = (table["value"] - middle["value"]).abs().to_numpy()
    error = np.hypot(table["error"].to_numpy(), middle["error"].to_numpy())
    with np.errstate(all="ignore"):
        chances = 2 * stdtr(table["freedom"].to_numpy(), -distance / error)
    chances = holm(np.where(table["agent"] == middle["agent"], np.nan, chances))
    table = table.with_columns(disagrees=pl.Series((chances < 0.05) & (distance > tolerance)))
    charts = []
    for (group,), rows in table.group_by("group", maintain_order=True):
        series = {each.name: points_of(rows.filter(agent=each.name), "value") for each in agents}
        charts.append(
            Dots(str(group), "Win share", rows["headline"][: len(rows) // 3].to_list(), series)
        )
    place = pl.int_range(pl.len()) % len(parts[0])
    table = table.drop("error", "freedom").sort(place, maintain_order=True)
    if differing := table.filter("disagrees")["headline"].unique(maintain_order=True).to_list():
        quoted = listed(f"“{headline}”" for headline in differing)
        sentence = f"Skill levels disagree on {quoted}: there the answer depends on who plays."
    else:
        sentence = "No headline clearly differs between careless, greedy and searching players."
    question = "Does it hold at every level of skill?"
    return Finding(question, [sentence], table, lab.about(), COLUMNS, charts, METHOD)
