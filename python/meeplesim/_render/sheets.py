"""Cut-outs and a page of changes as a PDF. Lengths are in millimetres, and fonts in points."""

from __future__ import annotations

import io
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from fpdf import FPDF

from meeplesim._base.charts import importing_matplotlib
from meeplesim._base.checks import short_repr
from meeplesim._base.text import counted, plain
from meeplesim._core import InputError
from meeplesim._render.cutouts import Cutout
from meeplesim._render.drawing import INK, Drawing, Size

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
FONT = "text"
POINT = 25.4 / 72
LINE = 1.25 * POINT

MARGIN = 12
# Each sheet has a line of text above its pieces, and a ruler below them.
HEAD = 12
FOOT = 14
RULER = 50
# A cut mark begins this far from the pieces, and ends at the second distance.
MARK = (1, 5)
THIN = 0.15
PADDING = 3.6
# A piece's name leaves room for its points.
BADGE = 7.5
NAME_HEIGHT = 8
LARGEST_FONT = 10
SMALLEST_FONT = 4.5
FOOTER_FONT = 6


class Printout(NamedTuple):
    title: str
    subtitle: str
    changes: Sequence[str]
    cutouts: Sequence[Cutout]
    """Each is printed as often as it has copies."""
    notice: str | None


def pdf_of(printout: Printout, paper: str, scale: float, font: Path | None) -> bytes:
    pdf = FPDF(format=PAPERS[paper])
    # Otherwise "{nb}" in a name would become the number of pages.
    pdf.alias_nb_pages("")
    pdf.set_title(plain(printout.title))
    pdf.set_margin(MARGIN)
    _add_fonts(pdf, font)
    _check_letters(pdf, printout)
    _write_changes(pdf, printout)
    pdf.set_auto_page_break(False)
    pdf.c_margin = 0
    by_size = sorted(printout.cutouts, key=lambda cutout: cutout.size)
    for (width, height), alike in itertools.groupby(by_size, key=lambda cutout: cutout.size):
        pieces = [cutout for cutout in alike for _ in range(cutout.copies)]
        _print_pieces(pdf, printout, pieces, (scale * width, scale * height))
    return bytes(pdf.output())


def _add_fonts(pdf: FPDF, own: Path | None) -> None:
    with importing_matplotlib():
        from matplotlib import get_data_path
    folder = Path(get_data_path(), "fonts", "ttf")
    try:
        pdf.add_font(FONT, "", own or folder / "DejaVuSans.ttf")
        pdf.add_font(FONT, "B", own or folder / "DejaVuSans-Bold.ttf")
    # A file that is no font can make the reader fail in almost any way.
    except Exception as cause:
        raise InputError(f"{own}: this is no TrueType font: {short_repr(str(cause))}") from None


def _check_letters(pdf: FPDF, printout: Printout) -> None:
    """A letter that the font lacks would silently stay blank."""
    texts = [printout.title, printout.subtitle, *printout.changes]
    texts += [it.name + it.text + it.footer for it in printout.cutouts]
    letters = set(plain("".join(texts)))
    for font in pdf.fonts.values():
        known = getattr(font, "cmap", {})
        if missing := sorted(letter for letter in letters if ord(letter) not in known):
            raise InputError(
                f"the font lacks the letters {short_repr(''.join(missing))}; "
                "give one that has them, as a .ttf or .otf file, with --font"
            )


def _write_changes(pdf: FPDF, printout: Printout) -> None:
    def paragraph(words: str, size: float, style: str = "") -> None:
        pdf.set_font(FONT, style, size)
        pdf.multi_cell(0, LINE * size, plain(words), align="L", new_x="LMARGIN", new_y="NEXT")
        pdf.ln(2)

    pdf.add_page()
    paragraph(printout.title, 16, "B")
    paragraph(printout.subtitle, 9)
    for line in printout.changes:
        paragraph(line, 10.5)
    if printout.notice:
        paragraph(printout.notice, 8)


