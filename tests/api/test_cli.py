import json

import polars as pl
import pytest

import meeplesim as ms
from meeplesim._cli.options import whole_number
from tests.support.helpers import command

RUN = ["simulate", "cave-vs-cave", "--games", "2e3", "--seed", "1"]
RESULTS = ms.load("cave-vs-cave").simulate(2000, seed=1)


def test_simulate_reports_the_run_and_its_limit():
    done = command(*RUN)
    assert (done.returncode, done.stderr) == (0, "")
    first = f"{RESULTS.scores[:, 0].mean():.3f}"
    for text in [first, "95% interval", "█", "rooms", "games a second", RESULTS.checksum]:
        assert text in done.stdout
    assert done.stdout.count("no evidence of balance") == 1


def test_json_is_the_summary_of_the_same_run_in_python():
    printed, summary = json.loads(command(*RUN, "--json").stdout), RESULTS.summary()
    for timing in ("seconds", "games_per_second"):
        assert printed.pop(timing) > 0
        del summary[timing]
    assert printed == summary


def test_one_game_has_no_interval_and_an_ascii_terminal_works():
    done = command("simulate", "cave-vs-cave", "--games", 1, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "1 game," in done.stdout
    assert "###" in done.stdout


@pytest.mark.parametrize("name", ["run[1].parquet", "run.csv"])
def test_out_holds_every_game_and_what_repeats_it(tmp_path, name):
    path = tmp_path / name
    assert command(*RUN, "--out", path).returncode == 0
    if path.suffix == ".csv":
        table, about = pl.read_csv(path), (tmp_path / "run.csv.json").read_text()
    else:
        table = pl.read_parquet(path.read_bytes())
        with path.open("rb") as file:
            about = pl.read_parquet_metadata(file)["meeplesim"]
    assert table.row(35, named=True) == {
        "deal": 17,
        "seat": 1,
        "score": RESULTS.scores[17, 1],
        "win_share": RESULTS.win_shares[17, 1],
        **{f"points_{source}": column[17, 1] for source, column in RESULTS.points.items()},
        "steps": RESULTS.steps[17],
    }
    assert table["score"].to_list() == RESULTS.scores.ravel().tolist()
    assert json.loads(about)["checksum"] == RESULTS.checksum


def test_a_pack_is_exported_edited_checked_and_played(tmp_path):
    path = tmp_path / "mine.toml"
    changes = ["--set", "rooms.state_room.enabled=False", "--set", "name=[red]x[/]"]
    assert "not valid TOML" in command("pack", "export", "cave-vs-cave", *changes).stderr
    changes[-1] = 'name="[red]x[/]"'
    assert command("pack", "export", "cave-vs-cave", *changes, "--out", path).returncode == 0
    assert "--force" in command("pack", "export", "cave-vs-cave", "--out", path).stderr
    checked = command("pack", "check", path).stdout
    assert "[red]x[/]" in checked
    assert "plain rock" in checked
    keys = json.loads(command("pack", "keys", path, "state_room.en", "--json").stdout)
    assert keys["keys"] == [{"key": "rooms.state_room.enabled", "value": False, "source": "custom"}]
    played = json.loads(command("simulate", "--pack", path, "--games", 10, "--json").stdout)
    assert played["pack"]["hash"] == ms.load("cave-vs-cave", pack=path).pack.hash


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["simulate"], "name a game"),
        (["simulate", "cave"], "did you mean `cave-vs-cave`?"),
        ([*RUN, "--games", "many"], "expected a whole number"),
        ([*RUN, "--games", "1.000"], "ambiguous"),
        ([*RUN, "--games", "-5"], "games must be"),
        ([*RUN, "--players", "5"], "for 1 to 2 players"),
        ([*RUN, "--agents", "random,randum"], "unknown agent"),
        ([*RUN, "--set", "rules.walls"], "KEY=VALUE"),
        ([*RUN, "--set", "rules.wall=3"], "did you mean `walls`?"),
        ([*RUN, "--set", "rules.walls=+2"], "not an increase"),
        ([*RUN, "--out", "run.xlsx"], ".parquet or .csv"),
        ([*RUN, "--out", "absent/run.csv"], "no folder"),
        (["pack", "check", "absent.toml"], "cannot read"),
    ],
)
def test_a_mistake_is_a_short_message_and_status_2(args, message, tmp_path):
    done = command(*args, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("text", ["1000000", "1e6", "1E+6", "1_000_000", "1,000,000", "1000000.0"])
def test_a_count_is_read_as_people_type_it(text):
    assert whole_number(text) == 1_000_000


def test_a_repeated_key_applies_where_it_stands_last():
    key = "rules.start_points.2p"
    sets = ["--set", f"{key}[1]=5", "--set", f"{key}=[0,0]", "--set", f"{key}[1]=7"]
    rows = json.loads(command("pack", "keys", "cave-vs-cave", key, *sets, "--json").stdout)
    assert rows["keys"][0]["value"] == [0, 7]


def test_a_run_shows_its_packs_warnings_and_overwrites_only_by_force(tmp_path):
    path = tmp_path / "run.csv"
    path.write_text("mine")
    path.chmod(0o600)
    assert "--force" in command(*RUN, "--out", path).stderr
    assert path.read_text() == "mine"
    done = command(*RUN, "--out", path, "--force", "--set", "rooms.stall.cost.gold=25")
    assert "Warning: rooms.stall costs more than a cap allows" in done.stdout
    assert (path.read_text()[:4], path.stat().st_mode & 0o777) == ("deal", 0o600)
