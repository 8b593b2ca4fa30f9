"""What a pack changes, as against the built-in one."""

from __future__ import annotations

from meeplesim._base.text import component_of
from meeplesim._model.rules import Rules, built_in_rules


def values_by_key(rules: Rules) -> dict[str, object]:
    """Every value of the pack that bears on play, by its dotted key."""
    return {row["key"]: row["value"] for row in rules.pack.dotted_keys()}


def changed_keys(rules: Rules) -> list[str]:
    """The dotted keys whose values differ from the built-in pack's, or that only one pack has."""
    ours = values_by_key(rules)
    built_in = values_by_key(built_in_rules(rules.id, rules.players))
    return [key for key in ours | built_in if ours.get(key) != built_in.get(key)]


def changed_components(rules: Rules) -> list[str]:
    """The keys of the components that are new or changed, and that a seat can choose."""
    changed = {component_of(key) for key in changed_keys(rules)}
    return [key for key, role in rules.components.items() if key in changed and role != "dealt"]
