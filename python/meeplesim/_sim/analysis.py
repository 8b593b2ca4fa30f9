"""What each legal step is worth, and hints. Both use only what the player to move knows."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from meeplesim import _core
from meeplesim._base.checks import check_int
from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._base.text import INTERVAL, NO_VALUE, estimate_cells, listed
from meeplesim._core import AgentSpec, InputError
from meeplesim._sim.agents import Agent, BuiltIn
from meeplesim._sim.job import Job
from meeplesim._sim.state import State

MAX_PLAYOUTS = 10**7


class Analysis(list[dict[str, Any]]):
    """The rated steps, as a list that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        from meeplesim._base.html import table_html

        header = ["Step", "Expected score", "Expected lead", "Win chance", INTERVAL]
        rows = [
            [
                step["name"],
                f"{step['score']:.1f}",
                NO_VALUE if step["lead"] is None else f"{step['lead']:+.1f}",
                *estimate_cells(step["win_chance"] or {"mean": None}, ".1%"),
            ]
            for step in self
        ]
        judges = listed(dict.fromkeys(step["rated_by"] for step in self))
        return table_html(f"The legal steps as {judges} rates them, the best first", header, rows)


@naming_missing_libraries()
def analyse(
    state: State, agent: Agent, seed: int, games: int, threads: int | None
) -> list[dict[str, Any]]:
    """The legal steps, the best first. With ``games``, the agent plays each out that many times."""
    seat = _mover(state)
    games = check_int(games, "games", 0, MAX_PLAYOUTS)
    rows = _rated(state, agent, seed, may_search=not games)
    if not games:
        return rows
    from meeplesim._stats.moments import Moments

    job = Job(state.game, (agent,) * state.game.players, seed, view=state.view(seat))
    for row in rows:
        columns = replace(job, first_action=row["action"]).run(range(games), threads)
        win_shares = Moments.of(columns.win_shares, job.members).estimate().as_shares()
        row["win_chance"] = win_shares.interval(seat)
    return sorted(rows, key=lambda row: -row["win_chance"]["mean"])


def _rated(state: State, agent: Agent, seed: int, *, may_search: bool) -> list[dict[str, Any]]:
    """The legal steps, ranked by the mover's expected lead. Solo, the score ranks them."""
    # An external agent has no networks, so the shipped ones judge for it.
    judge = agent._ready_for(state.game)._built_in or BuiltIn(AgentSpec("greedy"))
    searches = may_search and agent._kind == "search"
    rated_by = agent.name if searches else agent._in_style("greedy").name
    is_solo = state.game.players == 1
    steps = state.legal_steps()
    for step, outlook in zip(steps, _core.outlooks(state, judge), strict=True):
        step["score"] = outlook.score
        step["lead"] = None if is_solo else outlook.lead
        step["rated_by"] = rated_by
        step["win_chance"] = None
    measure = "score" if is_solo else "lead"
    steps.sort(key=lambda step: -step[measure])
    if not searches:
        return steps

    # A search finds only how far the other steps are behind its choice.
    chosen, found = _core.search_gaps(state, judge, seed)
    gaps = dict(found) | {chosen: 0.0}
    best = next(step[measure] for step in steps if step["action"] == chosen)
    for step in steps:
        gap = gaps.get(step["action"])
        step[measure] = min(step[measure], best) if gap is None else best - gap
    return sorted(steps, key=lambda step: (-step[measure], step["action"] != chosen))


def hint(state: State, agent: Agent, seed: int) -> list[str]:
    """The names of the steps that an agent plays from here, to the end of the turn.

    It stops early at a step that turns something up, since the next would rest on a guess.
    """
    seat = _mover(state)
    world = state.sample_world(seat, 0)
    turn = _core.turns_played(world)
    names = []
    while world.current_player == seat and _core.turns_played(world) == turn:
        action = agent.choose(world, seed)
        names.append(state.game.action_name(action))
        if _core.questions(world, action, seat):
            break
        world.apply(action)
    return names


def _mover(state: State) -> int:
    if state.current_player is None:
        raise InputError("there is nothing to choose: the game is over")
    return state.current_player
