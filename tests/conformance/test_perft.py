import json

from tests.support.helpers import folder_of, midgame


def counted_one_by_one(state, depth):
    if depth == 0:
        return 1
    children = [(state.clone(), action) for action in state.legal_actions()]
    return sum(
        child.apply(action) or counted_one_by_one(child, depth - 1) for child, action in children
    )


def test_perft_has_its_stored_counts(game):
    cases = folder_of(game.id) / "perft" / f"{game.id}-{game.players}p.jsonl"
    for case in map(json.loads, cases.read_text().splitlines()):
        state = game.state_from_dict(case["position"])
        assert [state.perft(depth) for depth in range(len(case["counts"]))] == case["counts"]
    assert len(case["counts"]) > 4


def test_perft_counts_what_stepping_reaches(edited):
    for steps in (0, 33):
        state = midgame(edited, steps=steps)
        assert state.perft(3) == counted_one_by_one(state, 3)
