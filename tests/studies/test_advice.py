"""The commands that a report advises must run as they are printed, and mend the fault."""
# ruff: noqa: E501

import json
import re
import shlex

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim.studies._games import catalogue_of
from meeplesim.studies._measure.ranges import Space
from tests.support.fixtures import fixtures_of
from tests.support.processes import command


def advised_for(game, components, games):
    """The key of the strongest component, and the arguments of the command that is advised."""
    found = studies.strength(game, games, "random", seed=1, components=components)
    strongest = found.table.filter(verdict="strong")["component"][0]
    return strongest, shlex.split(re.search(r"`meeplesim (.*?)`", " ".join(found.sentences))[1])


def output_of(*arguments, folder):
    done = command(*arguments, "--seed", 1, "--json", cwd=folder)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_advised_tuning_takes_back_a_planted_gain(tmp_path):
    pack = tmp_path / "my pack.toml"
    pack.write_text('extends = "cave-vs-cave"\nrooms.shelf.points = 30\n')
    strongest, advised = advised_for(ms.load("cave-vs-cave", pack=pack), "rooms.*", 2000)
    assert strongest == "rooms.shelf"
    changes = output_of(*advised, "--games", 2000, folder=tmp_path)["changes"]
    assert changes["rooms.shelf.points"] < 10


@pytest.mark.slow
def test_the_advised_rebalancing_finds_a_poorer_frame_part(tmp_path):
    goal = "frames.villa_pond.goals[0].points"
    strongest, advised = advised_for(
        ms.load("carpe-diem", 3, changes={goal: 900}), "frames.*", 8000
    )
    assert strongest == "frames.villa_pond"
    found = output_of(*advised, "--games", 1000, "--rounds", 1, folder=tmp_path)
    assert found["players"] == 3
    assert found["changes"][goal] < 900


@pytest.mark.parametrize("game_id", ms.games())
@pytest.mark.parametrize("is_edited", [False, True])
def test_every_lever_is_one_that_tuning_takes(game_id, is_edited):
    game = ms.load(game_id, changes=fixtures_of(game_id).house_rules if is_edited else None)
    entries = catalogue_of(game).entries.values()
    fine = [lever for each in entries for lever in (each.weaker, each.stronger) if lever]
    levers = {it.key: it for lever in fine for it in (lever, lever.coarser) if it}
    assert len(levers) > len(entries) / 3
    for key, lever in levers.items():
        # A component that is far from typical gets the longest lever.
        if not (values := lever.values(points_off=5000)):
            continue
        changed = Space(game, {key: values}).game_with((values[-1],))
        assert changed.pack.hash != game.pack.hash, key


@pytest.mark.parametrize(
    ("room", "points_off", "key", "values"),
    [
        # Its VP will do, whatever it gives.
        ("points = 12, effect.gain.food = 2", 5, "points", [10, 8, 6, 4, 2, 0]),
        ("points = 0, effect.gain.gold = 3", 5, "effect.gain.gold", [2, 1]),
        ("points = 0, effect = { pay.food = 1, gain.gold = 1, repeat = 4 }", 5, "effect.repeat", [3, 2, 1]),
        ("points = 0, effect.gain.points.per = 'round'", 20, "effect.gain.points.at_most", [6, 5, 4, 3, 2, 1]),
        ("points = 0, end_points = { per = ['wood', 'stone'], at_most = 4 }", 3, "end_points.at_most", [3, 2, 1]),
        # There is nothing else to take away.
        ("points = 1, effect.gain.gold = 1", 3, "points", [0, -1, -2, -3, -4, -5]),
    ],
)  # fmt: skip
def test_a_room_is_weakened_by_its_vp_if_it_has_enough_and_else_by_its_effect(
    room, points_off, key, values, tmp_path
):
    pack = tmp_path / "pack.toml"
    pack.write_text(
        f'extends = "cave-vs-cave"\nrooms.x = {{ cost.wood = 1, walls = "R--R", {room} }}'
    )
    game = ms.load("cave-vs-cave", pack=pack)
    lever = catalogue_of(game).entries["rooms.x"].weaker.fitting(points_off)
    assert (lever.key, lever.values(points_off)) == (f"rooms.x.{key}", values)
    space = Space(game, {lever.key: values})
    assert space.game_with((space.labels[0][0],)).pack[lever.key] == min(values)


def test_tuning_finds_a_cap_that_the_pack_leaves_out():
    grows = {"per": "round", "times": 9}
    game = ms.load("cave-vs-cave", changes={"rooms.shelf.end_points": grows})
    cap = "rooms.shelf.end_points.at_most"
    found = studies.tune(game, {cap: [1, 40]}, "rooms.shelf.points_lost=0", 800, "random", seed=1)
    assert found.table[cap].to_list() == ["1", "40", "(left out)"]
    assert found.changes == {cap: 1}


def test_a_summary_names_a_card_that_brings_far_too_much_and_no_other():
    game = ms.load("carpe-diem", 3, changes={"cards.pond.reward.points": 20})
    options = {"quick": True, "adapt": False, "components": "cards.pon*"}
    first, *_, advice = studies.study(game, 400, "greedy:member=0", seed=1, **options).sentences
    assert re.match(r"Your scoring card Pond may be far too strong: it brings [\d.]+ VP", first)
    # The printed value is among those that are tried.
    assert re.search(r"cards.pond.reward.points=3,.* --target cards.pond", advice)
