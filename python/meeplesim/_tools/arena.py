"""Agents against each other, on the same deals, in every order of seats."""

from __future__ import annotations

import itertools
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from meeplesim._api.agents import AgentLike, seating_of
from meeplesim._api.game import Game
from meeplesim._api.shells import rules_of
from meeplesim._api.state import job_for
from meeplesim._base.checks import check_int, check_memory, check_progress, short_repr
from meeplesim._base.files import PathLike
from meeplesim._core import InputError
from meeplesim._model.about import describe
from meeplesim._model.agents import Seating
from meeplesim._protocol.bots import Bot, ForfeitError
from meeplesim._runs.scheduler import Scheduler, run_seed
from meeplesim._sim.job import Job, Progress
from meeplesim._stats import intervals as _estimates
from meeplesim._stats import ratings as _ratings

# The scores and win shares of some games.
Outcome: TypeAlias = tuple[NDArray[np.float64], NDArray[np.float64]]

MAX_AGENTS = 12
MAX_GAMES = 10**8
BLOCKS = 50
SPRT_DEALS = 64


def lineups(agents: int, seats: int) -> list[tuple[int, ...]]:
    """Who sits where. Every order is played, since it matters whose neighbour one is."""
    if agents >= seats:
        tables = list(itertools.combinations(range(agents), seats))
    else:
        tables = [tuple((first + i) % agents for i in range(seats)) for first in range(agents)]
    return sorted({order for table in tables for order in itertools.permutations(table)})


@dataclass
class _Sheet:
    """By deal: each agent's mean share and score, and its wins over each other agent."""

    means: NDArray[np.float64]
    wins: NDArray[np.float64]

    def meet(self, first: int, second: int, lead: NDArray[Any]) -> None:
        self.wins[:, first, second] += (1 + np.sign(lead)) / 2
        self.wins[:, second, first] += (1 - np.sign(lead)) / 2


def _sheet(agents: int, seating: list[tuple[int, ...]], played: list[Outcome]) -> _Sheet:
    deals, players = played[0][0].shape
    sheet = _Sheet(np.zeros((deals, 2, agents)), np.zeros((deals, agents, agents)))
    for seats, (scores, shares) in zip(seating, played, strict=True):
        for seat, who in enumerate(seats):
            sheet.means[:, 0, who] += shares[:, seat]
            sheet.means[:, 1, who] += scores[:, seat]
        # The share is at most 1, so it only breaks ties. A forfeit leaves nothing else.
        standing = 2.0 * np.nan_to_num(scores) + shares
        for a, b in itertools.combinations(range(players), 2):
            if seats[a] != seats[b]:
                sheet.meet(seats[a], seats[b], standing[:, a] - standing[:, b])
    if players == 1:
        scores = np.nan_to_num(sheet.means[:, 1], nan=-1e18)
        for a, b in itertools.combinations(range(agents), 2):
            sheet.meet(a, b, scores[:, a] - scores[:, b])
    sheet.means /= len(seating) * players / agents
    return sheet


@dataclass
class _Matches:
    game: Game
    agents: list[Seating]
    seed: int
    runner: Scheduler
    progress: Progress
    # The deal, the seat, the agent's place in the list, and the cause.
    forfeits: list[tuple[int, int, int, str]] = field(default_factory=list)
    finished: int = 0

    def play(self, deals: range) -> _Sheet:
        seating, played, before = lineups(len(self.agents), self.game.players), [], self.finished
        jobs = [
            job_for(self.game, tuple(self.agents[who] for who in seats), self.seed)
            for seats in seating
        ]
        tasks = [(job, deals) for job in jobs if not _has_bots(job)]
        for columns in self.runner.stream(tasks, lambda finished: self.progress(before + finished)):
            played.append((columns.scores.astype(np.float64), columns.win_shares))
        self.finished += len(tasks) * len(deals)
        for place, (seats, job) in enumerate(zip(seating, jobs, strict=True)):
            if _has_bots(job):
                games = [self._with_bots(job, seats, deal) for deal in deals]
                # The next line-up has the same deals, whose hidden things a bot has now seen.
                self.close()
                scores, shares = (np.concatenate(column) for column in zip(*games, strict=True))
                played.insert(place, (scores, shares))
        return _sheet(len(self.agents), seating, played)

    def _with_bots(self, job: Job, seats: tuple[int, ...], deal: int) -> Outcome:
        self.finished += 1
        self.progress(self.finished)
        try:
            columns = job.run(range(deal, deal + 1), 1)
        except ForfeitError as forfeit:
            self.forfeits.append((deal, forfeit.seat, seats[forfeit.seat], str(forfeit)))
            others = np.arange(len(seats))[None] != forfeit.seat
            return np.full(others.shape, np.nan), others / max(1, len(seats) - 1)
        return columns.scores.astype(np.float64), columns.win_shares

    def close(self) -> None:
        for each in self.agents:
            if isinstance(each.policy, Bot):
                each.policy.close()


