"""Each edit of Cave vs Cave gets its right answer."""

import re

import pytest

import meeplesim as ms
from meeplesim import studies
from tests.edits.support import AGENT, QUICK_GAMES, SEED, picks_a_game, strength_of, usage, usage_of
from tests.support.counts import scaled

BUILT_IN = ms.load("cave-vs-cave")
# A game has eight rounds.
NEARLY_EVERY_ROUND = 7.8
GAMES_FOR_A_SMALL_LOSS = 3000
FAIR = {
    "stage": 1,
    "parts": [
        {"dig": {"dig": 1}},
        {"furnish": {"furnish": 1}},
        {"wood": {"gain": {"wood": 2}}},
    ],
}
JACKPOT = {"stage": 1, "parts": [{"gold": {"gain": {"gold": 4}}}]}
MARKET = {
    "stage": 1,
    "parts": [
        {
            "sell": {"pay": {"wood": 2}, "gain": {"gold": 2}},
            "buy": {"pay": {"gold": 1}, "gain": {"wood": 3}},
        },
        {"rooms": {"use": 1}},
    ],
}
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
        # Playouts find the first dig as good an opening as the gold.
        rivals = ["take excavation"] if name == "jackpot" else []
        assert state.hint(seed=SEED)[0] in [f"take {name}", *rivals]
        assert f"take {name}" in [step["name"] for step in state.analyse()[: 1 + len(rivals)]]


@pytest.mark.parametrize(
    ("name", "tile", "least_loss"),
    [("fair", FAIR, 0.45), ("jackpot", JACKPOT, scaled(quick=0.3, full=0.38))],
)
@pytest.mark.slow
def test_a_study_finds_a_new_tile_overwhelming(name, tile, least_loss):
    game = cave({f"tiles.{name}": tile})
    assert strength_of(game, f"tiles.{name}")["win_share_lost"] > least_loss
    # A tile that is taken in each of the eight rounds has a mean round of 4.5.
    row = usage_of(game, f"tiles.{name}")
    assert row["taken"] > 0.99
    assert row["round"] == pytest.approx(4.5, abs=scaled(quick=0.1, full=0.05))


def test_a_tile_that_was_banned_in_training_is_still_played_through():
    game = cave({"tiles.fair": FAIR})
    training = ms.train(game, 20, start="greedy:member=0", without=["tiles.fair"], seed=2)
    # Otherwise the start would be kept, and this would show nothing of training.
    assert training.summary()["matches"][0]["improved"]
    assert picks_a_game(game, "tiles.fair", training.agent()) > NEARLY_EVERY_ROUND


@pytest.mark.slow
def test_the_market_of_the_manual_is_tried():
    # Members that learn this pack from nothing take it in 86% of games.
    row = usage_of(cave({"tiles.market": MARKET}), "tiles.market")
    assert row["in_games"] > scaled(quick=0.5, full=0.6)


@pytest.mark.slow
def test_the_market_of_the_manual_is_missed():
    # Members that learn this pack from nothing lose 0.6 VP without it, and 3.9% of games.
    # Adapted ones lose 0.35 VP, which the usual games measure only to within 0.16.
    game = cave({"tiles.market": MARKET})
    row = strength_of(game, "tiles.market", GAMES_FOR_A_SMALL_LOSS, full_games=16_000)
    assert row["points_lost_low"] > 0.2


def test_a_report_opens_by_calling_a_useless_tile_really_weak():
    swindle = {"stage": 1, "parts": [{"buy": {"pay": {"gold": 3}, "gain": {"wood": 1}}}]}
    found = usage(cave({"tiles.swindle": swindle}))
    assert found.sentences[0].startswith("The changed Swindle is really weak.")


def test_a_late_tile_that_uses_every_room_is_strong():
    festival = {"stage": 2, "parts": [{"use": {"use": 6}}]}
    row = strength_of(cave({"tiles.festival": festival}), "tiles.festival")
    assert row["low"] > scaled(quick=0.12, full=0.25)


@pytest.mark.slow
def test_a_solo_player_lives_off_a_new_tile():
    game = cave({"tiles.fair": FAIR}, players=1)
    assert strength_of(game, "tiles.fair")["points_lost_low"] > 10


# Rooms


@pytest.mark.slow
def test_a_study_finds_that_a_warehouse_which_gives_gold_is_strong():
    game = cave({"rooms.warehouse.effect": GOLD_MINE})
    assert usage_of(game, "rooms.warehouse")["in_games"] > scaled(quick=0.6, full=0.75)
    assert strength_of(game, "rooms.warehouse")["win_share_lost"] > scaled(quick=0.2, full=0.25)


