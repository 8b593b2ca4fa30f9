"""The arena: agents against each other, on the same deals, in every order of seats.

``matches`` plays the games, ``totals`` adds them up by deal, and ``report`` makes estimates of
those totals. ``sequential`` may stop early. This module checks the arguments.
"""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from concurrent.futures import Executor
from typing import Any

from meeplesim._base.checks import check_int, check_progress, short_repr
from meeplesim._base.files import PathLike
from meeplesim._base.formats import OUTPUT_FORMAT
from meeplesim._base.memory import check_memory
from meeplesim._core import InputError
from meeplesim._protocol.bot_files import files_of, hash_of
from meeplesim._protocol.bots import Bot
from meeplesim._runs.manifest import seed_for, stored_settings
from meeplesim._runs.scheduler import Scheduler, ignore_progress
from meeplesim._sim.about import describe, facts_of
from meeplesim._sim.agents import AgentLike, agent, count_members
from meeplesim._sim.game import Game
from meeplesim._sim.job import Job, Progress
from meeplesim._stats.ratings import EVEN_BOUNDS
from meeplesim._tools.arena.matches import Matches
from meeplesim._tools.arena.report import ArenaReport, agent_rows
from meeplesim._tools.arena.sequential import Bounds, bounds_of, play_until_decided

MAX_AGENTS = 12
MAX_GAMES = 10**8
# A single deal would give no interval.
MIN_DEALS = 2
# Adding up a game takes about so many bytes, on top of its results.
TOTALLING_BYTES = 48
# Each number in a deal's totals is a float64, and is held twice while stages are joined.
BYTES_A_TOTAL = 16


