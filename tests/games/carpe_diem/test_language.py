"""What a pack can say beyond the printed game: its order and timing, its errors, and who knows it.

`test_recipes.py` has an example of each key.
"""

import random

import pytest

import meeplesim as ms
from meeplesim.studies._games.carpe_diem import catalogue
from tests.support.counts import scaled
from tests.support.helpers import legal, play, some_states
from tests.support.onlooker import follow
from tests.support.recipes import recipes

from .positions import (
    GAME,
    PAY_NOTHING,
    before_placing,
    edited,
    ended,
    goods,
    own,
    placing,
    scoring,
    taking,
)


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """All recipes in one pack, but for one of the two that give a board new rows."""
    blocks = [lines for heading, lines in recipes("carpe-diem").items() if "5 by 5" not in heading]
    path = tmp_path_factory.mktemp("mixed") / "mixed.toml"
    path.write_text("\n".join(['extends = "carpe-diem"', *blocks]))
    return ms.load("carpe-diem", pack=path)


def with_abilities(**abilities):
    return edited({"rules.abilities": abilities})


def of_all(state, good):
    return [player["goods"][good] for player in state.to_dict()["players"]]


# Counts

# Row 3 is full. Its villa is completed, and the one below it is not.
DISTRICT = (
    "c3 villa_straight_2 east, b3 villa_end east, d3 villa_end west, a3 market north,"
    "e3 pond_end east, f3 dark_pond west, a4 bakery north, b4 villa_bend_1 east"
)


@pytest.mark.parametrize(
    ("count", "expected"),
    {
        "fish": 2,
        "wares": 5,
        "villa": 1,
        "villa_min_size_3": 1,
        "villa_min_size_4": 0,
        "landscapes_min_size_2": 1,
        "farm_min_size_2": 0,
        "landscapes": 1,
        "buildings": 2,
        "different_buildings": 2,
        "different_dwellings": 0,
        "chimneys": 5,
        "largest_villa": 4,
        "tiles": 8,
        "empty_cells": 28,
        "full_rows": 1,
        "full_columns": 0,
        "open_sides": 2,
        "banderoles": 2,
        "track_rank": 1,
        "round": 4,
        # The start gives 8, the villa 5, and five leftovers 2.
        "score": 15,
    }.items(),
)
def test_a_count_has_its_value(count, expected):
    ability = {"when": {"at": "game_end"}, "reward": {"points": {"per": count}}}
    game = edited({"rules.abilities.it": ability, "frames": {"bare": {"goals": [], "count": 8}}})
    assert ended(DISTRICT, game, fish=2, herbs=3).points()["earned"][0] == expected


def test_the_score_that_counts_leaves_out_secret_cards():
    game = edited({"features.market.reward": {"coins": {"per": "score"}}})
    start = before_placing("market", game=game)
    start["players"][0]["fountain_cards"] = ["market"]
    start["fountain_deck"].remove({"card": "market", "known_to": None})
    assert goods(play(game.state_from_dict(start), "place c3 north")) == {"coins": 8}


# Order and timing


def test_all_features_of_a_tile_count_before_any_pays():
    game = edited(
        {
            "features.pond.reward": {"coins": {"per": "landscapes"}},
            "light_tiles.pond_farm.sides": "pond . farm .",
        }
    )
    district = "c2 market north, c3 market north, c4 market north"
    district += ", d2 pond_end south, d4 farm_end north"
    state = play(placing("pond_farm", district, game=game), "place d3 north")
    assert goods(state) == {"coins": 2, "chickens": 1}


def test_a_merchants_reward_is_worked_out_after_its_trade():
    game = edited({"features.merchant.reward": {"points": {"per": "coins"}}})
    state = placing("dark_merchant", "c3 merchant_end east", game=game, fish=3, coins=1)
    assert play(state, "place d3 west").points()["earned"] == [4, 0]