def test_a_new_room_that_gives_gold_is_strong():
    mint = {"cost": {"wood": 1}, "points": 1, "walls": "RO-O", "effect": GOLD_MINE}
    game = cave({"rooms.mint": mint})
    assert usage_of(game, "rooms.mint")["in_games"] > scaled(quick=0.6, full=0.7)
    assert strength_of(game, "rooms.mint")["win_share_lost"] > scaled(quick=0.2, full=0.25)


@pytest.mark.slow
def test_a_room_that_has_lost_its_effect_is_missed_only_a_little():
    game = cave({"rooms.sacrificial_altar.effect": {"gain": {"food": 1}}})
    row = strength_of(game, "rooms.sacrificial_altar", GAMES_FOR_A_SMALL_LOSS)
    # It is still worth 7 VP. Without it, members that learn this pack from nothing lose half a VP
    # and 5% of games. Without the printed altar they lose 14% of games.
    assert row["points_lost_low"] > 0
    assert row["points_lost"] < 1
    assert row["win_share_lost"] < 0.08


@pytest.mark.slow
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
    assert usage_of(game, "rooms.guild")["in_games"] > 0.9
    assert strength_of(game, "rooms.guild")["low"] > 0.2


@pytest.mark.slow
def test_a_report_opens_by_calling_a_room_that_costs_points_really_weak():
    found = usage(cave({"rooms.grindstone.points": -12}))
    assert found.sentences[0].startswith("The changed Grindstone is really weak")


@pytest.mark.slow
def test_a_cheap_treasure_that_needs_four_walls_is_worth_building_them():
    game = cave({"rooms.secret_chamber.points": 25})
    row = usage_of(game, "rooms.secret_chamber")
    assert row["in_games"] > scaled(quick=0.7, full=0.8)
    # The printed room is built in nearly as many games, but at only 11% of the chances.
    assert row["pick_rate"] > 0.15
    assert strength_of(game, "rooms.secret_chamber")["low"] > 0.25


# Places in the pack


def test_deleting_a_room_is_like_disabling_it(tmp_path):
    path = tmp_path / "no-tunnel.toml"
    path.write_text(re.sub(r"\[rooms\.tunnel\].*?\n\n", "", BUILT_IN.pack.export(), flags=re.S))
    deleted = ms.load("cave-vs-cave", pack=path)
    assert "rooms.tunnel" not in deleted.components
    disabled = cave({"rooms.tunnel.enabled": False})
    assert mean_score(deleted) == pytest.approx(mean_score(disabled), abs=0.4)


def test_the_order_of_the_rooms_does_not_matter(tmp_path):
    head, *rooms = re.split(r"(?=\[rooms\.)", BUILT_IN.pack.export())
    path = tmp_path / "reversed.toml"
    path.write_text(head + "\n".join(reversed(rooms)))
    reversed_rooms = ms.load("cave-vs-cave", pack=path)
    assert list(reversed_rooms.pack["rooms"]) == list(BUILT_IN.pack["rooms"])[::-1]
    assert mean_score(reversed_rooms) == pytest.approx(mean_score(BUILT_IN), abs=0.4)


# The scale of points


@pytest.mark.parametrize(("factor", "games"), [(2, 100), (10, 500), (10, 10_000)])
@pytest.mark.slow
def test_training_never_weakens_at_any_scale_of_points(factor, games):
    rooms = BUILT_IN.pack["rooms"]
    game = cave({f"rooms.{name}.points": factor * room["points"] for name, room in rooms.items()})
    start = "greedy:member=0"
    trained = ms.train(game, games, start=start, seed=SEED).agent()
    share = ms.arena(game, [trained, start], 4000, seed=SEED)["rows"][0]["win_share"]
    assert share["high"] > 0.5
    if games > 1000:
        assert share["low"] > 0.5


@pytest.mark.slow
def test_a_comparison_sees_that_a_dearer_room_is_built_less():
    dearer = cave({"rooms.parlor.cost": {"stone": 4, "gold": 3}})
    games = scaled(quick=QUICK_GAMES, full=2000)
    table = studies.compare(BUILT_IN, dearer, games, AGENT, SEED).table
    assert table.filter(group="picks")["metric"][0] == "picks of rooms.parlor"
    assert table.filter(metric="picks of rooms.parlor")["high"].item() < -0.3


def test_a_room_that_is_hardly_built_is_hardly_missed_although_every_game_shows_it():
    """A ban must not upset the agents by itself. Hiding the Tunnel would cost them 0.5 VP."""
    found = studies.strength(BUILT_IN, 4000, seed=1, components="rooms.tunnel", training=0)
    assert found.table["points_lost"].item() < 0.3
