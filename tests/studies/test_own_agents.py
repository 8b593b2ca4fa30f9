"""An agent of one's own plays in every study, and in every command."""

import json
import sys

import numpy as np
import pytest

import meeplesim as ms
from meeplesim import studies
from tests.support.helpers import ROOT
from tests.support.own_agents import like_greedy, scattered
from tests.support.processes import command

SOLO = ms.load("cave-vs-cave", 1)
EDITED = ms.load("cave-vs-cave", 1, changes={"rooms.shelf.points": 9})
ROOMS = ["rooms.shelf", "rooms.tunnel", "rooms.stall"]


def test_a_function_that_wraps_greedy_finds_greedys_strengths():
    keys = ["tiles.masonry", "rooms.dungeon"]
    found = (
        studies.strength(SOLO, 48, agent, seed=1, components=keys, training=0).table.sort(
            "component"
        )
        for agent in ("greedy", like_greedy)
    )
    built_in, own = found
    assert own["points_lost"][1] > 4
    assert (own["points_lost_low"] < built_in["points_lost_high"]).all()
    assert (built_in["points_lost_low"] < own["points_lost_high"]).all()


def test_a_whole_study_names_what_it_leaves_out():
    study = studies.study(EDITED, 16, scattered, seed=1, quick=True, components=ROOMS)
    assert "levels" not in study
    assert study["changes"].table["component"].to_list() == ["rooms.shelf"]
    assert (study.about["agents"], study.about["training_games"]) == (["scatter"], 0)
    assert "left out: adapting" in str(study)


@pytest.mark.slow
@pytest.mark.parametrize(
    "ask",
    [
        lambda **shared: studies.combos(SOLO, 16, **shared),
        lambda **shared: studies.compare(SOLO, EDITED, 16, **shared),
        lambda **shared: studies.drafts([SOLO, EDITED, EDITED], 16, **shared),
        lambda **shared: studies.rebalance(SOLO, games=16, rounds=1, components=ROOMS, **shared),
        lambda **shared: studies.tune(
            SOLO, {"rooms.shelf.points": [1, 9]}, ROOMS[0], games=16, **shared
        ),
        lambda **shared: studies.robustness(ms.load("carpe-diem"), games=8, packs=2, **shared),
    ],
)
def test_each_question_asks_the_policy(ask):
    rows = []

    def counting(observations, masks):
        rows.append(len(masks))
        return (masks * np.random.default_rng(len(rows)).random(masks.shape)).argmax(axis=1)

    found = ask(agents=ms.policy(counting), seed=1)
    assert max(rows) > 1
    assert "counting is your own agent" in " ".join(found.about["notes"])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """It has a module of agents, which is forgotten afterwards."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "mine.py").write_text(
        "def first(decision): return decision.legal_actions[0]\n"
        "def many(observations, masks): return masks.argmax(axis=1)\n"
        "three = 3\n"
    )
    (tmp_path / "faulty.py").write_text("import no_such_library\n")
    yield tmp_path
    sys.modules.pop("mine", None)


def test_a_command_imports_either_kind_of_function(folder):
    def played(agents):
        flags = ["--agents", agents, "--games", 3, "--seed", 1, "--json"]
        return json.loads(command("simulate", "cave-vs-cave", *flags, cwd=folder).stdout)

    one, other = played("mine:first,greedy"), played(f"{folder / 'mine.py'}:many,greedy")
    assert one["agents"] == ["mine:first", "greedy"]
    assert one["checksum"] == other["checksum"]


@pytest.mark.parametrize(
    ("agent", "message"),
    [
        ("mine:second", "the module mine has no second"),
        ("mine:three", "neither an agent nor a function"),
        ("faulty:first", "No module named 'no_such_library'"),
        ("gredy:adapt", "mean `greedy`"),
        ("greedy:adopt", "MODULE:FUNCTION"),
    ],
)
def test_a_wrong_name_is_a_short_message(folder, agent, message):
    done = command("simulate", "cave-vs-cave", "--agents", agent, cwd=folder)
    assert done.returncode == 2
    assert message in done.stderr


def test_only_a_command_imports_anything():
    with pytest.raises(ms.InputError):
        ms.agent("tests.support.own_agents:scatter")


@pytest.mark.slow
def test_a_bot_plays_a_study_and_its_advice_names_the_bot(tmp_path):
    bot = f'bot:"{sys.executable}" "{ROOT / "examples/bot.py"}"'
    flags = ["--players", 1, "--quick", "--games", 4, "--components", ROOMS[0], "--json"]
    done = command("study", "cave-vs-cave", "--agents", bot, *flags, cwd=tmp_path)
    assert "--agents" in " ".join(json.loads(done.stdout)["sentences"])
