"""A failure here is a broken promise. Mend the product or add a migration; never edit a sample."""

import json

import pytest

import meeplesim as ms
from tests.promises import interface, samples

FOLDERS = sorted(samples.STORED.glob("*/*"))
each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda p: f"{p.parent.name}-{p.name}")


def within(old, new):
    """`new` without the keys that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(within, old, new))
    return new


def test_the_interface_only_grows_and_on_purpose():
    now, stored = interface.lines(), interface.stored()
    assert sorted(stored - now) == [], "programs that use these would break"
    assert sorted(now - stored) == [], "if these should be public for good, run `make promises`"


def test_this_version_has_its_samples():
    assert sorted(path.name for path in (samples.STORED / ms.__version__).iterdir()) == ms.games()


@each_folder
def test_stored_files_open_whole(folder):
    expected = samples.read_json(folder / "expected.json")
    del expected["mean score"]
    assert within(expected, json.loads(json.dumps(samples.read(folder, folder.name)))) == expected


@each_folder
def test_stored_results_repeat_from_their_own_settings(folder, tmp_path):
    for table, settings in samples.results_files(folder):
        (tmp_path / "pack.toml").write_text(settings["pack_text"], encoding="utf-8")
        game = ms.load(settings["game"], settings["players"], pack=tmp_path / "pack.toml")
        again = game.simulate(settings["games"], settings["agents"], settings["seed"])
        assert again.to_polars().select(table.columns).rows() == table.rows()


@each_folder
def test_stored_weights_still_mean_what_they_learned(folder):
    game = ms.load(folder.name, pack=folder / "pack.toml")
    scores = game.simulate(200, f"greedy:weights={folder / 'agent.weights'}", seed=1).scores
    assert scores.mean() > samples.read_json(folder / "expected.json")["mean score"] - 2
