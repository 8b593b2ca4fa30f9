"""Each question from end to end: it must find an effect that was planted in a pack."""

import tracemalloc
from dataclasses import replace

import numpy as np
import polars as pl
import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim.studies._asking import open_experiment
from meeplesim.studies._measure.ranges import Space
from meeplesim.studies._measure.training import trained
from meeplesim.studies._questions.compare import measure_comparison
from tests.support.counts import FULL_COUNTS, scaled
from tests.support.helpers import with_start_points

CAVE = ms.load("cave-vs-cave")
SOLO = ms.load("cave-vs-cave", players=1)
COST = "rooms.state_room.cost.gold"
# One member of the ensemble needs only an eighth of its training, and of its least games.
ONE_MEMBER = "greedy:member=0"


def cave(changes, players=2):
    return ms.load("cave-vs-cave", players, changes=changes)


def only_row(table, **where):
    (row,) = table.filter(**where).rows(named=True)
    return row


# Seats


@pytest.mark.parametrize(("game_id", "players"), [("cave-vs-cave", 2), ("carpe-diem", 3)])
def test_five_start_points_move_the_margin_by_five_and_the_advice_back(game_id, players):
    game = ms.load(game_id, players)
    start_points = game.pack[f"rules.start_points.{players}p[1]"]
    raised = with_start_points(game, seat=1, points=start_points + 5)
    before = studies.seats(game, 20_000, "random", seed=1).table
    after = studies.seats(raised, 20_000, "random", seed=1).table
    assert after["margin"][1] - before["margin"][1] == pytest.approx(5, abs=1e-9)
    assert (after["offset"] - before["offset"]).to_list() == [0, -5, 0][:players]
    assert after["verdict"][1] == "unfair"
    assert abs(after["confirmed"][1] - 1 / players) < 0.05


def test_finer_levers_are_tried_where_no_whole_point_is_fair():
    """Random players often tie. So when the first seat wins each tie, one point overshoots."""
    game = cave({"rules.tie_break": "first_seat"})
    found = studies.seats(game, 100_000, "random", seed=1, tolerance=0.005)
    assert found.table["verdict"][0] == "unfair"
    assert found.sentences[1].startswith("No whole number of starting VP is clearly fair.")
    assert abs(found.figures["value"][0] - 0.5) < abs(found.table["win_share"][0] - 0.5)


def test_a_study_stops_at_its_precision():
    coarse = studies.seats(CAVE, agents="random", seed=1, precision=0.02)
    fine = studies.seats(CAVE, agents="random", seed=1, precision=0.005)
    assert 0.0045 < fine.table["sampling_error"].max() <= 0.005
    assert 10 < fine.about["games"] / coarse.about["games"] < 25


# Points and usage


def test_the_point_sources_sum_to_the_mean_score_and_solo_has_its_chances():
    games = scaled(quick=160, full=800)
    found = studies.points(SOLO, games, seed=1)
    scores = SOLO.simulate(games, "greedy", seed=1).scores
    assert found.table["points"].sum() == pytest.approx(scores.mean())
    assert dict(found.figures.select("metric", "value").rows()) == pytest.approx(
        {
            "mean score": scores.mean(),
            "games with 50 or more": (scores >= 50).mean(),
            "games with more than 60": (scores > 60).mean(),
        }
    )


def test_a_room_dearer_than_the_cap_is_never_taken():
    table = studies.usage(cave({COST: 20}), 400, seed=1, adapt=False).table
    room = only_row(table, component="rooms.state_room")
    assert room["offered"] > 0.3
    assert room["taken"] == 0
    assert 0 < room["high"] < 0.02
    assert room["round"] is None
    assert room["win_share"] is None
    assert only_row(table, component="tiles.excavation")["taken"] > 0.99


