"""Rebalancing: its steps, planted faults that it must mend, and the files that it writes."""

import json
import tomllib

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim.studies._games import catalogue_of
from meeplesim.studies._measure.dials import StepScale
from meeplesim.studies._measure.walk import Walk
from meeplesim.studies._questions import rebalance_search
from tests.support.browser import opened
from tests.support.counts import scaled
from tests.support.processes import command

CAVE = ms.load("cave-vs-cave")
CARPE = ms.load("carpe-diem")
SHELF = "rooms.shelf"
RICH_SHELF = {f"{SHELF}.points": 30}
RICH_FRAME = {"frames.villa_pond.goals": [{"feature": "market", "through": 3, "points": 20}]}


def cave(changes, players=2):
    return ms.load(CAVE.id, players, changes=changes)


def with_random_play(game, games=800, **options):
    return studies.rebalance(game, games, "random", seed=1, **{"least_use": 0, **options})


def row_of(found, key):
    return found.table.filter(component=key).row(0, named=True)


# The steps


def walked(surplus_at, lowest=-100, highest=100):
    walk = Walk(lowest, highest)
    places = [0]
    for _ in range(30):
        walk.advance(surplus_at(walk.steps))
        places.append(walk.steps)
    return walk, places


@pytest.mark.parametrize("aim", [-40, -6, -1, 0, 3, 17])
def test_a_walk_reaches_its_aim_in_few_rounds_and_stays(aim):
    _, places = walked(lambda steps: 0.6 * (steps - aim))
    assert set(places[12:]) == {aim}


def test_a_walk_ends_on_the_better_side_if_no_step_fits():
    walk, places = walked(lambda steps: steps - 2.3)
    assert walk.is_torn
    assert set(places[12:]) == {2}


def test_a_walk_keeps_within_its_limits():
    _, places = walked(lambda steps: 5, lowest=-4)
    assert min(places) == places[-1] == -4


def scale(game, key):
    entry = catalogue_of(game).entries[key]
    return StepScale(entry.points, entry.costs)


def test_points_and_costs_take_turns_until_one_runs_out():
    steps = scale(CAVE, "rooms.warehouse")
    wood, points = "rooms.warehouse.cost.wood", "rooms.warehouse.points"
    assert steps.changes(1) == {wood: 1}
    assert steps.changes(5) == {wood: 0, points: 5}
    assert steps.changes(-1) == {points: 1}
    assert steps.changes(-5) == {points: 0, wood: 5}


def test_a_frame_part_loses_on_its_richest_goal_and_gains_on_its_poorest():
    steps = scale(CARPE, "frames.villa_pond")
    assert steps.changes(-1) == {"frames.villa_pond.goals[1].points": 3}
    assert steps.changes(1) == {"frames.villa_pond.goals[0].points": 4}
    assert steps.lowest == -7


@pytest.mark.parametrize("game", [CAVE, CARPE], ids=lambda game: game.id)
def test_the_pack_takes_both_ends_of_every_scale(game):
    entries = catalogue_of(game).entries.values()
    scales = [StepScale(entry.points, entry.costs) for entry in entries]
    scales += [StepScale(entry.effects) for entry in entries]
    for end in ("lowest", "highest"):
        changes = {}
        for each in scales:
            changes |= each.changes(getattr(each, end))
        changed = ms.load(game.id, changes=changes).pack
        assert {key: changed[key] for key in changes} == changes


# Planted faults


@pytest.mark.slow
def test_three_moved_rooms_come_back_into_the_band():
    moved = {"rooms.grindstone": 6, SHELF: 4, "rooms.parlor": -4}
    game = cave({f"{key}.points": CAVE.pack[f"{key}.points"] + by for key, by in moved.items()})
    options = scaled(quick={"games": 100, "agents": "greedy:member=0", "band": 0.06}, full={})
    found = studies.rebalance(game, seed=1, components=list(moved), **options)
    for key, by in moved.items():
        row = row_of(found, key)
        assert row["verdict_before"] != "in the band"
        assert row["verdict"] in ("in the band", "undecided")
        assert abs(row["after"]) <= options.get("band", 0.03)
        assert 0 < -row["steps"] / by <= 1.5
        assert found.game.pack[f"{key}.points"] == game.pack[f"{key}.points"] + row["steps"]
    assert set(found.changes) == {f"{key}.points" for key in moved}


