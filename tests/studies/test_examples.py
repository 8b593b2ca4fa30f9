"""The games that a finding carries, and its tables as one workbook."""

import openpyxl
import pytest

import meeplesim as ms
from meeplesim import studies

MEMBER = "greedy:member=0"
GAME = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 25, "rooms.shelf.name": "=1+1"})


@pytest.fixture(scope="module")
def strength():
    return studies.strength(GAME, 400, MEMBER, seed=1, components="rooms.s*", training=0)


def test_the_example_of_the_seats_is_a_win_by_the_best_seat():
    game = ms.load("carpe-diem", 3, changes={"rules.start_points.3p": [8, 20, 8]})
    [(label, record)] = studies.seats(game, 300, "random", seed=1).examples.items()
    assert "2nd seat" in label
    assert ms.replay(record).win_shares() == [0, 1, 0]


def test_the_winner_of_a_strong_rooms_example_has_built_it(strength):
    [record] = strength.examples.values()
    state = ms.replay(record)
    winner = state.to_dict()["players"][state.win_shares().index(1)]
    assert "shelf" in winner["rooms"].values()


def test_a_workbook_has_each_components_values_beside_its_strength(strength, tmp_path):
    strength.save(tmp_path / "tables.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "tables.xlsx")["components"]
    header, *rows = sheet.values
    by_key = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    shelf = by_key["rooms.shelf"]
    measured = strength.table.filter(component="rooms.shelf")["win_share_lost"].item()
    assert (shelf["name"], shelf["cost.wood"], shelf["points"]) == ("=1+1", 1, 25)
    assert shelf["win_share_lost"] == pytest.approx(measured)
    assert not any(cell.data_type == "f" for row in sheet.rows for cell in row)
