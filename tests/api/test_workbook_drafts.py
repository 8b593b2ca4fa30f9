"""A workbook teaches its reader, and keeps what is theirs from draft to draft."""

import shutil

import openpyxl
import pytest

import meeplesim as ms
from tests.support.helpers import ROOT

CAVE = "cave-vs-cave"
READS = "# what it read when this was written"


def exported(folder, game=CAVE):
    ms.load(game).pack.save(folder / "v1.xlsx")
    return openpyxl.load_workbook(folder / "v1.xlsx")


def loaded(book, folder, game=CAVE, changes=None):
    book.save(folder / "v1.xlsx")
    return ms.load(game, pack=folder / "v1.xlsx", changes=changes).pack


def cell(sheet, id, header):
    """The row and the column are added if they are missing."""
    ids, headers = [it.value for it in sheet["A"]], [it.value for it in sheet[1]]
    row = ids.index(id) + 1 if id in ids else len(ids) + 1
    column = headers.index(header) + 1 if header in headers else len(headers) + 1
    sheet.cell(row, 1, id)
    sheet.cell(1, column, header)
    return sheet.cell(row, column)


def test_the_rooms_fit_a_screen_and_say_what_they_read(tmp_path):
    book = exported(tmp_path)
    rooms = book["rooms"]
    assert rooms.max_column <= 18
    assert "Use it to pay 1 wood" in cell(rooms, "sacrificial_altar", READS).value
    letter = cell(rooms, "shelf", "color").column_letter
    [offer] = [it for it in rooms.data_validations.dataValidation if f"{letter}99" in it.sqref]
    sheet, cells = offer.formula1.split("!")
    assert "blue" in [it.value for (it,) in book[sheet][cells.replace("$", "")]]


@pytest.mark.parametrize("game", ms.games())
def test_each_example_reads_as_it_says_once_it_is_typed_in(game, tmp_path):
    book = exported(tmp_path, game)
    promised = []
    for section, reads, header, value in book["examples"].iter_rows(min_row=2, values_only=True):
        if section:
            sheet = book[section]
            promised.append(reads)
        cell(sheet, f"mine_{len(promised)}", header).value = value
    edits = ms.load(game).pack.diff(loaded(book, tmp_path, game))
    assert len(promised) >= 10
    assert sorted(edit["words"].partition(". ")[2] for edit in edits) == sorted(promised)


@pytest.mark.parametrize(
    "typed",
    [
        '{ gain = { gold = { per = "round" } } }',
        " {gain={gold={per='round'}}} ",
        "{ gain = { gold = { per = “round” } } }",
        '{ gain =\n{\N{NO-BREAK SPACE}Gold = { per = "round" } } }',
    ],
)
def test_an_effect_is_read_as_a_spreadsheet_leaves_it(typed, tmp_path):
    book = exported(tmp_path)
    cell(book["rooms"], "tunnel", "effect").value = typed
    assert loaded(book, tmp_path)["rooms.tunnel.effect"] == {"gain": {"gold": {"per": "round"}}}


def test_one_run_tells_of_every_faulty_row(tmp_path):
    book = exported(tmp_path)
    faults = [
        ("tunnel", "effect", "{ gain = { food = 2 }"),
        ("stall", "effect", "{ gain = { glod = 2 } }"),
        ("shelf", "points", "many"),
        ("parlor", "effect", "{ gain = { food = 2020-01-01 } }"),
    ]
    places = []
    for id, header, value in faults:
        cell(book["rooms"], id, header).value = value
        places.append(cell(book["rooms"], id, header).coordinate)
    with pytest.raises(ms.PackError) as raised:
        loaded(book, tmp_path)
    lines = str(raised.value).splitlines()
    assert len(lines) == len(faults)
    assert all(any(f"cell {place}:" in line for line in lines) for place in places)


def test_a_column_of_ones_own_is_left_alone_and_named(tmp_path, caplog):
    book = exported(tmp_path)
    for header in ("Artist", "Tested on (date)"):
        cell(book["rooms"], "shelf", header).value = 3
    assert loaded(book, tmp_path).hash == ms.load(CAVE).pack.hash
    assert "Artist in rooms and Tested on (date) in rooms" in caplog.text


