"""Each question, end to end, through a real change of a pack."""

import pickle
import tracemalloc

import numpy as np
import polars as pl
import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim.studies import _compare
from meeplesim.studies._lab import Lab

CAVE = ms.load("cave-vs-cave")
COST = "rooms.state_room.cost.gold"


def cave(players=2, **changes):
    return ms.load(
        "cave-vs-cave", players, changes={k.replace("__", "."): v for k, v in changes.items()}
    )


@pytest.mark.parametrize(("name", "players"), [("cave-vs-cave", 2), ("carpe-diem", 3)])
def test_five_start_points_move_the_margin_by_five_and_the_advice_back(name, players):
    game, key = ms.load(name, players), f"rules.start_points.{players}p[1]"
    raised = ms.load(name, players, changes={key: game.pack[key] + 5})
    before, after = (studies.seats(g, 20_000, "random", 1).table for g in (game, raised))
    assert after["margin"][1] - before["margin"][1] == pytest.approx(5, abs=1e-9)
    assert (after["offset"] - before["offset"]).to_list() == [0, -5, 0][:players]
    assert after["verdict"][1] == "unfair"
    assert abs(after["confirmed"][1] - 1 / players) < 0.05


def test_a_study_stops_at_its_precision():
    coarse, fine = (studies.seats(CAVE, None, "random", 1, precision=p) for p in (0.02, 0.005))
    assert 0.0045 < fine.table["sampling_error"].max() <= 0.005
    assert 10 < fine.about["games"] / coarse.about["games"] < 25


def test_the_sources_sum_to_the_mean_score_and_solo_has_its_chances():
    solo = cave(1)
    found, scores = studies.points(solo, 800, seed=1), solo.simulate(800, "greedy", 1).scores
    assert found.table["points"].sum() == pytest.approx(scores.mean())
    assert dict(found.figures.select("metric", "value").rows()) == pytest.approx(
        {
            "mean score": scores.mean(),
            "games with 50 or more": (scores >= 50).mean(),
            "games with more than 60": (scores > 60).mean(),
        }
    )


def test_a_room_dearer_than_the_cap_is_never_taken():
    table = studies.usage(cave(rooms__state_room__cost__gold=20), 400, seed=1).table
    room = table.filter(component="rooms.state_room").row(0, named=True)
    assert (room["taken"], room["round"], room["win_share"]) == (0, None, None)
    assert room["offered"] > 0.3
    assert 0 < room["high"] < 0.02
    assert table.filter(component="tiles.excavation")["taken"][0] > 0.99


def test_a_banned_step_is_in_no_record():
    banned = {"furnish parlor", "take excavation"}
    for bans, expected in (({0: ["rooms.parlor", "tiles.excavation"]}, set()), (None, banned)):
        results = cave(1).simulate(40, "greedy", seed=1, bans=bans)
        assert (
            banned & {s for row in range(40) for s in results.replay(row).record().steps}
            == expected
        )


def test_a_ban_hides_a_room_from_the_evaluator():
    """A room that is denied plays no part, however it is priced."""
    games = [cave(1, rooms__parlor__cost=cost) for cost in ({}, {"gold": 19})]
    checksums = [
        [g.simulate(60, "greedy", 1, bans=b).checksum for g in games]
        for b in ({0: "rooms.parlor"}, None)
    ]
    assert [a == b for a, b in checksums] == [True, False]


def test_a_richer_room_costs_ever_more_to_be_denied():
    lost = [
        studies.strength(
            cave(rooms__state_room__points=12 + extra),
            800,
            seed=1,
            components="rooms.state_room",
            training=0,
        ).table.row(0, named=True)
        for extra in (0, 5, 10, 20)
    ]
    for column in ("win_share_lost", "points_lost"):
        assert all(np.diff([row[column] for row in lost]) > 0)
    assert lost[0]["high"] < lost[-1]["low"]


