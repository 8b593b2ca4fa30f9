"""Carpe Diem in the terminal."""

import pytest

import meeplesim as ms
from tests.support.counts import scaled
from tests.support.onlooker import follow
from tests.support.processes import command

# They lead to a tile that can join a feature. Joining wins half the playouts, and storing all.
ACTIONS_BEFORE_A_BAD_JOIN = """
18 63 15 99 13 62 379 19 172 10 69 23 165 11 142 6 65 7 75 3 98 0 129 27 174 24 146 20 131 225 241
241 213 241 241 26 69 20 58 13 68 6 140 11 74 10 188 5 143 0 67 15 61 19 124 1 130 22 71 17 80 27
48 203 241 242 208 241 243 20 72 376 12 75 5 167 8 149 36 79 377 9 76 13 184 39 82 373 19 60 16 89
22 54 0 83 7 48 26 84 24 101 3
"""


@pytest.mark.parametrize("agent", ["greedy", "search:200"])
def test_a_hint_stores_a_tile_that_is_better_not_joined(agent):
    state = ms.load("carpe-diem", 2).new_state(seed=1, deal=145)
    for action in ACTIONS_BEFORE_A_BAD_JOIN.split():
        state.apply(int(action))
    assert [step["name"] for step in state.legal_steps()] == ["store", "place b2 west"]
    assert state.hint(agent, seed=1)[0] == "store"


def test_the_terminal_does_not_tell_which_fountain_card_an_opponent_returns(tmp_path):
    many_fountains = ["--set", "light_tiles.fountain.count=40"]
    always_the_first_step = "1\n" * 600
    args = ["play", "carpe-diem", *many_fountains, "--agents", "greedy", "--seed", 1]
    shown = command(*args, input=always_the_first_step, cwd=tmp_path).stdout

    record = ms.Record.load(tmp_path / "game.json")
    state = ms.replay(record).game.new_state(**record.start)
    opponents_steps = []
    for step in record.steps:
        if state.current_player == 1:
            opponents_steps.append(step)
        state.apply(step)
    assert any(step.startswith("return") for step in opponents_steps)
    assert "2nd seat: take" in shown
    assert "2nd seat: return" not in shown


@pytest.mark.parametrize(("players", "kinds"), [(2, 12), (4, 12), (3, 5)])
def test_a_table_is_followed_although_its_fountain_deck_goes_round(players, kinds):
    ids = list(ms.load("carpe-diem").pack["fountain_cards"])
    changes = {f"fountain_cards.{id}.count": 1 for id in ids[:kinds]}
    changes |= {f"fountain_cards.{id}": None for id in ids[kinds:]}
    game = ms.load("carpe-diem", players, changes=changes)
    results = game.simulate(scaled(quick=8, full=100), "greedy:member=0", seed=1)
    for row in range(len(results)):
        played = results.replay(row)
        assert follow(played, seat=row % players).state.scores() == played.scores()


def test_all_forms_of_a_finished_view_show_the_fountain_cards():
    played = ms.load("carpe-diem", 3).simulate(1, "greedy", seed=1).replay(0)

    def hands(position):
        return [player["fountain_cards"] for player in position["players"]]

    assert any(hands(played.to_dict())[1:])
    for viewer in (0, "spectator"):
        assert hands(played.view(viewer)) == hands(played.to_dict())
        assert played.points(viewer) == played.points()
    assert played.sample_world(0, seed=1).scores() == played.scores()
    played.undo()
    assert not any(any(hand) for hand in hands(played.view(0))[1:])
