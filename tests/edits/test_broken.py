"""Every member finds a broken component, and a name changes nothing."""

import re

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim.studies._asking import open_experiment
from meeplesim.studies._measure.adaptation import plan_training, prepared
from tests.edits.broken import BROKEN
from tests.edits.support import SEED
from tests.support.counts import scaled
from tests.support.processes import command

MEMBERS = 8
GAMES_A_MEMBER = scaled(quick=100, full=400)


def share_of_games_with_a_pick(events, key):
    """Of the games in which it was on offer."""
    games = events.filter(component=key).unique(["kind", "game"])
    return len(games.filter(kind="pick")) / len(games.filter(kind="offer"))


@pytest.mark.parametrize("broken", scaled(quick=BROKEN[:1], full=BROKEN), ids=lambda it: it.key)
def test_every_member_uses_a_broken_component_after_a_quick_adaptation(broken, tmp_path):
    game = broken.hidden(tmp_path)
    experiment = open_experiment(game, "greedy", SEED)
    plan = plan_training([experiment], scaled(quick=500, full=None), quick=True)
    agent = prepared(experiment, plan).agent
    events = game.simulate(MEMBERS * GAMES_A_MEMBER, agent, seed=SEED, events=True).events
    # The deals go through the members in turn.
    by_member = [events.filter(events["game"] % MEMBERS == member) for member in range(MEMBERS)]
    shares = [share_of_games_with_a_pick(each, broken.key) for each in by_member]
    assert min(shares) > 0.5, shares


def translated(game_id, sections, folder, players=2):
    """The built-in pack, with every id of these sections spelt backwards."""
    built_in = ms.load(game_id, players)
    text = ms.load(game_id, changes={"name": "Translated"}).pack.export()
    for section in sections:
        for name in built_in.pack[section]:
            text = text.replace(f"[{section}.{name}]", f"[{section}.x{name[::-1]}]")
    if "tiles" in sections:
        text = re.sub(r'take = "(\w+)"', lambda found: f'take = "x{found[1][::-1]}"', text)
    path = folder / "translated.toml"
    path.write_text(text)
    return built_in, ms.load(game_id, players, pack=path)


@pytest.mark.parametrize(
    ("game_id", "sections", "players"),
    [
        ("cave-vs-cave", ["rooms"], 1),
        ("cave-vs-cave", ["rooms", "tiles"], 2),
        ("carpe-diem", ["light_tiles", "cards", "fountain_cards"], 2),
    ],
)
def test_translated_ids_play_the_same_games_with_no_training(game_id, sections, players, tmp_path):
    built_in, renamed = translated(game_id, sections, tmp_path, players)
    before, after = (game.simulate(40, "greedy", seed=SEED) for game in (built_in, renamed))
    assert after.scores.tolist() == before.scores.tolist()
    assert ms.agent("greedy").is_trained_on(renamed)
    assert any(note.startswith("Renamed, and otherwise the same") for note in after.notes)

    found = studies.compare(built_in, renamed, 64, seed=SEED)
    assert found.about["training_games"] == 0
    assert found.about["differences"] == []
    assert (found.table["difference"] == 0).all()
    assert {edit["change"] for edit in built_in.pack.diff(renamed.pack)} == {"renamed"}


def test_checking_a_pack_tells_a_renamed_room_from_an_edited_one(tmp_path):
    translated("cave-vs-cave", ["rooms"], tmp_path)
    edit = ["--set", "rules.walls=5"]
    printed = command("pack", "check", "translated.toml", *edit, cwd=tmp_path).stdout
    assert "Renamed room, Shelf is now Xflehs." in printed
    assert printed.count("Changed") == printed.count("Changed rule, the walls") == 1


def test_a_copy_plays_as_well_as_the_room_that_it_replaces():
    built_in = ms.load("cave-vs-cave", 1)
    altar = built_in.pack.to_dict()["rooms"]["sacrificial_altar"]
    changes = {"rooms.sacrificial_altar.enabled": False, "rooms.sauna": altar}
    copied = ms.load("cave-vs-cave", 1, changes=changes)
    before, after = (game.simulate(2000, "greedy", seed=SEED).scores for game in (built_in, copied))
    assert after.mean() == pytest.approx(before.mean(), abs=0.25)


def test_a_pack_that_differs_only_in_its_name_gets_no_note():
    edit = {"rooms.shelf.points": 4}
    trained = ms.train(ms.load("cave-vs-cave", changes=edit), 8, start="greedy:member=0", seed=1)
    for changes, agent in [({}, "greedy"), (edit, trained.agent())]:
        game = ms.load("cave-vs-cave", changes=changes | {"name": "Mine"})
        assert not any("Not trained" in note for note in game.simulate(1, agent).notes)
    assert not trained.agent().is_trained_on(ms.load("cave-vs-cave"))