def test_a_frame_worth_twenty_more_is_found_and_ranks_first():
    frame = "frames.villa_pond"
    game = ms.load("carpe-diem", changes={f"{frame}.goals[0].points": 23})
    table = studies.strength(game, 400, seed=1, components="frames.*").table
    assert table.select("component", "method", "verdict").row(0) == (frame, "dealt", "strong")
    assert 10 < table["points_lost"][0] < 25
    assert table["verdict"].to_list().count("strong") == 1


def test_the_top_losses_are_measured_again_after_training_and_groups_are_denied_together():
    groups = {"digging": ["tiles.excavation", "tiles.drift_mining"], "one": ["tiles.drift_mining"]}
    table = studies.strength(
        CAVE, 300, "greedy:member=0", 1, components=groups, training=1500
    ).table
    assert table["component"].to_list() == ["digging", "one"]
    assert table["retrained_points_low"][0] > 0
    assert table["retrained"][0] != table["win_share_lost"][0]


def test_the_deal_explains_everything_without_variety_and_little_of_random_play():
    fixed = studies.luck(CAVE, 100, "greedy:member=0", 1, repeats=2, explore=0)
    assert fixed.table["explained"].to_list() == pytest.approx([1, 1])
    assert abs(studies.luck(CAVE, 40_000, "random", 1).table["explained"][0]) < 0.02


@pytest.mark.parametrize(("name", "players"), [("cave-vs-cave", 1), ("carpe-diem", 3)])
def test_equal_agents_share_the_wins_and_a_better_one_does_not(name, players):
    ladder = ["random", "random", "greedy"]
    equal, better = studies.skill(ms.load(name, players), 900, seed=1, ladder=ladder).table.rows(
        named=True
    )
    assert equal["low"] < 1 / max(players, 2) < equal["high"] < equal["low"] + 0.12
    assert 0.95 < better["low"] < 1


def test_a_huge_head_start_decides_the_game_at_once():
    usual, decided = (
        studies.leads(cave(rules__start_points__2p=[0, n]), 400, seed=1) for n in (0, 100)
    )
    assert decided.table["leader_wins"].to_list() == [1] * 8
    assert decided.figures["value"][0] == 0
    assert usual.table["leader_wins"][0] < 0.75 < usual.table["leader_wins"][6]


def test_a_against_a_differs_by_exactly_nothing():
    table = studies.compare(CAVE, CAVE, 200, seed=1).table
    assert set(table["difference"]) == set(table["low"]) == set(table["high"]) == {0}
    assert not table["moved"].any()


def test_a_against_a_with_other_training_seeds_is_rarely_flagged():
    game, flagged = cave(1), []
    for seed in range(20):
        lab = Lab.open("compare", game, "greedy", seed, None, None)
        sides = lab.trained(40, seed=100 + seed), lab.trained(40, seed=200 + seed)
        table = _compare.ask(*sides, range(400), {}).table
        assert table["difference"].abs().sum() > 0
        flagged.append(table["moved"].any())
    assert sum(flagged) <= 1


def test_compare_finds_a_planted_change_and_takes_own_metrics():
    def early_gold(results):
        return results.events.filter(kind="points", component="gold", round=0)

    variant = cave(rules__start_goods__gold=4, rules__start_points__2p=[0, 6])
    found = studies.compare(CAVE, variant, 2000, "random", 1, metrics={"first gold": early_gold})
    rows = {row["metric"]: row for row in found.table.rows(named=True)}
    assert rows["first gold"]["difference"] == rows["points from start"]["difference"] == 3
    assert rows["win share of the 2nd seat"]["moved"]
    assert "rules.start_goods.gold from 1 to 4" in found.sentences[0]


def test_tuning_to_the_original_strength_brings_a_cost_back():
    was = studies.strength(CAVE, 4000, seed=2, components="rooms.state_room", training=0)
    target = f"rooms.state_room.points_lost={was.table['points_lost'][0]}"
    found = studies.tune(
        cave(rooms__state_room__cost__gold=1), {COST: range(4, 11)}, target, 2400, seed=1
    )
    assert abs(found.changes[COST] - 7) <= 1
    assert found.game.pack[COST] == found.changes[COST]