def test_an_ability_is_judged_for_all_owners_before_it_helps_any():
    last = {
        "when": {"at": "scoring_start"},
        "requires": {"steps": "fewest"},
        "reward": {"steps": 5},
    }
    game = with_abilities(last=last)
    start = before_placing("market", game=game)
    start["players"][0]["track"] = 1
    state = play(game.state_from_dict(start), "store")
    # The 2nd seat is served first, and overtakes. It then also scores first.
    assert (state.points()["track"], state.current_player) == ([1, 5], 1)


def test_abilities_that_move_discs_come_to_an_end():
    race = {"when": {"reach": list(range(1, 21)), "by": "opponent"}, "reward": {"steps": 1}}
    state = placing("market", "c3 bakery north, d3 bakery north", game=with_abilities(race=race))
    assert play(state, "place e3 north").points()["track"] == [20, 20]


@pytest.mark.parametrize(
    ("once", "coins"),
    [(False, [4, 4, 4]), (True, [1, 1, 1]), ({"players": 2}, [1, 1, 0]), ("game", [1, 0, 0])],
)
def test_once_serves_so_many_players_in_turn_order(once, coins):
    game = ms.load("carpe-diem", players=3, changes={"rules.abilities.it": INCOME | {"once": once}})
    state = game.new_state(1)
    while not state.is_terminal:
        steps = legal(state)
        state.apply(next((it for it in steps if it in ("store", PAY_NOTHING)), steps[0]))
    assert of_all(state, "coins") == coins
    assert game.state_from_dict(state.to_dict()).to_dict() == state.to_dict()
    entries = dict(zip(game.observation_names, state.observation(0), strict=True))
    flags = [entries.get(f"p{seat}.spent.rules.abilities.it") for seat in range(3)]
    assert flags == (coins if once else [None] * 3)


def test_an_ability_with_once_does_not_set_itself_off():
    leap = {"when": {"reach": [1, 2, 3], "by": "anyone"}, "once": True, "reward": {"steps": 1}}
    state = placing("market", "c3 bakery north, d3 bakery north", game=with_abilities(leap=leap))
    assert play(state, "place e3 north").points()["track"] == [2, 1]


def test_a_position_cannot_have_spent_more_than_once_allows():
    game = with_abilities(it=INCOME | {"once": "game"})
    start = game.new_state(1).to_dict()
    start["players"][1]["spent"] = ["rules.abilities.it"]
    with pytest.raises(ms.InputError, match="more players have spent"):
        game.state_from_dict(start)


def test_unnamed_wares_are_stolen_after_the_named_ones():
    game = with_abilities(it={"when": {"after": "store"}, "steal": {"wares": 2, "fish": 2}})
    start = before_placing("market", game=game)
    start["players"][1]["goods"] |= {"fish": 3, "herbs": 3, "coins": 5}
    assert goods(play(game.state_from_dict(start), "store")) == {"fish": 2, "herbs": 2}


def test_a_fare_and_a_penalty_set_abilities_off():
    game = with_abilities(
        toll={"when": {"after": "fare", "by": "opponent"}, "reward": {"coins": 1}},
        comfort={"when": {"after": "penalty", "phases": [4]}, "reward": {"herbs": 1}},
        too_early={"when": {"after": "penalty", "phases": [3]}, "reward": {"fish": 1}},
    )
    assert of_all(play(taking([2, 4, 7], game, bread=1), "take 2a"), "coins") == [0, 0]
    assert of_all(play(taking([2, 4, 7], game, bread=1), "take 4a"), "coins") == [0, 1]
    assert goods(play(scoring("pond", "farm", game=game), PAY_NOTHING)) == {"herbs": 1}


@pytest.mark.parametrize(
    ("price", "left"),
    [
        ({"pay": {"wares": 3}}, {"grapes": 1, "fish": 2, "herbs": 2, "coins": 1}),
        ({"pay_different": 3}, {"fish": 3, "herbs": 2, "coins": 1}),
        ({"pay_same": 5}, {"grapes": 1, "herbs": 3}),
    ],
)
def test_unnamed_wares_come_from_the_largest_holdings(price, left):
    game = edited({"cards.mine": {"deck": "a", "reward": {}, **price}})
    state = scoring("mine", "pond", game=game, grapes=1, fish=4, herbs=3, coins=1)
    assert goods(play(state, "pay wares x1 bread x0")) == left


