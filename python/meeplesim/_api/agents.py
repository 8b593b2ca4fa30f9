"""``Agent``, and the ``Decision`` that a Python agent is given."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import numpy as np

from meeplesim import _core
from meeplesim._api.shells import as_state, rules_of
from meeplesim._base.checks import seed_or_new, short_repr
from meeplesim._core import IllegalActionError, InputError
from meeplesim._model.agents import Seating
from meeplesim._sim.positions import mover_or_first

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from meeplesim._api.game import Game
    from meeplesim._api.state import State


class _Dice:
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

    __slots__ = ("_dice", "_world", "game", "legal_actions", "player")

    def __init__(self, world: State, player: int, dice: _Dice) -> None:
        self._world = world
        self._dice = dice
        self.game: Game = world.game
        """The game being played, for the names of its steps and for its pack."""
        self.player: int = player
        """The seat that decides, from 0."""
        self.legal_actions: list[int] = world.legal_actions()
        """The ids of the legal steps, ascending."""

    @property
    def rng(self) -> np.random.Generator:
        """This seat's own random generator. Use it, and the run's seed repeats your games."""
        return self._dice.rng

    def view(self) -> dict[str, Any]:
        """What this seat knows, ready for JSON, as from ``state.view(player)``."""
        return self._world.view(self.player)

    def observation(self) -> NDArray[np.float32]:
        """What this seat knows, as numbers, as from ``state.observation(player)``."""
        return self._world.observation(self.player)

    def sample_world(self, seed: int | None = None) -> State:
        """A state to look ahead in, with a random guess for all that this seat cannot see.

        Without a seed, each call draws one from ``rng``.
        """
        if seed is None:
            seed = int(self.rng.integers(2**63))
        return self._world.sample_world(self.player, seed)


def world_of(decision: Decision) -> State:
    """The sampled world behind a decision. It is not the true state."""
    return decision._world  # noqa: SLF001


Policy: TypeAlias = Callable[[Decision], SupportsIndex | str]


class ExternalSeats:
    """Answers the engine for the seats that Python callables play."""

    def __init__(self, game: Game, agents: Sequence[Seating] | Mapping[int, Seating]) -> None:
        self._game = game
        self._agents = agents
        self._dice: dict[int, _Dice] = {}

    def __call__(self, world: _core.State, key: int) -> int:
        seat = mover_or_first(world)
        # A new key means that a new game has begun.
        if seat not in self._dice or self._dice[seat].key != key:
            self._dice[seat] = _Dice(key)
        asked = self._agents[seat]
        assert asked.policy is not None, "the engine asks only for external seats"
        answer = asked.policy(Decision(as_state(world, self._game), seat, self._dice[seat]))
        try:
            return _core.check_legal(world, answer)
        except IllegalActionError as cause:
            raise IllegalActionError(f"agent {asked.name} in seat {seat}: {cause}") from None


def choose_step(game: Game, seating: Seating, seed: int, handle: _core.State) -> int:
    """The step that an agent plays in one state, outside any run."""
    if seating.built_in is not None:
        return _core.choose(handle, seating.built_in, seed)
    decision = _core.decision(handle, seed)
    ask = ExternalSeats(game, {mover_or_first(handle): seating})
    return ask(decision.world, decision.key)


class Agent:
    """A way to choose steps. Get one from ``agent()``.

    >>> state = ms.load("cave-vs-cave").new_state(seed=1)
    >>> action = ms.agent("greedy").choose(state, seed=1)
    >>> action in state.legal_actions()
    True
    """

    def __init__(self, spec: str | Policy | Seating, weights: bytes | None = None) -> None:
        if isinstance(spec, Seating):
            self._seating = spec
        elif isinstance(spec, str):
            self._seating = Seating.from_spec(spec, weights)
        elif callable(spec):
            self._seating = Seating(policy=spec)
        else:
            raise InputError(
                f'an agent is a spec such as "greedy" or a callable, not {short_repr(spec)}'
            )

    @property
    def name(self) -> str:
        """What outputs call it: its spec in the standard spelling, or the callable's name."""
        return self._seating.name

    def choose(self, state: State, seed: int | None = None) -> int:
        """The id of the step that it would play. The state does not change.

        The choice depends only on the seed and on what the player to move knows. Once the game is
        over, it raises InputError.
        """
        if not isinstance(state, _core.State):
            raise InputError(f"an agent chooses in a State, not in {short_repr(state)}")
        return choose_step(state.game, self._seating, seed_or_new(seed), state)

    def is_trained_on(self, game: Game) -> bool:
        """Whether it has weights that last learned on this very pack and number of players."""
        weights = self._seating.weights_in(rules_of(game))
        return weights is not None and weights.trained_here

    def __repr__(self) -> str:
        return f"<Agent {self.name}>"


AgentLike: TypeAlias = Agent | str | Policy
Agents: TypeAlias = AgentLike | Sequence[AgentLike]


def agent(spec: AgentLike) -> Agent:
    """Make an agent from its spec, or from a Python callable.

    Every call that takes agents also takes their specs, so you need this only to ask for one step.

    A spec is ``random``, ``beginner``, ``casual``, ``greedy``, ``search:N`` or ``mcts:N``, where N
    is how hard it thinks. All but the first and the last play by trained networks. Options may
    follow:

    - ``:explore=CHANCE`` makes it take a random step that often.
    - ``:version=1`` makes it play as it did in release 0.1.0, for good.
    - ``:member=I`` makes it play by one of its trained networks alone.
    - ``:weights=FILE`` gives it networks from ``train()``. It comes last.

    A callable is given a ``Decision``, and returns the id or the name of a step. A spec that cannot
    be read raises InputError.

    >>> ms.agent("Search:2e3:member=1")
    <Agent search:2000:member=1>
    """
    return spec if isinstance(spec, Agent) else Agent(spec)


def seating_of(spec: AgentLike) -> Seating:
    """What is inside an agent, or inside the one that a spec or a callable makes."""
    return agent(spec)._seating  # noqa: SLF001


def by_seat(agents: Agents, players: int) -> tuple[Seating, ...]:
    """An agent for each seat, from a list of them or from one for all."""
    is_list = isinstance(agents, Sequence) and not isinstance(agents, str)
    listed: Any = agents if is_list else [agents]
    if len(listed) == players:
        return tuple(map(seating_of, listed))
    if len(listed) == 1:
        return (seating_of(listed[0]),) * players
    raise InputError(f"give one agent, or one for each seat ({players}), not {len(listed)}")
