"""Writes a pack as a workbook."""

from __future__ import annotations

import base64
import json
import logging
import pathlib
import textwrap
import zlib
from collections.abc import Mapping, Sequence

from meeplesim import _core
from meeplesim._base.outputs.writing import write_bytes
from meeplesim._base.sheets.writing import NewSheet, check_may_replace, write_workbook
from meeplesim._model.workbook import layout
from meeplesim._model.workbook.layout import Path, Tree
from meeplesim._model.workbook.lessons import Lesson
from meeplesim._model.workbook.updating import updated, what_it_reads
from meeplesim._render.scene import PackScene

LETTERS_A_CELL = 4000
# These columns come first, in this order, and the provenance comes last.
LEADING = (
    *("name", "cost", "points", "count", "deck", "stage", "sides", "building", "walls"),
    *("color", "start", "condition", "solo", "effect", "when"),
)
TRAILING = ("enabled", "source", layout.SOURCES)
# These columns offer the values that they or the examples have, and these further ones.
OFFERED: Mapping[str, Sequence[object]] = {
    **dict.fromkeys(("color", "deck", "stage", "walls", "sides", "building", "condition"), ()),
    **dict.fromkeys(("effect", "when", "end_points", "requires", "discount"), ()),
    **dict.fromkeys(("start", "solo", "enabled"), (True, False)),
    "source": ("printed", "reported", "reconstructed", "custom"),
}
HELP = [
    "How to edit this pack",
    "Each row is a component, and each column one of its values. Leave a cell blank for none.",
    "Add a row for a new component, and a column such as cost.wood for a value that none has yet.",
    "An effect stands in one cell. Pick one from its list and change it, or see the examples.",
    "A number in square brackets is a place in a list, counted from 0.",
    "To take a component out of the game, set enabled to FALSE, or delete its row.",
    "You may sort rows, use formulas, and add sheets and columns of your own.",
    "Once you have typed in a component from the real box, set its source to printed.",
    "To check the file, and to see what your rows read: meeplesim pack check FILE.xlsx",
]


def write_pack(
    path: pathlib.Path,
    engine: _core.Engine,
    pack: PackScene,
    lessons: Sequence[Lesson],
    source: pathlib.Path | None,
    *,
    force: bool,
) -> None:
    """If the pack came from the workbook ``source``, the new one is a changed copy of that."""
    tree = json.loads(engine.pack_json())
    check_may_replace(path, "pack", force=force)
    if source is not None:
        if (copy := updated(source, engine, pack)) is not None:
            write_bytes(path, copy)
            return
        logging.getLogger("meeplesim").warning(
            "Note: %s is gone, or cannot be made to hold this pack. So %s is written anew, "
            "without the notes, columns and sheets that you added there.",
            source,
            path,
        )
    sections = layout.component_sections(tree)
    offers: list[list[object]] = []
    pages = [_components_page(name, tree[name], pack, lessons, offers) for name in sections]
    others = {name: value for name, value in tree.items() if name not in (*sections, "format")}
    rules = [[layout.dotted(key), it] for key, it in layout.cells_of(others, (), lambda _: True)]
    header: list[list[object]] = [[layout.KEY, layout.VALUE], [layout.FORMAT_KEY, layout.FORMAT]]
    pages.append(NewSheet(layout.RULES_SHEET, [*header, *rules]))
    help_lines = [[line] for line in [*HELP, pack.notice] if line]
    pages += [NewSheet(layout.HELP_SHEET, help_lines), _examples_page(lessons)]
    pages.append(NewSheet(layout.CHOICES_SHEET, [["choice"], *offers], is_hidden=True))

    packed = base64.b64encode(zlib.compress(engine.pack_text().encode())).decode()
    parts = enumerate(textwrap.wrap(packed, LETTERS_A_CELL))
    pages.append(NewSheet(layout.ORIGINAL_SHEET, [["part", "data"], *parts], is_hidden=True))
    write_workbook(path, "pack", pages, force=force)


def _row_of(entry: Tree) -> dict[Path, object]:
    def spreads(path: Path) -> bool:
        is_a_goal = len(path) == 2 and path[0] == "goals"
        return not path or is_a_goal or (len(path) == 1 and path[0] in layout.SPREAD_OUT)

    return dict(layout.cells_of(layout.shown_entry(entry), (), spreads))


def _components_page(
    section: str,
    components: Mapping[str, Tree],
    pack: PackScene,
    lessons: Sequence[Lesson],
    offers: list[list[object]],
) -> NewSheet:
    """It adds the choices of its columns to the ``offers``, which are the rows of their sheet."""
    by_id = {id: _row_of(entry) for id, entry in components.items()}
    taught = [_row_of(lesson.entry) for lesson in lessons if lesson.section == section]
    always = ["name", *(layout.COLUMNS_OF_GOODS if section == layout.GOODS_SHEET else ())]
    filled = (path for row in [*by_id.values(), *taught] for path in row)
    columns = _grouped(list(dict.fromkeys([*((key,) for key in always), *filled])))
    choices = {}
    for header in [path[0] for path in columns if path[1:] == () and path[0] in OFFERED]:
        seen = (row.get((header,)) for row in [*taught, *by_id.values()])
        values = [it for it in dict.fromkeys([*OFFERED[str(header)], *seen]) if it is not None]
        first = len(offers) + 2
        choices[str(header)] = f"{layout.CHOICES_SHEET}!$A${first}:$A${first + len(values) - 1}"
        offers += ([value] for value in values)

    rows = [
        [layout.quoted_if_odd(id), *map(row.get, columns), what_it_reads(pack, section, id)]
        for id, row in by_id.items()
    ]
    headers = [layout.ID, *map(layout.dotted, columns), layout.READS]
    return NewSheet(section, [headers, *rows], choices=choices)


def _examples_page(lessons: Sequence[Lesson]) -> NewSheet:
    rows: list[list[object]] = [["Sheet", "It reads", "Column", "Type this"]]
    for lesson in lessons:
        first, *others = ([layout.dotted(path), it] for path, it in _row_of(lesson.entry).items())
        rows += [[lesson.section, lesson.reads, *first], *([None, None, *it] for it in others)]
    return NewSheet(layout.EXAMPLES_SHEET, rows, wraps=True)


def _grouped(paths: list[Path]) -> list[Path]:
    """Columns that begin alike stand together, such as all those of a cost."""
    first_place: dict[Path, int] = {}
    for place, path in enumerate(paths):
        for end in range(1, len(path) + 1):
            first_place.setdefault(path[:end], place)

    def rank(path: Path) -> tuple[int, list[int]]:
        head = str(path[0])
        group = LEADING.index(head) - len(LEADING) if head in LEADING else 0
        group = TRAILING.index(head) + 1 if head in TRAILING else group
        return group, [first_place[path[:end]] for end in range(1, len(path) + 1)]

    return sorted(paths, key=rank)