def arena(
    game: Game,
    agents: Sequence[AgentLike],
    games: int = 1000,
    *,
    seed: int | None = None,
    sprt: bool | tuple[float, float] = False,
    threads: int | None = None,
    run: PathLike | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Play agents against each other, to learn which is the stronger.

    Each deal is played in every order of seats, so that neither the deal nor a seat favours anyone.

    - ``game`` comes from ``load()``. In a solo game, agents are compared by their scores.
    - ``agents`` lists 2 to 12 agents, however many seats there are. See ``agent()`` and ``bot()``.
    - ``games`` is the number of games in all. It is rounded up to whole deals, and to at least two.
    - ``seed`` decides every game. Without one, a seed is drawn, and the report has it.
    - ``sprt`` runs a sequential probability ratio test on exactly two agents. They play until one
      is shown to be the stronger, or until ``games`` run out. Instead of True, give two
      bounds on the first agent's *lead*, which is its win share less the other's. ``(-0.04, 0)``
      asks whether it is no worse, and ``(0, 0.04)`` whether it is better. The intervals are then
      confidence sequences, which stay valid although the games decided when to stop.
    - ``threads``, ``run``, ``executor`` and ``progress`` are as in ``game.simulate()``. Bots play
      on this machine, ``threads`` games at a time, and a run folder keeps each of their games.

    It returns the report that ``meeplesim arena --json`` prints. Among its keys are these:

    - ``rows`` has a row for each agent, in the order given, with its ``win_share`` and ``score``
      in one seat of one game, and its ``rating`` on the Elo scale. Each has a ``mean``, and the
      ``low`` and ``high`` ends of a 95% interval, which are None if the games cannot tell.
      A bot's ``thinking`` has its ``decisions``, and the ``mean`` and the ``longest`` in seconds.
    - ``deals`` and ``games`` count what the rows rest on.
    - ``forfeits`` lists each game that a bot lost by failing, with its ``deal``, ``seat`` and
      ``cause``, and with ``agent``, the bot's place in ``agents``.
    - ``sprt`` is None without the test. Otherwise its ``stronger`` is the place of the stronger
      agent, if the test has shown one. ``passed`` is True if the lead is above the lower of the
      ``bounds``, False if it is below the higher, and None if the test is undecided.
    - ``notes`` has sentences on what limits these results.

    A bad argument raises InputError, and so does a bot that cannot be started.

    >>> report = ms.arena(ms.load("cave-vs-cave"), ["random", "greedy"], games=20, seed=1)
    >>> report["deals"], report["games"]
    (10, 20)
    >>> max(report["rows"], key=lambda row: row["rating"]["mean"])["agent"]
    'greedy'
    """
    if not isinstance(game, Game):
        raise InputError(f"an arena needs a game from load(), not {short_repr(game)}")
    bounds = bounds_of(sprt)
    _check_agent_count(agents, sprt=bounds is not None)
    check_progress(progress)
    scheduler = Scheduler(threads, executor)
    entrants = [agent(each)._ready_for(game, threads) for each in agents]
    about = describe(game, facts_of(game, entrants))
    seed = seed_for(run, seed)
    matches = Matches(game, entrants, seed, scheduler, progress or ignore_progress)

    games = check_int(games, "games", 1, MAX_GAMES)
    deals = max(MIN_DEALS, math.ceil(games / matches.games_a_deal))
    games = deals * matches.games_a_deal
    _check_memory(game, len(entrants), deals, games)

    settings = {"command": "arena", "seed": seed, "sprt": bounds is not None}
    if bounds not in (None, EVEN_BOUNDS):
        settings["sprt_bounds"] = bounds
    bots = [it._function for it in entrants if isinstance(it._function, Bot)]
    if bots and run is not None:
        settings["timeouts"] = [bot.timeout for bot in bots]
        settings["bot_files"] = _unchanged_files(bots, run)
    with scheduler.storing_in(run, game, entrants, games, **settings):
        if scheduler.folder is not None:
            matches.retry_bots_that_never_played(scheduler.folder)
        figures = _play_and_estimate(matches, deals, bounds)
        report = {"format": OUTPUT_FORMAT, **about, "seed": seed, **figures}
        scheduler.store_summary(lambda: report)
    return ArenaReport(report)


def _unchanged_files(bots: Sequence[Bot], run: PathLike) -> dict[str, str | None]:
    """The hash of each file that the bots had when the run began. None of them may have changed."""
    stored = stored_settings(run).get("bot_files")
    if not isinstance(stored, dict):
        return {file: hash_of(file) for bot in bots for file in files_of(bot.command)}
    for file, then in stored.items():
        if hash_of(file) != then:
            raise InputError(
                f"the bot's file {file} has changed since the run in {run} began, so its games "
                "there are another bot's; name another folder"
            )
    return stored


def _check_agent_count(agents: object, sprt: bool) -> None:
    count = len(agents) if isinstance(agents, Sequence) and not isinstance(agents, str) else 0
    if sprt and count != 2:
        raise InputError(f"give 2 agents for sprt, not {short_repr(agents)}")
    if not 2 <= count <= MAX_AGENTS:
        raise InputError(f"give 2 to {MAX_AGENTS} agents, not {short_repr(agents)}")


def _check_memory(game: Game, agents: int, deals: int, games: int) -> None:
    bytes_a_game = Job(game, agents=(), seed=0).bytes_a_game + TOTALLING_BYTES
    # A deal has a total for each pair of agents, and two more for each agent.
    bytes_a_deal = BYTES_A_TOTAL * (agents + 1) ** 2
    needed = games * bytes_a_game + deals * bytes_a_deal
    check_memory(needed, f"an arena of {games:,} games", "play fewer")


def _play_and_estimate(matches: Matches, deals: int, bounds: Bounds | None) -> dict[str, Any]:
    """The part of the report that comes from the games."""
    started = time.perf_counter()
    if bounds is None:
        totals, verdict = matches.play(range(deals)), None
    else:
        totals, verdict = play_until_decided(matches, deals, bounds)
    names = [each.name for each in matches.agents]
    members = count_members(matches.game, matches.agents)
    forfeits = [each for each in sorted(matches.forfeits) if each.deal < totals.deals]
    return {
        "deals": totals.deals,
        "games": totals.deals * matches.games_a_deal,
        "rows": agent_rows(names, totals, matches.thinking, members, peeked=bounds is not None),
        "forfeits": [forfeit._asdict() for forfeit in forfeits],
        "sprt": verdict,
        "seconds": time.perf_counter() - started,
    }