@pytest.mark.parametrize(("key", "lucky"), [("rules.solo.goal", False), ("rules.caps.flax", True)])
def test_a_flat_objective_reports_no_gain(key, lucky):
    """The second key changes games, and hardly who wins them, so some setting is lucky."""
    found = studies.tune(CAVE, {key: range(1, 10)}, "fair", 1000, "random", 1, penalty=0)
    assert (found.changes, found.game, found.figures is not None) == ({}, CAVE, lucky)
    assert "No gain" in found.sentences[0]


def test_optuna_searches_what_is_too_large_for_a_grid():
    game = cave(rules__start_points__2p=[0, 9])
    ranges = {f"rules.start_points.2p[{seat}]": range(20) for seat in (0, 1)}
    found = studies.tune(game, ranges, "fair", 1000, "random", 1, trials=30)
    first, second = found.game.pack["rules.start_points.2p"]
    assert len(found.table) <= 31
    assert abs(first - second) <= 1


def test_estimate_clusters_by_deal_and_takes_tables_and_arrays():
    results = CAVE.simulate(400, "greedy", seed=1, events=True)
    scores = results.events.filter(kind="score")
    once = studies.estimate(results, scores)
    assert once.mean == pytest.approx(results.scores.mean())
    assert once.agent_error is not None
    assert studies.estimate(results, results.scores) == once
    assert studies.estimate(results, pl.concat([scores] * 50)).low == pytest.approx(once.low)
    assert studies.estimate(results, scores, per="game").mean == pytest.approx(2 * once.mean)


def test_memory_does_not_grow_with_the_events():
    peaks = []
    for games in (2000, 12_000):
        tracemalloc.start()
        studies.usage(CAVE, games, "random", 1)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_a_finding_reads_everywhere_and_names_its_origin():
    found = pickle.loads(pickle.dumps(studies.seats(CAVE, 64, seed=7)))
    for text in (str(found), found._repr_html_(), found.plot()._repr_svg_()):
        for part in (CAVE.pack.hash, "reconstructed", "greedy", "Seed", ms.__version__):
            assert part in text
    again = eval(found.about["command"], {"studies": studies, "game": CAVE})
    assert again.table.equals(found.table)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: studies.seats("cave-vs-cave"), "a game from load()"),
        (lambda: studies.seats(CAVE, tolerance=2), "such as 0.02 for 2 points"),
        (lambda: studies.points(CAVE, 0), "games must be"),
        (lambda: studies.strength(CAVE, components=["state_room"]), "mean `rooms.state_room`?"),
        (lambda: studies.strength(CAVE, components=[]), "at least one"),
        (lambda: studies.strength(cave(1), components="tiles.breach"), "is in no game"),
        (lambda: studies.strength(CAVE, 16, print), "only built-in agents"),
        (lambda: studies.compare(CAVE, cave(1)), "for 2 players too"),
        (lambda: studies.compare(CAVE, CAVE, metrics={"x": lambda r: [1]}), "a row for each"),
        (lambda: studies.tune(CAVE, {COST: (3, 9)}), "ambiguous"),
        (lambda: studies.tune(CAVE, {"rooms.state_rom.points": [1]}), "state_room"),
        (lambda: studies.tune(CAVE, {"rooms.shelf.walls": [1]}), "only a whole number"),
        (lambda: studies.tune(CAVE, {COST: [1]}, "fun"), "a target is fair"),
        (lambda: studies.tune(CAVE, {COST: [1]}, "state_room"), "mean `rooms.state_room`"),
        (lambda: studies.tune(cave(1), {COST: [1]}), "no seats to make fair"),
        (
            lambda: studies.estimate(CAVE.simulate(5), pl.DataFrame({"game": [9], "amount": [1]})),
            "0 to 4",
        ),
        (lambda: ms.load("carpe-diem").simulate(1, bans={0: "frames.*"}), "dealt, not chosen"),
        (lambda: CAVE.simulate(1, bans={2: "rooms.*"}), "a banned seat must be"),
    ],
)
def test_a_bad_argument_names_its_cause(call, message):
    with pytest.raises(ms.Error) as raised:
        call()
    assert message in str(raised.value)
