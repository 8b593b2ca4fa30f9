"""What the catalogues of all games read from a pack in the same way."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from meeplesim._base.text import component_of
from meeplesim._render.pictures import rules_text
from meeplesim._sim.components import id_of, kind_of, name_of
from meeplesim._sim.edits import changed_keys, values_by_key
from meeplesim._sim.game import Game
from meeplesim.studies._catalogue import MAX_VALUES, Dial, Lever

# A pack takes points up to this size of either sign, and amounts of goods up to the second.
MAX_POINTS = 999
MAX_AMOUNT = 99
# Rebalancing raises no amount of an effect beyond this.
LARGE_AMOUNT = 9


class PackReader:
    """A pack, beside the built-in one."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.facts = game.pack._scene.facts
        self._values = values_by_key(game)
        self._built_in = values_by_key(game._unedited)
        self._edited = {component_of(key) for key in changed_keys(game)}

    def keys_of(self, kind: str) -> list[str]:
        """Its components that are in play."""
        return [key for key in self.game.components if kind_of(key) == kind]

    def words(self, key: str) -> dict[str, Any]:
        """The fields of an ``CatalogueEntry`` that name and describe a component."""
        text = rules_text(self.game.pack._scene, kind_of(key), id_of(key))
        name = name_of(self.game, key)
        return {"key": key, "name": name, "text": text, "is_edited": key in self._edited}

    def amounts(self, under: str, pattern: str) -> dict[str, int]:
        """The whole numbers under a key whose own keys fit a pattern. The greatest come first."""
        found = {
            key: value
            for key, value in self._values.items()
            if key.startswith(f"{under}.") and type(value) is int and re.search(pattern, key)
        }
        return dict(sorted(found.items(), key=lambda pair: -pair[1]))

    def growing_amounts(self, under: str) -> list[str]:
        """The keys of the edited amounts under a key that give so much for each of something."""
        counts = [
            key for key in self._values if key.startswith(f"{under}.") and self.is_edited(key)
        ]
        amounts = (re.fullmatch(r"(.*)\.per(\[\d\])?", key) for key in counts)
        return list(dict.fromkeys(amount[1] for amount in amounts if amount))

    def is_reconstructed(self, key: str) -> bool:
        """Whether the pack has a value at this key, and all of it is our guess."""
        return self._provenances.get(key) == {"reconstructed"}

    @cached_property
    def _provenances(self) -> dict[str, set[str]]:
        """The provenances at each dotted key, and at each table or list that holds such keys."""
        found = defaultdict(set)
        for row in self.game.pack.dotted_keys():
            for end in re.finditer(r"[.\[]|$", row["key"]):
                found[row["key"][: end.start()]].add(row["source"])
        return found

    def is_edited(self, key: str) -> bool:
        return self._values.get(key) != self._built_in.get(key)

    def lower(self, advice: str, key: str, by: int, least: int = -MAX_POINTS) -> Lever:
        """A lever down by so much, or further if an edit has raised the value by more."""
        now, built_in = self._now_and_built_in(key)
        return Lever(advice, key, now, max(least, min(now - by, built_in)))

    def higher(self, advice: str, key: str, by: int, most: int = MAX_POINTS) -> Lever:
        now, built_in = self._now_and_built_in(key)
        return Lever(advice, key, now, min(most, max(now + by, built_in)))

    def cap(self, advice: str, amount: str) -> Lever | None:
        """A lever on the most that a growing amount gives, unless that is 1 already."""
        key = f"{amount}.at_most"
        stated = self._values.get(key)
        now = stated if type(stated) is int else MAX_VALUES + 1
        return Lever(advice, key, now, farthest=1) if now > 1 else None

    def _now_and_built_in(self, key: str) -> tuple[int, int]:
        """A value that a pack leaves out is 0, but for an amount's ``times``."""
        left_out = 1 if key.endswith(".times") else 0
        now = self._values.get(key)
        built_in = self._built_in.get(key)
        return (now if type(now) is int else left_out), (
            built_in if type(built_in) is int else left_out
        )


def points_dial(values: Mapping[str, int]) -> Dial:
    """Rebalancing turns no reward into a fine."""
    return Dial(values, least=min(0, *values.values()), most=MAX_POINTS)


def effects_dial(values: Mapping[str, int]) -> Dial | None:
    """Rebalancing takes no effect away."""
    gains = {key: value for key, value in values.items() if value > 0}
    return Dial(gains, least=1, most=LARGE_AMOUNT) if gains else None
