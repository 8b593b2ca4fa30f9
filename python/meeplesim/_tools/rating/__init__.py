"""``rate()``: one agent on a fixed benchmark. ``suite`` has what it meets there."""

from __future__ import annotations

import math
import time
from contextlib import closing, nullcontext
from functools import partial
from typing import Any

import numpy as np

from meeplesim._base.checks import check_int, check_progress
from meeplesim._base.formats import OUTPUT_FORMAT
from meeplesim._core import InputError
from meeplesim._protocol.bots import Bot
from meeplesim._runs.scheduler import Scheduler, ignore_progress
from meeplesim._sim.about import describe, facts_of
from meeplesim._sim.agents import Agent, AgentLike
from meeplesim._sim.agents import agent as as_agent
from meeplesim._sim.game import Game, check_game
from meeplesim._sim.job import Progress
from meeplesim._stats.moments import Moments
from meeplesim._stats.ratings import rating_on_ladder
from meeplesim._tools.arena.matches import Matches
from meeplesim._tools.rating.puzzles import solve_puzzles, time_thinking
from meeplesim._tools.rating.report import RatingReport
from meeplesim._tools.rating.suite import VERSION, ladder_of

DEFAULT_GAMES = 4000
MAX_GAMES = 10**7
# Each rung gets a multiple of so many deals, so that all members of its ensemble play equally many.
MEMBERS = 8
# The rungs' deals lie so far apart that no two share one.
DEALS_APART = 2**32


def rate(
    game: Game,
    agent: AgentLike,
    seed: int = 1,
    *,
    games: int = DEFAULT_GAMES,
    threads: int | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Rate an agent against a fixed ladder of opponents, for a number that can be published.

    The rating is on the Elo scale, where a gap of 400 means odds of ten to one. ``random`` has 0.
    Compare only ratings of one game, number of players and ``suite``.

    - ``game`` must have the built-in pack.
    - ``agent`` is any agent. See ``agent()``, ``policy()`` and ``bot()``.
    - ``seed`` decides the deals. Publish that of seed 1, and tune your agent on others.
    - ``games`` is the number of games in all, rounded up. More narrow the interval.
    - ``threads`` and ``progress`` are as in ``game.simulate()``.

    It returns the report that ``meeplesim rate --json`` prints. Among its keys are these:

    - ``rating`` has a ``mean``, and the ``low`` and ``high`` ends of a 95% interval. An end is None
      if the agent has won next to nothing, or next to everything.
    - ``rows`` has each ``opponent`` with its fixed ``rating``, and how often the agent finished
      ``ahead`` of it, with an interval. A tie counts half.
    - ``puzzles`` is about some last turns whose best scores are known. It has their ``count``, how
      many were ``solved``, and the ``points_given_away`` in all and ``by_puzzle``.
    - ``thinking`` has the ``mean`` and the ``longest`` seconds of some fixed ``decisions``, each of
      which was asked alone.
    - ``suite`` is the version of the ladder and the puzzles.
    - ``forfeits`` is as in ``arena()``. A bot loses such a game.

    >>> report = ms.rate(ms.load("cave-vs-cave", players=1), "greedy", games=100)
    >>> report["rating"]["low"] > 1000, report["puzzles"]["points_given_away"]
    (True, 0)
    """
    if check_game(game).pack._values != game._unedited.pack._values:
        raise InputError("a rating is for the built-in pack; an arena compares agents on any other")
    check_progress(progress)
    rated = as_agent(agent)._ready_for(game, threads)
    seed = check_int(seed, "seed", 0)
    games = check_int(games, "games", 1, MAX_GAMES)
    scheduler = Scheduler(threads)

    started = time.perf_counter()
    figures = _climb(game, rated, seed, games, scheduler, progress or ignore_progress)
    bot = rated._function
    with closing(bot) if isinstance(bot, Bot) else nullcontext():
        figures["puzzles"] = solve_puzzles(game, rated, seed)
        figures["thinking"] = time_thinking(game, rated, seed)
    return RatingReport(
        format=OUTPUT_FORMAT,
        suite=VERSION,
        **describe(game, facts_of(game, [rated])),
        agent=rated.name,
        seed=seed,
        **figures,
        seconds=time.perf_counter() - started,
    )


def _climb(
    game: Game, agent: Agent, seed: int, games: int, scheduler: Scheduler, progress: Progress
) -> dict[str, Any]:
    """Play equally many deals against each rung."""
    ladder = ladder_of(game)
    shares = []
    forfeits = []
    played = 0
    for place, rung in enumerate(ladder):
        report = partial(_report_after, played, progress)
        matches = Matches(game, [agent, Agent(rung.agent)], seed, scheduler, report)
        deals = MEMBERS * math.ceil(games / (MEMBERS * len(ladder) * matches.games_a_deal))
        first = place * DEALS_APART
        shares.append(matches.play(range(first, first + deals)).shares_of_first_agent())
        forfeits += [forfeit._asdict() for forfeit in sorted(matches.forfeits)]
        played += deals * matches.games_a_deal

    by_rung = np.array(shares)
    ahead = Moments.of(by_rung.T, members=1).estimate().as_shares()
    return {
        "games": played,
        "rating": rating_on_ladder(np.array([rung.rating for rung in ladder], float), by_rung),
        "rows": [
            {"opponent": rung.agent, "rating": rung.rating, "ahead": ahead.interval(place)}
            for place, rung in enumerate(ladder)
        ],
        "forfeits": forfeits,
    }


def _report_after(earlier: int, progress: Progress, finished: int) -> None:
    progress(earlier + finished)