def test_a_set_in_the_band_is_left_alone():
    found = with_random_play(CAVE, band=0.08)
    assert found.changes == {}
    assert found.game == CAVE
    assert found.table["before"].equals(found.table["after"])
    assert "24 inside the band, 0 outside and 0 undecided" in found.sentences[1]


def test_noise_moves_nothing_however_narrow_the_band():
    found = with_random_play(CARPE, games=100, components="frames.*", band=0.001)
    assert found.changes == {}
    assert "undecided" in found.table["verdict"]


@pytest.mark.slow
def test_a_rich_frame_part_is_brought_down():
    found = with_random_play(ms.load(CARPE.id, changes=RICH_FRAME), 1000, components="frames.*")
    assert list(found.changes) == ["frames.villa_pond.goals[0].points"]
    assert row_of(found, "frames.villa_pond")["verdict_before"] == "too strong"
    assert found.table["resists"].null_count() == len(found.table)


@pytest.mark.slow
def test_a_card_is_judged_by_the_games_that_lay_it_out():
    """It is in one game of six, so over all games its loss would lie inside this band."""
    reward = "cards.chimneys_2_points.reward.points"
    game = ms.load(CARPE.id, changes={reward: 30})
    found = with_random_play(game, 600, components="cards.chimneys_2_points", band=0.1)
    assert found.table["before"].item() > 0.15
    assert found.changes[reward] < 15


@pytest.mark.slow
def test_a_room_that_is_too_dear_needs_its_cost_changed():
    game = cave({f"{SHELF}.cost.wood": 9})
    by_points = with_random_play(game, 200, components=SHELF, least_use=0.25, rounds=3)
    assert row_of(by_points, SHELF)["resists"] is not None
    assert any(sentence.startswith("Shelf is") for sentence in by_points.sentences)

    by_costs = with_random_play(game, 200, components=SHELF, least_use=0.25, vary="costs")
    assert list(by_costs.changes) == [f"{SHELF}.cost.wood"]
    assert row_of(by_costs, SHELF)["use"] >= 0.25


def test_a_fixed_component_stays_and_is_named():
    found = with_random_play(cave(RICH_SHELF), 400, fixed=SHELF, band=0.1)
    assert found.changes == {}
    assert row_of(found, SHELF)["resists"] == "fixed"
    assert any("Shelf is too strong" in it and "fixed it" in it for it in found.sentences)


def test_a_room_that_is_strong_without_any_points_is_at_its_limit():
    # It comes with every use of a room, and gold counts as victory points.
    mint = {"color": "blue", "start": True, "cost": {}, "points": 1, "walls": "OOOO"}
    mint |= {"when": {"use": [1]}, "effect": {"gain": {"gold": 19}}}
    found = with_random_play(cave({"rooms.mint": mint}), components="rooms.mint", band=0.01)
    assert row_of(found, "rooms.mint")["resists"] == "at its limit"
    assert found.game.pack["rooms.mint.points"] >= 0
    assert any("points,costs,effects" in sentence for sentence in found.sentences)


@pytest.mark.slow
def test_the_seats_are_evened_only_if_asked():
    game = cave({"rules.start_points.2p": [0, 6]})
    assert with_random_play(game, band=0.08).changes == {}
    found = with_random_play(game, band=0.08, fair_seats=True)
    assert found.changes["rules.start_points.2p"] == [0, 0]
    assert found.figures["before"][1] > 0.7
    assert found.figures["value"][1] == pytest.approx(0.5, abs=0.03)


def test_seats_that_prove_unfair_in_the_confirmation_are_evened_after_all(monkeypatch):
    measure_seats = rebalance_search.measure_seats

    def misled_once(experiment, *arguments, **options):
        monkeypatch.undo()
        even = experiment.with_game(CAVE)
        return measure_seats(even, 40_000, *arguments[1:], **options)

    monkeypatch.setattr(rebalance_search, "measure_seats", misled_once)
    game = cave(RICH_SHELF | {"rules.start_points.2p": [0, 6]})
    found = with_random_play(game, 400, components=SHELF, fair_seats=True)
    assert found.changes["rules.start_points.2p"] == [0, 0]


def test_a_solo_set_is_judged_in_victory_points():
    found = with_random_play(cave(RICH_SHELF, players=1), 300, components=SHELF)
    row = row_of(found, SHELF)
    assert row["before"] > 5
    assert abs(row["after"]) <= 0.75
    assert "0.75 VP" in found.sentences[0]


