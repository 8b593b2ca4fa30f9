"""What every report says of its game and its agents."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from meeplesim import _core
from meeplesim._sim.edits import pack_warnings, renames, renames_in_words

if TYPE_CHECKING:
    from meeplesim._sim.agents import Agent
    from meeplesim._sim.game import Game

RANDOM_PLAY = "Random play is no evidence of balance: it scores far below people. Try greedy."


class AgentFacts(NamedTuple):
    """What a report needs to know of an agent. A run folder has these without the agent."""

    name: str
    is_random: bool
    weights_hash: str | None
    is_untrained: bool
    """Whether it has networks, and they have learned another pack or number of players."""


def facts_of(game: Game, agents: Sequence[Agent]) -> list[AgentFacts]:
    return [
        AgentFacts(
            name=agent.name,
            is_random=agent._kind == "random",
            weights_hash=agent._weights_hash(game),
            is_untrained=agent._is_learned and not agent.is_trained_on(game),
        )
        for agent in agents
    ]


def describe(game: Game, agents: Sequence[AgentFacts]) -> dict[str, Any]:
    """The version, game, pack, agents and weights, and the ``notes`` that limit any result."""
    return {
        "version": _core.VERSION,
        "game": game.id,
        "rules_revision": game._engine.rules_revision,
        "players": game.players,
        "pack": game.pack.describe(),
        "agents": [agent.name for agent in agents],
        "weights": [agent.weights_hash for agent in agents],
        "notes": _notes(game, agents),
    }


def describe_evidence(game: Game, agents: Sequence[AgentFacts]) -> dict[str, Any]:
    """As ``describe``, for games that a reader may take as evidence of a pack's balance."""
    about = describe(game, agents)
    if any(agent.is_random for agent in agents):
        about["notes"].append(RANDOM_PLAY)
    return about


def _notes(game: Game, agents: Sequence[AgentFacts]) -> list[str]:
    notes = [game.pack.notice] if game.pack.notice else []
    notes += pack_warnings(game)
    if game.pack._is_edited and (names := renames(game._unedited, game)):
        notes.append(renames_in_words(names))
    untrained = dict.fromkeys(agent.name for agent in agents if agent.is_untrained)
    if untrained:
        notes.append(
            f"Not trained on this pack and number of players: {', '.join(untrained)}. "
            "They may misjudge what has changed. Add :adapt to an agent, as in greedy:adapt."
        )
    return notes
