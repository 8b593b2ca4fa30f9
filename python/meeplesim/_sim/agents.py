"""``Agent``: who plays a seat."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from meeplesim import _core
from meeplesim._base.checks import check_text, seed_or_new, short_repr
from meeplesim._base.files import as_path, read_bytes
from meeplesim._core import AgentSpec, InputError, WeightsInfo
from meeplesim._model import migrations
from meeplesim._model.weights import MAX_WEIGHTS_BYTES, header_of, values_hash_of
from meeplesim._sim.decision import DecisionFunction, OneAtATime
from meeplesim._sim.edits import changed_keys
from meeplesim._sim.policies import Policy, PolicyFunction, name_of, takes

if TYPE_CHECKING:
    from meeplesim._sim.game import Game
    from meeplesim._sim.state import State

# The name of an agent that is a program begins with this.
BOT_PREFIX = "bot:"
# Such a program has so many seconds for a decision.
DEFAULT_TIMEOUT = 10


class BuiltIn(NamedTuple):
    """An agent as the engine takes it. It holds its weights, so that a job stands alone."""

    spec: AgentSpec
    weights: bytes | None = None
    """The contents of its weights file. Without one, a learned agent plays the shipped weights."""


class Agent:
    """A way to choose steps. Get one from ``agent()``.

    >>> state = ms.load("cave-vs-cave").new_state(seed=1)
    >>> action = ms.agent("greedy").choose(state, seed=1)
    >>> action in state.legal_actions()
    True
    """

    def __init__(self, spec: str | DecisionFunction, weights: bytes | None = None) -> None:
        # An agent is either built in, or else *external*: a callable, which may wrap a bot.
        self._built_in: BuiltIn | None = None
        self._function: DecisionFunction | None = None
        # The end of its name, such as ":member=2", which says whose networks it has.
        self._name_suffix = ""
        # The whole name of an external agent.
        self._own_name = ""
        if isinstance(spec, str):
            parsed = AgentSpec(check_text(spec, "an agent"))
            if parsed.weights_path is not None:
                weights = read_bytes(parsed.weights_path, MAX_WEIGHTS_BYTES)
            self._built_in = BuiltIn(parsed, weights)
            self._name_suffix = str(parsed).removeprefix(self._style)
        elif callable(spec):
            if not takes(spec, 1) and takes(spec, 2):
                raise InputError(
                    f"{name_of(spec)} takes two arguments, and an agent takes one decision; "
                    "wrap a function of observations and masks in ms.policy()"
                )
            self._function = spec
            self._own_name = name_of(spec)
        else:
            raise InputError(
                f'an agent is a spec such as "greedy" or a callable, not {short_repr(spec)}'
            )

    @property
    def name(self) -> str:
        """What outputs call it: its spec in the standard spelling, or the callable's name."""
        return self._style + self._name_suffix

    def choose(self, state: State, seed: int | None = None) -> int:
        """The id of the step that it would play. The state does not change.

        The choice depends only on the seed and on what the player to move knows. Once the game is
        over, it raises InputError.
        """
        if not isinstance(state, _core.State):
            raise InputError(f"an agent chooses in a State, not in {short_repr(state)}")
        seed = seed_or_new(seed)
        if (built_in := self._ready_for(state.game)._built_in) is not None:
            return _core.choose(state, built_in, seed)
        decision = _core.decision(state, seed)
        return OneAtATime(state.game, self)(decision.world, decision.key)

    def is_trained_on(self, game: Game) -> bool:
        """Whether it has weights that last learned on this pack and number of players.

        The pack's name makes no difference, nor do the ids of the built-in pack's components.
        """
        from meeplesim._sim.game import check_game

        weights = self._weights_in(check_game(game))
        if weights is None or weights.trained_here:
            return weights is not None
        if (own := self._ready_for(game)._own_weights) is None:
            return not changed_keys(game)
        header = header_of(own)
        if (values_hash := values_hash_of(own)) is None:
            is_same_pack = header["pack_hash"] == migrations.earlier_pack_hash(game._engine)
        else:
            is_same_pack = values_hash == game.pack._values_hash
        return is_same_pack and game.players in header["players"]

    def __repr__(self) -> str:
        return f"<Agent {self.name}>"

    @property
    def _style(self) -> str:
        """How it plays, such as ``search:200:explore=0.1``, whichever networks it has."""
        return self._own_name if self._built_in is None else str(self._built_in.spec.style())

    @property
    def _kind(self) -> str:
        """The first word of its spec, such as ``search``, or else ``external``."""
        return "external" if self._built_in is None else self._built_in.spec.kind

    @property
    def _is_external(self) -> bool:
        return self._built_in is None

    @property
    def _is_bot(self) -> bool:
        return self._is_external and self.name.startswith(BOT_PREFIX)

    @property
    def _is_learned(self) -> bool:
        """Whether it plays by trained networks."""
        return self._built_in is not None and self._built_in.spec.is_learned

    @property
    def _own_weights(self) -> bytes | None:
        """Its weights file, unless it plays by the shipped networks or by none."""
        return None if self._built_in is None else self._built_in.weights

    @property
    def _files(self) -> tuple[Path, ...]:
        """The weights file that it was read from, if there is one."""
        path = self._built_in and self._built_in.spec.weights_path
        return (as_path(path).absolute(),) if path else ()

    @property
    def _adapts(self) -> bool:
        return self._built_in is not None and self._built_in.spec.adapts

    def _ready_for(self, game: Game, threads: int | None = None) -> Agent:
        """The agent that the engine takes. One with ``:adapt`` has then learned this pack."""
        if not self._adapts:
            return self
        from meeplesim._sim.adapting import adapted_weights

        unadapted = self._without_adapting()
        weights = adapted_weights(game, unadapted, threads)
        return unadapted if weights is None else self._retrained(weights)

    def _without_adapting(self) -> Agent:
        """It keeps its name."""
        if self._built_in is None:
            return self
        return self._with(self._built_in._replace(spec=self._built_in.spec.without_adapting()))

    def _plays_like(self, other: Agent) -> bool:
        return self._built_in == other._built_in and self._function == other._function

    def _weights_in(self, game: Game) -> WeightsInfo | None:
        """Describe the weights that it would play this game by, if it has any."""
        built_in = self._ready_for(game)._built_in
        return None if built_in is None else game._engine.weights_of(built_in)

    def _weights_hash(self, game: Game) -> str | None:
        weights = self._weights_in(game)
        return None if weights is None else weights.hash

    def _in_style(self, style: str) -> Agent:
        """Another agent, such as ``search:200``. If both are learned, it has this one's weights."""
        other = Agent(style)
        if self._built_in is None or not (self._is_learned and other._is_learned):
            return other
        spec = self._built_in.spec.with_style(AgentSpec(style))
        return self._with(BuiltIn(spec, self._own_weights))

    def _retrained(self, weights: bytes) -> Agent:
        """The same learned agent under the same name, playing by all members of these weights."""
        return self._with(BuiltIn(AgentSpec(self._style), weights))

    def _named(self, name: str) -> Agent:
        """The same external agent under another name."""
        other = copy.copy(self)
        other._own_name = name
        return other

    def _with(self, built_in: BuiltIn) -> Agent:
        other = copy.copy(self)
        other._built_in = built_in
        return other


