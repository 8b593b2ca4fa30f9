"""Bots in other commands than the arena, and a run folder whose bot has been changed."""

import json
import sys

import pytest

from tests.support.helpers import ROOT
from tests.support.processes import command

BOT = (ROOT / "examples" / "bot.py").read_text(encoding="utf-8")
AGENTS = f'bot:"{sys.executable}" mine.py,random'
ARENA = ["arena", "cave-vs-cave", "--agents", AGENTS, "--games", 4, "--run", "run", "--json"]


def forfeits(folder):
    done = command(*ARENA, cwd=folder)
    assert done.returncode == 0, done.stderr
    return len(json.loads(done.stdout)["forfeits"])


def test_a_bot_plays_in_simulate(tmp_path):
    (tmp_path / "mine.py").write_text(BOT)
    done = command(
        "simulate", "cave-vs-cave", "--agents", AGENTS, "--games", 2, "--json", cwd=tmp_path
    )
    assert json.loads(done.stdout)["agents"][0].endswith("mine.py")


@pytest.mark.parametrize("changed", ["mine.py", "helper.py", "tools/more.py", "tools/net.pt"])
def test_a_folder_notices_that_a_file_of_the_bot_has_changed(changed, tmp_path):
    (tmp_path / "tools").mkdir()
    files = {"mine.py": f"{BOT}\nimport helper", "helper.py": "import tools", "tools/more.py": ""}
    files["helper.py"] += "\nFILES = ['tools/net.pt', 'bot.log']"
    files |= {"tools/net.pt": "", "bot.log": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert forfeits(tmp_path) == 0
    (tmp_path / "unrelated.py").write_text("")
    (tmp_path / "bot.log").write_text("thinking")
    assert forfeits(tmp_path) == 0

    (tmp_path / changed).write_text(files[changed] + "\n# mended")
    done = command(*ARENA, cwd=tmp_path)
    assert (done.returncode, f"{changed} has changed" in done.stderr) == (2, True)


def test_a_bot_that_lacked_a_library_is_tried_again(tmp_path):
    (tmp_path / "mine.py").write_text(f"import a_library\n{BOT}")
    assert forfeits(tmp_path) == 4
    (tmp_path / "a_library.py").write_text("")
    assert forfeits(tmp_path) == 0


def test_it_is_tried_again_beside_a_bot_that_plays(tmp_path):
    def forfeits_among_three():
        agents = f'{AGENTS},bot:"{sys.executable}" good.py'
        arena = ("arena", "cave-vs-cave", "--agents", agents, "--games", 12, "--run", "run")
        return len(json.loads(command(*arena, "--json", cwd=tmp_path).stdout)["forfeits"])

    (tmp_path / "mine.py").write_text(f"import a_library\n{BOT}")
    (tmp_path / "good.py").write_text(BOT)
    assert forfeits_among_three() == 8
    (tmp_path / "a_library.py").write_text("")
    assert forfeits_among_three() == 0
