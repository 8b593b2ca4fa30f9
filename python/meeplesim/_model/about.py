"""What every report says of its game and its agents."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from meeplesim import _core
from meeplesim._model.agents import Seating
from meeplesim._model.edits import pack_warnings
from meeplesim._model.rules import Rules

RANDOM_PLAY = "Random play is no evidence of balance: it scores far below people. Try greedy."
OLDER_RULES = (
    "This pack comes from a stored game, and plays by rules that have since been corrected. "
    "Export it and load that file to get the corrected ones."
)


def describe(rules: Rules, agents: Sequence[Seating]) -> dict[str, Any]:
    """The version, game, pack, agents and weights, and the ``notes`` that limit any result."""
    return {
        "version": _core.VERSION,
        "game": rules.id,
        "rules_revision": rules.revision,
        "players": rules.players,
        "pack": rules.pack.describe(),
        "agents": [agent.name for agent in agents],
        "weights": [agent.weights_hash(rules) for agent in agents],
        "notes": _notes(rules, agents),
    }


def describe_evidence(rules: Rules, agents: Sequence[Seating]) -> dict[str, Any]:
    """As ``describe``, for games that a reader may take as evidence of a pack's balance."""
    about = describe(rules, agents)
    if any(agent.kind == "random" for agent in agents):
        about["notes"].append(RANDOM_PLAY)
    return about


def _notes(rules: Rules, agents: Sequence[Seating]) -> list[str]:
    notes = [rules.pack.notice] if rules.pack.notice else []
    notes += pack_warnings(rules)
    if rules.is_pinned:
        notes.append(OLDER_RULES)
    untrained = dict.fromkeys(agent.name for agent in agents if _is_untrained(rules, agent))
    if untrained:
        notes.append(
            f"Not trained on this pack and number of players: {', '.join(untrained)}. "
            "They may misjudge what has changed. A study adapts the newest agents by itself, and "
            "so does meeplesim train --from greedy."
        )
    return notes


def _is_untrained(rules: Rules, agent: Seating) -> bool:
    weights = agent.weights_in(rules)
    return weights is not None and not weights.trained_here
