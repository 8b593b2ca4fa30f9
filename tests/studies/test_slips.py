"""Slips that would give a confident, wrong answer."""

import numpy as np
import polars as pl
import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim.studies import _seats
from tests.support.processes import command

CAVE, CARPE = ms.load("cave-vs-cave"), ms.load("carpe-diem")


def test_mixed_agents_are_refused():
    with pytest.raises(ms.InputError, match="one agent in every seat"):
        studies.seats(CAVE, 16, ["greedy", "random"])


def test_tuning_knows_the_original_value():
    def original(game, key):
        table = studies.tune(game, {key: [1]}, "score=0", 16, "random", 1).table
        return table.filter(distance=0)[key].item()

    assert original(CAVE, "rooms. State Room .cost.gold") == 7
    assert original(CAVE, "rooms.state_room.cost.wood") == 0
    with pytest.raises(ms.InputError, match="default is not 0"):
        original(CARPE, "frames.villa_vineyard.goals[0].points")


def test_a_key_for_another_number_of_players_is_pointed_out():
    with pytest.raises(ms.InputError, match="give --players 3"):
        studies.tune(CARPE, {"rules.start_points.3p[2]": [10, 11]})
    variant = ms.load(CARPE.id, changes={"rules.start_points.3p": [8, 9, 11]})
    assert "give --players 3" in studies.compare(CARPE, variant, 16, "random").sentences[1]


def test_a_comparison_names_the_agent_that_it_trained_on_from():
    about = studies.compare(CAVE, CAVE, 4, "greedy:member=3", 1, training=5).about
    assert about["agents"] == ["greedy:member=3"] * 2


def test_a_precision_with_very_few_games():
    found = studies.strength(CAVE, 4, "random", 1, components="rooms.shelf", precision=0.1)
    assert np.isfinite(found.table["low"].item())


def test_a_tolerance_that_may_be_a_share_or_points_is_refused():
    assert "write 2% for a share" in command("study", CAVE.id, "--tolerance", "0.02").stderr


def test_an_estimate_for_each_seat_counts_those_without_rows():
    results = CARPE.simulate(200, seed=1, events=True)
    villas = results.events.filter(kind="points", component="villas")
    found = studies.estimate(results, villas, per="seat")
    assert found.mean == pytest.approx(results.points["villas"].mean())
    assert "per seat, from 400" in str(found)
    with pytest.raises(ms.InputError, match="no rows"):
        studies.estimate(results, results.events.filter(component="fountain"))


def test_one_seat_that_is_clearly_heading_for_unfair_is_enough_to_decide():
    shares = [0.313, 0.313, 0.374]
    table = pl.DataFrame(
        {"seat": [0, 1, 2], "win_share": shares, "games_to_decide": [None, None, 5000]}
    ).with_columns(verdict=pl.lit("undecided"))
    assert "About 5,000 games" in _seats._verdict(table, 0.02)[0]