def test_without_its_condition_only_bread_makes_a_set():
    game = edited({"cards.fish_1.requires": {"villa": 1}})
    state = scoring("fish_1", "pond", game=game, fish=2, bread=3)
    assert legal(state) == [PAY_NOTHING, "pay wares x0 bread x1"]


def test_a_tile_with_terms_is_a_step_of_its_own():
    market = {"building": "market", "count": 2}
    game = edited(
        {
            "dark_tiles.rich": market | {"reward": {"fish": 1}},
            "dark_tiles.plain": market | {"reward": {}},
        }
    )
    side_row = ["dark_market", "rich", "rich", "plain"]
    state = placing("dark_craftsman", "c3 craftsman_end east", side_row, game)
    assert legal(play(state, "place d3 west")) == ["take side 1", "take side 2"]


def test_a_building_that_acts_as_a_fountain_draws_cards_and_is_no_fountain():
    changes = {
        "features.oracle": {"building": True, "acts_as": "fountain"},
        "light_tiles.oracle": {"building": "oracle"},
    }
    state = play(placing("oracle", game=edited(changes)), "place c3 north")
    assert len(own(state)["fountain_cards"]) == 2
    entries = dict(zip(state.game.observation_names, state.observation(0), strict=True))
    assert (entries["p0.owns.oracle"], entries["p0.owns.fountain"]) == (1, 0)


def test_a_smaller_board_lies_in_the_top_left_corner():
    game = edited({"boards.board_1.rows": ["...", "...", "..S"]})
    assert {
        step.split()[1] for step in legal(placing("market", "c3 bakery north", game=game))[1:]
    } == {*("b3", "c2")}
    assert any("smaller than the frame" in it for it in game.pack.check()["warnings"])


# Errors and warnings

TEMPLE = {"building": True}
INCOME = {"when": {"at": "phase_start"}, "reward": {"coins": 1}}


