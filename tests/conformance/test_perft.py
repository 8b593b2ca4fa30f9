"""Perft counts the sequences of steps of a given length, as a check on move generation."""

import json

from tests.support import golden
from tests.support.helpers import midgame, play


def counted_one_by_one(state, depth):
    if depth == 0:
        return 1
    children = [play(state.clone(), action) for action in state.legal_actions()]
    return sum(counted_one_by_one(child, depth - 1) for child in children)


def test_perft_has_its_stored_counts(game):
    cases = [json.loads(line) for line in golden.perft_path(game).read_text().splitlines()]
    assert len(cases[-1]["counts"]) > golden.PERFT_DEPTH
    for case in cases:
        state = game.state_from_dict(case["position"])
        assert [state.perft(depth) for depth in range(len(case["counts"]))] == case["counts"]


def test_perft_counts_what_stepping_reaches(edited):
    for steps in (0, 33):
        state = midgame(edited, steps=steps)
        assert state.perft(3) == counted_one_by_one(state, 3)
