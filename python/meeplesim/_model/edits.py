"""What a pack changes, as against the built-in one."""

from __future__ import annotations

import re
from functools import lru_cache

from meeplesim._base.text import component_of, counted, listed
from meeplesim._model.rules import Rules, built_in_rules

PLAYERS_IN_A_KEY = re.compile(r"\.([1-9])p(?=$|[.\[])")
# Cave vs Cave has keys for only the solo game, and one that the solo game ignores.
SOLO_KEY = re.compile(r"rules\.solo\.|[^.]+\.[^.]+\.solo$")
TWO_PLAYER_KEY = re.compile(r"rules\.start_players")
MAX_KEYS_NAMED = 3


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


def _players_of(key: str) -> int | None:
    """The only number of players that a key applies to, if it has one."""
    if found := PLAYERS_IN_A_KEY.search(key):
        return int(found[1])
    if SOLO_KEY.match(key):
        return 1
    return 2 if TWO_PLAYER_KEY.match(key) else None


def other_players_warning(keys: list[str], players: int) -> str | None:
    """A sentence on those of the keys that apply only to another number of players."""
    counts = {key: _players_of(key) for key in keys}
    idle = [key for key, count in counts.items() if count not in (None, players)]
    if not idle:
        return None
    named = idle[:MAX_KEYS_NAMED]
    if len(idle) > len(named):
        named.append(counted(len(idle) - len(named), "other key"))
    verb = "changes" if len(idle) == 1 else "change"
    others = " or ".join(sorted({str(counts[key]) for key in idle}))
    table = counted(players, "player")
    return f"{listed(named)} {verb} nothing with {table}; give --players {others}."


@lru_cache(maxsize=16)
def pack_warnings(rules: Rules) -> tuple[str, ...]:
    """A line for each edit that may not do what its author meant."""
    warnings = rules.engine.warnings()
    is_edited = rules.pack_text != built_in_rules(rules.id, rules.players).pack_text
    if is_edited and (idle := other_players_warning(changed_keys(rules), rules.players)):
        warnings.append(idle)
    return tuple(f"Warning: {warning}" for warning in warnings)
