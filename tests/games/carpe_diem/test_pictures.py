"""A picture shows a pack as the engine has read it, however the pack spells its values."""

import pytest

import meeplesim as ms


@pytest.mark.parametrize(
    ("plain", "odd"),
    [
        ({"sides": "pond . . ."}, {"sides": "pond- . . ."}),
        ({"building": "market"}, {"building": " market "}),
    ],
)
def test_two_spellings_of_a_tile_are_drawn_alike(plain, odd):
    def drawn(tile):
        return ms.load("carpe-diem", changes={"light_tiles.mine": tile}).pack.svg()

    assert drawn(odd) == drawn(plain)


def test_a_goal_is_drawn_whatever_the_blanks_around_its_feature():
    part = {"goals": [{"feature": " pond", "after": 2}]}
    assert (
        "pond after 2 (4 points)"
        in ms.load("carpe-diem", changes={"frames.mine": part}).pack.text()
    )