def test_memory_does_not_grow_with_the_events():
    def peak_bytes(games):
        tracemalloc.start()
        try:
            studies.usage(CAVE, games, "random", seed=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    few = peak_bytes(2000)
    many = peak_bytes(12_000)
    assert many < 1.2 * few


# Bans and strength


def test_a_banned_step_is_in_no_record():
    def steps_played(bans):
        results = SOLO.simulate(40, "greedy", seed=1, bans=bans)
        return {step for row in range(len(results)) for step in results.replay(row).record().steps}

    steps = {"furnish parlor", "take excavation"}
    assert steps <= steps_played(bans=None)
    assert steps.isdisjoint(steps_played(bans={0: ["rooms.parlor", "tiles.excavation"]}))


def test_a_denied_room_plays_no_part_however_it_is_priced():
    def checksum(cost, bans):
        game = cave({"rooms.parlor.cost": cost}, players=1)
        return game.simulate(60, "greedy", seed=1, bans=bans).checksum

    ban = {0: "rooms.parlor"}
    assert checksum({}, ban) == checksum({"gold": 19}, ban)
    assert checksum({}, bans=None) != checksum({"gold": 19}, bans=None)


def test_a_richer_room_costs_ever_more_to_be_denied():
    def loss_at(points):
        game = cave({"rooms.state_room.points": points})
        games = scaled(quick=400, full=800)
        room = "rooms.state_room"
        return studies.strength(game, games, seed=1, components=room, training=0, adapt=False)

    losses = pl.concat(loss_at(points).table for points in (12, 17, 22, 32))
    assert all(np.diff(losses["win_share_lost"]) > 0)
    assert all(np.diff(losses["points_lost"]) > 0)
    assert losses["high"][0] < losses["low"][-1]


def test_a_frame_worth_twenty_more_is_found_and_ranks_first():
    frame = "frames.villa_pond"
    game = ms.load("carpe-diem", changes={f"{frame}.goals[0].points": 23})
    table = studies.strength(game, 400, seed=1, components="frames.*", adapt=False).table
    assert table.select("component", "method", "verdict").row(0) == (frame, "dealt", "strong")
    assert 10 < table["points_lost"][0] < 25
    assert table["verdict"].to_list().count("strong") == 1


def test_groups_are_denied_together_and_measured_again_after_training():
    groups = {"digging": ["tiles.excavation", "tiles.drift_mining"], "one": ["tiles.drift_mining"]}
    training = scaled(quick=200, full=1500)
    found = studies.strength(CAVE, 300, ONE_MEMBER, seed=1, components=groups, training=training)
    assert found.table["component"].to_list() == ["digging", "one"]
    digging = found.table.row(0, named=True)
    assert digging["retrained_points_low"] > 0
    assert digging["retrained_points"] != digging["points_lost"]


def test_a_precision_with_very_few_games_gives_an_interval():
    found = studies.strength(CAVE, 4, "random", seed=1, components="rooms.shelf", precision=0.1)
    assert np.isfinite(found.table["low"].item())


# Luck, skill and leads


def test_the_deal_explains_everything_without_variety():
    found = studies.luck(CAVE, 100, ONE_MEMBER, seed=1, repeats=2, explore=0)
    assert found.table["explained"].to_list() == pytest.approx([1, 1])


def test_the_deal_explains_little_of_random_play():
    found = studies.luck(CAVE, 40_000, "random", seed=1)
    assert abs(only_row(found.table, outcome="winning")["explained"]) < 0.02


def test_luck_names_the_agent_as_it_was_given():
    assert studies.luck(SOLO, 8, seed=1, repeats=2).about["agents"] == ["greedy"]


@pytest.mark.parametrize(("game_id", "players"), [("cave-vs-cave", 1), ("carpe-diem", 3)])
def test_equal_agents_share_the_wins_and_a_better_one_does_not(game_id, players):
    ladder = ["random", "random", "greedy"]
    found = studies.skill(ms.load(game_id, players), 900, seed=1, ladder=ladder)
    equal, better = found.table.rows(named=True)
    assert equal["low"] < 1 / max(players, 2) < equal["high"]
    assert equal["high"] - equal["low"] < 0.12
    assert 0.95 < better["low"] < 1


def test_a_huge_head_start_decides_the_game_at_once():
    games = scaled(quick=200, full=400)
    usual = studies.leads(CAVE, games, seed=1)
    assert usual.table["leader_wins"][0] < 0.75 < usual.table["leader_wins"][6]

    decided = studies.leads(with_start_points(CAVE, seat=1, points=100), games, seed=1, adapt=False)
    assert decided.table["leader_wins"].to_list() == [1] * 8
    assert only_row(decided.figures, metric="lead changes a game")["value"] == 0


# Comparisons


def test_a_against_a_differs_by_exactly_nothing():
    table = studies.compare(CAVE, CAVE, scaled(quick=32, full=200), seed=1, training=16).table
    assert set(table["difference"]) == set(table["low"]) == set(table["high"]) == {0}
    assert not table["moved"].any()


def test_a_against_a_with_other_training_seeds_is_rarely_flagged():
    def is_flagged(seed):
        experiment = open_experiment(SOLO, "greedy", seed)
        a, b = (
            experiment.with_agent(trained(replace(experiment, seed=training_seed), 40).agent)
            for training_seed in (100 + seed, 200 + seed)
        )
        table = measure_comparison(a, b, range(400), own={}).table
        assert table["difference"].abs().sum() > 0
        return table["moved"].any()

    seeds = scaled(quick=3, full=20)
    # One false alarm in twenty is allowed.
    assert sum(map(is_flagged, range(seeds))) <= seeds // 20


def test_compare_finds_a_planted_change_and_takes_own_metrics():
    def first_gold(results):
        return results.events.filter(kind="points", component="gold", round=0)

    variant = cave({"rules.start_goods.gold": 4, "rules.start_points.2p": [0, 6]})
    metrics = {"first gold": first_gold}
    found = studies.compare(CAVE, variant, 2000, "random", seed=1, metrics=metrics)
    assert only_row(found.table, metric="first gold")["difference"] == 3
    assert only_row(found.table, metric="points from start")["difference"] == 3
    assert only_row(found.table, metric="win share of the 2nd seat")["moved"]
    assert "starting amount of gold: 4 instead of 1." in found.sentences[0]


@pytest.mark.parametrize("games", [2, 16, 200])
def test_a_comparison_of_few_games_is_never_certain_and_finds_no_false_change(games):
    variant = cave({"rules.start_points.2p": [0, 1]})
    before, after = (each.simulate(200_000, seed=0).win_shares[:, 0] for each in (CAVE, variant))
    seeds = range(1, 21)
    rows = pl.concat(studies.compare(CAVE, variant, games, "random", seed).table for seed in seeds)
    first_seat = rows.filter(metric="win share of the 1st seat")
    truth = float((after - before).mean())
    assert ((first_seat["low"] < truth) & (truth < first_seat["high"])).mean() >= 0.9
    assert (rows["low"] < rows["high"]).all()
    # Start points change no step of a random player.
    assert not rows.filter(group="picks")["moved"].any()


def test_a_comparison_measures_the_strength_of_what_was_edited():
    found = studies.compare(CAVE, cave({"rooms.shelf.points": 30}), 4000, "random", seed=1)
    shelf = only_row(found.figures, component="rooms.shelf")
    assert shelf["low"] > 0
    assert shelf["value"] == pytest.approx(shelf["b"] - shelf["a"])
    assert any(sentence.endswith("so it is stronger now.") for sentence in found.sentences)


def test_a_comparison_measures_an_edited_frame_part_by_the_deal():
    game = ms.load("carpe-diem")
    changes = {"frames.villa_pond.goals[0].points": 30, "rules.extra_goods.2p": [{}, {}]}
    variant = ms.load(game.id, changes=changes)
    found = studies.compare(game, variant, 400, ONE_MEMBER, seed=1, adapt=False)
    assert len(found.about["differences"]) == 1
    assert only_row(found.figures, component="frames.villa_pond")["low"] > 0.2
    (sentence,) = (each for each in found.sentences if each.startswith("Players who are dealt"))
    assert sentence.endswith("so it is stronger now.")


def test_a_comparison_names_the_agent_that_it_trained_on_from():
    about = studies.compare(CAVE, CAVE, 4, "greedy:member=3", seed=1, training=5).about
    assert about["agents"] == ["greedy:member=3"] * 2


# Tuning


def test_tuning_to_the_original_strength_brings_a_cost_back():
    games = scaled(quick=320, full=2400)
    costs = scaled(quick=[4, 7, 10], full=range(4, 11))
    room = "rooms.state_room"
    was = studies.strength(CAVE, scaled(quick=800, full=4000), seed=2, components=room, training=0)
    target = f"{room}.points_lost={was.table['points_lost'].item()}"

    found = studies.tune(cave({COST: 1}), {COST: costs}, target, games, seed=1, adapt=FULL_COUNTS)
    assert abs(found.changes[COST] - CAVE.pack[COST]) <= 1
    assert found.game.pack[COST] == found.changes[COST]


@pytest.mark.parametrize(
    ("key", "has_a_lucky_setting"), [("rooms.stall.points", False), ("rules.caps.flax", True)]
)
def test_a_flat_objective_reports_no_gain(key, has_a_lucky_setting):
    """The first key changes no game. The second changes games, but hardly who wins them."""
    game = CAVE if has_a_lucky_setting else cave({"rooms.stall.enabled": False})
    found = studies.tune(game, {key: range(1, 10)}, "fair", 1000, "random", seed=1, penalty=0)
    assert found.changes == {}
    assert found.game == game
    assert (found.figures is not None) == has_a_lucky_setting
    assert "Keep it as it is" in found.sentences[0]


def test_tuning_that_cannot_reach_its_target_says_so():
    game = cave({"rooms.stall.enabled": False})
    found = studies.tune(game, {"rooms.stall.points": [1, 2]}, "score=500", 16, "random", seed=1)
    assert "No gain" in found.sentences[0]


def test_tuning_takes_lists_of_any_values():
    game = cave({"rules.start_points.2p": [0, 4], "rules.tie_break": "last_seat"})
    ranges = {"rules.start_points.2p": [[0, 0], [0, 2]], "rules.tie_break": ["draw", "last_seat"]}
    found = studies.tune(game, ranges, "fair", 20_000, "random", seed=1, penalty=0)
    assert found.changes["rules.start_points.2p"] == [0, 0]
    assert len(found.table) == 5


def test_tuning_works_its_way_out_from_the_original():
    """Agents that came from far settings would still misjudge a near one."""
    tried = []
    space = Space(CAVE, {COST: range(4, 10)})
    space.search(lambda setting: tried.append(*setting), trials=40, seed=1)
    assert tried == [7, 6, 8, 5, 9, 4]


def test_a_value_beside_the_original_is_no_end_of_its_range():
    space = Space(CAVE, {COST: range(1, 7)})
    assert [space.is_at_an_end((cost,)) for cost in (1, 3, 6)] == [True, False, False]


def test_optuna_searches_what_is_too_large_for_a_grid():
    game = with_start_points(CAVE, seat=1, points=9)
    ranges = {f"rules.start_points.2p[{seat}]": range(20) for seat in (0, 1)}
    found = studies.tune(game, ranges, "fair", 1000, "random", seed=1, trials=30)
    first, second = found.game.pack["rules.start_points.2p"]
    assert abs(first - second) <= 1
    # No setting is tried twice, and the original is tried too.
    assert len(found.table) >= 30


@pytest.mark.parametrize(
    ("key", "original"), [("rooms. State Room .cost.gold", 7), ("rooms.state_room.cost.wood", 0)]
)
def test_tuning_knows_the_original_value_however_it_is_written(key, original):
    table = studies.tune(CAVE, {key: [1]}, "score=0", 16, "random", seed=1).table
    assert only_row(table, distance=0)[key] == original


# A user's own values


def test_estimate_counts_a_deal_once_and_takes_tables_and_arrays():
    results = CAVE.simulate(scaled(quick=80, full=400), "greedy", seed=1, events=True)
    scores = results.events.filter(kind="score")
    found = studies.estimate(results, scores)
    assert found.mean == pytest.approx(results.scores.mean())
    assert found.agent_error is not None
    assert studies.estimate(results, results.scores) == found
    assert studies.estimate(results, pl.concat([scores] * 50)).low == pytest.approx(found.low)
    assert studies.estimate(results, scores, per="game").mean == pytest.approx(2 * found.mean)


def test_an_estimate_for_each_seat_counts_those_without_rows():
    results = ms.load("carpe-diem").simulate(200, seed=1, events=True)
    villas = results.events.filter(kind="points", component="villas")
    found = studies.estimate(results, villas, per="seat")
    assert found.mean == pytest.approx(results.points["villas"].mean())
    assert "per seat, from 400" in str(found)


def test_tuning_does_not_judge_the_original_by_too_few_games():
    game = cave({"rooms.stall.enabled": False})
    for seed in range(6):
        found = studies.tune(game, {"rooms.stall.points": [1]}, "fair", 400, "random", seed)
        assert "`--games` would tell" in found.sentences[0]
    found = studies.tune(game, {"rooms.stall.points": [1]}, "fair", 20_000, "random", seed=1)
    assert "meets the target already" in found.sentences[0]


def test_tuning_names_a_target_that_it_gives_up_for_another():
    ranges = {"rules.start_points.2p[0]": [0, 200]}
    found = studies.tune(CAVE, ranges, ["fair", "score=200"], 400, "random", seed=1)
    assert "further than before from one target: fair seats" in found.sentences[1]