@pytest.mark.parametrize(
    "changes",
    [
        {"rules.start_points.5p": [8, 9, 10, 11, 12]},
        {"grid.1p": {"rows": ["xx"], "draw": {"a": 2}}},
        {"features.pond.reward.olives": 1},
        {"wares.olives": {"points": 1}},
        {"cards.fish_1.pay.silk": 1},
        {"features.forest": {"reward": {"herbs": 1}, "goal_points": 4}},
        {"light_tiles.pond_end.sides": "forest . . ."},
        {"light_tiles.pond_end.sides": "wild . . ."},
        {"light_tiles.pond_end.wild": True},
        {"cards.fish_1.deck": "e"},
        {"grid.2p.draw.e": 1},
        {"boards.board_1.rows": ["S......", "......."]},
        {"boards.board_1.rows": ["S.", *[".."] * 6]},
        {"rules.abilities.it": INCOME | {"pay": {"fish": 1}}},
        {"rules.abilities.it": INCOME | {"optional": True}},
        {"features.grove": {"landscape": True}},
        {"features.barracks": {"dwelling": True}},
        {"fountain_cards.pond.abilities.it": INCOME},
    ],
)
def test_what_is_out_of_reach_is_refused_in_words_that_say_so(changes):
    with pytest.raises(ms.PackError, match="out of reach") as raised:
        edited(changes)
    assert "did you mean" not in str(raised.value)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"light_tiles.it": {"building": "temple"}}, "`features.temple = { building = true }`"),
        ({"rules.income": {"coins": 1}}, "write it as an ability"),
        ({"rules.abilities.it": INCOME | {"when": {"at": "round_start"}}}, '"phase_start"'),
        ({"features.market.reward.coins": -1}, "`lose`"),
        ({"fountain_cards.pond.feature": "chimneys"}, '`per = "chimneys"`'),
        ({"fountain_cards.gardn.points": 3}, "did you mean `garden`?"),
        ({"cards.fish_1.max_sets": 1}, "`at_most`"),
        ({"cards.fish_1.pay.any": 1}, "`pay_different = 3`"),
        ({"cards.fish_1.reward.vp": 1}, "called `points`"),
        ({"cards.pond.own.roofs": 1}, "no count of this pack"),
        ({"cards.pond.own.chimneyss": 1}, "did you mean `chimneys`?"),
        ({"cards.pond.reward.points": {"per": "neighbours"}}, "a count of one feature or tile"),
        (
            {"features.pond.reward.points": {"per": "size", "of": "opponent"}},
            "an opponent has no `size`",
        ),
        (
            {
                "rules.abilities.x": {
                    "when": {"after": "place"},
                    "requires": {"size": "most"},
                    "reward": {"coins": 1},
                }
            },
            "an opponent has no `size`",
        ),
        ({"cards.fish_1.pay_different": 2}, "only one of named wares"),
        ({"features.coins": TEMPLE}, "already means something"),
        ({f"features.{id}": TEMPLE for id in ("a", "b", "c", "d")}, "at most 3 new buildings"),
        ({"features.market.acts_as": "craftsman"}, "only a new building"),
        ({"fountain_cards.pond.per": "steps"}, "`feature` or `per`, not both"),
        ({"boards.board_1.bonuses.g1": {"coins": 1}}, "no cell"),
        ({"rules.abilities.it": {"when": {"at": "phase_start"}}}, "needs a `reward`"),
        ({"rules.abilities.it": INCOME | {"when": {}}}, "exactly one of"),
        ({"rules.abilities.it": INCOME | {"when": {"at": "game_end"}}}, "only `reward.points`"),
        ({"rules.abilities.it": INCOME | {"seats": [4]}}, "from 0 to 3"),
        ({"rules.abilities.it": INCOME | {"once": 2}}, "{ players = 2 }"),
        ({"rules.abilities.it": INCOME | {"once": True, "reward": {"points": [6, 3]}}}, "a sum"),
        ({"rules.abilities.it": INCOME | {"reward": {"wares": 1}}}, "name the wares"),
        ({"rules.abilities.it": INCOME | {"when": {"complete": "line"}}}, '`complete = "row"`'),
        ({"rules.penalty": [2, 3, 4, 5]}, '[1, { per = "round" }]'),
        ({"events.it": {"reward": {"fish": 1}}}, "phases = [2]"),
        ({"cards.pond.requires.points": "fewest"}, "`score`"),
        ({"cards.pond.requires.pond": {"at_least": 4, "most": True}}, '`once = "game"`'),
        ({"cards.pond.requires.size": 4}, "`villa_min_size_4`"),
        ({"cards.pond.own.villa": {"size": 4}}, "`villa_min_size_4 = 1`"),
    ],
)
def test_an_error_says_what_to_write_instead(changes, message):
    with pytest.raises(ms.PackError) as raised:
        edited(changes)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"features.temple": TEMPLE}, "no temple can ever be completed"),
        ({"cards.pond.requires.steps": 21}, "cards.pond can never be met"),
        ({"fountain_cards.it": {"per": "round", "every": 5, "points": 1}}, "can never score"),
        ({"rules.abilities.it": INCOME | {"when": {"reach": 21}}}, "it can never apply"),
        ({"boards.board_1.rows": ["S.#..."] + ["..#..."] * 5}, "no tile can reach d1"),
    ],
)
def test_check_warns_of_new_words_that_can_do_nothing(changes, warning):
    assert any(warning in each for each in edited(changes).pack.check()["warnings"])


# All that is downstream


def test_only_a_pack_that_can_earn_points_has_that_source(mixed):
    assert list(mixed.new_state(1).points()) == [*GAME.new_state(1).points(), "earned"]
    plain = with_abilities(income=INCOME).new_state(1)
    assert "earned" not in plain.points()
    assert "earned" not in own(plain)


