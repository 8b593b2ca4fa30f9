"""Each edit of Cave vs Cave gets its right answer."""

import re

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._model.weights import matches_of
from tests.edits.support import (
    SEED,
    picks_a_game,
    share_of_games_with,
    slow,
    strength_of,
    usage,
    usage_of,
)
from tests.support.counts import scaled

BUILT_IN = ms.load("cave-vs-cave")
# A game has eight rounds.
NEARLY_EVERY_ROUND = 7.8
FAIR = {
    "stage": 1,
    "parts": [
        {"dig": {"dig": 1}},
        {"furnish": {"furnish": 1}},
        {"wood": {"gain": {"wood": 2}}},
    ],
}
JACKPOT = {"stage": 1, "parts": [{"gold": {"gain": {"gold": 4}}}]}
GOLD_MINE = {"gain": {"gold": 3}}


def cave(changes, players=2):
    return ms.load("cave-vs-cave", players, changes=changes)


def mean_score(game):
    return game.simulate(2000, "greedy", seed=SEED).scores.mean()


# Tiles


def test_untrained_agents_take_a_tile_that_does_everything_and_one_that_gives_gold():
    for name, tile in {"fair": FAIR, "jackpot": JACKPOT}.items():
        game = cave({f"tiles.{name}": tile})
        assert picks_a_game(game, f"tiles.{name}") > NEARLY_EVERY_ROUND
        state = game.new_state(seed=SEED)
        assert state.hint(seed=SEED)[0] == f"take {name}"
        assert state.analyse()[0]["name"] == f"take {name}"


@slow
@pytest.mark.parametrize(
    ("name", "tile", "least_loss"), [("fair", FAIR, 0.45), ("jackpot", JACKPOT, 0.38)]
)
def test_a_study_finds_a_new_tile_overwhelming(name, tile, least_loss):
    game = cave({f"tiles.{name}": tile})
    assert strength_of(game, f"tiles.{name}")["win_share_lost"] > least_loss
    # A tile that is taken in each of the eight rounds has a mean round of 4.5.
    row = usage_of(game, f"tiles.{name}")
    assert row["taken"] > 0.99
    assert row["round"] == pytest.approx(4.5, abs=0.05)


def test_a_tile_that_was_banned_in_training_is_still_played_through():
    game = cave({"tiles.fair": FAIR})
    training = ms.train(game, 20, start="greedy:member=0", without=["tiles.fair"], seed=2)
    # Otherwise the start would be kept, and this would show nothing of training.
    assert matches_of(training.weights)[0]["improved"]
    assert picks_a_game(game, "tiles.fair", training.agent()) > NEARLY_EVERY_ROUND


@slow
def test_the_market_of_the_manual_is_tried_and_judged():
    sell = {"pay": {"wood": 2}, "gain": {"gold": 2}}
    buy = {"pay": {"gold": 1}, "gain": {"wood": 3}}
    parts = [{"sell": sell, "buy": buy}, {"rooms": {"use": 1}}]
    game = cave({"tiles.market": {"stage": 1, "parts": parts}})
    assert usage_of(game, "tiles.market")["taken"] > 0.5
    # It is a modest tile, but being denied it must not clearly help.
    assert strength_of(game, "tiles.market")["high"] > 0


@slow
def test_a_report_opens_by_calling_a_useless_tile_really_weak():
    swindle = {"stage": 1, "parts": [{"buy": {"pay": {"gold": 3}, "gain": {"wood": 1}}}]}
    found = usage(cave({"tiles.swindle": swindle}))
    assert found.sentences[0].startswith("The changed Swindle is really weak.")


@slow
def test_a_late_tile_that_uses_every_room_is_strong():
    festival = {"stage": 2, "parts": [{"use": {"use": 6}}]}
    assert strength_of(cave({"tiles.festival": festival}), "tiles.festival")["low"] > 0.25


@slow
def test_a_solo_player_lives_off_a_new_tile():
    game = cave({"tiles.fair": FAIR}, players=1)
    assert strength_of(game, "tiles.fair")["points_lost_low"] > 10


# Rooms


