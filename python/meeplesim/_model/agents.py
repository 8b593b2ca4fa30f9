"""Who plays a seat, as the layers below the public classes know it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from meeplesim._base.checks import check_text
from meeplesim._base.files import read_bytes
from meeplesim._core import AgentSpec, WeightsInfo
from meeplesim._model.rules import Rules
from meeplesim._model.weights import MAX_WEIGHTS_BYTES

# The name of an agent that is a program begins with this.
BOT_PREFIX = "bot:"


class BuiltIn(NamedTuple):
    """An agent that the engine plays. It holds its weights, so that a job stands alone."""

    spec: AgentSpec
    weights: bytes | None = None
    """The contents of its weights file. Without one, a learned agent plays the shipped weights."""


class Seating:
    """One way to play a seat: a built-in agent, or else an *external* one, which is a callable.

    It is the private half of ``Agent``, and it never changes.
    """

    def __init__(
        self,
        built_in: BuiltIn | None = None,
        *,
        origin: str = "",
        policy: Callable[[Any], Any] | None = None,
    ) -> None:
        self.built_in = built_in
        self.origin = origin
        """The end of a built-in agent's name, which says where its weights come from."""
        self.policy = policy
        """An external agent's callable. Only the public classes know how to call it."""

    @classmethod
    def from_spec(cls, text: str, weights: bytes | None = None) -> Seating:
        """A built-in agent. If its spec names a weights file, that is read and used instead."""
        spec = AgentSpec(check_text(text, "an agent"))
        if spec.weights_path is not None:
            weights = read_bytes(spec.weights_path, MAX_WEIGHTS_BYTES)
        return cls(BuiltIn(spec, weights), origin=str(spec).removeprefix(str(spec.style())))

    @property
    def name(self) -> str:
        """What outputs call it."""
        return self.style + self.origin

    @property
    def style(self) -> str:
        """How it plays, such as ``search:200:explore=0.1``: its name up to its version."""
        if self.built_in is not None:
            return str(self.built_in.spec.style())
        return str(getattr(self.policy, "__name__", type(self.policy).__name__))

    @property
    def kind(self) -> str:
        """The first word of its spec, such as ``search``, or else ``external``."""
        return "external" if self.built_in is None else self.built_in.spec.kind

    @property
    def is_external(self) -> bool:
        return self.built_in is None

    @property
    def is_bot(self) -> bool:
        return self.is_external and self.name.startswith(BOT_PREFIX)

    @property
    def is_learned(self) -> bool:
        """Whether it plays by trained networks."""
        return self.built_in is not None and self.built_in.spec.is_learned

    @property
    def has_own_weights(self) -> bool:
        """Whether it plays by other networks than the shipped ones."""
        return self.built_in is not None and self.built_in.weights is not None

    @property
    def stored_spec(self) -> str:
        """A built-in agent's spec in a run folder. It has a version only if its name does."""
        assert self.built_in is not None, "only a built-in agent has a spec"
        spec = self.built_in.spec
        names_its_version = self.origin.startswith(":version=")
        return str(spec.without_path() if names_its_version else spec.without_source())

    def plays_like(self, other: Seating) -> bool:
        return self.built_in == other.built_in and self.policy == other.policy

    def weights_in(self, rules: Rules) -> WeightsInfo | None:
        """Describe the weights that it would play this game by, if it has any."""
        return None if self.built_in is None else rules.engine.weights_of(self.built_in)

    def weights_hash(self, rules: Rules) -> str | None:
        weights = self.weights_in(rules)
        return None if weights is None else weights.hash

    def weights_stamp(self, rules: Rules) -> tuple[str, bool, int] | None:
        """All of ``weights_in`` as plain data. Run folders name trained weights by its hash."""
        weights = self.weights_in(rules)
        return None if weights is None else (weights.hash, weights.trained_here, weights.members)

    def in_style(self, style: str) -> Seating:
        """Another agent, such as ``search:200``. If both are learned, it has this one's weights."""
        other = Seating.from_spec(style)
        if self.built_in is None or not other.is_learned:
            return other
        if not self.is_learned:
            if self.built_in.spec.version != 1:
                return other
            return other.in_version_1() if self.origin else other.as_in_first_release()
        spec = self.built_in.spec.with_style(AgentSpec(style))
        return Seating(BuiltIn(spec, self.built_in.weights), origin=self.origin)

    def in_version_1(self) -> Seating:
        """The same agent with ``version=1``, unless it names its version or its weights."""
        if self.built_in is None or self.has_own_weights:
            return self
        spec = self.built_in.spec.in_version_1()
        return self if spec is None else Seating.from_spec(str(spec))

    def is_of_version_1(self, rules: Rules) -> bool:
        weights = self.weights_in(rules)
        if weights is not None:
            return weights.version == 1
        return self.built_in is not None and self.built_in.spec.version == 1

    def as_in_first_release(self) -> Seating:
        """The same agent in version 1, under the name that release 0.1.0 had for it."""
        older = self.in_version_1()
        return Seating(older.built_in, origin=older.origin.removeprefix(":version=1"))

    def with_shipped(self, rules: Rules, weights_hash: object) -> Seating:
        """The same agent as in release 0.1.0, if a stored hash is that of its weights then."""
        if not self.is_learned or self.has_own_weights:
            return self
        older = self.as_in_first_release()
        return older if older.weights_hash(rules) == weights_hash else self

    def retrained(self, weights: bytes) -> Seating:
        """The same learned agent under the same name, playing by all members of these weights."""
        return Seating(BuiltIn(AgentSpec(self.style), weights), origin=self.origin)

    def named_as_trained(self, weights_hash: str) -> Seating:
        """The same agent, named apart from the shipped one although its weights have no file."""
        return Seating(self.built_in, origin=f"{self.origin}:weights=<trained {weights_hash}>")


def count_members(rules: Rules, agents: Sequence[Seating]) -> int:
    """How many members take the deals in turn. An agent that is no ensemble counts as one."""
    weights = (agent.weights_in(rules) for agent in agents)
    return max(1 if each is None else each.members for each in weights)
