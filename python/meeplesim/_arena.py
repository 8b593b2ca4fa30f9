"""Agents against each other, on the same deals, with seats rotated."""

from __future__ import annotations

import itertools
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from meeplesim import _estimates, _ratings
from meeplesim._agents import Agent, AgentLike, agent, describe
from meeplesim._checks import seed_or_new, shown, whole
from meeplesim._core import InputError
from meeplesim._game import Game
from meeplesim._runner import Job, Progress, thread_count

if TYPE_CHECKING:
    from numpy.typing import NDArray

MAX_AGENTS = 12
MAX_GAMES = 10**8
BLOCKS = 50
SPRT_DEALS = 64


def lineups(agents: int, seats: int) -> list[tuple[int, ...]]:
    """Who sits where. Each agent has each seat equally often."""
    if agents >= seats:
        tables = list(itertools.combinations(range(agents), seats))
    else:
        tables = [tuple((first + i) % agents for i in range(seats)) for first in range(agents)]
    return sorted({table[turn:] + table[:turn] for table in tables for turn in range(seats)})


def _play(
    game: Game, agents: list[Agent], seed: int, deals: range, threads: int, progress: Progress
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """By deal: each agent's mean share and score, and its wins over each other agent."""
    count, seating = len(agents), lineups(len(agents), game.players)
    means, wins = np.zeros((len(deals), 2, count)), np.zeros((len(deals), count, count))

    def meet(first: int, second: int, lead: NDArray[Any]) -> None:
        wins[:, first, second] += (1 + np.sign(lead)) / 2
        wins[:, second, first] += (1 - np.sign(lead)) / 2

    for done, seats in enumerate(seating):
        before = deals.start * len(seating) + done * len(deals)
        job = Job(game, tuple(agents[who] for who in seats), seed)
        played = job.run(len(deals), deals.start, threads, _counting_on(progress, before))
        for seat, who in enumerate(seats):
            means[:, 0, who] += played.win_shares[:, seat]
            means[:, 1, who] += played.scores[:, seat]
        # The share is at most 1, so it only breaks ties.
        standing = 2.0 * played.scores + played.win_shares
        for a, b in itertools.combinations(range(game.players), 2):
            if seats[a] != seats[b]:
                meet(seats[a], seats[b], standing[:, a] - standing[:, b])
    if game.players == 1:
        for a, b in itertools.combinations(range(count), 2):
            meet(a, b, means[:, 1, a] - means[:, 1, b])
    return means / (len(seating) * game.players / count), wins


def _counting_on(progress: Progress, before: int) -> Progress:
    return lambda finished: progress(before + finished)


def _rows(agents: list[Agent], means: NDArray[Any], wins: NDArray[Any], peeked: bool) -> list[Any]:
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
            "score": _estimates.mean(means[:, 1, who], peeked=peeked),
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
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Play agents against each other: what ``meeplesim arena --json`` prints.

    Each deal is played once with each line-up, so ``games`` is rounded up to whole deals. ``rows``
    has each agent's win share for a seat, mean score and Elo-scale rating, with 95% intervals by
    deal. With ``sprt``, two agents play until one is shown to be stronger, or ``games`` run out.
    """
    if not isinstance(game, Game):
        raise InputError(f"an arena needs a game from load(), not {shown(game)}")
    listed = isinstance(agents, Sequence) and not isinstance(agents, str)
    if not listed or not 2 <= len(agents) <= (2 if sprt else MAX_AGENTS):
        wanted = "2 agents for sprt" if sprt else f"2 to {MAX_AGENTS} agents"
        raise InputError(f"give {wanted}, not {shown(agents)}")
    players, threads = [agent(each) for each in agents], thread_count(threads, progress)
    about, seed = describe(game, players), seed_or_new(seed)
    per_deal = len(lineups(len(players), game.players))
    deals = max(2, -(-whole(games, "games", 1, MAX_GAMES) // per_deal))
    started, parts, decision, done = time.perf_counter(), [], None, 0
    while done < deals and decision is None:
        batch = range(done, min(deals, done + max(SPRT_DEALS, done // 8)) if sprt else deals)
        parts.append(_play(game, players, seed, batch, threads, progress or (lambda _: None)))
        means, wins = (np.concatenate(column) for column in zip(*parts, strict=True))
        done = batch.stop
        if sprt:
            solo = game.players == 1
            leads = wins[:, 0, 1] - wins[:, 1, 0] if solo else means[:, 0, 0] - means[:, 0, 1]
            decision = _ratings.first_decision(leads)
    # Deals past the deciding one are left out, so that the size of a batch does not matter.
    deals = decision[0] if decision else deals
    return {
        "format": 1,
        **about,
        "seed": seed,
        "deals": deals,
        "games": deals * per_deal,
        "rows": _rows(players, means[:deals], wins[:deals], sprt),
        "sprt": {"stronger": int(not decision[1]) if decision else None} if sprt else None,
        "seconds": time.perf_counter() - started,
    }
