"""The values in which two packs differ. A component that has only changed its id is the same."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from meeplesim._base.text import component_of

# Only such a key has components' ids as its value.
KEY_OF_TILES = ".when.take"


class Contents(NamedTuple):
    """What of a pack bears on play."""

    values: Mapping[str, object]
    """By their dotted keys."""
    components: Sequence[str]
    """The key of every component, in play or not."""


class Difference(NamedTuple):
    """One value in which two packs differ. It is None in a pack that lacks it."""

    key: str
    before: object
    after: object


def differences(before: Contents, after: Contents) -> list[Difference]:
    old = _with_new_names(before.values, renames(before, after))
    new = after.values
    # An empty table says no more than one that is left out.
    keys = [key for key in {**old, **new} if old.get(key, {}) != new.get(key, {})]
    return [Difference(key, old.get(key), new.get(key)) for key in keys]


def renames(before: Contents, after: Contents) -> dict[str, str]:
    """The new key of each component that has only changed its id, by its old key."""
    gone = [key for key in before.components if key not in after.components]
    come = [key for key in after.components if key not in before.components]
    new_values = _by_component(after.values)
    found: dict[str, str] = {}
    # A room that names a tile is known for the same only once that tile is.
    for _ in range(2):
        old_values = _by_component(_with_new_names(before.values, found))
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
