"""Single rules of Cave vs Cave, each in the smallest position that shows it."""

import pytest

import meeplesim as ms
from tests.support.helpers import legal, play

GAME = ms.load("cave-vs-cave")
SOLO = ms.load("cave-vs-cave", 1)
CELLS = ["a1", "b1", "a2", "b2", "a3", "b3", "b4", "a5", "b5", "c5"]
ORANGE = [name for name, room in GAME.pack["rooms"].items() if room["color"] == "orange"]


def position(game=GAME, *, rooms=None, face_down=None, display=(), walls=(), **goods):
    """All tiles face up; seat 0 has the given things, and all other rooms are out of the game."""
    cave = {"goods": {}, "face_down": {}, "rooms": {}, "walls": [], "cavern": None}
    own = cave | {"goods": goods, "rooms": rooms or {}, "face_down": face_down or {}}
    used = {*own["rooms"].values(), *own["face_down"].values(), *display}
    dealt = game.new_state(1).to_dict()
    del dealt["wall_supply"], dealt["current_player"]
    tiles = dealt["tiles"]["face_up"] + dealt["tiles"]["face_down"]
    return dealt | {
        "tiles": {"face_up": tiles, "taken": [], "face_down": []},
        "display": list(display),
        "pile": [],
        "boxed": [room for room in game.pack["rooms"] if room not in used],
        "players": [own | {"walls": list(walls)}, cave][: game.players],
    }


def built(game=GAME, **parts):
    return game.state_from_dict(position(game, **parts))


def goods(state):
    return {good: n for good, n in state.to_dict()["players"][0]["goods"].items() if n}


def test_a_built_wall_blocks_digging_but_not_undermining():
    state = built(face_down={"a1": "stall"}, walls=["a1-b1", "a1-a2"])
    assert "do excavation dig" not in legal(play(state.clone(), "take excavation"))
    assert legal(play(state, "take undermining", "do undermining dig")) == ["dig a1"]


def test_two_opposite_walls_do_not_fit_a_room_with_optional_sides():
    rooms = dict(zip(CELLS[:8], ORANGE[7:], strict=False))
    state = built(rooms=rooms, display=["grindstone", "warehouse", "tunnel"], walls=["b4-b5"],
                  wood=9, stone=9, gold=1)  # fmt: skip
    play(state, "take renovation", "do renovation furnish")
    assert legal(play(state.clone(), "furnish tunnel")) == ["place b5"]
    assert legal(play(state.clone(), "furnish warehouse")) == ["place c5"]
    assert "furnish grindstone" not in legal(state)


def test_breach_needs_a_wall():
    assert legal(play(built(), "take breach")) == ["end turn"]
    state = play(built(walls=["a3-b3"]), "take breach", "do breach raze", "raze a3-b3")
    assert goods(state) == {"stone": 2, "food": 3, "gold": 1}
    assert state.to_dict()["wall_supply"] == 7


def test_retting_room_fires_after_parlor_has_topped_up():
    state = built(rooms={"a1": "parlor", "b1": "retting_room"})
    assert goods(play(state, "take masonry", "do masonry use", "use parlor"))["food"] == 2


def test_the_cavern_comes_at_once_and_takes_no_wall_from_the_supply():
    rooms = dict(zip(CELLS[1:], ORANGE[7:], strict=False))
    state = built(rooms=rooms, display=["food_corner", "parlor"], stone=2, food=2, gold=2)
    play(state, "take housework", "do housework furnish", "furnish food_corner", "place a1")
    assert legal(state) == ["cavern 2", "cavern 3"]
    play(state, "cavern 3", "do housework furnish_for_gold", "furnish parlor", "place cavern")
    assert state.to_dict()["wall_supply"] == 7


@pytest.mark.parametrize(
    ("first", "second", "shares"),
    [
        (["stall"], ["shelf", "tunnel"], [1, 0]),
        (["shelf", "tunnel"], ["stall"], [0, 1]),
        (["stall"], ["parlor"], [0.5, 0.5]),
    ],
)
def test_a_tie_goes_to_the_most_valuable_room(first, second, shares):
    end = position(display=first + second) | {"round": 8, "turns_taken": 8, "display": []}
    for seat, rooms in enumerate([first, second]):
        end["players"][seat] = end["players"][seat] | {
            "rooms": dict(zip(CELLS, rooms, strict=False))
        }
    state = GAME.state_from_dict(end)
    assert (state.scores(), state.win_shares()) == ([6, 6], shares)


