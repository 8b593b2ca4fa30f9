"""Shells, code pages and environments as they are on users' machines."""

import errno
import json
import re
import shutil
import subprocess
import sys

import pytest

import meeplesim as ms
from meeplesim._base.shell import command_line
from meeplesim._cli.options import _read_changes
from meeplesim.studies._commands import set_flags
from tests.support import manual
from tests.support.processes import command, command_in_this_process, fresh_command, output_of

CAVE = "cave-vs-cave"
SMALL_STUDY = ["compare", CAVE, "--set", "rules.walls=6", "--agents", "random", "--games", 8]
WORDS = ["rooms.*", "a b.toml", "2p[1]=2", "x={a='R-O',b=[1,2]}", "a,b", "=1", "@a", "a&b;c", "2%"]


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_a_command_that_we_print_reaches_its_program_as_it_is(shell, tmp_path):
    if shutil.which(shell) is None:
        pytest.skip(f"it needs {shell}")
    words = [*WORDS, "$(touch x)", "`touch x`", 'a"b', "a\\"]
    script = "import json, sys; print(json.dumps(sys.argv[1:]))"
    line = command_line([sys.executable, "-c", script, *words])
    done = subprocess.run([shell, "-c", line], capture_output=True, cwd=tmp_path, check=True)
    assert json.loads(done.stdout) == words


def test_usual_words_need_only_double_quotes():
    assert command_line(WORDS) == " ".join(f'"{word}"' for word in WORDS)


def test_advised_changes_have_no_double_quote_of_their_own():
    changes = {"rooms.a.walls": "RO-O", "rooms.b": {"walls": "R--O", "küche": ["a b"]}}
    flags = set_flags(changes)
    assert '"' not in "".join(flags)
    assert _read_changes(flags[1::2]) == changes


@pytest.mark.parametrize("page", [*manual.PAGES, manual.ROOT / "CHANGELOG.md"], ids=manual.page_id)
def test_every_command_in_the_manual_works_in_every_shell(page):
    blocks = [it.code for it in manual.code_blocks(page) if it.language in ("sh", "console")]
    lines = [line.removeprefix("$ ") for code in blocks for line in code.splitlines()]
    lines += re.findall(r"`((?:meeplesim|--set|--vary|pip) [^`]+)`", manual.prose(page))
    for line in lines:
        if line.startswith(("meeplesim", "--", "pip", "dask", "git", "make")):
            outside_quotes = re.sub(r'"[^"]*"', "", line)
            assert not re.search(r"[#'*?\[\]{}()&;]", outside_quotes), line


def test_a_pattern_is_not_expanded_to_files_on_windows(tmp_path, monkeypatch):
    from meeplesim import _cli

    given = {}
    monkeypatch.setattr(_cli, "app", lambda **options: given.update(options))
    command_in_this_process("--version")
    assert given["windows_expand_args"] is False


def test_piped_output_is_utf_8_whatever_the_code_page():
    script = (
        "import sys; from meeplesim._cli import main\n"
        "sys.stdout.reconfigure(encoding='cp1252')\n"
        f"sys.argv[1:] = ['pack', 'check', '{CAVE}', '--set', 'name=\\u201c\\u6d1e\\u201d']\n"
        "main()"
    )
    assert "“洞”" in output_of(script)


def test_a_table_with_accents_is_marked_for_excel(tmp_path):
    game = ms.load(CAVE, changes={"rooms.tunnel.name": "Küche"})
    folder = ms.studies.usage(game, 8, "random", seed=1).save(tmp_path / "x.html")
    assert (folder / "usage.csv").read_bytes().startswith("\ufeff".encode())
    assert "Küche" in (folder / "usage.csv").read_text(encoding="utf-8")
    assert not any(b"\r" in file.read_bytes() for file in folder.glob("*.[cjh]*"))


@pytest.mark.parametrize("backend", ["module://matplotlib_inline.backend_inline", "inline"])
def test_jupyters_backend_does_not_stop_a_report(backend, tmp_path):
    done = fresh_command(*SMALL_STUDY, "--out", tmp_path / "x.html", env={"MPLBACKEND": backend})
    assert done.returncode == 0, done.stderr


def test_a_backend_that_is_there_stays_the_users():
    script = "import meeplesim.studies._output.drawing as it; print(it.mpl.get_backend())"
    assert output_of(script, env={"MPLBACKEND": "pdf"}) == "pdf"


def test_a_study_needs_no_home_folder(tmp_path, monkeypatch):
    def no_home(*_, **__):
        raise RuntimeError("Could not determine home directory.")

    monkeypatch.delenv("MEEPLESIM_CACHE")
    monkeypatch.setattr("platformdirs.user_cache_path", no_home)
    game = ms.load(CAVE, changes={"rules.walls": 6})
    assert ms.studies.seats(game, 8, "greedy:member=0", seed=1).about["training_games"] > 0


@pytest.mark.skipif(sys.platform == "win32", reason="it has no flock")
@pytest.mark.parametrize("number", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_file_system_without_locks_takes_runs_and_games(number, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(number, "no locks here")

    monkeypatch.setattr("fcntl.flock", refuse)
    for games in (4, 8):
        assert len(ms.load(CAVE).simulate(games, seed=1, run=tmp_path / "run")) == games
    assert command("play", CAVE, input="take excavation\n", cwd=tmp_path).returncode == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.json", "run"]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork")
def test_a_fork_after_a_run_folder_plays_games_and_refuses_tables_at_once(tmp_path):
    script = f"""
import multiprocessing, meeplesim as ms
game = ms.load("{CAVE}")
game.simulate(10, run="run")
work = {{
    "games": lambda: len(game.simulate(5000)),
    "folder": lambda: game.simulate(10, run="other"),
    "reading": lambda: ms.open_run("run").summary(),
    "table": lambda: game.simulate(10).to_polars(),
    "study": lambda: ms.studies.seats(game, 8, "random"),
}}
def attempt(name):
    try:
        return work[name]()
    except ms.Error as error:
        return "spawn" in str(error)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.map(attempt, work))
"""
    assert output_of(script, cwd=tmp_path) == "[5000, True, True, True, True]"
