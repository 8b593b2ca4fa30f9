"""Packs as workbooks: the way there and back, sheets as people leave them, and mistakes in them."""

import datetime
import random
import shutil
import subprocess
import zipfile
from functools import partial

import openpyxl
import pytest

import meeplesim as ms
from meeplesim._base.sheets import from_workbook
from tests.support.counts import scaled
from tests.support.fixtures import fixtures_of, write_sample_edit
from tests.support.planted import WRECKING
from tests.support.processes import command

CAVE = ms.load("cave-vs-cave")
CARPE = ms.load("carpe-diem")
ODD_NAMES = [
    "=1+1",
    "12",
    "TRUE",
    " spaced ",
    "",
    '"quoted"',
    "{}",
    "#N/A",
    "_x0041_",
    "部屋\uffff",
]


def named_oddly():
    names = zip(CAVE.pack["rooms"], ODD_NAMES, strict=False)
    return ms.load(CAVE.id, changes={f"rooms.{id}.name": name for id, name in names})


def edited_packs(folder):
    for game_id in ms.games():
        fixtures = fixtures_of(game_id)
        yield ms.load(game_id)
        yield ms.load(game_id, changes=fixtures.house_rules)
        yield ms.load(game_id, pack=write_sample_edit(game_id, folder))
    yield ms.load(CAVE.id, changes=WRECKING[1])
    yield ms.load(CAVE.id, changes={"rules.extra_goods.2p": [{}, {"food": 1}], "name": "2019"})
    yield named_oddly()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Each game by the path of its workbook."""
    folder = tmp_path_factory.mktemp("workbooks")
    games = {folder / f"{n}.xlsx": game for n, game in enumerate(edited_packs(folder))}
    for path, game in games.items():
        game.pack.save(path)
    return games


def test_a_pack_comes_back_with_its_hash(saved):
    for path, game in saved.items():
        assert ms.load(game.id, pack=path).pack.hash == game.pack.hash


@pytest.mark.parametrize("game_id", ms.games())
@pytest.mark.slow
def test_a_randomly_edited_pack_comes_back_with_its_hash(game_id, tmp_path):
    checked = 0
    for seed in range(scaled(quick=4, full=500)):
        game = ms.load(game_id)
        for changes in fixtures_of(game_id).random_edits(random.Random(seed), game.pack):
            try:
                game = ms.load(game_id, pack=game.pack, changes=changes)
            except ms.PackError:
                continue
        game.pack.save(tmp_path / "pack.xlsx")
        assert ms.load(game_id, pack=tmp_path / "pack.xlsx").pack.hash == game.pack.hash
        checked += game != ms.load(game_id)
    assert checked > 2


def saved_by_libreoffice(paths, folder):
    if shutil.which("soffice") is None:
        pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    arguments = ["--headless", "--convert-to", "xlsx", "--outdir", folder, *paths]
    subprocess.run(["soffice", profile, *arguments], check=True, capture_output=True)
    return [folder / path.name for path in paths]


def test_libreoffice_changes_nothing_and_its_formulas_count(saved, tmp_path):
    def with_formulas(book):
        cell(book["rooms"], "state_room", "points").value = "=2*5+2"
        cell(book["rooms"], "stall", "cost.stone").value = '=IF(1>2,1,"")'

    formulas = edited(CAVE, with_formulas, tmp_path)
    with pytest.raises(ms.PackError, match=r"sheet rooms, cell \w+: its formula has no stored"):
        ms.load(CAVE.id, pack=formulas)

    games = saved | {formulas: CAVE}
    again = saved_by_libreoffice(list(games), tmp_path / "again")
    for path, game in zip(again, games.values(), strict=True):
        assert ms.load(game.id, pack=path).pack.hash == game.pack.hash


def test_a_name_is_never_a_formula(tmp_path):
    named_oddly().pack.save(tmp_path / "pack.xlsx")
    book = openpyxl.load_workbook(tmp_path / "pack.xlsx")
    name = cell(book["rooms"], "shelf", "name")
    assert (name.value, name.data_type, name.number_format) == ("=1+1", "s", "@")
    assert not any(it.data_type == "f" for sheet in book for row in sheet.rows for it in row)


# Sheets as people leave them


def edited(game, edit, folder):
    path = folder / "edited.xlsx"
    game.pack.save(path, force=True)
    book = openpyxl.load_workbook(path)
    edit(book)
    book.save(path)
    return path


def cell(sheet, id, header):
    """The cell of a component or a rule. Its row and its column are added if they are missing."""

    def place(cells, wanted, add):
        texts = [each.value for each in cells]
        if wanted not in texts:
            add(len(texts) + 1)
            texts.append(wanted)
        return texts.index(wanted) + 1

    row = place(sheet["A"], id, lambda row: sheet.cell(row, 1, id))
    return sheet.cell(row, place(sheet[1], header, lambda column: sheet.cell(1, column, header)))


def pack_sheets(book):
    return [sheet for sheet in book if sheet.sheet_state == "visible" and sheet.title != "help"]


def rewrite(book, new_rows):
    for sheet in pack_sheets(book):
        rows = new_rows([list(row) for row in sheet.values])
        sheet.delete_rows(1, sheet.max_row)
        for number, row in enumerate(rows, start=1):
            for column, value in enumerate(row, start=1):
                written = sheet.cell(number, column, value)
                if isinstance(value, str):
                    written.data_type = "s"


def each_cell(change):
    return lambda book: rewrite(book, lambda rows: [[change(it) for it in row] for row in rows])


def with_notes(book):
    notes = book.create_sheet("My notes", 0)
    notes.append(["id", "=1/0", datetime.date(2026, 1, 2)])
    rewrite(
        book, lambda rows: [[*rows[0], "Notes"], *([*row, "try it", None, 9] for row in rows[1:])]
    )


def with_totals(book):
    for sheet in pack_sheets(book):
        if sheet["A1"].value == "id":
            for label, value in [("Subtotal", 1), ("Subtotal", 2), ("Average:", "#DIV/0!")]:
                sheet.append([label, None, value])


def in_capitals(book):
    each_cell(lambda it: it.upper() if isinstance(it, str) and "Cave" not in it else it)(book)
    for sheet in pack_sheets(book):
        name = sheet.title
        # openpyxl would number a name that differs from the present one only in its case.
        sheet.title = "renamed"
        sheet.title = name.replace("_", " ").title()


SAME_PACK = {
    "sorted rows": lambda book: rewrite(book, lambda rows: [rows[0], *sorted(rows[1:], key=str)]),
    "reversed columns": lambda book: rewrite(book, lambda rows: [row[::-1] for row in rows]),
    "empty rows": lambda book: rewrite(book, lambda rows: [it for row in rows for it in (row, [])]),
    "a title": lambda book: rewrite(book, lambda rows: [["My pack"], [], *rows, ["The end"]]),
    "a margin": lambda book: rewrite(book, lambda rows: [[None, *row] for row in rows]),
    "notes": with_notes,
    "totals": with_totals,
    "numbers as text": each_cell(lambda it: f" {it}" if isinstance(it, int) else it),
    "numbers with decimals": each_cell(lambda it: f"{it},0" if type(it) is int else it),
    "yes and no": each_cell(lambda it: ("No", "Yes")[it] if isinstance(it, bool) else it),
}


@pytest.fixture(scope="module", params=ms.games())
def house(request):
    return ms.load(request.param, changes=fixtures_of(request.param).house_rules)


@pytest.mark.parametrize("habit", SAME_PACK)
def test_a_habit_of_spreadsheets_gives_the_same_pack(house, habit, tmp_path):
    path = edited(house, SAME_PACK[habit], tmp_path)
    assert ms.load(house.id, pack=path).pack.hash == house.pack.hash


def test_other_letter_case_gives_the_same_games(house, tmp_path):
    again = ms.load(house.id, pack=edited(house, in_capitals, tmp_path))
    assert again.simulate(200, seed=1).checksum == house.simulate(200, seed=1).checksum


@pytest.mark.parametrize("game", [CAVE, CARPE], ids=lambda game: game.id)
def test_without_its_hidden_sheet_a_workbook_is_read_against_the_built_in_pack(game, tmp_path):
    path = edited(game, lambda book: book.remove(book["meeplesim_original"]), tmp_path)
    assert ms.load(game.id, pack=path).pack.hash == game.pack.hash


def test_edits_in_cells_are_those_of_changes(tmp_path):
    room = {"cost": {"flax": 2}, "points": 4, "walls": "RO-O", "effect": {"gain": {"gold": 1}}}
    cells = {"cost.flax": 2, "points": 4, "walls": "RO-O", "effect.gain.gold": 1}

    def edit(book, new_ids):
        cell(book["rooms"], "state_room", "cost.gold").value = 5
        cell(book["rooms"], "shelf", "cost.wood").value = None
        cell(book["rules"], "rules.start_points.2p[1]", "value").value = 2
        for id in new_ids:
            for header, value in cells.items():
                cell(book["rooms"], id, header).value = value
        book["rooms"].delete_rows(cell(book["rooms"], "tunnel", "points").row)

    changes = {"rooms.state_room.cost.gold": 5, "rooms.shelf.cost": {}, "rooms.tunnel": None}
    changes |= {"rules.start_points.2p[1]": 2, "rooms.attic": room, "rooms.wine_cellar": room}
    hashes = set()
    for new_ids in (["Attic", "Wine Cellar"], ["wine_cellar", "attic"]):
        pack = ms.load(CAVE.id, pack=edited(CAVE, partial(edit, new_ids=new_ids), tmp_path)).pack
        assert pack.to_dict() == ms.load(CAVE.id, changes=changes).pack.to_dict()
        hashes.add(pack.hash)
    assert len(hashes) == 1


def test_an_owner_says_what_is_printed_and_an_edit_cannot_pass_for_it(tmp_path):
    def edit(book):
        cell(book["cards"], "pond", "reward.points").value = 4
        cell(book["cards"], "pond", "source").value = "printed"
        cell(book["cards"], "bakery", "reward.points").value = 4

    pack = ms.load(CARPE.id, pack=edited(CARPE, edit, tmp_path)).pack
    sources = {row["key"]: row["source"] for row in pack.dotted_keys()}
    assert sources["cards.pond.reward.points"] == "printed"
    assert sources["cards.bakery.reward.points"] == "custom"


# Mistakes

# Each is the sheet, the row, the column and the value that is typed, and a part of the message.
MISTAKES = [
    ("rooms", "stall", "points", "many", "whole number"),
    ("rooms", "stall", "points", 2.5, "whole number"),
    ("rooms", "stall", "points", "1,000", "whole number"),
    ("rooms", "stall", "points", datetime.date(2026, 1, 2), "a date"),
    ("rooms", "stall", "points", "#REF!", "the error #REF!"),
    ("rooms", "stall", "walls", "RR", "walls"),
    ("rooms", "stall", "walls", None, "walls"),
    ("rooms", "stall", "cost.wod", 1, "wood"),
    ("rooms", "stall", "poitns", 1, "points"),
    ("rooms", "stall", "id", "Shelf", "also in cell A2"),
    ("rooms", "stall", "id", None, "needs an id"),
    ("rooms", "stall", "id", "a.b", "no dot"),
    ("rooms", "stall", "source", "guessed", "printed"),
    ("tiles", "masonry", "parts", "[{ wood = { gain = { wood = -1 } } }]", "never negative"),
    ("tiles", "masonry", "parts[1].wood.gain.wood", 5, "cannot be filled as well as cell"),
    ("rules", "rules.walls", "value", 1000, "99"),
    ("rules", "rules.turns.2p[2]", "value", "x", "whole number"),
    ("rules", "rules.wals", "value", 3, "walls"),
    ("rules", "game", "value", "chess", "no game"),
    ("rules", "workbook_format", "value", 3, "up to format 2"),
]


@pytest.mark.parametrize(("sheet", "id", "header", "value", "cause"), MISTAKES)
def test_a_mistake_is_named_by_its_cell(sheet, id, header, value, cause, tmp_path):
    places = []

    def edit(book):
        typed = cell(book[sheet], id, header)
        typed.value = value
        places.append(typed.coordinate)

    with pytest.raises(ms.PackError) as raised:
        ms.load(CAVE.id, pack=edited(CAVE, edit, tmp_path))
    _, found, message = str(raised.value).partition(
        f"edited.xlsx, sheet {sheet}, cell {places[0]}: "
    )
    assert found
    assert cause in message


def setting(sheet, coordinate, value):
    return lambda book: book[sheet].__setitem__(coordinate, value)


def blank_turn(book):
    cell(book["rules"], "rules.turns.2p[2]", "value").value = None


def number_without_a_header(book):
    book["rooms"].cell(9, book["rooms"].max_column + 1, 3)


def value_beside_its_column(book):
    book["rules"].append({1: "rules.tie_break", book["rules"].max_column + 1: "last_seat"})


AMBIGUOUS = {
    "this column has a value in row 9": number_without_a_header,
    "a value belongs in cell B": value_beside_its_column,
    "cell D1: `cost.wood` is also in cell C1": setting("rooms", "D1", "Cost.Wood"),
    "cell C1: this column has a value in row 2": setting("rooms", "C1", None),
    "cell F3: it is merged": lambda book: book["rooms"].merge_cells("F2:F3"),
    r"`rules.turns.2p\[2\]` comes before": blank_turn,
    "sheet rooms: no row has the header id": setting("rooms", "A1", "room"),
    "there is no sheet rooms": lambda book: book.remove(book["rooms"]),
    "the sheet rooms has the same name": lambda book: book.create_sheet("Rooms "),
    "has been changed; delete that sheet": setting("meeplesim_original", "B2", "AAAA"),
    "at most 50,000 rows": setting("help", "A50001", 1),
}


@pytest.mark.parametrize("message", AMBIGUOUS)
def test_what_is_ambiguous_is_refused(message, tmp_path):
    with pytest.raises(ms.PackError, match=message):
        ms.load(CAVE.id, pack=edited(CAVE, AMBIGUOUS[message], tmp_path))


def test_a_file_that_is_no_workbook_of_this_game_is_refused(tmp_path):
    path = tmp_path / "pack.xlsx"
    CARPE.pack.save(path)
    with pytest.raises(ms.PackError, match="is for carpe-diem, not cave-vs-cave"):
        ms.load(CAVE.id, pack=path)

    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(from_workbook.MAX_UNPACKED_BYTES))
    with pytest.raises(ms.PackError, match="unpacks to at most 16 MiB"):
        ms.load(CARPE.id, pack=path)

    path.write_text("game = 1")
    with pytest.raises(ms.PackError, match="no workbook"):
        ms.load(CARPE.id, pack=path)
    with pytest.raises(ms.InputError, match=r"must be an \.xlsx file"):
        ms.load(CARPE.id, pack=tmp_path / "pack.ods")


def test_commands_write_and_take_a_workbook(tmp_path):
    change = ["--set", "rules.walls=3"]
    command("pack", "export", CAVE.id, *change, "--out", "Mine.XLSX", cwd=tmp_path)
    from_workbook = command("pack", "export", "Mine.XLSX", cwd=tmp_path).stdout
    assert from_workbook == command("pack", "export", CAVE.id, *change).stdout
    assert command("simulate", "--pack", "Mine.XLSX", "--games", 5, cwd=tmp_path).returncode == 0


def test_a_copied_row_is_no_printed_room_and_the_check_lists_it(tmp_path):
    def copy_a_row(book):
        [_, first, *_] = book["rooms"].values
        book["rooms"].append(["market_hall", *first[1:]])
        book["rooms"].append(["sum", *first[1:]])
        cell(book["rooms"], "stall", "points").value = 9

    path = edited(CAVE, copy_a_row, tmp_path)
    assert ms.load(CAVE.id, pack=path).pack["rooms.market_hall.source"] == "custom"
    printed = command("pack", "check", path).stdout
    assert "Changed room, Stall. VP: 9 instead of 6." in printed
    assert "New room, Sum. Costs 1 wood, and is worth 3 VP." in printed