def _print_pieces(pdf: FPDF, printout: Printout, pieces: list[Cutout], size: Size) -> None:
    """Pieces touch, so that one cut parts two rows."""
    width, height = size
    columns = int((pdf.w - 2 * MARGIN) // width)
    rows = int((pdf.h - 2 * MARGIN - HEAD - FOOT) // height)
    if not (columns and rows):
        raise InputError(
            f"{pieces[0].name} is {width:.0f} by {height:.0f} mm, which does not fit on the paper; "
            "give a smaller --scale"
        )
    for first in range(0, len(pieces), columns * rows):
        on_page = pieces[first : first + columns * rows]
        pdf.add_page()
        _write_margins(
            pdf, f"{counted(len(on_page), 'piece')} of {width:.3g} by {height:.3g} mm", printout
        )
        for number, piece in enumerate(on_page):
            row, column = divmod(number, columns)
            _print_piece(pdf, piece, MARGIN + column * width, MARGIN + HEAD + row * height, size)
        across = [MARGIN + width * line for line in range(min(columns, len(on_page)) + 1)]
        down = [MARGIN + HEAD + height * line for line in range(-(-len(on_page) // columns) + 1)]
        pdf.set_line_width(THIN)
        for mark in _cut_marks(across, down):
            pdf.line(*mark)


def _cut_marks(
    across: list[float], down: list[float]
) -> Iterator[tuple[float, float, float, float]]:
    near, far = MARK
    for x in across:
        yield x, down[0] - near, x, down[0] - far
        yield x, down[-1] + near, x, down[-1] + far
    for y in down:
        yield across[0] - near, y, across[0] - far, y
        yield across[-1] + near, y, across[-1] + far, y


def _write_margins(pdf: FPDF, what: str, printout: Printout) -> None:
    pdf.set_font(FONT, "", 8)
    pdf.set_text_color(INK)
    pdf.set_line_width(THIN)
    pdf.text(MARGIN, MARGIN + 2, f"{what}. {plain(printout.title)[:70]}")
    y = pdf.h - MARGIN
    pdf.polyline([(MARGIN, y - 2), (MARGIN, y), (MARGIN + RULER, y), (MARGIN + RULER, y - 2)])
    pdf.text(
        MARGIN + RULER + 3, y, f"This is {RULER} mm if you print at 100%, and not to fit the page."
    )


def _print_piece(pdf: FPDF, piece: Cutout, x: float, y: float, size: Size) -> None:
    _print_drawing(pdf, piece.ground, x, y, size)
    with pdf.local_context(draw_color="#bbbbbb", line_width=0.1):
        pdf.rect(x, y, *size)
    if not piece.text:
        return
    zoom = size[0] / piece.size[0]
    padding, name_height = zoom * PADDING, zoom * NAME_HEIGHT
    left, top = x + padding, y + padding
    width, height = size[0] - 2 * padding, size[1] - 2 * padding
    footer_height = 1.5 * LINE * FOOTER_FONT * zoom if piece.footer else 0
    pdf.set_text_color(INK)
    _fit(pdf, piece, piece.name, (left, top), (width - zoom * BADGE, name_height), "B")
    body = (width, height - name_height - footer_height)
    _fit(pdf, piece, piece.text, (left, top + name_height), body)
    pdf.set_font(FONT, "", FOOTER_FONT * zoom)
    pdf.text(left, top + height, piece.footer)


def _fit(pdf: FPDF, piece: Cutout, words: str, corner: Size, room: Size, style: str = "") -> None:
    """Set text as large as its room allows. Rules are never cut."""
    text = "\n".join(map(plain, words.split("\n")))
    width, height = room
    size: float = LARGEST_FONT
    while size >= SMALLEST_FONT:
        pdf.set_font(FONT, style, size)
        pdf.set_xy(*corner)
        lines = pdf.multi_cell(width, LINE * size, text, dry_run=True, output="LINES")
        needed = LINE * size * len(cast(list[str], lines))
        breaks_a_word = any(pdf.get_string_width(word) > width for word in text.split())
        if needed <= height and not (breaks_a_word and size > FOOTER_FONT):
            pdf.multi_cell(width, LINE * size, text, align="L")
            return
        size -= 0.5
    raise InputError(
        f"the text of {short_repr(piece.name)} is too long to print legibly; give a larger --scale"
    )


def _print_drawing(pdf: FPDF, drawing: Drawing, x: float, y: float, size: Size) -> None:
    width, height = drawing.size
    box = f'viewBox="0 0 {width:g} {height:g}" width="{width:g}" height="{height:g}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{drawing.svg_without_text}</svg>'
    pdf.image(io.BytesIO(svg.encode()), x, y, *size)
    zoom = size[0] / width
    for label in drawing.labels:
        pdf.set_font(FONT, "B" if label.bold else "", label.size * zoom / POINT)
        pdf.set_text_color(label.colour)
        words = plain(label.words)
        before = {"start": 0, "middle": 0.5, "end": 1}[label.anchor] * pdf.get_string_width(words)
        pdf.text(x + zoom * label.x - before, y + zoom * label.y, words)
