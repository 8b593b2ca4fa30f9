"""Pictures of states and packs, as text and as SVG."""

import re
from xml.etree import ElementTree

import meeplesim as ms
from tests.support.counts import scaled
from tests.support.helpers import some_states


def text_in(svg):
    """The words of a picture. Fails if the picture is not well-formed SVG."""
    root = ElementTree.fromstring(svg)
    assert root.tag.endswith("svg")
    return "".join(root.itertext())


def test_a_picture_holds_nothing_that_its_viewer_cannot_know(both_packs):
    for game in both_packs:
        for state in some_states(game, seed=5, every=scaled(quick=23, full=7)):
            steps = len(state.history)
            seat = steps % game.players
            world = state.sample_world(seat, steps)
            svg = state.svg(seat)
            assert text_in(svg)
            # A finished game has no secrets.
            if not state.is_terminal:
                assert svg == world.svg(seat)
                assert state.text(seat) == world.text(seat)
                assert str(state) == str(state.sample_world(state.current_player, steps))


def test_the_picture_of_a_finished_game_has_its_true_scores_and_its_winner(game):
    last = game.simulate(1, "greedy", seed=1, first_deal=3).replay(0)
    for shown in (last.text(0), text_in(last.svg(0))):
        assert all(f"{score} points" in shown for score in last.scores())
        assert "unseen" not in shown
        assert re.search(r"seat wins|seats draw|goal is met", shown)


def test_a_pack_shows_every_component_and_its_notice(edited):
    names = [key.partition(".")[2] for key in edited.components]
    for shown in (edited.pack.text(), text_in(edited.pack.svg())):
        # A long name may be broken over two lines.
        unbroken = "".join(shown.split())
        assert [name for name in names if name not in unbroken] == []
        assert ("reconstructed" in shown) == bool(edited.pack.notice)


def test_one_of_a_thing_is_singular(game):
    assert re.findall(r"\b1 [a-z]+s\b", game.pack.text() + game.new_state(1).text()) == []


def test_no_name_makes_a_picture_malformed(game):
    # XML forbids these two characters, even when they are escaped.
    name = "a\uffff\ufffe<b"
    assert "<b" in text_in(ms.load(game.id, changes={"name": name}).pack.svg())
