"""What a pack changes, as against the built-in one."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from meeplesim import _core
from meeplesim._base.checks import check_text
from meeplesim._base.text import component_of, counted, listed
from meeplesim._model.pack import Pack

if TYPE_CHECKING:
    from meeplesim._sim.game import Game

PLAYERS_IN_A_KEY = re.compile(r"\.([1-9])p(?=$|[.\[])")
# Cave vs Cave has keys for only the solo game, and one that the solo game ignores.
SOLO_KEY = re.compile(r"rules\.solo\.|[^.]+\.[^.]+\.solo$")
TWO_PLAYER_KEY = re.compile(r"rules\.start_players")
TIE_BREAK_KEY = "rules.tie_break"
# Only such a key has components' ids as its value.
KEY_OF_TILES = ".when.take"
MAX_KEYS_NAMED = 3


def lies_within(key: str, outer: str) -> bool:
    """Whether a dotted key is another one, or names a part of its value."""
    own, others = (_core.key_segments(check_text(each, "a key")) for each in (key, outer))
    return own is not None and others is not None and own[: len(others)] == others


def first_missing_table(pack: Pack, key: str) -> str | None:
    """The outermost table on the way to a key that the pack lacks, if there is one."""
    tables = (key[: dot.start()] for dot in re.finditer(r"\.", key))
    return next((table for table in tables if table not in pack), None)


def values_by_key(game: Game) -> dict[str, object]:
    """Every value of the pack that bears on play, by its dotted key."""
    return dict(game.pack._values)


def changed_keys(game: Game) -> list[str]:
    """The dotted keys whose values differ from the built-in pack's, or that only one pack has."""
    return [key for key, _, _ in differences(game._unedited, game)]


class Difference(NamedTuple):
    """One value in which two packs differ. It is None in a pack that lacks it."""

    key: str
    before: object
    after: object


@lru_cache(maxsize=16)
def differences(before: Game, after: Game) -> tuple[Difference, ...]:
    """A component that is only renamed makes no difference."""
    old = _with_new_names(before.pack._values, renames(before, after))
    new = after.pack._values
    # An empty table says no more than one that is left out.
    keys = [key for key in old | new if old.get(key, {}) != new.get(key, {})]
    return tuple(Difference(key, old.get(key), new.get(key)) for key in keys)


@lru_cache(maxsize=16)
def renames(before: Game, after: Game) -> Mapping[str, str]:
    """The new key of each component that has only changed its id, by its old key."""
    gone = [key for key in before._component_keys if key not in after.pack]
    come = [key for key in after._component_keys if key not in before.pack]
    new_values = _by_component(after.pack._values)
    found: dict[str, str] = {}
    # A room that names a tile is known for the same only once that tile is.
    for _ in range(2):
        old_values = _by_component(_with_new_names(before.pack._values, found))
        for old in [key for key in gone if key not in found]:
            section = old.partition(".")[0] + "."
            free = [key for key in come if key.startswith(section) and key not in found.values()]
            if twins := [key for key in free if new_values[key] == old_values[old]]:
                found[old] = twins[0]
    return found


def _by_component(values: Mapping[str, object]) -> dict[str, dict[str, object]]:
    tables: dict[str, dict[str, object]] = defaultdict(dict)
    for key, value in values.items():
        component = component_of(key)
        tables[component][key.removeprefix(component)] = value
    return tables


def _with_new_names(values: Mapping[str, object], names: Mapping[str, str]) -> dict[str, object]:
    def new_tile(tile: object) -> object:
        if isinstance(tile, list):
            return [new_tile(each) for each in tile]
        return names.get(f"tiles.{tile}", f"tiles.{tile}").removeprefix("tiles.")

    renamed = {}
    for key, value in values.items():
        component = component_of(key)
        new_key = names.get(component, component) + key.removeprefix(component)
        renamed[new_key] = new_tile(value) if key.endswith(KEY_OF_TILES) else value
    return renamed


def renames_in_words(names: Mapping[str, str]) -> str:
    """A sentence on some renamed components."""
    pairs = [f"{old} is now {new}" for old, new in names.items()]
    named = pairs[:MAX_KEYS_NAMED]
    if len(pairs) > len(named):
        named.append(f"{len(pairs) - len(named)} more likewise")
    return f"Renamed, and otherwise the same: {listed(named)}."


def changed_components(game: Game) -> list[str]:
    """The keys of the components that are new or changed, and that a seat can choose."""
    changed = {component_of(key) for key in changed_keys(game)}
    return [key for key, role in game.components.items() if key in changed and role != "dealt"]


def _players_of(key: str, players: int) -> int | None:
    """The number of players that a key is meant for, if it does not apply to every number."""
    if key == TIE_BREAK_KEY:
        return max(players, 2)
    if found := PLAYERS_IN_A_KEY.search(key):
        return int(found[1])
    if SOLO_KEY.match(key):
        return 1
    return 2 if TWO_PLAYER_KEY.match(key) else None


def other_players_warning(keys: list[str], players: int) -> str | None:
    """A sentence on those of the keys that apply only to another number of players."""
    counts = {key: _players_of(key, players) for key in keys}
    idle = [key for key, count in counts.items() if count not in (None, players)]
    # A pack that also has keys for this number of players is meant for several.
    if not idle or players in counts.values():
        return None
    named = idle[:MAX_KEYS_NAMED]
    if len(idle) > len(named):
        named.append(counted(len(idle) - len(named), "other key"))
    verb = "changes" if len(idle) == 1 else "change"
    others = " or ".join(sorted({str(counts[key]) for key in idle}))
    table = counted(players, "player")
    return f"{listed(named)} {verb} nothing with {table}; give --players {others}."


def _absent_warnings(game: Game, keys: list[str]) -> list[str]:
    """A sentence on each edited component that is in no game, with or without the edit."""
    built_in = game._unedited
    edited = set(map(component_of, keys))
    absent = edited.intersection(built_in._component_keys) - {
        *built_in.components,
        *game.components,
    }
    table = counted(game.players, "player")
    return [f"{key} is edited, but is in no game with {table}." for key in sorted(absent)]


@lru_cache(maxsize=16)
def pack_warnings(game: Game) -> tuple[str, ...]:
    """A line for each edit that may not do what its author meant."""
    warnings = game._engine.warnings()
    if game.pack._is_edited:
        keys = changed_keys(game)
        new = set(game._component_keys) - set(game._unedited._component_keys)
        of_old = [key for key in keys if component_of(key) not in new]
        warnings += filter(None, [other_players_warning(of_old, game.players)])
        warnings += _absent_warnings(game, keys)
    return tuple(f"Warning: {warning}" for warning in warnings)