@pytest.mark.slow
def test_several_components_are_tuned_at_once_in_few_trials():
    rooms = [SHELF, "rooms.grindstone", "rooms.spinning_wheel"]
    losses = studies.strength(CAVE, 8000, "random", seed=2, components=rooms).table
    by_key = dict(losses.select("component", "points_lost").rows())
    game = cave({f"{room}.points": 16 for room in rooms})
    ranges = {f"{room}.points": range(30) for room in rooms}
    targets = [f"{room}.points_lost={by_key[room]}" for room in rooms]
    found = studies.tune(game, ranges, targets, 4000, "random", seed=1)
    assert len(found.table) <= 12
    for key in ranges:
        assert abs(found.changes[key] - CAVE.pack[key]) <= 1
    assert found.figures.filter(measure="gain", agent="random")["target"].to_list() == [
        1,
        2,
        3,
        None,
    ]


def test_targets_of_different_sorts_are_met_together():
    score = CAVE.simulate(4000, seed=2).scores.mean()
    ranges = {f"rules.start_points.2p[{seat}]": [0, 5, 10] for seat in (0, 1)}
    found = studies.tune(CAVE, ranges, ["fair", f"score={score + 5}"], 2000, "random", seed=1)
    assert found.game.pack["rules.start_points.2p"] == [5, 5]
    assert found.table["value_2"][0] == pytest.approx(score + 5, abs=0.5)
    assert found.sentences[0].startswith("The targets are fair seats and a mean score")


# Files


def values_of(pack):
    return {row["key"]: row["value"] for row in pack.dotted_keys()}


def test_the_pack_extends_its_source_and_holds_only_the_changes(tmp_path):
    source = tmp_path / "first edition.toml"
    source.write_text('extends = "carpe-diem"\nrules.penalty = 5\n')
    game = ms.load(CARPE.id, pack=source, changes={"Rules.Track": 19, **RICH_FRAME})
    found = with_random_play(game, 1000, components="frames.villa_pond")
    saved = tmp_path / "drafts" / "second.toml"
    saved.parent.mkdir()
    found.save_pack(saved)

    stored = tomllib.loads(saved.read_text())
    assert stored["extends"] == "../first edition.toml"
    assert (stored["rules"], list(stored["frames"])) == ({"track": 19}, ["villa_pond"])
    assert values_of(ms.load(CARPE.id, pack=saved).pack) == values_of(found.game.pack)

    with pytest.raises(ms.InputError, match="which it reads"):
        found.save_pack(source)
    # A file cannot extend one that has changed since.
    source.write_text('extends = "carpe-diem"\n')
    found.save_pack(saved)
    assert values_of(ms.load(CARPE.id, pack=saved).pack) == values_of(found.game.pack)


def test_the_command_writes_a_pack_and_a_page_with_names_as_text(tmp_path):
    name = "<b>=1+1"
    edits = ["--set", f"{SHELF}.points=30", "--set", f"{SHELF}.name={name}"]
    small = ["--agents", "random", "--games", 300, "--least-use", 0, "--components", SHELF]
    done = command("rebalance", CAVE.id, *edits, *small, "--seed", 1, "--json", cwd=tmp_path)
    changes = json.loads(done.stdout)["changes"]
    pack = ms.load(CAVE.id, pack=tmp_path / "rebalanced.toml").pack
    assert (pack[f"{SHELF}.points"], pack[f"{SHELF}.name"]) == (*changes.values(), name)

    with opened(tmp_path / "rebalanced.html", 360) as page:
        assert page.locator("b").count() == 0
        cells = page.locator("tbody tr").first.locator("td").all_text_contents()
        assert cells == [name, "VP", "30", str(*changes.values()), "it was too strong"]

    again = command("rebalance", CAVE.id, "--out", "rebalanced.html", cwd=tmp_path)
    assert again.returncode == 2
    assert "rebalanced.toml exists" in again.stderr


def test_the_page_says_how_scores_move_and_what_was_not_balanced():
    game = ms.load(CAVE.id, changes={f"{SHELF}.points": 40})
    found = with_random_play(game, 400, components=SHELF, fair_seats=True)
    score = found.figures.filter(metric="the mean score").row(0, named=True)
    for side, played in {"before": game, "value": found.game}.items():
        assert score[side] == pytest.approx(played.simulate(4000, seed=2).scores.mean(), abs=1)
    said = " ".join(found.sentences)
    assert "solo goal is still 50 VP, so it is probably harder" in said
    assert "study it, as with `--players 1`" in said
    assert ("For fair seats" in said) != ("No rule for the seats is changed" in said)
