"""Leans: that agents follow them, that they change no score, and what is said of them."""

import json

import polars as pl
import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._sim.training import Lean
from meeplesim.studies._asking import open_experiment
from meeplesim.studies._measure.training import trained
from meeplesim.studies._present.strategies import Strategies, present_strategies
from tests.support.counts import scaled
from tests.support.planted import WRECKING

CAVE = ms.load("cave-vs-cave")
CARPE = ms.load("carpe-diem")
ONE_MEMBER = "greedy:member=0"


def by_strategy(found):
    return {row["strategy"]: row for row in found.table.rows(named=True)}


@pytest.mark.parametrize(("factor", "better"), [(2, "towards villas"), (0, "away from villas")])
@pytest.mark.slow
def test_the_villa_table_decides_which_lean_is_better(factor, better):
    table = [factor * points for points in CARPE.pack["villas.points"]]
    game = ms.load(CARPE.id, changes={"villas.points": table})
    options = scaled(quick={"games": 800, "agents": ONE_MEMBER, "training": 400}, full={})
    first, second = studies.strategies(game, seed=1, sources="villas", **options).table.to_dicts()
    assert first["strategy"] == better
    assert first["margin"] > second["margin_high"]
    assert (second["has_leaned"] is None) == (factor == 0)


@pytest.mark.parametrize("players", [1, 2])
def test_a_seat_leans_both_ways_on_a_source_and_on_a_group(players):
    game = ms.load(CAVE.id, players)
    groups = {"walls": ["tiles.masonry"], "stores": "rooms.*store*"}
    found = studies.strategies(game, 300, ONE_MEMBER, seed=1, sources="gold", components=groups)
    rows = by_strategy(found)
    for aim in ("gold", *groups):
        towards, away = rows[f"towards {aim}"], rows[f"away from {aim}"]
        assert towards["usual"] == pytest.approx(away["usual"])
        assert away["amount"] < away["usual"] < towards["amount"]
    assert "dominates" not in found.table["verdict"]
    assert rows["towards gold"]["margin_high"] < 0


def test_a_lean_finds_what_the_usual_agent_has_missed():
    """An agent that has learned these two rooms in a game without walls takes them for useless."""
    pair, changes = WRECKING
    game = ms.load(CAVE.id, changes=changes)
    options = {"components": {"wrecking": pair}, "adapt": False, "training": 150}
    without_walls = ms.load(CAVE.id, changes=changes | {"rules.walls": 0})
    misled = ms.train(without_walls, 100, start=ONE_MEMBER, seed=1)
    assert misled.summary()["matches"][0]["kept"]
    found = studies.strategies(game, 1000, misled.agent(), seed=1, **options)
    assert found.table.select("strategy", "verdict").row(0) == ("towards wrecking", "dominates")


def header_of(agent):
    return json.loads(agent._own_weights.partition(b"\n")[0])


def test_weights_keep_their_faded_lean_until_they_train_without_it():
    experiment = open_experiment(CAVE, ONE_MEMBER, 1)
    leaning = trained(experiment, 8, lean=Lean(("rooms.shelf",), 6, 3))
    assert header_of(leaning.agent)["lean"] == {"components": ["rooms.shelf"], "bonus": 300}
    assert "lean" not in header_of(trained(leaning, 8).agent)


def test_a_bonus_is_in_no_score():
    experiment = open_experiment(CAVE, ONE_MEMBER, 1)
    [results] = trained(experiment, 8, lean=Lean("gold", 20, 20)).play("", range(20))
    assert ms.replay(results.replay(0).record()).scores() == results.scores[0].tolist()
    assert results.points["gold"].max() <= CAVE.pack["rules.caps.gold"]


def sentences_for(*rows):
    """Each row is a strategy, its win share, its verdict, and whether it has leaned."""
    table = pl.DataFrame(rows, ["strategy", "win_share", "verdict", "has_leaned"], orient="row")
    table = table.with_columns(
        low=pl.col("win_share") - 0.01,
        high=pl.col("win_share") + 0.01,
        aim=pl.col("strategy").str.split(" ").list.last(),
        direction=pl.col("strategy").str.extract("(towards|away from)"),
        unit=pl.lit("points"),
        amount=20.0,
        usual=10.0,
        lean=10.0,
        lean_low=9.0,
        lean_high=11.0,
    )
    measured = Strategies(table=table, tolerance=0.02, even_share=0.5, players=2)
    return present_strategies(measured).sentences


def test_a_dominant_strategy_comes_first_with_its_figures():
    [sentence] = sentences_for(("towards villas", 0.6, "dominates", True))
    assert sentence.startswith(
        "One strategy beats usual play: a player who leans towards villas gets 20.0 VP from there "
        "instead of 10.0, and wins 60.0% (59.0% to 61.0%) of games"
    )


def test_a_lean_that_came_to_nothing_is_not_praised():
    best, unknown = sentences_for(
        ("towards track", 0.5, "holds its own", False), ("towards villas", 0.4, "loses", True)
    )
    assert best.startswith("No strategy dominates")
    assert "towards villas" in best
    assert "towards track did not clearly do so" in unknown


def test_dominance_is_not_ruled_out_by_a_wide_interval():
    [sentence] = sentences_for(("towards villas", 0.515, "undecided", True))
    assert sentence.startswith("No strategy clearly dominates, but more `--games`")
