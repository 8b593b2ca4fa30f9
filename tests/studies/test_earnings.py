"""What each component earns, set against what the games' results say."""

import polars as pl
import pytest

import meeplesim as ms
from meeplesim import studies


def row_of(table, key):
    return table.row(by_predicate=pl.col("component") == key, named=True)


@pytest.mark.parametrize("agent", ["random", "greedy"])
@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(
    ("kind", "point_source"),
    [("cards", "cards"), ("frames", "frames"), ("fountain_cards", "fountains")],
)
def test_the_earnings_of_a_kind_sum_to_its_point_source(kind, point_source, players, agent):
    game = ms.load("carpe-diem", players, changes={"cards.pond.reward.points": 9})
    table = studies.earnings(game, 48, agent, seed=1, adapt=False).table
    points = game.simulate(48, agent, seed=1).points[point_source]
    assert table.filter(kind=kind)["points_a_game"].sum() == pytest.approx(points.sum(1).mean())


def test_a_card_worth_nothing_is_dead_and_no_other_is():
    game = ms.load("carpe-diem", changes={"cards.pond.reward.points": 0})
    found = studies.earnings(game, 1200, "greedy:member=0", seed=1, adapt=False)
    assert found.table.filter("is_dead")["component"].to_list() == ["cards.pond"]
    assert "Dead, since they hardly ever bring anything: Pond." in found.sentences
    pond = row_of(found.table, "cards.pond")
    penalty = game.pack["rules.penalty"]
    assert pond["points"] == pytest.approx(-penalty * pond["fined"])
    assert pond["spread"] == pytest.approx(penalty * (pond["fined"] * (1 - pond["fined"])) ** 0.5)


def test_a_room_yields_what_its_effect_gives_less_what_it_takes():
    effect = {"pay": {"wood": 1}, "gain": {"gold": 2}}
    changes = {"rooms.tunnel.effect": effect, "rules.caps.gold": 99}
    found = studies.earnings(ms.load("cave-vs-cave", changes=changes), 2000, "random", seed=1)
    tunnel = row_of(found.table, "rooms.tunnel")
    assert tunnel["uses"] > 0
    assert (tunnel["points"], tunnel["spread"]) == (2, 0)
    assert tunnel["yields"] == "+2.0 gold, -1.0 wood"


def test_a_blue_room_is_used_each_time_that_it_is_set_off():
    room = {"color": "blue", "cost": {}, "points": 1, "walls": "OOOO"}
    room |= {"when": {"after": "dig"}, "effect": {"gain": {"gold": 1}}}
    changes = {"rooms.vein": room, "rooms.stall.enabled": False, "rules.caps.gold": 99}
    found = studies.earnings(ms.load("cave-vs-cave", changes=changes), 2000, "random", seed=1)
    vein = row_of(found.table, "rooms.vein")
    assert vein["uses"] > 0
    assert vein["points"] == 1


@pytest.mark.parametrize("games", [2, 16, 200])
def test_intervals_cover_with_few_games(games):
    game = ms.load("carpe-diem")
    truth = studies.earnings(game, 20_000, "random", seed=0).table.select(
        "component", truth="points"
    )
    rows = pl.concat(studies.earnings(game, games, "random", seed).table for seed in range(1, 9))
    rows = rows.drop_nulls("low").join(truth, on="component")
    assert rows["truth"].is_between(rows["low"], rows["high"]).mean() >= 0.93
