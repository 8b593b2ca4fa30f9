"""What each legal step is worth, and hints. Both use only what the player to move knows."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from meeplesim import _core
from meeplesim._base.checks import check_int
from meeplesim._core import AgentSpec, InputError
from meeplesim._model.agents import BuiltIn, Seating
from meeplesim._model.rules import Rules
from meeplesim._sim import positions
from meeplesim._sim.job import Job
from meeplesim._stats.moments import Moments

MAX_PLAYOUTS = 10**7


def analyse(job: Job, handle: _core.State, games: int, threads: int | None) -> list[dict[str, Any]]:
    """The legal steps, the best first. With ``games``, the job plays each out that many times."""
    seat = _mover(handle)
    games = check_int(games, "games", 0, MAX_PLAYOUTS)
    rows = _rated(job.rules, handle, job.agents[seat], job.seed, may_search=not games)
    if not games:
        return rows
    job = replace(job, view=positions.view_of(handle, seat))
    for row in rows:
        columns = replace(job, first_action=row["action"]).run(range(games), threads)
        win_shares = Moments.of(columns.win_shares, job.members).estimate().as_shares()
        row["win_chance"] = win_shares.interval(seat)
    return sorted(rows, key=lambda row: -row["win_chance"]["mean"])


def _rated(
    rules: Rules, handle: _core.State, agent: Seating, seed: int, *, may_search: bool
) -> list[dict[str, Any]]:
    """The legal steps, ranked by the mover's expected lead. Solo, the score ranks them."""
    # An external agent has no networks, so the shipped ones judge for it.
    judge = agent.built_in or BuiltIn(AgentSpec("greedy"))
    searches = may_search and agent.kind == "search" and not agent.is_of_version_1(rules)
    rated_by = agent.name if searches else agent.in_style("greedy").name
    is_solo = rules.players == 1
    steps = positions.legal_steps(rules, handle)
    for step, outlook in zip(steps, _core.outlooks(handle, judge), strict=True):
        step["score"] = outlook.score
        step["lead"] = None if is_solo else outlook.lead
        step["rated_by"] = rated_by
        step["win_chance"] = None
    measure = "score" if is_solo else "lead"
    steps.sort(key=lambda step: -step[measure])
    if not searches:
        return steps

    # A search finds only how far the other steps are behind its choice.
    chosen, found = _core.search_gaps(handle, judge, seed)
    gaps = dict(found) | {chosen: 0.0}
    best = next(step[measure] for step in steps if step["action"] == chosen)
    for step in steps:
        gap = gaps.get(step["action"])
        step[measure] = min(step[measure], best) if gap is None else best - gap
    return sorted(steps, key=lambda step: (-step[measure], step["action"] != chosen))


def hint(rules: Rules, handle: _core.State, choose: Callable[[_core.State], int]) -> list[str]:
    """The names of the steps that ``choose`` plays from here, to the end of the turn.

    It stops early at a step that turns something up, since the next would rest on a guess.
    """
    seat = _mover(handle)
    world = _core.sample_world(handle, seat, 0)
    turn = _core.turns_played(world)
    names = []
    while world.current_player == seat and _core.turns_played(world) == turn:
        action = choose(world)
        names.append(rules.action_names[action])
        if _core.questions(world, action, seat):
            break
        world.apply(action)
    return names


def _mover(handle: _core.State) -> int:
    if handle.current_player is None:
        raise InputError("there is nothing to choose: the game is over")
    return handle.current_player
