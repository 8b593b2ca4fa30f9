"""The corners of the pack language, which no recipe shows. Every answer is worked out by hand."""

from pathlib import Path

import openpyxl
import pytest

import meeplesim as ms
from tests.support.helpers import ROOT, finish, legal, play

from .positions import after, built, furnishing, goods, offered, player, using, with_blue

EVERY_WORD = ROOT / Path("rust/cave-vs-cave-wide/tests/every_word.toml")
FREE_ROOM = {"cost": {}, "points": 0, "walls": "OOOO"}


def load(changes):
    return ms.load("cave-vs-cave", changes=changes)


def with_room(changes=None, **keys):
    """The game with one more room, called `new`."""
    return load((changes or {}) | {"rooms.new": FREE_ROOM | keys})


def ability(when, **effect):
    return {"when": when, "effect": effect}


@pytest.mark.parametrize(
    ("count", "number"),
    {
        "gold": 7,
        "round": 1,
        "rooms": 4,
        "orange_rooms": 3,
        "blue_rooms": 1,
        "room_points": 3 + 11,
        "dark": 1,
        "walls": 2,
        "empty_cells": 10 - 3 - 1,
        "face_down_cells": 1,
        "turns": 2,
        "score": 3 + 11 + 7,
        "neighbours": 1,
        "beside_orange_rooms": 1,
        "beside_blue_rooms": 0,
        "beside_dark": 0,
    }.items(),
)
def test_each_count(count, number):
    game = with_room({"rooms.dungeon.tags": ["dark"]}, effect={"gain": {"points": {"per": count}}})
    rooms = with_blue("dungeon") | {"a2": "new"}
    state = built(game, rooms=rooms, face_down={"c5": "stall"}, walls=["a1-a2", "a5-b5"], gold=7)
    assert using(state, "use new").points()["earned"] == [number, 0]


def test_a_condition_comes_before_the_payment_and_amounts_after_it():
    gain = {"wood": 4, "gold": {"per": "wood"}}
    game = with_room(effect={"requires": {"wood": 3}, "pay": {"wood": 2}, "gain": gain})
    assert "new" not in offered(using(built(game, rooms={"a1": "new"}, wood=2)), "use")
    state = using(built(game, rooms={"a1": "new"}, wood=3), "use new")
    assert goods(state) == {"wood": 5, "gold": 1}


def test_a_thief_at_the_cap_still_makes_the_opponent_lose():
    game = with_room(effect={"steal": {"wood": 3}})
    state = using(built(game, rooms={"a1": "new"}, wood=8, opponent=player(wood=5)), "use new")
    assert [goods(state, 0), goods(state, 1)] == [{"wood": 9}, {"wood": 2}]


def test_repeats_come_before_the_task():
    game = with_room(effect={"pay": {"wood": 1}, "gain": {"gold": 1}, "repeat": 5, "build": 1})
    state = using(built(game, rooms={"a1": "new"}, wood=2), "use new")
    assert legal(state) == ["stop", "use new"]
    for step, gold in [("stop", 1), ("use new", 2)]:
        assert goods(after(state, step))["gold"] == gold
        assert "a1-b1" in offered(after(state, step), "wall")


def test_abilities_apply_in_order():
    """Adding 1, doubling, and then stealing 1 leave 3. Any other order leaves another number."""
    add_one = ability({"after": "build"}, gain={"gold": 1})
    double = ability({"after": "build"}, gain={"gold": {"per": "gold"}})
    toll = ability({"after": "build", "by": "opponent"}, steal={"gold": 1})
    changes = {"rooms.shelf.abilities": {"toll": toll}, "rules.abilities": {"add": add_one}}
    game = with_room(changes, abilities={"double": double})
    state = built(game, rooms={"a1": "new"}, gold=1, opponent=player(rooms={"a1": "shelf"}))
    play(state, "take masonry", "do masonry build", "wall a3-b3")
    assert [goods(state, 0), goods(state, 1)] == [{"gold": 3}, {"gold": 1}]


def test_a_chain_of_gains_ends_across_both_players():
    echo = ability({"gain": "wood"}, opponent_gains={"wood": 1})
    state = built(load({"rules.abilities": {"echo": echo}}))
    play(state, "take undergrowth", "do undergrowth wood")
    assert [goods(state, 0), goods(state, 1)] == [{"wood": 2}, {"wood": 1}]


