"""The options that all questions share."""

import inspect
from functools import partial

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim.studies import _options

CAVE = ms.load("cave-vs-cave")
VARIANT = ms.load("cave-vs-cave", changes={"rules.start_points.2p": [0, 9]})
QUESTIONS = [
    name
    for name in studies.__all__
    if inspect.isfunction(getattr(studies, name)) and name != "estimate"
]
# What a question needs beside its game, or what keeps it quick.
OWN_ARGUMENTS = {
    "compare": {"variant": VARIANT},
    "combos": {"pairs": 1},
    "playtests": {"log": "log.csv"},
    "rebalance": {"components": "rooms.shelf", "fair_seats": True, "rounds": 1},
    "skill": {"ladder": ["random", ms.agent("greedy:member=0")]},
    "strategies": {"sources": "gold"},
    "strength": {"components": "rooms.shelf", "training": 0},
    "study": {"quick": True, "components": "rooms.shelf"},
    "tune": {"ranges": {"rules.walls": range(6, 8)}},
}


@pytest.fixture(params=QUESTIONS)
def ask(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log.csv").write_text("game,seat,score\n1,1,57\n1,2,54\n")
    own = OWN_ARGUMENTS.get(request.param, {})
    subject = [CAVE, VARIANT] if request.param == "drafts" else CAVE
    return partial(
        getattr(studies, request.param), subject, games=8, agents="greedy:member=0", **own
    )


def test_each_option_has_a_default_and_is_explained():
    assert _options.DEFAULTS.keys() == studies.Options.__annotations__.keys()
    assert all(f"- ``{name}``" in studies.Options.__doc__ for name in _options.DEFAULTS)


def test_help_shows_the_shared_options(ask):
    parameters = inspect.signature(ask.func).parameters
    assert {name: parameters[name].default for name in _options.DEFAULTS} == _options.DEFAULTS
    assert "options" not in parameters


def test_an_unknown_keyword_is_refused(ask):
    with pytest.raises(TypeError, match=rf"{ask.func.__name__}\(\) got an unexpected .* 'adpat'"):
        ask(adpat=False)


def test_the_command_repeats_the_finding(ask):
    found = ask(adapt=False, threads=1, progress=lambda *_: None)
    names = {"studies": studies, "game": CAVE, "variant": VARIANT, "versions": [CAVE, VARIANT]}
    again = eval(found.about["command"], names)
    assert again.summary() == found.summary()


@pytest.mark.slow
def test_a_run_folder_keeps_the_answer_and_its_games(ask, monkeypatch):
    found = ask(seed=1, run="run")
    assert found.summary() == ask(seed=1).summary()
    assert ms.open_run("run").summary()["sentences"] == found.sentences

    monkeypatch.setattr("meeplesim._sim.job.Job.run", None)
    assert ask(run="run").sentences == found.sentences


def test_a_run_folder_takes_no_python_agent_in_a_ladder(tmp_path):
    with pytest.raises(ms.InputError, match="only built-in agents"):
        studies.skill(CAVE, ladder=["random", lambda decision: 0], run=tmp_path)