def _has_bots(job: Job) -> bool:
    return any(isinstance(each.policy, Bot) for each in job.agents)


def _score(means: NDArray[np.float64], peeked: bool) -> Mapping[str, object]:
    """Over the deals in which none of its games was forfeited."""
    known = means[~np.isnan(means)]
    return (
        _estimates.mean(known, peeked=peeked)
        if len(known)
        else dict.fromkeys(("mean", "low", "high"))
    )


def _rows(
    agents: list[Seating], means: NDArray[Any], wins: NDArray[Any], peeked: bool
) -> list[Any]:
    blocks = np.array([part.sum(0) for part in np.array_split(wins, min(BLOCKS, len(wins)))])
    errors = _estimates.multiplier(len(wins) if peeked else len(blocks), peeked=peeked)
    total = wins.sum(0)
    ratings, halves = _ratings.ratings(total), errors * _ratings.rating_errors(blocks)
    # With an agent that never lost or never won, the results set no bound on the gaps.
    bounded = bool(total.sum(0).all() and total.sum(1).all())
    return [
        {
            "agent": each.name,
            "win_share": _estimates.share_by_deal(means[:, 0, who], peeked=peeked),
            "score": _score(means[:, 1, who], peeked),
            "rating": {
                "mean": float(ratings[who]),
                "low": float(ratings[who] - halves[who]) if bounded else None,
                "high": float(ratings[who] + halves[who]) if bounded else None,
            },
        }
        for who, each in enumerate(agents)
    ]


def arena(
    game: Game,
    agents: Sequence[AgentLike],
    games: int = 1000,
    *,
    seed: int | None = None,
    sprt: bool = False,
    threads: int | None = None,
    run: PathLike | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Play agents against each other: what ``meeplesim arena --json`` prints.

    Each deal is played once with each line-up, so ``games`` is rounded up to whole deals. ``rows``
    has each agent's win share for a seat, mean score and Elo-scale rating, with 95% intervals by
    deal. With ``sprt``, two agents play until one is shown to be stronger, or ``games`` run out.
    ``forfeits`` lists each game that a :func:`bot` lost by failing, with the cause. ``run``
    and ``executor`` are as in ``game.simulate()``.
    """
    if not isinstance(game, Game):
        raise InputError(f"an arena needs a game from load(), not {short_repr(game)}")
    listed = isinstance(agents, Sequence) and not isinstance(agents, str)
    if not listed or not 2 <= len(agents) <= (2 if sprt else MAX_AGENTS):
        wanted = "2 agents for sprt" if sprt else f"2 to {MAX_AGENTS} agents"
        raise InputError(f"give {wanted}, not {short_repr(agents)}")
    check_progress(progress)
    players, runner = [seating_of(each) for each in agents], Scheduler(threads, executor)
    about, seed = describe(rules_of(game), players), run_seed(seed, run)
    per_deal = len(lineups(len(players), game.players))
    deals = max(2, -(-check_int(games, "games", 1, MAX_GAMES) // per_deal))
    total = deals * per_deal
    needed = (
        total * (Job(rules_of(game), (), 0).bytes_a_game + 48)
        + deals * 16 * (len(players) + 1) ** 2
    )
    check_memory(needed, f"an arena of {total:,} games", "play fewer")
    matches = _Matches(game, players, seed, runner, progress or (lambda _: None))
    settings = {"command": "arena", "seed": seed, "sprt": bool(sprt)}
    with closing(matches), runner.into(run, rules_of(game), players, total, **settings):
        report = {"format": 1, **about, "seed": seed, **_contest(matches, deals, per_deal, sprt)}
        runner.keep(lambda: report)
    return report


def _contest(matches: _Matches, deals: int, per_deal: int, sprt: bool) -> dict[str, Any]:
    started, parts, decision, done = time.perf_counter(), [], None, 0
    while done < deals and decision is None:
        batch = range(done, min(deals, done + max(SPRT_DEALS, done // 8)) if sprt else deals)
        parts.append(matches.play(batch))
        means = np.concatenate([part.means for part in parts])
        wins, done = np.concatenate([part.wins for part in parts]), batch.stop
        if sprt:
            solo = matches.game.players == 1
            leads = wins[:, 0, 1] - wins[:, 1, 0] if solo else means[:, 0, 0] - means[:, 0, 1]
            decision = _ratings.first_decision(leads)
    # Deals past the deciding one are left out, so that the size of a batch does not matter.
    deals = decision[0] if decision else deals
    keys = ("deal", "seat", "agent", "cause")
    forfeits = [
        dict(zip(keys, each, strict=True)) for each in sorted(matches.forfeits) if each[0] < deals
    ]
    return {
        "deals": deals,
        "games": deals * per_deal,
        "rows": _rows(matches.agents, means[:deals], wins[:deals], sprt),
        "forfeits": forfeits,
        "sprt": {"stronger": int(not decision[1]) if decision else None} if sprt else None,
        "seconds": time.perf_counter() - started,
    }