def test_a_task_is_dropped_if_a_theft_makes_it_impossible():
    toll = ability({"part": "furnish", "by": "opponent"}, steal={"wood": 1})
    state = built(load({"rules.abilities": {"toll": toll}}), display=["shelf"], wood=1, gold=1)
    assert legal(furnishing(state)) == ["end turn"]
    assert [goods(state, 0), goods(state, 1)] == [{}, {"wood": 1}]


def test_a_drawback_cannot_be_left_out():
    fine = ability({"take": "masonry"}, gain={"points": -2})
    state = play(built(load({"rules.abilities": {"fine": fine}})), "take masonry")
    assert state.points()["earned"] == [-2, 0]


def test_new_goods_are_paid_one_to_a_step():
    game = load({"goods.ale": {}, "rules.convert_to_food": ["ale"]})
    state = built(game, rooms={"a1": "junction_room"}, wood=2, flax=1, food=1, ale=2)
    using(state, "use junction_room", "pay wood")
    assert offered(state, "pay") == ["flax", "food", "ale"]
    play(state, "pay ale", "pay flax", "convert ale")
    assert goods(state) == {"wood": 1, "food": 2, "gold": 2}


def test_a_room_uses_rooms_only_if_another_can_be_used():
    game = with_room({"cave_entrance.choices": None}, count=2, effect={"use": 1})
    rooms = {"a1": "new", "b1": "new", "a2": "weaving_room"}
    for flax, can_use in [(1, False), (2, True)]:
        state = play(built(game, rooms=rooms, flax=flax), "take undergrowth")
        assert ("do undergrowth use" in legal(state)) == can_use


def test_copies_are_used_in_the_order_of_their_neighbours():
    game = with_room(count=2, effect={"gain": {"gold": {"per": "neighbours"}}})
    state = built(game, rooms={"a1": "new", "b1": "tunnel", "a3": "new", "b3": "shelf"})
    play(state, "take expedition", "do expedition use", "use new")
    assert goods(state) == {"gold": 2}
    assert goods(play(state, "use new")) == {"gold": 3}


def test_a_room_that_needs_neighbours_goes_only_beside_them():
    game = with_room(requires={"neighbours": 2})
    state = furnishing(built(game, rooms={"b3": "tunnel"}, display=["new"], gold=1), "furnish new")
    assert offered(state, "place") == ["a3", "b4"]


def test_no_score_overflows():
    windfall = {"points": {"per": "round", "times": 999}}
    game = load(
        {
            "rules.turns.2p": [9] * 16,
            "rules.abilities": {
                f"windfall_{number}": ability({"at": "round_start"}, gain=windfall)
                for number in range(20)
            },
        }
    )
    assert finish(game.new_state(1)).points()["earned"] == [10**6, 10**6]
    assert game.simulate(2, seed=1).scores.min() >= 10**6


def test_once_counts_for_each_player_and_includes_its_repeats():
    game = with_room(count=3, effect={"once": True, "gain": {"gold": 1}, "repeat": 2})
    state = built(game, rooms={"a1": "new", "b1": "new"}, opponent=player(rooms={"a1": "new"}))
    play(state, "take expedition", "do expedition use", "use new", "use new")
    assert goods(state) == {"gold": 2}
    assert "new" not in offered(state, "use")
    assert "new" in offered(using(play(state, "stop", "end turn")), "use")


def test_borrowed_rooms_come_before_the_players_own():
    game = with_room({"rooms.tunnel.count": 2}, effect={"use": 3, "of": "opponent"})
    rival = player(rooms={"a1": "tunnel", "b1": "storeroom"})
    state = built(game, rooms={"a1": "new", "b1": "tunnel"}, opponent=rival)
    play(state, "take undermining", "do undermining use", "use new")
    assert offered(state, "use") == ["storeroom"]
    play(state, "use storeroom")
    assert state.to_dict()["turn"]["uses_left"] == 1
    assert "tunnel" in offered(state, "use")


def test_a_study_credits_each_room_with_what_it_brings():
    rooms = {
        "toll": {
            "abilities": {"it": ability({"after": "dig", "by": "opponent"}, gain={"points": 2})}
        },
        "gift": {"abilities": {"it": ability({"at": "furnished"}, gain={"points": 3})}},
        "hall": {"end_points": 7},
        "quarry": {"discount": {"wood": 1}},
    }
    game = load({f"rooms.{id}": FREE_ROOM | {"start": True} | it for id, it in rooms.items()})
    table = ms.studies.earnings(game, 500, "random", seed=1).table
    rows = {row["component"]: row for row in table.to_dicts()}
    assert [rows[f"rooms.{id}"]["points"] for id in rooms] == pytest.approx([2, 3, 7, 0])
    assert rows["rooms.quarry"]["yields"] == "+1.0 wood"


