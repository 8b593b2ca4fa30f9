"""Agents: built-in ones by spec, and Python callables."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import numpy as np

from meeplesim import _core
from meeplesim._checks import as_text, seed_or_new, shown
from meeplesim._core import IllegalActionError, InputError
from meeplesim._files import read_bytes
from meeplesim._state import State

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from meeplesim._game import Game


MAX_WEIGHTS_BYTES = 32 << 20


class _Dice:
    """One seat's generator for one game. It is made on first use, since that is slow."""

    def __init__(self, key: int) -> None:
        self.key = key

    @cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.key)


class Decision:
    """All that a Python agent may know. It holds a sampled world, never the true state."""

    __slots__ = ("_dice", "_world", "game", "legal_actions", "player")

    def __init__(self, world: State, player: int, dice: _Dice) -> None:
        self._world = world
        self._dice = dice
        self.game: Game = world.game
        """The game being played, for names of actions and the pack."""
        self.player: int = player
        """The seat that decides."""
        self.legal_actions: list[int] = world.legal_actions()
        """The ids of the legal steps, ascending."""

    @property
    def rng(self) -> np.random.Generator:
        """This seat's own generator for this game, which follows from the run's seed."""
        return self._dice.rng

    def view(self) -> dict[str, Any]:
        """As ``state.view(player)``."""
        return self._world.view(self.player)

    def observation(self) -> NDArray[np.float32]:
        """As ``state.observation(player)``."""
        return self._world.observation(self.player)

    def sample_world(self, seed: int | None = None) -> State:
        """A state to look ahead in. Without a seed, each call draws one from ``rng``."""
        seed = int(self.rng.integers(2**63)) if seed is None else seed
        return self._world.sample_world(self.player, seed)


Policy: TypeAlias = Callable[[Decision], SupportsIndex | str]


class Agent:
    """A way to choose steps. Get one from :func:`agent`."""

    def __init__(self, spec: str | Policy, weights: bytes | None = None) -> None:
        # One of the two is set. An agent keeps its weights, so that a job stands alone.
        self._built_in: _core._Agent | None = None
        self._policy: Policy | None = None
        self._label: str | None = None
        if isinstance(spec, str):
            spec, path = _core.agent_spec(as_text(spec, "an agent"))
            self._built_in = (
                spec,
                weights if path is None else read_bytes(path, MAX_WEIGHTS_BYTES),
            )
        elif callable(spec):
            self._policy = spec
        else:
            raise InputError(
                f'an agent is a spec such as "greedy" or a callable, not {shown(spec)}'
            )

    @property
    def name(self) -> str:
        """The spec, or the callable's name."""
        if self._built_in:
            return self._label or self._spec
        return str(getattr(self._policy, "__name__", type(self._policy).__name__))

    @property
    def _spec(self) -> str:
        return self._built_in[0] if self._built_in else self.name

    def _labelled(self, label: str) -> Agent:
        self._label = label
        return self

    def _trained_as(self, hash: str) -> Agent:
        """Named apart from the shipped agent, though its weights have no file."""
        return self._labelled(f"{self._spec}:weights=<trained {hash}>")

    def choose(self, state: State, seed: int | None = None) -> int:
        """The id of the step it plays here. That depends only on the seed and the mover's view."""
        if not isinstance(state, State):
            raise InputError(f"an agent chooses in a State, not in {shown(state)}")
        if self._built_in:
            return state._choose(self._built_in, seed_or_new(seed))
        return Guests(state.game, [self] * state.game.players)(*state._decision(seed_or_new(seed)))

    def is_trained_on(self, game: Game) -> bool:
        """Whether it has weights that last learned on just this pack and number of players."""
        weights = self._weights(game)
        return weights is not None and weights[1]

    def _weights(self, game: Game) -> tuple[str, bool, int] | None:
        return game._engine.weights_of(self._built_in) if self._built_in else None

    @property
    def _is_learned(self) -> bool:
        return self._built_in is not None and self.name.startswith(("greedy", "search"))

    @property
    def _style(self) -> str:
        """The spec without its member and weights."""
        return re.split(":(?:member|weights)=", self.name)[0]

    def _playing(self, style: str) -> Agent:
        """Another learned agent, such as ``search:200``, with the same weights and member."""
        if self._built_in is None or not self._is_learned:
            return Agent(style)
        other = Agent(style)
        label = other._spec + self.name.removeprefix(self._style)
        other._built_in = (other._spec + self._spec.removeprefix(self._style), self._built_in[1])
        return other._labelled(label)

    def __repr__(self) -> str:
        return f"<Agent {self.name}>"


AgentLike: TypeAlias = Agent | str | Policy
Agents: TypeAlias = AgentLike | Sequence[AgentLike]


def agent(spec: AgentLike) -> Agent:
    """An agent from its spec, or from a callable.

    A spec is ``random``, ``greedy``, ``search:N`` or ``mcts:N``, followed by any of the options
    ``:explore=CHANCE``, ``:member=I`` and, last, ``:weights=FILE``. A callable gets a
    :class:`Decision`, and returns a step's id or name.
    """
    return spec if isinstance(spec, Agent) else Agent(spec)


def by_seat(agents: Agents, players: int) -> tuple[Agent, ...]:
    """One agent for each seat, from one for all or a list."""
    listed = agents if isinstance(agents, Sequence) and not isinstance(agents, str) else [agents]
    if len(listed) not in (1, players):
        raise InputError(f"give one agent, or one for each seat ({players}), not {len(listed)}")
    return tuple(map(agent, listed)) * (players // len(listed))


def describe(game: Game, agents: Sequence[Agent]) -> dict[str, Any]:
    """What a report says of its game and agents, with the notes that limit its results."""
    weights = [each._weights(game) for each in agents]
    untrained = {
        each.name: None for each, used in zip(agents, weights, strict=True) if used and not used[1]
    }
    notes = [game.pack.notice, *(f"Warning: {text}" for text in game._engine.warnings())]
    if untrained:
        notes.append(
            f"Not trained on this pack and number of players: {', '.join(untrained)}. "
            "They may misjudge what has changed. To adapt them, give a study --training 8000, or "
            "use meeplesim train --from greedy."
        )
    return {
        "version": _core.VERSION,
        "game": game.id,
        "rules_revision": game._engine.rules_revision,
        "players": game.players,
        "pack": game.pack.describe(),
        "agents": [each.name for each in agents],
        "weights": [used[0] if used else None for used in weights],
        "notes": [note for note in notes if note],
    }


class Guests:
    """Answers the engine for the seats that callables play."""

    def __init__(self, game: Game, agents: Sequence[Agent]) -> None:
        self._game = game
        self._agents = agents
        self._dice: dict[int, _Dice] = {}

    def __call__(self, world: _core.State, key: int) -> int:
        seat = world.current_player or 0
        if seat not in self._dice or self._dice[seat].key != key:
            self._dice[seat] = _Dice(key)
        asked = self._agents[seat]
        assert asked._policy is not None
        answer = asked._policy(Decision(State(world, self._game), seat, self._dice[seat]))
        try:
            return world._legal(answer)
        except IllegalActionError as cause:
            raise IllegalActionError(f"agent {asked.name} in seat {seat}: {cause}") from None
