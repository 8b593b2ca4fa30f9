"""What a component is worth: by denying it to one seat, or by the luck of the deal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from meeplesim._api.results import played_of
from meeplesim._core import InputError
from meeplesim._model.agents import Seating
from meeplesim._sim.job import Job
from meeplesim.studies._lab import Lab
from meeplesim.studies._tally import Estimates, Floats, Tally, gap, terms
from meeplesim.studies._usage import count


@dataclass(frozen=True)
class Losses:
    """For each component or group."""

    win_share: Estimates
    points: Estimates
    # For each game with the ban.
    lifted: Floats


def jobs(lab: Lab, group: Sequence[str], denied: Seating | None = None) -> list[Job]:
    """One for each seat that is denied the group. That seat may have an agent of its own."""
    if lab.job().has_external_seats:
        raise InputError("only built-in agents can play under a ban")
    seats = range(lab.game.players)
    return [
        lab.job(
            bans=tuple((seat, key) for key in group),
            agents=tuple(
                (denied if seat == other else None) or lab.agents[other] for other in seats
            ),
        )
        for seat in seats
    ]


def by_denial(
    lab: Lab,
    groups: Sequence[Sequence[str]],
    deals: range,
    *,
    adapted: Sequence[Seating] | None = None,
    precision: float | None = None,
    stage: str = "Strength",
) -> Losses:
    """Each deal is played freely, and then once for each group and seat."""
    players, shares, points = lab.game.players, lab.tally(), lab.tally()
    agents: Sequence[Seating | None] = adapted or [None] * len(groups)
    banned = [job for pair in zip(groups, agents, strict=True) for job in jobs(lab, *pair)]
    lifted, foreseen = np.zeros(len(groups)), max(1, len(deals) // 4) if precision else None
    for chunk in lab.play(stage, [lab.job(), *banned], deals):
        free = next(chunk)
        lost = np.zeros((2, len(free), len(groups)))
        for number, results in enumerate(chunk):
            group, seat = divmod(number, players)
            lost[0, :, group] += free.win_shares[:, seat] - results.win_shares[:, seat]
            lost[1, :, group] += free.scores[:, seat] - results.scores[:, seat]
            lifted[group] += played_of(results).columns.lifted
        shares.add(free.first_deal, lost[0] / players)
        points.add(free.first_deal, lost[1] / players)
        if precision and shares.estimate(stopping_near=foreseen).sampling_error.max() <= precision:
            break
    found = (tally.estimate(stopping_near=foreseen) for tally in (shares, points))
    return Losses(next(found).never_certain(), next(found), lifted / (shares.deals * players))


def by_deal(lab: Lab, keys: list[str], deals: range, precision: float | None = None) -> Losses:
    """Those who were dealt a component against the rest. For one that is laid out, whole tables."""
    shares, points = lab.tally(), lab.tally()
    shared = np.array([lab.game.components[key] != "dealt" for key in keys])[:, None]
    foreseen = max(1, len(deals) // 4) if precision else None

    def add(tally: Tally, first_deal: int, has: Floats, values: Floats) -> None:
        sums = (has * values[:, None], has, (1 - has) * values[:, None], 1 - has)
        tally.add(first_deal, terms(*(each.sum(2) for each in sums)))

    for results in lab.results("Strength", deals, events=True):
        dealt = count(results, "dealt", keys).clip(0, 1)
        has = np.where(shared, dealt[:, :, :1], dealt)
        add(shares, results.first_deal, has, results.win_shares)
        add(points, results.first_deal, has, results.scores.astype(np.float64))
        if precision:
            errors = shares.estimate(gap, stopping_near=foreseen).sampling_error
            if not (errors > precision).any():
                break
    found = (tally.estimate(gap, stopping_near=foreseen) for tally in (shares, points))
    return Losses(next(found), next(found), np.full(len(keys), np.nan))
