"""The core needs numpy alone, and whatever needs more names it."""

import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

import pytest

import meeplesim as ms
from meeplesim._base.libraries import INSTALLED_BY
from tests.promises.samples import STORED
from tests.support.helpers import ROOT
from tests.support.processes import IS_WINDOWS

CORE = """
game = ms.load(GAME, changes={"name": "mine"})
state = game.new_state(seed=1)
state.apply(state.legal_actions()[0])
print(state, state.svg(), state.view(0), state.hint("search:5"), state.analyse(), state.turns())
assert ms.replay(state.record()).history == state.history
state.record().save(f"{GAME}.json")

for agent in ("random", "beginner", "greedy", "search:2", "mcts:2", lambda it: it.legal_actions[0]):
    results = game.simulate(1, agent, seed=1)
    print(results, results.scores, results.replay(0).replay_text())

batch = game.batch(4, seed=1, agents=[None, "greedy"])
batch.step(batch.choose("greedy"))
print(batch.observations(), batch.action_masks(), next(game.training_data(1)).actions)
print(ms.train(game, 1).agent(), game.pack.text(), game.pack.export())
"""


def link_or_copy(source, target):
    if not IS_WINDOWS:
        target.symlink_to(source)
    elif source.is_dir():
        shutil.copytree(source, target)


@pytest.fixture(scope="module")
def run_with_numpy_alone(tmp_path_factory):
    """Runs Python in a process that finds only the standard library, numpy and meeplesim."""
    folder = tmp_path_factory.mktemp("numpy-alone")
    numpy = distribution("numpy")
    for name in {file.parts[0] for file in numpy.files} - {".."}:
        link_or_copy(numpy.locate_file(name), folder / name)
    link_or_copy(Path(ms.__file__).parent, folder / "meeplesim")

    def run(*args):
        # -S leaves out the installed packages, and -E the environment's paths.
        command = [sys.executable, "-S", "-E", "-X", "utf8", *args]
        return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")

    return run


@pytest.mark.parametrize("game_id", ms.games())
def test_the_core_works(game_id, run_with_numpy_alone):
    done = run_with_numpy_alone("-c", f"import meeplesim as ms; GAME = {game_id!r}\n{CORE}")
    assert done.returncode == 0, done.stderr


SAMPLES = STORED / "0.2.0" / "cave-vs-cave"


@pytest.mark.parametrize(
    ("call", "library"),
    [
        ("game.simulate(2).summary()", "scipy"),
        ("game.simulate(2).save('games.csv')", "polars"),
        ("game.simulate(2, events=True).events", "polars"),
        ("game.simulate(2, run='run')", "filelock"),
        ("ms.train(game, 1, run='run')", "filelock"),
        ("game.new_state().replay_page()", "jinja2"),
        ("game.new_state().analyse(games=2)", "scipy"),
        ("game.pack.save('pack.xlsx')", "openpyxl"),
        (f"ms.load(game.id, pack={str(SAMPLES / 'pack.xlsx')!r})", "openpyxl"),
        (f"ms.replay({str(SAMPLES / 'record.json')!r})", "msgspec"),
        ("ms.open_run", "polars"),
        ("from meeplesim import studies", "polars"),
    ],
    ids=lambda text: text[:30],
)
def test_what_needs_more_names_it(call, library, run_with_numpy_alone):
    code = f"import meeplesim as ms; game = ms.load('cave-vs-cave'); {call}"
    message = run_with_numpy_alone("-c", code).stderr.splitlines()[-1]
    assert f"needs the library {library}" in message
    assert message.endswith('pip install "."')


def test_an_adapter_names_its_extra(run_with_numpy_alone):
    done = run_with_numpy_alone("-c", "import meeplesim.adapters.gymnasium")
    assert done.stderr.endswith('pip install ".[rl]"\n')


def test_the_command_says_it_in_one_line(run_with_numpy_alone):
    done = run_with_numpy_alone("-m", "meeplesim", "--help")
    assert done.returncode == 2
    assert done.stderr.startswith("error: this needs the library typer")
    assert done.stderr.count("\n") == 1


def test_every_dependency_that_we_import_can_be_named():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    names = {line.partition(">=")[0].replace("-", "_") for line in project["dependencies"]}
    # Only openpyxl imports defusedxml, and it does without.
    names = {"fpdf" if name == "fpdf2" else name for name in names}
    assert names - set(INSTALLED_BY) == {"numpy", "defusedxml"}
