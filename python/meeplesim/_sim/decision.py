"""``Decision``, which a Python agent is given, and how the engine asks such an agent."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np

from meeplesim import _core
from meeplesim._core import IllegalActionError
from meeplesim._sim.policies import Policy

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from meeplesim._sim.agents import Agent
    from meeplesim._sim.game import Game
    from meeplesim._sim.state import State
    from meeplesim._sim.tensors import Flat, Tensors


class _SeatRandom:
    """One seat's generator for one game. It is made on first use, since that is slow."""

    def __init__(self, key: int) -> None:
        self.key = key

    @cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.key)


class Decision:
    """What a Python agent is given when it must choose a step.

    It holds only what that seat knows, so the agent cannot cheat. The agent answers with the id or
    the name of a legal step.

    >>> def first_step(decision):
    ...     return decision.legal_actions[0]
    >>> len(ms.load("cave-vs-cave").simulate(games=3, agents=[first_step, "random"], seed=1))
    3
    """

    __slots__ = ("_random", "_world", "game", "legal_actions", "player")

    def __init__(self, world: State, player: int, random: _SeatRandom) -> None:
        # It is sampled for this seat, and is not the true state.
        self._world = world
        self._random = random
        self.game: Game = world.game
        """The game being played, for the names of its steps and for its pack."""
        self.player: int = player
        """The seat that decides, from 0."""
        self.legal_actions: list[int] = world.legal_actions()
        """The ids of the legal steps, ascending. Those that a study has banned are left out."""

    @property
    def rng(self) -> np.random.Generator:
        """This seat's own random generator. Use it, and the run's seed repeats your games."""
        return self._random.rng

    def view(self) -> dict[str, Any]:
        """What this seat knows, ready for JSON, as from ``state.view(player)``."""
        return self._world.view(self.player)

    def observation(self) -> NDArray[np.float32]:
        """What this seat knows, as numbers, as from ``state.observation(player)``."""
        return self._world.observation(self.player)

    def tensors(self) -> Tensors:
        """The same as tensors, as from ``state.tensors(player)``."""
        return self._world.tensors(self.player)

    def sample_world(self, seed: int | None = None) -> State:
        """A state to look ahead in, with a random guess for all that this seat cannot see.

        Any bans hold for its legal steps too. Without a seed, each call draws one from ``rng``.
        """
        if seed is None:
            seed = int(self.rng.integers(2**63))
        return self._world.sample_world(self.player, seed)


DecisionFunction: TypeAlias = Callable[[Decision], SupportsIndex | str]


class Asker(NamedTuple):
    """An external agent and its seats, as the engine reads them in ``bindings/src/external.rs``."""

    name: str
    seats: list[int]
    is_policy: bool
    sees_tensors: bool
    ask: Callable[[Any, Any], Any]


def askers_of(game: Game, agents: Sequence[Agent]) -> list[Asker]:
    """One for each external agent, so that a policy answers for all its seats in one call."""
    askers = []
    for first, agent in enumerate(agents):
        seats = [seat for seat, other in enumerate(agents) if other._plays_like(agent)]
        if agent._is_external and seats[0] == first:
            askers.append(_asker(game, agent, seats))
    return askers


def _asker(game: Game, agent: Agent, seats: list[int]) -> Asker:
    policy = agent._function
    if not isinstance(policy, Policy):
        ask = OneAtATime(game, agent)
        return Asker(agent.name, seats, is_policy=False, sees_tensors=False, ask=ask)

    def ask_with_tensors(flat: Flat, masks: NDArray[np.int8]) -> NDArray[np.int64]:
        return policy.actions(game._tensor_layout.shaped(flat, len(masks)), masks)

    ask_for_all = ask_with_tensors if policy.sees_tensors else policy.actions
    return Asker(agent.name, seats, True, policy.sees_tensors, ask_for_all)


class OneAtATime:
    """Gives a Python agent each of its decisions, and checks its answer."""

    def __init__(self, game: Game, agent: Agent) -> None:
        self._game = game
        self._agent = agent
        self._random: dict[int, _SeatRandom] = {}

    def __call__(self, world: _core.State, key: int) -> int:
        state = self._game._state_from(world)
        seat = state._mover_or_first
        # A new key means that a new game has begun.
        if seat not in self._random or self._random[seat].key != key:
            self._random[seat] = _SeatRandom(key)
        assert self._agent._function is not None, "the engine asks only for external seats"
        answer = self._agent._function(Decision(state, seat, self._random[seat]))
        try:
            return _core.check_legal(world, answer)
        except IllegalActionError as cause:
            raise IllegalActionError(f"agent {self._agent.name} in seat {seat}: {cause}") from None
