"""A path is checked before the work begins, and a result is saved whatever else fails."""

import errno
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import meeplesim as ms
from meeplesim._base.outputs import file_types, writing
from meeplesim._base.outputs.destination import Destination
from meeplesim._tools.saving import SavedGame
from tests.support.helpers import ROOT
from tests.support.processes import (
    IS_WINDOWS,
    OWN_TERMINAL,
    command,
    command_in_this_process,
    descendants,
    is_alive,
    needs_posix,
    press_ctrl_c,
    python,
    running,
    wait_for,
)

CAVE = "cave-vs-cave"
SIMULATE = ["simulate", CAVE, "--games", 4]
COMPARE = ["compare", CAVE, "--set", "rules.walls=6", "--agents", "random"]
ENDLESS = ["--games", "1e8"]


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_command_without_out_finds_a_free_name(tmp_path):
    (tmp_path / "compare-cave-vs-cave-2p-tables").mkdir()
    assert command(*COMPARE, "--games", 8, cwd=tmp_path).returncode == 0
    assert names_in(tmp_path) == [
        "compare-cave-vs-cave-2p-2-tables",
        "compare-cave-vs-cave-2p-2.html",
        "compare-cave-vs-cave-2p-tables",
    ]


@pytest.mark.parametrize("force", [[], ["--force"]])
@pytest.mark.parametrize("taken", ["x.csv", "x.csv.json"])
def test_a_name_that_is_taken_during_the_work_is_left_alone(taken, force, tmp_path):
    # It takes the name once the games are played, as another command might.
    script = f"""
import pathlib, meeplesim, meeplesim._cli
summary = meeplesim.Results.summary
meeplesim.Results.summary = lambda it: pathlib.Path({taken!r}).write_text("theirs") and summary(it)
meeplesim._cli.main()
"""
    done = python("-c", script, *SIMULATE, "--out", "x.csv", *force, cwd=tmp_path)
    assert "x.csv was taken meanwhile, so this is saved as x-2.csv\nSaved x-2.csv" in done.stderr
    assert names_in(tmp_path) == ["x-2.csv", "x-2.csv.json", taken]
    assert (tmp_path / taken).read_text() == "theirs"


def test_two_who_resume_one_game_each_keep_theirs(tmp_path):
    path = tmp_path / "game.json"
    ms.load("cave-vs-cave").new_state(1).record().save(path)
    states = [ms.replay(path), ms.replay(path)]
    saved = [SavedGame(state, path) for state in states]
    for _ in range(2):
        for choice, (state, file) in enumerate(zip(states, saved, strict=True)):
            state.apply(state.legal_actions()[-choice])
            file.keep_up()

    assert names_in(tmp_path) == ["game-2.json", "game.json"]
    assert [ms.replay(file.path).history for file in saved] == [it.history for it in states]


def test_results_that_are_saved_at_the_same_moment_each_get_a_name(tmp_path, monkeypatch):
    # Some file systems have neither locks nor hard links.
    if not IS_WINDOWS:
        monkeypatch.delattr("fcntl.flock")
    monkeypatch.delattr("os.link")
    destinations = [Destination(tmp_path / "x.json", file_types.JSON) for _ in range(4)]
    all_have_chosen = threading.Barrier(len(destinations))

    def save(number):
        def write(path):
            if path.name == "x.json":
                all_have_chosen.wait(timeout=20)
            writing.write_json(path, number)

        destinations[number].save(write)

    with ThreadPoolExecutor(len(destinations)) as pool:
        list(pool.map(save, range(len(destinations))))
    assert names_in(tmp_path) == ["x-2.json", "x-3.json", "x-4.json", "x.json"]
    assert [int(each.path.read_text()) for each in destinations] == [0, 1, 2, 3]


def test_a_new_file_is_not_there_until_it_is_whole(tmp_path, monkeypatch):
    def write(path):
        assert names_in(tmp_path) == []
        writing.write_json(path, 1)

    def fail(old, new):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(writing, "rename", fail)
    with pytest.raises(ms.InputError, match="Input/output error"):
        Destination(tmp_path / "x.json", file_types.JSON).save(write)
    assert names_in(tmp_path) == []


