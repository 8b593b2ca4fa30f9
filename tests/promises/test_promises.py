"""A failure here is a broken promise. Mend the product or add a migration; never edit a sample."""

import json
import math

import pytest

import meeplesim as ms
from tests.conftest import LACKS_OPENSPIEL
from tests.promises import interface, language_samples, run_samples, samples
from tests.support.helpers import read_json

# A folder of samples is named for its game, and lies in one that is named for its version.
each_folder = pytest.mark.parametrize(
    "folder",
    sorted(samples.STORED.glob("*/*")),
    ids=lambda folder: f"{folder.parent.name}-{folder.name}",
)


def without_added_keys(old, new):
    """`new` without the keys that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: without_added_keys(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(without_added_keys, old, new))
    # The last digits of an interval depend on the version of scipy.
    if isinstance(old, float) and isinstance(new, float) and math.isclose(old, new):
        return old
    return new


def hide_what_was_secret(old_replies, new_replies):
    """Up to 0.2.0, the view of a finished game still hid the opponents' fountain cards."""
    for old, new in zip(old_replies, new_replies, strict=True):
        if "viewer" in old:
            for old_player, new_player in zip(old["players"], new["players"], strict=True):
                if None in old_player.get("fountain_cards", []):
                    new_player["fountain_cards"] = [None for _ in new_player["fountain_cards"]]


def with_short_notes(value, key=None):
    """A note's first sentence states a fact, which must stay. Its advice may change."""
    if key == "notes":
        return [note.partition(". ")[0] for note in value]
    if isinstance(value, dict):
        return {key: with_short_notes(item, key) for key, item in value.items()}
    return value


@pytest.mark.skipif(LACKS_OPENSPIEL, reason="the interface includes an adapter to OpenSpiel")
def test_the_interface_only_grows_and_on_purpose():
    current = interface.lines()
    stored = interface.stored()
    assert sorted(stored - current) == [], "programs that use these would break"
    assert sorted(current - stored) == [], "if these should be public for good, run `make promises`"


def test_this_version_has_its_samples():
    folders = (samples.STORED / ms.__version__).iterdir()
    assert sorted(folder.name for folder in folders) == ms.games()


@each_folder
def test_stored_files_open_whole(folder):
    expected = read_json(folder / "expected.json")
    del expected["mean score"]
    found = json.loads(json.dumps(samples.read(folder, folder.name)))
    hide_what_was_secret(expected["protocol"], found["protocol"])
    assert without_added_keys(expected, found) == expected


@pytest.mark.parametrize(
    "path",
    sorted(samples.STORED.glob(f"*/*/{run_samples.FOLDER}/expected.json")),
    ids=lambda path: "-".join(path.parts[-4:-2]),
)
def test_stored_runs_open_whole(path):
    expected = with_short_notes(read_json(path))
    found = with_short_notes(json.loads(json.dumps(run_samples.read(path.parents[1]))))
    assert without_added_keys(expected, found) == expected


@pytest.mark.parametrize(
    "path",
    sorted(samples.STORED.glob(f"*/*/{language_samples.FOLDER}/*/expected.json")),
    ids=lambda path: "-".join(path.parts[-5:-1]),
)
def test_stored_expansions_open_whole(path):
    expected = read_json(path)
    found = json.loads(json.dumps(language_samples.read(path.parent, path.parts[-4])))
    assert without_added_keys(expected, found) == expected


@each_folder
def test_stored_weights_know_the_file_that_they_learned(folder):
    agent = ms.agent(f"greedy:weights={folder / 'agent.weights'}")
    assert agent.is_trained_on(ms.load(folder.name, pack=folder / "edit.toml"))
    assert not agent.is_trained_on(ms.load(folder.name))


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
    assert scores.mean() > read_json(folder / "expected.json")["mean score"] - 2