AgentLike: TypeAlias = Agent | str | DecisionFunction
Agents: TypeAlias = AgentLike | Sequence[AgentLike]


def agent(spec: AgentLike) -> Agent:
    """Make an agent from its spec, or from a Python callable.

    Every call that takes agents also takes their specs, so you need this only to ask for one step.

    A spec is ``random``, ``beginner``, ``casual``, ``greedy``, ``search:N`` or ``mcts:N``, where N
    is how hard it thinks. All but the first and the last play by trained networks. Options may
    follow:

    - ``:explore=CHANCE`` makes it take a random step that often.
    - ``:member=I`` makes it play by one of its trained networks alone.
    - ``:adapt`` first lets it practise on an edited pack, as a study does. That takes from seconds
      to minutes, once for each pack.
    - ``:weights=FILE`` gives it networks from ``train()``. It comes last.

    A callable is given a ``Decision``, and returns the id or the name of a step. For a network,
    ``policy()`` is far quicker. A spec that cannot be read raises InputError.

    >>> ms.agent("Search:2e3:member=1")
    <Agent search:2000:member=1>
    """
    return spec if isinstance(spec, Agent) else Agent(spec)


def policy(function: PolicyFunction, *, tensors: bool = False) -> Agent:
    """Make an agent of a function that answers for many games in one call, such as a network.

    It is called as ``function(observations, masks)``, and returns an action for each row. Both are
    new arrays, as ``batch.observations()`` and ``batch.action_masks()`` give them. With
    ``tensors``, it gets the dict of ``batch.tensors()`` in place of the observations.

    A row is one decision of one game, in any seat. A call has up to 1,024 rows, and they are not
    the same games from call to call. A step that a study has banned is left out of the mask.

    An illegal action raises IllegalActionError, which names the seat and the deal.

    >>> first_step = ms.policy(lambda observations, masks: masks.argmax(axis=1))
    >>> len(ms.load("cave-vs-cave").simulate(games=100, agents=[first_step, "greedy"], seed=1))
    100
    """
    return Agent(Policy(function, bool(tensors)))


def by_seat(agents: Agents, players: int) -> tuple[Agent, ...]:
    """An agent for each seat, from a list of them or from one for all."""
    is_list = isinstance(agents, Sequence) and not isinstance(agents, str)
    listed: Any = agents if is_list else [agents]
    if len(listed) == players:
        return tuple(map(agent, listed))
    if len(listed) == 1:
        return (agent(listed[0]),) * players
    raise InputError(f"give one agent, or one for each seat ({players}), not {len(listed)}")


def count_members(game: Game, agents: Sequence[Agent]) -> int:
    """How many members take the deals in turn. An agent that is no ensemble counts as one."""
    weights = (each._weights_in(game) for each in agents)
    return max(1 if each is None else each.members for each in weights)


def trained_suffix(weights_hash: str) -> str:
    """The end of the name of an agent whose weights are its own, and have no file."""
    return f":weights=<trained {weights_hash}>"
