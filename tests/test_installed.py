"""What the wheel workflow checks on each system, beside the golden games and the stored files.

It needs only what `wheel.sh` installs, and uses nothing that one system lacks.
"""

import json
import os
import re
import subprocess
import sys
import sysconfig
from urllib.request import ProxyHandler, build_opener

import openpyxl
import pytest

import meeplesim as ms
from tests.support import golden, manual
from tests.support.helpers import ROOT
from tests.support.processes import OWN_TERMINAL, fresh_command, press_ctrl_c, running, wait_for
from tests.support.runs import PART, parts_in

CHECKSUMS = json.loads(golden.CHECKSUMS.read_text(encoding="utf-8"))


def typed(line, folder):
    """What a line prints in the system's shell, which on Windows is cmd. It must succeed."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 600}
    done = subprocess.run(line, shell=True, cwd=folder, env=os.environ | {"PATH": path}, **options)
    assert done.returncode == 0, f"{line}\n{done.stderr}"
    return done.stdout


@pytest.mark.slow
def test_the_readmes_lines_write_a_report_and_play_a_million_games(tmp_path):
    (block,) = (it for it in manual.code_blocks(ROOT / "README.md") if it.language == "sh")
    study, playouts = block.code.splitlines()
    typed(study, tmp_path)
    assert "<svg" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "1,000,000" in typed(playouts, tmp_path)


@pytest.mark.slow
def test_the_commands_that_a_report_advises_run_in_the_shell(tmp_path):
    pack = 'extends = "cave-vs-cave"\nrooms.shelf.points = 30\n'
    (tmp_path / "Jo's Küche & Co.toml").write_text(pack, encoding="utf-8")
    few_games = "--agents random --games 200 --seed 1 --json"
    study = typed(f'meeplesim study "Jo\'s Küche & Co.toml" --quick {few_games}', tmp_path)
    sentences = re.findall(r'"(?:[^"\\]|\\.)*`meeplesim (?:[^"\\]|\\.)*"', study)
    advised = set(re.findall(r"`(meeplesim .*?)`", " ".join(map(json.loads, sentences))))
    assert any(line.startswith("meeplesim tune") for line in advised)
    for line in sorted(advised):
        is_a_study = line.split()[1] in manual.STUDY_COMMANDS
        typed(f"{line} --games {manual.FEW_GAMES} --force" if is_a_study else line, tmp_path)


def test_an_edit_survives_the_way_through_a_workbook(tmp_path):
    typed('meeplesim pack export cave-vs-cave --out "my rooms.xlsx"', tmp_path)
    workbook = openpyxl.load_workbook(tmp_path / "my rooms.xlsx")
    rows = list(workbook["rooms"].iter_rows())
    column = next(cell.column for row in rows for cell in row if cell.value == "points")
    shelf = next(row for row in rows if row[0].value == "shelf")
    shelf[column - 1].value = 30
    workbook.save(tmp_path / "my rooms.xlsx")

    typed('meeplesim pack export "my rooms.xlsx" --out back.toml', tmp_path)
    back = ms.load("cave-vs-cave", pack=tmp_path / "back.toml")
    edited = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 30})
    assert back.simulate(500, seed=1).checksum == edited.simulate(500, seed=1).checksum


@pytest.mark.parametrize("game_id", ms.games())
def test_the_skilled_agents_play_and_learn_as_on_every_other_system(game_id):
    assert golden.checksums_of(game_id) == CHECKSUMS[game_id]


def test_a_bot_plays_whole_games():
    bot = ms.bot([sys.executable, ROOT / "examples" / "bot.py"])
    report = ms.arena(ms.load("cave-vs-cave"), [bot, "random"], 4, seed=1)
    assert report["forfeits"] == []
    assert report["rows"][0]["win_share"]["mean"] == 1


def test_the_server_answers_over_pipes():
    calls = [("new", {"game": "carpe-diem", "seed": 1}), ("view", {"id": 1, "seat": 0})]
    requests = [{"jsonrpc": "2.0", "id": 1, "method": name, "params": it} for name, it in calls]
    done = fresh_command("serve", input="\n".join(map(json.dumps, requests)))
    view = json.loads(done.stdout.splitlines()[1])["result"]
    assert view == ms.load("carpe-diem").new_state(1).view(0)


def test_a_run_folder_is_extended_by_another_process(tmp_path):
    for games in (3, 8):
        flags = ["--agents", "greedy", "--games", games, "--seed", 1, "--run", tmp_path]
        assert fresh_command("simulate", "cave-vs-cave", *flags).returncode == 0
    assert ms.open_run(tmp_path).checksum == CHECKSUMS["cave-vs-cave"]["greedy"]


@pytest.mark.slow
def test_a_killed_run_is_resumed(tmp_path):
    games = 6 * PART
    args = ["simulate", "cave-vs-cave", "--games", games, "--seed", 1, "--run", tmp_path]
    with running("meeplesim", *args, "--threads", 1):
        wait_for(lambda: parts_in(tmp_path))
    assert not ms.open_run(tmp_path).is_complete
    assert fresh_command(*args).returncode == 0
    unbroken = ms.load("cave-vs-cave").simulate(games, seed=1)
    assert ms.open_run(tmp_path).checksum == unbroken.checksum


def test_play_serves_its_page_until_ctrl_c(tmp_path):
    options = {"cwd": tmp_path, "stdout": subprocess.PIPE, **OWN_TERMINAL}
    with running("meeplesim", "play", "cave-vs-cave", "--web", **options) as process:
        address = re.search(r"http://\S+", process.stdout.readline())[0]
        with build_opener(ProxyHandler({})).open(address, timeout=20) as page:
            assert b"<script>" in page.read()
        press_ctrl_c(process)
        assert process.wait(timeout=20) == 0


def test_the_pages_templates_and_scripts_are_in_the_package():
    page = ms.load("cave-vs-cave").simulate(1, seed=1).replay(0).replay_page()
    assert "addEventListener" in page