def test_a_study_finds_that_a_warehouse_which_gives_gold_is_strong():
    game = cave({"rooms.warehouse.effect": GOLD_MINE})
    assert share_of_games_with(game, "rooms.warehouse") > scaled(quick=0.6, full=0.75)
    assert strength_of(game, "rooms.warehouse")["win_share_lost"] > 0.25


@slow
def test_a_new_room_that_gives_gold_is_strong():
    mint = {"cost": {"wood": 1}, "points": 1, "walls": "RO-O", "effect": GOLD_MINE}
    game = cave({"rooms.mint": mint})
    assert share_of_games_with(game, "rooms.mint") > 0.7
    assert strength_of(game, "rooms.mint")["win_share_lost"] > 0.25


@slow
def test_being_denied_a_room_that_has_lost_its_effect_does_not_help():
    game = cave({"rooms.sacrificial_altar.effect": {"gain": {"food": 1}}})
    row = strength_of(game, "rooms.sacrificial_altar")
    assert row["high"] > 0
    assert row["win_share_lost"] < 0.08


@slow
def test_a_new_blue_room_that_pays_for_furnishing_is_strong():
    guild = {
        "color": "blue",
        "start": True,
        "cost": {"stone": 1},
        "points": 0,
        "walls": "RO-O",
        "when": {"after": "furnish"},
        "effect": {"gain": {"gold": 2}},
    }
    game = cave({"rooms.guild": guild})
    assert share_of_games_with(game, "rooms.guild") > 0.9
    assert strength_of(game, "rooms.guild")["low"] > 0.2


@slow
def test_a_report_opens_by_calling_a_room_that_costs_points_really_weak():
    found = usage(cave({"rooms.grindstone.points": -12}))
    assert found.sentences[0].startswith("The changed Grindstone is really weak")


@slow
def test_a_cheap_treasure_that_needs_four_walls_is_worth_building_them():
    game = cave({"rooms.secret_chamber.points": 25})
    assert share_of_games_with(game, "rooms.secret_chamber") > 0.8
    assert strength_of(game, "rooms.secret_chamber")["low"] > 0.25


# Places in the pack


@slow
def test_deleting_a_room_is_like_disabling_it(tmp_path):
    path = tmp_path / "no-tunnel.toml"
    path.write_text(re.sub(r"\[rooms\.tunnel\].*?\n\n", "", BUILT_IN.pack.export(), flags=re.S))
    deleted = ms.load("cave-vs-cave", pack=path)
    assert "rooms.tunnel" not in deleted.components
    disabled = cave({"rooms.tunnel.enabled": False})
    assert mean_score(deleted) == pytest.approx(mean_score(disabled), abs=0.4)


@slow
def test_the_order_of_the_rooms_does_not_matter(tmp_path):
    head, *rooms = re.split(r"(?=\[rooms\.)", BUILT_IN.pack.export())
    path = tmp_path / "reversed.toml"
    path.write_text(head + "\n".join(reversed(rooms)))
    reversed_rooms = ms.load("cave-vs-cave", pack=path)
    assert mean_score(reversed_rooms) == pytest.approx(mean_score(BUILT_IN), abs=0.4)


# The scale of points


@slow
@pytest.mark.parametrize(("factor", "games"), [(2, 100), (10, 500), (10, 10_000)])
def test_training_never_weakens_at_any_scale_of_points(factor, games):
    rooms = BUILT_IN.pack["rooms"]
    game = cave({f"rooms.{name}.points": factor * room["points"] for name, room in rooms.items()})
    start = "greedy:member=0"
    trained = ms.train(game, games, start=start, seed=SEED).agent()
    share = ms.arena(game, [trained, start], 4000, seed=SEED)["rows"][0]["win_share"]
    assert share["high"] > 0.5
    if games > 1000:
        assert share["low"] > 0.5


@slow
def test_a_comparison_sees_that_a_dearer_room_is_built_less():
    dearer = cave({"rooms.parlor.cost": {"stone": 4, "gold": 3}})
    table = studies.compare(BUILT_IN, dearer, 2000, seed=SEED).table
    assert table.filter(group="picks")["metric"][0] == "picks of rooms.parlor"
    assert table.filter(metric="picks of rooms.parlor")["high"].item() < -0.3