def test_new_entries_of_an_observation_follow_the_built_in_ones(mixed):
    usual = len(GAME.observation_names)
    assert mixed.observation_names[:usual] == GAME.observation_names
    assert {"p1.earned", "p0.d1.blocked", "grid.b1.penalty", "held.number"} <= {
        *mixed.observation_names[usual:]
    }


def test_a_table_is_followed_whatever_its_boards_give(mixed):
    results = mixed.simulate(scaled(quick=6, full=100), "greedy", seed=1)
    boards = set()
    for row in range(len(results)):
        played = results.replay(row)
        assert follow(played, seat=row % 2).state.scores() == played.scores()
        boards |= {player["board"] for player in played.to_dict()["players"]}
    assert "board_1" in boards


def test_an_agent_goes_for_what_a_new_building_gives():
    def temples_taken(points):
        changes = {
            "features.temple": TEMPLE | {"reward": {"points": points}},
            "light_tiles.temple": {"building": "temple", "count": 8},
        }
        results = edited(changes).simulate(10, ["greedy", "random"], seed=1)
        return sum(results.replay(row).points()["earned"][0] for row in range(10)) / points

    assert temples_taken(9) > 20
    assert temples_taken(-9) == 0


def test_every_component_has_its_rule_in_words(mixed):
    texts = {key: entry.text for key, entry in catalogue(mixed).entries.items()}
    assert texts["light_tiles.temple"] == "Shows a temple, which gives 2 VP."
    assert texts["cards.skyline"] == "Gain 8 VP if you have the most chimneys."
    assert texts["cards.fish_stall"] == (
        "For each set of 1 market that you own and 1 fish that you pay, gain 6 VP."
    )
    assert texts["cards.edict"].endswith("With no set, lose 8 VP.")
    assert texts["fountain_cards.chimneys"] == "At the end, gain 1 VP for every 2 chimneys."
    assert texts["light_tiles.grand_villa"].endswith("pay 2 coins and gain 1 track step.")
    assert "Start with 1 bread and 1 track step." in texts["boards.board_1"]
    assert "Income: At the start of each phase, gain 1 coin." in mixed.pack.text()


def test_pictures_show_new_buildings_and_blocked_cells(mixed):
    sheet = mixed.pack.svg()
    assert ">temple<" in sheet
    assert sheet.count("No tile can go here") == 5
    for state in some_states(mixed, seed=1, every=25):
        assert "Income" in state.svg()
        assert "Income" in state.text()


def test_every_lever_and_every_redrawn_pack_is_valid(mixed):
    changes = {
        "cards.pond.reward.points": [{"per": "round"}, 1],
        "cards.pond.source": "reconstructed",
        "cards.tribute.source": "reconstructed",
        "fountain_cards.rich": {"points": {"per": "coins"}, "source": "reconstructed"},
    }
    game = ms.load("carpe-diem", pack=mixed.pack, changes=changes)
    listed = catalogue(game)
    entries = [entry for entry in listed.entries.values() if entry.is_edited]
    levers = [lever for it in entries for lever in (it.weaker, it.stronger) if lever]
    assert "cards.pond.reward.points[0].times" in {lever.key for lever in levers}
    edits = [{lever.key: lever.values()[-1]} for lever in levers if lever.values()]
    edits += [listed.redraw(random.Random(seed)) for seed in range(6)]
    for edit in edits:
        assert ms.load("carpe-diem", pack=game.pack, changes=edit).pack.hash != game.pack.hash


def test_a_redrawn_pack_stays_within_the_limit_of_tiles():
    # With these, the pack has as many light tiles as it may.
    game = edited({"light_tiles.more": {"building": "market", "count": 160 - 84}})
    for seed in range(3):
        changes = catalogue(game).redraw(random.Random(seed))
        assert ms.load("carpe-diem", pack=game.pack, changes=changes).pack.hash != game.pack.hash


def test_rebalancing_turns_only_the_numbers_that_a_card_has(mixed):
    entries = catalogue(mixed).entries
    assert entries["cards.skyline"].costs is None
    assert entries["cards.variety"].costs == ({"cards.variety.pay_different": 3}, 1, 4)