def test_a_good_in_a_workbook_needs_only_its_id_and_a_use(tmp_path):
    ms.load("cave-vs-cave").pack.save(tmp_path / "pack.xlsx")
    workbook = openpyxl.load_workbook(tmp_path / "pack.xlsx")
    workbook["goods"].append(["Drinks"])
    workbook["goods"].append(["Ale"])
    workbook["rules"].append(["rules.start_goods.ale", 2])
    workbook.save(tmp_path / "pack.xlsx")
    game = ms.load("cave-vs-cave", pack=tmp_path / "pack.xlsx")
    assert list(game.pack["goods"]) == ["ale"]
    assert goods(game.new_state(1))["ale"] == 2


@pytest.mark.parametrize("players", [1, 2])
def test_every_word_is_put_into_words_and_pictures(players, tmp_path):
    game = ms.load("cave-vs-cave", players, pack=EVERY_WORD)
    state = finish(game.new_state(1))
    assert "Worth 1 VP for every 2." in state.svg()
    state.record().save(tmp_path / "game.json")
    assert ms.replay(tmp_path / "game.json").scores() == state.scores()


@pytest.mark.parametrize(
    ("changes", "lesson"),
    [
        ({"rooms.stall.cost.ale": 1}, "`ale` is no good of this pack. Add it as `goods.ale`"),
        ({"rooms.stall.cost.wod": 1}, "did you mean `wood`"),
        ({"rooms.stall.income": {"food": 1}}, 'at = "round_start"'),
        ({"rooms.stall.end_points": {"per": "workshop"}}, "to the `tags` of some rooms"),
        ({"rooms.stall.end_points": {"per": "score"}}, "`room_points` can"),
        ({"rooms.stall.choices.emmer.pay.points": 1}, "negative `gain.points`"),
        ({"rooms.dungeon.effect.pay": {"food": 1}}, "needs a decision"),
        (
            {"rooms.stall.end_points": {"per": "neighbours", "of": "opponent"}},
            "an opponent has no `neighbours`",
        ),
        ({"rooms.stall.requires": {"neighbours": "most"}}, "an opponent has no `neighbours`"),
        ({"tiles.masonry.requires": {"neighbours": 1}}, "only a room can count"),
        (
            {"cave.rows": ["E?"], "rules.arrivals.late": {"round": 2, "cells": ["b1"]}},
            "from the start",
        ),
        ({"rooms.stall.requires": {"empty_cells": 0}}, "{ at_most = 0 }"),
        ({"rooms.stall.caps": {"food": 12}}, "`raise_caps`"),
        ({"rooms.tunnel.effect.gain.food": -2}, "`lose`"),
        ({"goods.walls": {}}, "choose another word"),
        ({f"goods.good_{number}": {} for number in range(7)}, "at most 12 goods"),
        ({"rooms.retting_room.count": 7}, "at most 6 abilities that a gain sets off"),
        (
            {"rules.arrivals": {"late": {"round": 3, "cells": ["a5"]}}, "cave.walls": ["b4-b5"]},
            "in round 1",
        ),
    ],
)
def test_an_error_says_what_a_pack_can_do_instead(changes, lesson):
    with pytest.raises(ms.PackError) as refusal:
        load(changes)
    assert lesson in str(refusal.value)


@pytest.mark.parametrize(
    "changes", [{"rules.turns.3p": [2]}, {"rules.players": 3}, {"rules.start_rooms": ["shelf"]}]
)
def test_an_idea_that_is_out_of_reach_is_called_so(changes):
    with pytest.raises(ms.PackError, match="out of a pack's reach") as refusal:
        load(changes)
    assert "did you mean" not in str(refusal.value)


@pytest.mark.parametrize("agent", ["casual", "greedy", "search:50"])
def test_agents_play_a_new_tile_through_the_longest_payment(agent):
    changes = {
        "goods.ale": {},
        "rules.start_goods.ale": 1,
        "cave_entrance.choices.mine": {"pay_different": 4, "gain": {"gold": 9}, "dig": 1},
        "tiles.market": {"stage": 1, "parts": [{"use": {"use": 1}}, {"ale": {"gain": {"ale": 2}}}]},
    }
    assert load(changes).simulate(2, agent, seed=1).points["gold"].min() > 0
