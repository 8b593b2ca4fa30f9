"""What `meeplesim bench` reports. No test here judges a time."""

import json

import pytest

import meeplesim as ms
from meeplesim import _core
from tests.support.helpers import SETUPS, command

QUICK = ["--games", 600, "--rounds", 1]


def test_every_setup_gets_a_row_with_the_checksum_of_its_games():
    report = json.loads(command("bench", *QUICK, "--threads", 3, "--json").stdout)
    assert [(row["game"], row["players"]) for row in report["rows"]] == SETUPS
    assert report["cpu_path"] == _core.cpu_path()
    for row in report["rows"]:
        results = ms.load(row["game"], row["players"]).simulate(600, seed=1)
        assert (row["checksum"], row["decisions_per_game"]) == (
            results.checksum,
            results.steps.mean(),
        )
        per_second = row["games_per_second"] * row["decisions_per_game"]
        assert row["ns_per_decision"] == pytest.approx(1e9 / per_second)
        assert list(row["scaling"]) == ["1", "2", "3"]


def test_compare_gives_ratios_and_notices_other_games(tmp_path):
    path, game = tmp_path / "before.json", ms.load("cave-vs-cave")
    done = command(
        "bench", "cave-vs-cave", *QUICK, "--out", path, env={"MEEPLESIM_CPU": "portable"}
    )
    assert "portable path" in done.stdout
    before = json.loads(path.read_text())
    row = ms.bench(game, games=600, rounds=1, compare=path)["rows"][0]
    expected = row["games_per_second"] / before["rows"][1]["games_per_second"]
    assert row["earlier"]["speed_ratio"] == pytest.approx(expected)
    assert row["earlier"]["same_games"] is True
    assert (
        ms.bench(game, games=500, rounds=1, compare=path)["rows"][0]["earlier"]["same_games"]
        is None
    )
    before["rows"][1]["checksum"] = "0" * 16
    path.write_text(json.dumps(before))
    assert " NO" in command("bench", "--players", 2, *QUICK, "--compare", path).stdout
    path.write_text(json.dumps(before | {"rows": [{}]}))
    with pytest.raises(ms.InputError, match=r"before\.json: this benchmark is damaged"):
        ms.bench(game, compare=path)


def test_a_debug_build_is_refused(monkeypatch):
    assert not _core.DEBUG_BUILD
    monkeypatch.setattr(_core, "DEBUG_BUILD", True)
    with pytest.raises(ms.Error, match="debug build"):
        ms.bench()
