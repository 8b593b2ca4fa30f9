"""What the wheel workflow checks on each system, beside the golden games and the stored files.

It needs only the package and pytest, and uses nothing that one system lacks.
"""

import json
import sys

import pytest

import meeplesim as ms
from tests.support import golden
from tests.support.helpers import ROOT
from tests.support.processes import fresh_command

CHECKSUMS = json.loads(golden.CHECKSUMS.read_text(encoding="utf-8"))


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


def test_the_pages_templates_and_scripts_are_in_the_package():
    page = ms.load("cave-vs-cave").simulate(1, seed=1).replay(0).replay_page()
    assert "addEventListener" in page
