"""A loaded game's pack, read-only."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NoReturn

from meeplesim import _core


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("a pack is read-only; load the game again with changes={KEY: VALUE}")


# Subclasses, so that they still compare equal to plain ones and pass through json.
class _FrozenDict(dict[str, Any]):
    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class _FrozenList(list[Any]):
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return _FrozenDict({key: _frozen(item) for key, item in value.items()})
    return _FrozenList(map(_frozen, value)) if isinstance(value, list) else value


class Pack(Mapping[str, Any]):
    """Every component and rule constant of a game, with all changes merged in.

    It reads like the TOML file, and also by the dotted keys of ``changes``:
    ``pack["rules"]["start_points"]["2p"][0]`` or ``pack["rules.start_points.2p[0]"]``.
    """

    def __init__(self, engine: _core.Engine) -> None:
        self._engine = engine

    @cached_property
    def _tree(self) -> dict[str, Any]:
        tree: dict[str, Any] = _frozen(self.to_dict())
        return tree

    @cached_property
    def _text(self) -> str:
        return self._engine.pack_text()

    def __getitem__(self, key: str) -> Any:
        value: Any = self._tree
        try:
            for part in key.replace("[", ".[").split("."):
                value = value[int(part[1:-1]) if part.startswith("[") else part]
        except (AttributeError, LookupError, TypeError, ValueError):
            raise KeyError(key) from None
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._tree)

    def __len__(self) -> int:
        return len(self._tree)

    def __repr__(self) -> str:
        return f"<Pack {self.name!r} {self.hash}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._engine.id, self._engine.players, self._text)

    @property
    def name(self) -> str:
        """The pack's own ``name``."""
        return str(self["name"])

    @cached_property
    def hash(self) -> str:
        """Sixteen hex digits that change with any value, but not with comments or spacing."""
        return self._engine.pack_hash()

    @property
    def sources(self) -> dict[str, float]:
        """The share of the components that has each source, each by its least certain value."""
        copies: Counter[str] = Counter()
        for source, count in self._engine.pack_provenance():
            copies[source] += count
        order = ("printed", "reported", "reconstructed", "custom")
        return {source: copies[source] / copies.total() for source in order}

    @cached_property
    def notice(self) -> str | None:
        """A line that results must carry if the pack has reconstructed components."""
        share = self.sources["reconstructed"]
        if not share:
            return None
        percent = f"{share:.0%}" if share >= 0.01 else "Under 1%"
        return (
            f"{percent} of this pack's components are reconstructed, not the publisher's: "
            "results describe the reconstruction."
        )

    def to_dict(self) -> dict[str, Any]:
        """A plain copy, free to edit."""
        tree: dict[str, Any] = json.loads(self._engine.pack_json())
        return tree

    def export(self) -> str:
        """The whole pack as TOML, to edit and load with ``pack=``."""
        return self._engine.pack_export()

    def text(self) -> str:
        """Every component, for a terminal."""
        from meeplesim._render import pack_text

        return pack_text(self)

    def svg(self) -> str:
        """Every component, drawn."""
        from meeplesim._render import pack_svg

        return pack_svg(self)

    def dotted_keys(self) -> list[dict[str, Any]]:
        """A row of ``key``, ``value`` and ``source`` for each value that the pack holds."""
        rows = json.loads(self._engine.pack_keys())
        return [dict(zip(("key", "value", "source"), row, strict=True)) for row in rows]

    def describe(self) -> dict[str, Any]:
        """What identifies the pack in a report: name, hash, sources and notice."""
        return {
            "name": self.name,
            "hash": self.hash,
            "sources": self.sources,
            "notice": self.notice,
        }

    def check(self) -> dict[str, Any]:
        """Load the pack for every number of players, and report on it.

        ``components`` counts each kind against the box, and ``warnings`` lists what the pack
        allows but no game can reach. A pack that fails for some number raises PackError.
        """
        game, counts = self._engine.id, self._engine.player_counts
        engines = [_core.Engine(game, players, None, self._text, []) for players in counts]
        raised: dict[str, list[int]] = {}
        for engine in engines:
            for warning in engine.warnings():
                raised.setdefault(warning, []).append(engine.players)
        return {
            "format": 1,
            "game": game,
            "player_counts": counts,
            "pack": self.describe(),
            "components": [
                {"kind": kind, "in_pack": in_pack, "in_box": in_box}
                for kind, in_pack, in_box in engines[-1].inventory()
            ],
            "warnings": [
                text if players == counts else f"{text} ({', '.join(f'{n}p' for n in players)})"
                for text, players in raised.items()
            ],
        }


def _restore(game: str, players: int, text: str) -> Pack:
    return Pack(_core.Engine(game, players, None, text, []))
