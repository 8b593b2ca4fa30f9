"""A loaded game's pack, read-only."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from meeplesim import _core
from meeplesim._base.checks import short_repr
from meeplesim._base.files import PathLike, as_path
from meeplesim._base.formats import OUTPUT_FORMAT
from meeplesim._base.libraries import naming_missing_libraries
from meeplesim._base.outputs import file_types
from meeplesim._base.outputs.file_types import names_a_workbook
from meeplesim._base.outputs.protected import checked_target
from meeplesim._base.outputs.writing import write_bytes, write_text
from meeplesim._base.text import digest
from meeplesim._model.differences import Contents, differences, renames

if TYPE_CHECKING:
    from meeplesim._model.edits import Edit
    from meeplesim._model.workbook.lessons import Lesson
    from meeplesim._render.scene import PackScene

PROVENANCES = ("printed", "reported", "reconstructed", "custom")


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("a pack is read-only; load the game again with changes={KEY: VALUE}")


# These two are subclasses, so that they still compare equal to plain ones and pass through json.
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
    if isinstance(value, list):
        return _FrozenList(map(_frozen, value))
    return value


class Pack(Mapping[str, Any]):
    """Every component and rule constant of a game, with all changes merged in.

    Get one from ``game.pack``. It is a read-only mapping with the shape of the TOML file, and it
    also takes the dotted keys that ``changes`` takes.

    >>> pack = ms.load("cave-vs-cave").pack
    >>> pack["rooms"]["state_room"]["points"]
    12
    >>> pack["rules.start_points.2p[0]"]
    0
    """

    def __init__(
        self,
        engine: _core.Engine,
        _reload: Callable[[int], object] | None = None,
        _files: Sequence[Path] = (),
    ) -> None:
        self._engine = engine
        # The files that it was read from.
        self._files = tuple(_files)
        # This loads the pack from the user's own file, for some number of players.
        self._reload = _reload

    @cached_property
    def _tree(self) -> dict[str, Any]:
        tree: dict[str, Any] = _frozen(self.to_dict())
        return tree

    @cached_property
    def _text(self) -> str:
        """The pack as TOML that stands alone, in the one layout that files store."""
        return self._engine.pack_text()

    @cached_property
    def _values(self) -> dict[str, object]:
        """Every value that bears on play, by its dotted key."""
        return {row["key"]: row["value"] for row in self.dotted_keys()}

    @cached_property
    def _contents(self) -> Contents:
        return Contents(self._values, [component.key for component in self._engine.components()])

    @cached_property
    def _values_hash(self) -> str:
        """Unlike ``hash``, it is the same whatever the pack's name and its sources are."""
        return digest(sorted(self._values.items()))

    @cached_property
    def _is_edited(self) -> bool:
        return self._values != _built_in(self._engine.id)._values

    @cached_property
    def _scene(self) -> PackScene:
        from meeplesim._render.scene import PackScene

        facts = json.loads(self._engine.pack_facts())
        return PackScene(self._engine.id, self.name, self.notice, values=self, facts=facts)

    def __getitem__(self, key: str) -> Any:
        """The value at a key, or at a dotted key. It raises KeyError if there is none."""
        segments = _core.key_segments(key) if isinstance(key, str) else None
        if segments is None:
            raise KeyError(key)
        value: Any = self._tree
        try:
            for segment in segments:
                value = value[segment]
        except (LookupError, TypeError):
            raise KeyError(key) from None
        return value

    def __iter__(self) -> Iterator[str]:
        """The keys at the top of the file, such as ``rules`` and ``rooms``."""
        return iter(self._tree)

    def __len__(self) -> int:
        """The number of keys at the top of the file."""
        return len(self._tree)

    def __repr__(self) -> str:
        return f"<Pack {self.name!r} {self.hash}>"

    def _repr_svg_(self) -> str:
        return self.svg()

    def __reduce__(self) -> tuple[Any, ...]:
        engine = self._engine
        return _restore, (engine.id, engine.players, self._text)

    @property
    def name(self) -> str:
        """The name that the pack gives itself."""
        return str(self["name"])

    @cached_property
    def hash(self) -> str:
        """Sixteen hex digits that change with any value, but not with comments or spacing."""
        return self._engine.pack_hash()

    @property
    def sources(self) -> dict[str, float]:
        """Where the components' values come from, as shares that sum to 1.

        The keys are ``printed``, ``reported``, ``reconstructed`` and ``custom``. Each component
        counts under its least certain value.
        """
        copies: Counter[str] = Counter()
        for entry in self._engine.pack_provenance():
            copies[entry.name] += entry.copies
        return {name: copies[name] / copies.total() for name in PROVENANCES}

    @cached_property
    def notice(self) -> str | None:
        """The warning that results must carry if any component is reconstructed, or else None."""
        share = self.sources["reconstructed"]
        if not share:
            return None
        percent = f"{share:.0%}" if share >= 0.01 else "Under 1%"
        return (
            f"{percent} of this pack's components are reconstructed, not the publisher's: "
            "results describe the reconstruction."
        )

    def to_dict(self) -> dict[str, Any]:
        """A copy in plain dicts and lists. Editing it does not change the pack."""
        tree: dict[str, Any] = json.loads(self._engine.pack_json())
        return tree

    def export(self) -> str:
        """The whole pack as TOML. Save it, edit it, and load it with ``pack=``."""
        return self._engine.pack_export()

    @naming_missing_libraries()
    def save(self, path: PathLike, *, force: bool = False) -> None:
        """Write the whole pack to edit: as an ``.xlsx`` workbook, or as a ``.toml`` file.

        From workbook to workbook, your own notes, columns and sheets are kept.

        It never replaces a file that the pack was read from. It replaces a workbook that has been
        edited only with ``force``. Those raise InputError, and so does a failure to write.

        >>> pack = ms.load("cave-vs-cave").pack
        >>> pack.save("rooms.xlsx")
        >>> ms.load("cave-vs-cave", pack="rooms.xlsx").pack.hash == pack.hash
        True
        """
        target = checked_target(path, file_types.PACK, self._files)
        if names_a_workbook(target):
            from meeplesim._model.workbook.writing import write_pack

            source = next(filter(names_a_workbook, self._files), None)
            write_pack(target, self._engine, self._scene, self._lessons(), source, force=force)
        else:
            write_text(target, self.export())

    def _lessons(self) -> list[Lesson]:
        """What each of the game's examples reads, by the engine's own account."""
        from meeplesim._model.workbook.lessons import lessons

        game = self._engine.id
        return lessons(
            self._scene, lambda changes: Pack(_core.Engine(game, None, changes=changes))._scene
        )

    def text(self) -> str:
        """Every component in words, for a terminal."""
        from meeplesim._render import pictures

        return pictures.pack_text(self._scene)

    def svg(self) -> str:
        """Every component drawn, as the contents of an SVG file. A notebook shows it."""
        from meeplesim._render import pictures

        return pictures.pack_svg(self._scene)

    def diff(self, newer: Pack) -> list[dict[str, Any]]:
        """How a newer pack differs from this one, with a row for each component or rule.

        - ``key`` is its dotted key.
        - ``change`` is ``added``, ``removed``, ``changed`` or ``renamed``.
        - ``before`` and ``after`` are its values in the two packs, or None in one that lacks it.
          For a renamed component they are its two keys.
        - ``words`` says it as every report does.

        It raises InputError for a pack of another game.

        >>> new = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 5}).pack
        >>> ms.load("cave-vs-cave").pack.diff(new)[0]["words"]
        'Changed room, Shelf. VP: 5 instead of 3.'
        """
        rows: list[dict[str, Any]] = json.loads(json.dumps(self._edits_to(newer)))
        return rows

    def _edits_to(self, newer: Pack) -> list[Edit]:
        from meeplesim._model.edits import edits_between

        contents = self._contents, self._check_is_of_this_game(newer)._contents
        return edits_between(self._scene, newer._scene, differences(*contents), renames(*contents))

    def _check_is_of_this_game(self, other: object) -> Pack:
        if not isinstance(other, Pack) or other._engine.id != self._engine.id:
            raise _core.InputError(f"expected a pack of {self._engine.id}, not {short_repr(other)}")
        return other

    @naming_missing_libraries()
    def print_sheets(
        self,
        path: PathLike,
        *,
        since: Pack | None = None,
        paper: str = "a4",
        scale: float = 1,
        font: PathLike | None = None,
    ) -> int:
        """Write a PDF of what is new or changed, to cut out, with a page that lists every change.

        It returns the number of pieces. What the built-in pack has unchanged is never printed.

        - ``since`` is the pack that you have printed already. It is the built-in one unless given.
        - ``paper`` is ``"a4"`` or ``"letter"``.
        - ``scale`` enlarges all pieces, so that they match your box. It is from 0.5 to 3.
        - ``font`` is a TrueType file, for letters that the usual font lacks.

        It raises InputError if the two packs are the same, or if it cannot write there.

        >>> pack = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 5}).pack
        >>> pack.print_sheets("shelf.pdf")
        1
        """
        from meeplesim._model.printing import Owned, cutouts_for
        from meeplesim._render.sheets import PAPERS, Printout, pdf_of

        target = checked_target(path, file_types.PRINTOUT, self._files)
        if not isinstance(paper, str) or paper.lower() not in PAPERS:
            raise _core.InputError(f"the paper is a4 or letter, not {short_repr(paper)}")
        if not isinstance(scale, int | float) or not 0.5 <= scale <= 3:
            raise _core.InputError(f"the scale is from 0.5 to 3, not {short_repr(scale)}")
        built_in = _built_in(self._engine.id)
        since = built_in if since is None else self._check_is_of_this_game(since)
        owned = [Owned(each._scene, each._edits_to(self)) for each in (since, built_in)]
        if not (changes := [edit["words"] for edit in owned[0].edits]):
            raise _core.InputError(f"nothing has changed since {since.name}, so nothing is printed")
        cutouts = cutouts_for(self._scene, owned)
        subtitle = f"What has changed since “{since.name}”. This pack's hash is {self.hash}."
        printout = Printout(self.name, subtitle, changes, cutouts, self.notice)
        own_font = None if font is None else as_path(font)
        write_bytes(target, pdf_of(printout, paper.lower(), scale, own_font))
        return sum(cutout.copies for cutout in cutouts)

    def dotted_keys(self) -> list[dict[str, Any]]:
        """Every value that ``changes`` can set, as rows of ``key``, ``value`` and ``source``."""
        rows: list[dict[str, Any]] = json.loads(self._engine.pack_keys())
        return rows

    def describe(self) -> dict[str, Any]:
        """What identifies the pack in a report: ``name``, ``hash``, ``sources`` and ``notice``.

        ``edited`` says whether it plays otherwise than the built-in pack.
        """
        return {
            "name": self.name,
            "hash": self.hash,
            "edited": self._is_edited,
            "sources": self.sources,
            "notice": self.notice,
        }

    def check(self) -> dict[str, Any]:
        """Load the pack for every number of players, and report on it.

        In the report, ``components`` counts each kind against the box, and ``warnings`` lists what
        the pack allows but no game can reach. It is what ``meeplesim pack check --json`` prints.

        It raises PackError if the pack cannot be played by some number of players.
        """
        game = self._engine.id
        counts = self._engine.player_counts
        engines = [self._engine_for(players) for players in counts]
        return {
            "format": OUTPUT_FORMAT,
            "game": game,
            "player_counts": counts,
            "pack": self.describe(),
            # The most players use the most components.
            "components": [
                {"kind": stock.kind, "in_pack": stock.in_pack, "in_box": stock.in_box}
                for stock in engines[-1].inventory()
            ],
            "warnings": _all_warnings(engines),
        }

    def _engine_for(self, players: int) -> _core.Engine:
        try:
            return _core.Engine(self._engine.id, players, stored=self._text)
        except _core.PackError as error:
            failure = error
        # The same fault then names a place in the user's file, and not one in our text.
        if self._reload is not None:
            self._reload(players)
        raise failure


def _all_warnings(engines: list[_core.Engine]) -> list[str]:
    """Each warning once. One that holds only for some numbers of players names them."""
    holds_for: dict[str, list[str]] = {}
    for engine in engines:
        for warning in engine.warnings():
            holds_for.setdefault(warning, []).append(f"{engine.players}p")
    every_count = [f"{engine.players}p" for engine in engines]
    return [
        warning if counts == every_count else f"{warning} ({', '.join(counts)})"
        for warning, counts in holds_for.items()
    ]


@cache
def _built_in(game: str) -> Pack:
    return Pack(_core.Engine(game, None))


def _restore(game: str, players: int, text: str) -> Pack:
    return Pack(_core.Engine(game, players, stored=text))
