"""The commands that a report advises must run as they are printed, and mend the fault."""
# ruff: noqa: E501

import json
import re
import shlex

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim.studies._commands import Commands
from meeplesim.studies._games import catalogue_of
from meeplesim.studies._measure.ranges import Space
from meeplesim.studies._measure.targets import measured_targets
from meeplesim.studies._present.losses import Loss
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
    levers = {it.key: it for lever in fine for it in (lever, *lever.coarser)}
    assert len(levers) > len(entries) / 3
    for key, lever in levers.items():
        # A component that is far from typical gets the longest lever.
        if not (values := lever.values(points_off=5000)):
            continue
        changed = Space(game, {key: values}).game_with((values[-1],))
        assert changed.pack.hash != game.pack.hash, key


@pytest.mark.parametrize(
    ("room", "points_lost", "varied"),
    [
        # Its VP will do, whatever it gives.
        ("points = 12, effect.gain.food = 2", 3, ["points=0,2,4,6,8,10"]),
        ("points = 0, effect.gain.gold = 3", 3, ["effect.gain.gold=1,2", "points=-6..6"]),
        ("points = 0, effect = { pay.food = 1, gain.gold = 1, repeat = 4 }", 3, ["effect.repeat=1..3", "points=-6..6"]),
        ("points = 2, effect.gain.points.per = 'round'", 9, ["effect.gain.points.at_most=1..6", "points=-4..8"]),
        ("points = 0, end_points = { per = ['wood', 'stone'], at_most = 4 }", 3, ["end_points.at_most=1..3", "points=-6..6"]),
        ("points = 0, effect.steal = { gold = 3, food = 2 }", 3, ["effect.steal.gold=1,2", "effect.steal.food=1", "points=-6..6"]),
        # There is nothing else to take away.
        ("points = 1, effect.gain.gold = 1", 1, ["points=-5..0"]),
    ],
)  # fmt: skip
def test_a_room_is_weakened_by_its_vp_if_it_has_enough_and_else_by_its_effect(
    room, points_lost, varied, tmp_path
):
    entry = catalogue_of(with_a_room(room, tmp_path)).entries["rooms.x"]
    row = {"method": "denied", "points_lost": points_lost, "median_points": 0}
    advice = Loss(row, entry, is_solo=False).remedy(Commands(("my.toml",)), weaken=True)
    assert re.findall(r'--vary "?rooms.x.([^ "]+)', advice) == varied


@pytest.mark.parametrize(
    ("points", "key", "values"), [(3, "reward.points", [2, 1]), (1, "own.tiles", [3, 4, 5])]
)
def test_a_card_is_never_weakened_to_no_vp(points, key, values):
    card = {"deck": "c", "own": {"tiles": 2}, "reward": {"points": points}}
    game = ms.load("carpe-diem", changes={"cards.census": card})
    lever = catalogue_of(game).entries["cards.census"].weaker
    assert (lever.key, lever.values()) == (f"cards.census.{key}", values)


def with_a_room(values, folder):
    pack = folder / "pack.toml"
    room = f'{{ cost.wood = 1, walls = "OOOO", start = true, {values} }}'
    pack.write_text(f'extends = "cave-vs-cave"\nrooms.x = {room}')
    return ms.load("cave-vs-cave", pack=pack)


def test_a_rooms_vp_make_up_for_a_step_of_its_effect_that_is_too_coarse(tmp_path):
    def tuned(values, ranges, target):
        return studies.tune(with_a_room(values, tmp_path), ranges, target, 2000, "random", seed=1)

    # Every game ends in round 8, so the room is worth its VP and 8 times `times`.
    aim = studies.strength(
        with_a_room("points = 11", tmp_path), 2000, "random", seed=1, components="rooms.x"
    )
    ranges = {"rooms.x.points": range(-6, 7), "rooms.x.end_points.times": range(1, 5)}
    target = f"rooms.x.points_lost={aim.table['points_lost'][0]}"
    found = tuned("points = 0, end_points = { per = 'round', times = 5 }", ranges, target)
    assert len(found.table) < 10
    assert found.changes["rooms.x.end_points.times"] == 1
    assert found.changes["rooms.x.points"] in (2, 3, 4)

    too_coarse = tuned(
        "points = 0, end_points = { per = 'round', times = 5 }",
        {"rooms.x.end_points.times": [3]},
        target,
    )
    assert "is then clearly above the target" in " ".join(too_coarse.sentences)


def test_what_is_typical_is_measured_in_the_mended_pack(monkeypatch):
    measured_in = []

    def spy(experiment, *arguments):
        measured_in.append(experiment.game.pack["rooms.shelf.points"])
        return measured_targets(experiment, *arguments)

    monkeypatch.setattr(studies._questions.tune_search, "measured_targets", spy)
    game = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 90})
    studies.tune(game, {"rooms.shelf.points": [3]}, "rooms.shelf", 400, "random", seed=1)
    assert measured_in == [90, 3]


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
