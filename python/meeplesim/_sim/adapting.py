"""Adapting an agent to an edited pack, in stages, for as long as that pays.

The first stage is longer for a larger edit, and each further one is twice as long as the last. No
seed but their own goes into them, so every command shares the cache of their results.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

from meeplesim import _core
from meeplesim._base import cache
from meeplesim._base.checks import thread_count
from meeplesim._base.text import component_of, counted, digest
from meeplesim._model.weights import matches_of
from meeplesim._sim.agents import Agent
from meeplesim._sim.edits import changed_keys
from meeplesim._sim.game import Game
from meeplesim._sim.training import training_job

# The engine says how long so many members take to learn so many changes.
USUAL_MEMBERS = 8
USUAL_CHANGES = 10
# A second stage follows if the first has raised the members' wins by this share. With two players,
# 0.1 is from 50% to 55%. Each stage costs twice the last, so it must gain twice as much.
LEAST_GAIN = 0.1

# It is told the name of a stage, and the share of it that is done.
StageProgress: TypeAlias = Callable[[str, float], object]
# It gives the weights that a recipe names: those that it has kept, or else new ones.
Keeper: TypeAlias = Callable[[object, Callable[[], bytes]], bytes]

# How to show the progress of an agent with `:adapt`. The command sets this.
SHOWING: ContextVar[Callable[[], AbstractContextManager[StageProgress]]] = ContextVar(
    "showing", default=lambda: nullcontext(lambda _stage, _share: None)
)


class Plan(NamedTuple):
    """How long to adapt. It counts the games of all members together."""

    first_stage: int
    most: int | None = None
    least_gain: float = LEAST_GAIN


class Adapted(NamedTuple):
    agent: Agent
    games: int
    """Those that all members together have played."""
    improved: int
    """How many members beat their start in the first stage."""
    is_done: bool
    """False if they were still improving in the last stage."""


def needs_adapting(game: Game, agent: Agent) -> bool:
    return agent._is_learned and not agent.is_trained_on(game)


def games_of_first_stage(game: Game) -> int:
    """Several changes are learned at once, so four times as many take only twice as long."""
    usual: int = USUAL_MEMBERS * game._engine.adaptation_games
    return round(usual * math.sqrt(max(1, _count_changes(game)) / USUAL_CHANGES))


def _count_changes(game: Game) -> int:
    return len(set(map(component_of, changed_keys(game))))


def adapt(
    game: Game,
    agent: Agent,
    plan: Plan,
    threads: int | None,
    progress: StageProgress,
    keep: Keeper = lambda _recipe, make: make(),
) -> Adapted:
    """The agent must be a learned one, whose weights can be trained."""
    weights = agent._weights_in(game)
    assert weights is not None, "only a learned agent adapts"
    games_a_member = max(1, plan.first_stage // weights.members)
    why = f"Adapting the agents to {counted(_count_changes(game), 'change')}"
    played = improved = 0
    for stage in itertools.count():
        trained = _stage(game, agent, games_a_member, threads, partial(progress, why), keep)
        agent = agent._retrained(trained)
        matches = matches_of(trained)
        played += games_a_member * weights.members
        if stage == 0:
            improved = sum(match["improved"] for match in matches)
        win_share = sum(match["win_share"] for match in matches) / len(matches)
        gain = win_share * max(2, game.players) - 1
        if gain < plan.least_gain * 2**stage:
            break
        games_a_member *= 2
        if plan.most is not None and played + games_a_member * weights.members > plan.most:
            break
        why = (
            f"Adapting further, since stage {stage + 1} raised the agents' wins to {win_share:.0%}"
        )
    return Adapted(agent, played, improved, is_done=gain < LEAST_GAIN)


def _stage(
    game: Game,
    start: Agent,
    games: int,
    threads: int | None,
    progress: Callable[[float], object],
    keep: Keeper,
) -> bytes:
    """The weights after each member has played so many games, now or in an earlier call."""
    # The style makes no difference to what is learned, but a named member does.
    members = start._in_style("greedy")._built_in
    assert members is not None, "only a built-in agent is trained"
    recipe = [game._settings(), str(members.spec.without_path()), start._weights_hash(game), games]

    def learn() -> bytes:
        # Stages differ in their lengths, and so in their deals.
        job = training_job(game, games, seed=games, start=members, without=[])
        return job.learn(thread_count(threads), progress).weights

    key = digest([*recipe, _build()])
    return keep(recipe, lambda: cache.cached(key, learn, soundness_for(game, start)))


def soundness_for(game: Game, start: Agent) -> Callable[[bytes], bool]:
    """The test of whether an entry of the cache holds whole weights that have learned this pack."""

    def is_sound(data: bytes) -> bool:
        try:
            own = start._retrained(data)._weights_in(game)
        except _core.InputError:
            return False
        return own is not None and own.trained_here

    return is_sound


def _build() -> list[object]:
    """What tells this engine from any other, which might learn otherwise."""
    status = Path(_core.__file__).stat()
    return [_core.VERSION, status.st_size, status.st_mtime_ns]


def adapted_weights(game: Game, agent: Agent, threads: int | None) -> bytes | None:
    """The weights of a full study with this agent, or None if it knows the pack already."""
    members = agent._in_style("greedy")._built_in
    assert members is not None, "only a built-in agent has the option"
    # An agent is asked for every step of a game, and a file of the cache takes long to check.
    known = _remembered(game, str(members.spec.without_path()), members.weights)
    if not known:
        known.append(_adapt_fully(game, agent, threads) if needs_adapting(game, agent) else None)
    return known[0]


@lru_cache(maxsize=8)
def _remembered(*_recipe: object) -> list[bytes | None]:
    """A place for the result of a recipe, which stays for as long as it is a recent one."""
    return []


def _adapt_fully(game: Game, agent: Agent, threads: int | None) -> bytes | None:
    with SHOWING.get()() as progress:
        plan = Plan(games_of_first_stage(game))
        return adapt(game, agent, plan, threads, progress).agent._own_weights
