"""``pack print``: what is printed, and at what size."""

import re

import pypdf
import pytest

import meeplesim as ms
from tests.support.helpers import ROOT
from tests.support.processes import command

POINTS_A_MILLIMETRE = 72 / 25.4
SAUNA = {"cost": {"wood": 2}, "points": 5, "walls": "RR-O", "effect": {"gain": {"food": 2}}}
EXPANSIONS = [*sorted((ROOT / "benches" / "expansions").glob("*/*.toml"))]


def pack_with(changes, game="cave-vs-cave"):
    return ms.load(game, changes=changes).pack


def texts_of(path):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(path).pages]


def test_it_prints_what_is_new_or_changed_and_lists_every_change(tmp_path):
    changes = {"rooms.sauna": SAUNA, "rooms.shelf.points": 5, "rules.walls": 9}
    pack = pack_with(changes | {"rooms.tunnel.enabled": False, "rooms.stall.name": "Shed"})
    assert pack.print_sheets(tmp_path / "out.pdf") == 2
    listed, pieces = texts_of(tmp_path / "out.pdf")
    for edit in ms.load("cave-vs-cave").pack.diff(pack):
        assert edit["words"] in listed
    assert "2 pieces of 45 by 45 mm" in pieces
    assert "Sauna Costs 2 wood. Use it to gain 2 food." in pieces
    assert not re.search("Tunnel|Shed|Altar", pieces)


@pytest.mark.parametrize(
    ("older", "newer", "pieces"),
    [
        ({"rooms.sauna": SAUNA}, {"rooms.sauna": SAUNA, "rooms.shelf.points": 5}, 1),
        ({"rooms.sauna": SAUNA}, {"rooms.sauna": SAUNA | {"count": 3}}, 2),
        ({"rooms.sauna": SAUNA}, {"rooms.sauna": SAUNA | {"count": 3, "points": 1}}, 3),
        # The box has these.
        ({"rooms.shelf.points": 5}, {}, 0),
        ({"rooms.shelf.enabled": False}, {}, 0),
        ({}, {"rooms.stall.count": 2}, 1),
    ],
)
def test_it_prints_only_what_is_not_at_hand(older, newer, pieces, tmp_path):
    assert pack_with(newer).print_sheets(tmp_path / "out.pdf", since=pack_with(older)) == pieces


@pytest.mark.parametrize(("paper", "width"), [("a4", 210), ("Letter", 215.9)])
def test_pieces_have_their_stated_size_and_cut_marks(paper, width, tmp_path):
    pack_with({"rooms.sauna": SAUNA}).print_sheets(tmp_path / "out.pdf", paper=paper, scale=1.2)
    page = pypdf.PdfReader(tmp_path / "out.pdf").pages[1]
    assert page.mediabox.width == pytest.approx(width * POINTS_A_MILLIMETRE, abs=0.1)
    assert "54 by 54 mm" in page.extract_text()
    drawn = page.get_contents().get_data().decode("latin-1")
    marks = re.findall(r"^([\d.]+) ([\d.]+) m ([\d.]+) ([\d.]+) l S$", drawn, re.MULTILINE)
    upright = sorted({float(x) for x, _, other, _ in marks if x == other})
    assert len(marks) == 8
    assert upright[1] - upright[0] == pytest.approx(54 * POINTS_A_MILLIMETRE, abs=0.02)


@pytest.mark.parametrize("path", EXPANSIONS, ids=lambda path: path.stem)
def test_every_new_component_of_an_expansion_is_printed(path, tmp_path):
    game, built_in = ms.load(path.parent.name, pack=path), ms.load(path.parent.name)
    new = set(game.components) - set(built_in.components)
    copies = sum(game.pack.get(f"{key}.count", 1) for key in new)
    assert game.pack.print_sheets(tmp_path / "out.pdf") >= copies > 0


def test_the_name_on_a_building_is_not_broken(tmp_path):
    changes = {
        "features.lighthouse": {"building": True, "reward": {"points": 2}},
        "light_tiles.beacon": {"building": "lighthouse", "count": 3},
    }
    pack_with(changes, "carpe-diem").print_sheets(tmp_path / "out.pdf")
    assert texts_of(tmp_path / "out.pdf")[-1].count("lighthouse") == 3


def test_a_name_stays_text(tmp_path):
    name = "**Süß** <b>{nb}</b> Баня"
    pack_with({"rooms.sauna": SAUNA | {"name": name}}).print_sheets(tmp_path / "out.pdf")
    assert all(name in text for text in texts_of(tmp_path / "out.pdf"))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "nothing has changed since"),
        (["--set", "rooms.shelf.name=棚"], "the font lacks the letters '棚'"),
        (["--set", "rules.walls=9", "--since", "carpe-diem"], "expected a pack of cave-vs-cave"),
        (["--set", "rules.walls=9", "--paper", "a3"], "a4 or letter"),
        (["--set", "rules.walls=9", "--scale", "nan"], "from 0.5 to 3"),
        (["--set", "rules.walls=9", "--font", "none.ttf"], "no TrueType font"),
        (["--set", "rules.walls=9", "--out", "x.png"], "must end in .pdf"),
    ],
)
def test_what_cannot_be_printed_is_refused(flags, message, tmp_path):
    done = command("pack", "print", "cave-vs-cave", *flags, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert not list(tmp_path.iterdir())