@pytest.mark.parametrize("header", ["cuont", "cost.wod"])
def test_a_slip_in_a_header_is_not_taken_for_ones_own(header, tmp_path):
    book = exported(tmp_path)
    cell(book["rooms"], "shelf", header).value = 2
    with pytest.raises(ms.PackError, match="did you mean"):
        loaded(book, tmp_path)


def test_a_key_in_words_is_not_taken_for_ones_own(tmp_path):
    book = exported(tmp_path)
    cell(book["rooms"], "shelf", "Cost notes").value = 2
    assert loaded(book, tmp_path).hash == ms.load(CAVE).pack.hash
    cell(book["rooms"], "shelf", "Cost Food").value = 2
    with pytest.raises(ms.PackError, match=r"write `cost\.food`"):
        loaded(book, tmp_path)


def test_a_renamed_column_is_not_taken_for_ones_own(tmp_path):
    book = exported(tmp_path)
    book["rooms"].cell(1, cell(book["rooms"], "shelf", "color").column, "Kind")
    with pytest.raises(ms.PackError, match="unknown key"):
        loaded(book, tmp_path)


CHANGES = {
    "name": "v2",
    "rooms.tunnel.effect.gain.food": 1,
    "rooms.shelf.cost.flax": 1,
    "rooms.stall.points": 1,
    "rooms.sauna": {"cost": {}, "points": 2, "walls": "R--O", "effect": {"gain": {"food": 3}}},
    "rules.tie_break": "last_seat",
}


@pytest.mark.parametrize("is_old", [False, True])
def test_a_draft_keeps_the_notes_the_columns_and_the_sheets(is_old, tmp_path):
    book = exported(tmp_path)
    if is_old:
        [old] = (ROOT / "tests" / "promises" / "stored" / "0.2.0" / CAVE).glob("pack*.xlsx")
        book = openpyxl.load_workbook(shutil.copy(old, tmp_path))
    cell(book["rooms"], "tunnel", "notes").value = "too dull"
    cell(book["rooms"], "tunnel", "Artist").value = "=1+1"
    book.create_sheet("ideas")["B2"] = "=SUM(rooms!F2:F9)"
    pack = loaded(book, tmp_path, changes=CHANGES)
    pack.save(tmp_path / "v2.xlsx")

    assert ms.load(CAVE, pack=tmp_path / "v2.xlsx").pack.to_dict() == pack.to_dict()
    again = openpyxl.load_workbook(tmp_path / "v2.xlsx")
    assert cell(again["rooms"], "tunnel", "notes").value == "too dull"
    assert cell(again["rooms"], "tunnel", "Artist").value == "=1+1"
    assert again["ideas"]["B2"].value == "=SUM(rooms!F2:F9)"
    assert is_old or "gain 1 food" in cell(again["rooms"], "tunnel", READS).value
    with pytest.raises(ms.InputError, match="its contents would be lost"):
        ms.load(CAVE).pack.save(tmp_path / "v2.xlsx")


@pytest.mark.parametrize("key", ["rooms.sauna.cost.stone", "rooms.shelf.cost.flax"])
def test_a_draft_with_a_cost_of_zero_keeps_the_sheets(key, tmp_path):
    book = exported(tmp_path)
    for header, value in {"cost.stone": 1, "points": 2, "walls": "R--O"}.items():
        cell(book["rooms"], "sauna", header).value = value
    book.create_sheet("ideas")
    loaded(book, tmp_path, changes={key: 0}).save(tmp_path / "v2.xlsx")
    assert "ideas" in openpyxl.load_workbook(tmp_path / "v2.xlsx").sheetnames
    assert not ms.load(CAVE, pack=tmp_path / "v2.xlsx").pack.get(key)


def test_a_draft_whose_workbook_is_gone_is_written_anew_with_a_note(tmp_path, caplog):
    pack = loaded(exported(tmp_path), tmp_path, changes={"rooms.shelf.points": 9})
    source, draft = tmp_path / "v1.xlsx", tmp_path / "v2.xlsx"
    source.unlink()
    pack.save(draft)
    assert f"Note: {source} is gone" in caplog.text
    assert f"So {draft} is written anew" in caplog.text
    assert ms.load(CAVE, pack=draft).pack.hash == pack.hash
