"""A picture shows a pack as the engine has read it, however the pack spells its values."""

import pytest

import meeplesim as ms


@pytest.mark.parametrize(
    ("key", "plain", "odd"),
    [
        ("rooms.tunnel.walls", "-R-R", "- R - R"),
        ("rooms.dungeon.color", "blue", " blue "),
        ("tiles.masonry.condition", "none", " none"),
        ("tiles.masonry.condition", "more_gold", "more-gold"),
    ],
)
def test_two_spellings_of_a_value_are_drawn_alike(key, plain, odd):
    def drawn(value):
        return ms.load("cave-vs-cave", changes={key: value}).pack.svg()

    assert drawn(odd) == drawn(plain)
