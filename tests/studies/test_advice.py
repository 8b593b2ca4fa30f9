"""The commands that a report advises must run as they are printed, and mend the fault."""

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
    levers = {
        lever.key: lever for each in entries for lever in (each.weaker, each.stronger) if lever
    }
    assert len(levers) > len(entries) / 3
    for key, lever in levers.items():
        # A component that is far from typical gets the longest lever.
        if not (values := lever.values(points_off=5000)):
            continue
        changed = Space(game, {key: values}).game_with((values[-1],))
        assert changed.pack.hash != game.pack.hash, key


def test_a_summary_names_a_card_that_brings_far_too_much_and_no_other():
    game = ms.load("carpe-diem", 3, changes={"cards.pond.reward.points": 20})
    options = {"quick": True, "adapt": False, "components": "cards.pon*"}
    first, *_, advice = studies.study(game, 400, "greedy:member=0", seed=1, **options).sentences
    assert re.match(r"Your scoring card Pond may be far too strong: it brings [\d.]+ VP", first)
    # The printed value is among those that are tried.
    assert re.search(r"cards.pond.reward.points=3,.* --target cards.pond", advice)
