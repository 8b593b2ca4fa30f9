"""The arguments by which a command loads the game of a study again."""

from __future__ import annotations

import json

from meeplesim._model.agents import Seating
from meeplesim._model.edits import changed_keys
from meeplesim._model.rules import Rules
from meeplesim.studies._commands import set_flags

DEFAULT_PLAYERS = 2
# This stands for a pack that no file is known of. ``pack.export()`` gives its text.
UNSAVED_PACK = "YOUR-PACK.toml"
# More changes than these would make a command too long to read.
MAX_CHANGES = 8


def naming_arguments(rules: Rules, agent: Seating) -> tuple[str, ...]:
    arguments = _pack_arguments(rules)
    if rules.players != DEFAULT_PLAYERS:
        arguments += ["--players", str(rules.players)]
    if agent.name != "greedy" and not agent.is_external:
        arguments += ["--agents", agent.name]
    return tuple(arguments)


def _pack_arguments(rules: Rules) -> list[str]:
    if rules.origin is None:
        return [UNSAVED_PACK if changed_keys(rules) else rules.id]
    changes = {key: json.loads(value) for key, value in rules.origin.changes}
    # TOML has no value that removes a key.
    if len(changes) > MAX_CHANGES or None in changes.values():
        return [UNSAVED_PACK]
    return [rules.origin.path or rules.id, *set_flags(changes)]