def test_two_games_at_once_keep_a_file_each(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    states = [ms.load(CAVE).new_state(seed) for seed in (1, 2)]
    games = [SavedGame(state, None) for state in states]
    for state, saved in 2 * list(zip(states, games, strict=True)):
        state.apply(state.legal_actions()[0])
        saved.keep_up()
    assert names_in(tmp_path) == ["game-2.json", "game.json"]
    assert [ms.replay(saved.path).to_dict() for saved in games] == [it.to_dict() for it in states]
    with pytest.raises(ms.InputError, match="choose another name"):
        games[1].move_to("game.json")


def test_a_side_file_is_overwritten_only_by_force(tmp_path):
    side = tmp_path / "x.csv.json"
    side.write_text("mine")
    assert "x.csv.json exists" in command(*SIMULATE, "--out", tmp_path / "x.csv").stderr
    assert names_in(tmp_path) == ["x.csv.json"]
    assert side.read_text() == "mine"


@needs_posix("/sys")
@pytest.mark.parametrize(
    "args",
    [["play", CAVE], ["play", CAVE, "--web"], [*COMPARE, *ENDLESS], ["rebalance", CAVE]],
    ids=lambda args: " ".join(args[:3]),
)
def test_a_folder_that_takes_no_file_is_found_at_once(args):
    # Not even the administrator can make a file here, although `os.access` may say so.
    done = command(*args, cwd="/sys")
    assert done.returncode == 2
    assert "cannot write" in done.stderr
    assert done.stdout == ""


@needs_posix("/sys")
def test_a_folder_of_tables_that_takes_no_file_is_found_at_once(tmp_path):
    (tmp_path / "x-tables").symlink_to("/sys")
    done = command(*COMPARE, *ENDLESS, "--out", "x.html", "--force", cwd=tmp_path)
    assert "cannot write x-tables" in done.stderr


@pytest.mark.parametrize("name", ["x" * 300 + ".csv", "x" * 250 + ".csv"])
def test_an_overlong_name_is_found_at_once_even_in_a_side_file(name, tmp_path):
    done = command("simulate", CAVE, "--agents", "greedy", *ENDLESS, "--out", name, cwd=tmp_path)
    assert ("cannot write" if IS_WINDOWS else "name too long") in done.stderr


@needs_posix("/dev/full")
@pytest.mark.parametrize("name", ["s.parquet", "s.csv"])
def test_a_full_disk_is_a_short_message_and_the_summary_is_still_printed(
    name, tmp_path, monkeypatch
):
    open_file = Path.open

    def open_on_a_full_disk(path, *args, **options):
        is_scratch = path.match(writing.SCRATCH_PATTERN)
        return open_file(Path("/dev/full") if is_scratch else path, *args, **options)

    monkeypatch.setattr(Path, "open", open_on_a_full_disk)
    monkeypatch.setattr(Path, "write_bytes", lambda path, data: path.open("wb", 0).write(data))
    done = command_in_this_process("simulate", CAVE, "--games", 5000, "--out", tmp_path / name)
    assert done.returncode == 2
    assert "No space left on device" in done.stderr
    assert "checksum" in done.stdout
    assert names_in(tmp_path) == []


@pytest.mark.parametrize(
    "args",
    [
        [*COMPARE, "--games", 8, "--out", "x.html"],
        [*SIMULATE, "--out", "x.csv"],
        ["arena", CAVE, "--agents", "random,greedy", "--games", 4, "--out", "x.json"],
        ["train", CAVE, "--games", 2, "--out", "x.weights"],
    ],
    ids=lambda args: args[0],
)
def test_a_result_is_saved_although_nobody_reads_the_output(args, tmp_path):
    read_end, write_end = os.pipe()
    os.close(read_end)
    argv = [sys.executable, "-u", "-m", "meeplesim", *map(str, args), "--json"]
    subprocess.run(argv, stdout=write_end, stderr=write_end, cwd=tmp_path, timeout=100)
    os.close(write_end)
    assert (tmp_path / args[-1]).stat().st_size > 100


def test_a_file_that_a_scanner_holds_for_a_moment_is_still_written(tmp_path, monkeypatch):
    replace = Path.replace
    refusals = 0

    def replace_unless_held(path, target):
        nonlocal refusals
        refusals -= 1
        if refusals >= 0:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", replace_unless_held)
    monkeypatch.setattr(writing.time, "sleep", lambda seconds: None)
    refusals = 3
    writing.write_text(tmp_path / "x", "first")
    refusals = 1000
    with pytest.raises(ms.InputError, match="Access is denied"):
        writing.write_text(tmp_path / "x", "second")
    assert (tmp_path / "x").read_text() == "first"
    assert names_in(tmp_path) == ["x"]


@pytest.mark.parametrize("follow", [False, True])
def test_a_game_is_saved_after_each_entry(follow, tmp_path):
    path = tmp_path / "mine.json"
    args = ["play", CAVE, "--seed", 1, "--out", path, *(["--follow", "1st"] if follow else [])]
    question = ms.load(CAVE).follow(0).question
    entry = " ".join(question.options[: question.count]) if follow else "take excavation"
    with running("meeplesim", *args, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        print(entry, file=process.stdin, flush=True)
        wait_for(path.exists)
        assert process.poll() is None
    assert len(ms.Table.load(path).log if follow else ms.replay(path).history) >= 1
    assert command("play", "--resume", path).returncode == 0
    assert names_in(tmp_path) == ["mine.json"]


@needs_posix("signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_every_signal_cleans_up_as_ctrl_c_does(name, tmp_path):
    end = signal.Signals[name]
    agents = f"bot:{sys.executable} {ROOT / 'examples/bot.py'},random"
    args = ["arena", CAVE, "--agents", agents, "--out", "x.json"]
    options = {"cwd": tmp_path, "stderr": subprocess.PIPE, **OWN_TERMINAL}
    with running("meeplesim", *args, **options) as process:
        wait_for(lambda: len(descendants(process.pid)) >= 2)
        children = descendants(process.pid)
        process.send_signal(end)
        _, stderr = process.communicate(timeout=20)
    assert process.returncode == 128 + end
    assert "Its seed was" in stderr
    assert not any(map(is_alive, children))
    assert names_in(tmp_path) == []


@pytest.mark.skipif(IS_WINDOWS, reason="Wine does not tell the CPU time of another process")
def test_a_stopped_tuning_says_its_seed_and_how_far_it_came(tmp_path):
    args = ["tune", CAVE, "--vary", "rules.walls=3..9", "--games", 10**6, "--seed", 7, "--no-adapt"]
    options = {"cwd": tmp_path, "stderr": subprocess.PIPE, **OWN_TERMINAL}
    with running("meeplesim", *args, **options) as process:
        wait_for(lambda: cpu_seconds(process.pid) > 6)
        press_ctrl_c(process)
        _, stderr = process.communicate(timeout=20)
    assert "Stopped at " in stderr
    assert "Its seed was 7." in stderr
    assert "--run DIR" in stderr


def cpu_seconds(pid):
    return psutil.Process(pid).cpu_times().user


@pytest.mark.parametrize(
    "words",
    [
        "combos rooms.xlsx --out rooms.xlsx",
        "compare cave-vs-cave rooms.xlsx --out ./rooms.xlsx",
        "study cave-vs-cave --playtests rooms.xlsx --out rooms.xlsx",
        "study cave-vs-cave --playtests x-tables/playtests.csv --out x.html",
        "rebalance first.toml --out first.html",
        "rebalance second.toml --out first.html",
        "replay game.txt --out game.txt",
    ],
)
def test_not_even_force_overwrites_what_a_command_reads(words, tmp_path):
    game = ms.load(CAVE)
    game.pack.save(tmp_path / "rooms.xlsx")
    game.new_state(1).record().save(tmp_path / "game.json")
    (tmp_path / "game.json").rename(tmp_path / "game.txt")
    (tmp_path / "first.toml").write_text(f'extends = "{CAVE}"')
    (tmp_path / "second.toml").write_text('extends = "first.toml"')
    (tmp_path / "x-tables").mkdir()
    (tmp_path / "x-tables" / "playtests.csv").touch()
    done = command(*words.split(), "--force", cwd=tmp_path)
    assert done.returncode == 2
    assert "which it reads" in done.stderr


def test_a_report_leaves_no_table_of_the_one_that_it_replaces(tmp_path):
    game = ms.load(CAVE)
    folder = ms.studies.seats(game, 40, "random", seed=1).save(tmp_path / "x.html")
    (folder / "mine.csv").touch()
    ms.studies.points(game, 40, "random", seed=1).save(tmp_path / "x.html")
    assert (folder / "points.csv").exists()
    assert (folder / "mine.csv").exists()
    assert list(folder.glob("seats*")) == []


def test_play_takes_any_name_only_for_a_file_that_holds_a_game(tmp_path):
    (tmp_path / "keep.toml").write_text("mine")
    with pytest.raises(ms.InputError, match="must end in"):
        ms.play(ms.load(CAVE).new_state(1), out=tmp_path / "keep.toml")
    ms.load(CAVE).new_state(1).record().save(tmp_path / "game.json")
    renamed = (tmp_path / "game.json").rename(tmp_path / "mine")
    assert command("play", "--resume", renamed, input="take excavation\n").returncode == 0
    assert ms.replay(renamed).history


def test_no_output_replaces_a_file_of_a_run(tmp_path):
    arena = ["arena", CAVE, "--agents", "random,greedy", "--games", 4, "--run", "run", "--force"]
    assert command(*arena, cwd=tmp_path).returncode == 0
    assert command(*arena, "--out", "run/mine.json", cwd=tmp_path).returncode == 0
    done = command(*arena, "--out", "run/manifest.json", cwd=tmp_path)
    assert "belongs to a run folder" in done.stderr