@pytest.mark.parametrize(("gold", "share"), [(8, 0), (9, 1)])
def test_solo_is_won_at_fifty_points(gold, share):
    rooms = dict(zip(CELLS, ["state_room", "treasury", "dungeon", "digging_cave"], strict=False))
    end = position(SOLO, rooms=rooms, gold=gold) | {"round": 7, "turns_taken": 4}
    assert SOLO.state_from_dict(end).win_shares() == [share]


@pytest.mark.parametrize(
    ("condition", "offered"),
    [("more_gold", [0, 0, 1]), ("no_less_gold", [0, 1, 1]), ("none", [1, 1, 1])],
)
def test_renovations_condition_is_a_house_rule(condition, offered):
    game = ms.load("cave-vs-cave", changes={"tiles.renovation.condition": condition})
    starts = [position(game, gold=gold) for gold in range(3)]
    for start in starts:
        start["players"][1]["goods"] = {"gold": 1}
    assert ["take renovation" in legal(game.state_from_dict(d)) for d in starts] == offered


def test_turns_and_start_players_are_house_rules():
    changes = {"rules.turns.2p": [1, 2, 1], "rules.start_players": [1, 1, 0]}
    state, seats = ms.load("cave-vs-cave", changes=changes).new_state(1), []
    while not state.is_terminal:
        seats.append(state.current_player)
        play(state, legal(state)[0], "end turn")
    assert seats == [1, 0, 1, 0, 1, 0, 0, 1]


def test_a_random_game_has_at_least_120_decisions():
    assert GAME.simulate(10_000, seed=1).steps.mean() >= 120


SAUNA = """
extends = "cave-vs-cave"

[rooms.sauna]
cost = { wood = 1 }
points = 7
walls = "ROOO"
effect = { pay = { stone = 1 }, gain = { gold = 3 } }
"""


@pytest.fixture
def sauna(tmp_path):
    (tmp_path / "sauna.toml").write_text(SAUNA)
    return ms.load("cave-vs-cave", pack=tmp_path / "sauna.toml")


def test_an_invented_room_is_dug_furnished_used_and_scored(sauna):
    deals = (sauna.new_state(1, deal) for deal in range(1000))
    state = next(s for s in deals if s.to_dict()["players"][0]["face_down"]["b4"] == "sauna")
    play(state, "take excavation", "do excavation dig", "dig b4", "end turn")
    play(state, "take undergrowth", "end turn")
    play(state, "take housework", "do housework furnish", "furnish sauna", "place a3", "end turn")
    play(state, "take cultivation", "end turn", "take housework", "end turn")
    play(state, "take cultivation", "do cultivation use", "use sauna", "end turn")
    while not state.is_terminal:
        play(state, legal(state)[0], "end turn")
    assert state.points() == {"start": [0, 0], "rooms": [7, 0], "gold": [4, 1]}
    assert sauna.pack["rooms.sauna.source"] == "custom"


def names(game):
    return [game.action_name(action) for action in range(game.num_actions)]


def test_added_components_append_ids_and_observation_entries(sauna):
    assert names(sauna) == [*names(GAME), "furnish sauna", "use sauna"]
    tile = {"stage": 1, "parts": [{"rest": {"gain": {"food": 1}}}]}
    more = ms.load("cave-vs-cave", pack=sauna.pack, changes={"tiles.nap": tile})
    most = ms.load(
        "cave-vs-cave", pack=more.pack, changes={"rooms.cell": GAME.pack["rooms.tunnel"]}
    )
    assert names(most) == [*names(sauna), "take nap", "do nap rest", "furnish cell", "use cell"]
    for old, new in [(GAME, sauna), (sauna, more), (more, most)]:
        assert new.observation_names[: len(old.observation_names)] == old.observation_names
    assert names(ms.replay(most.new_state(1).record()).game) == names(most)


def test_adding_or_disabling_a_room_disturbs_one_cell_of_a_deal(sauna):
    def cells(game, deal):
        players = game.new_state(1, deal).to_dict()["players"]
        return [room for player in players for room in player["face_down"].values()]

    without = ms.load("cave-vs-cave", changes={"rooms.state_room.enabled": False})
    assert names(without) == names(GAME)
    for deal in range(100):
        before = cells(GAME, deal)
        assert sum(a != b for a, b in zip(before, cells(sauna, deal), strict=True)) <= 1
        assert cells(without, deal) == [room.replace("state_room", "rock") for room in before]


def test_no_more_tiles_are_taken_than_turns_were_begun():
    state = ms.load("cave-vs-cave").new_state(1)
    state.apply("take cultivation")
    with pytest.raises(ms.InputError, match=r"tiles\.taken"):
        state.game.state_from_dict(state.to_dict() | {"turn": None})
