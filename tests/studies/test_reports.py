"""Whole studies, their commands and their reports."""

import csv
import json
import shlex

import pytest

import meeplesim as ms
from meeplesim import studies
from tests.support.browser import opened
from tests.support.helpers import SETUPS
from tests.support.processes import command

NAMES = ["<script>alert(1)</script>", "=1+1", "$x^{$ 部屋"]
QUESTIONS = ["seats", "strength", "levels", "usage", "points", "leads", "luck", "skill"]


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    changes = {
        f"rooms.{id}.name": name
        for id, name in zip(("shelf", "parlor", "tunnel"), NAMES, strict=True)
    }
    changes |= {
        "name": "</title><img src=x>",
        "rooms.<b>": {"cost": {}, "points": 1, "walls": "OOOO", "effect": {"gain": {"food": 1}}},
    }
    changes |= {"rooms.stall.enabled": False}
    found = studies.study(ms.load("cave-vs-cave", changes=changes), 100, seed=1, quick=True)
    path = tmp_path_factory.mktemp("report") / "report.html"
    return found, path, found.save(path)


@pytest.mark.parametrize("width", [1200, 360])
def test_a_report_opens_in_a_browser_with_names_as_text(hostile, width):
    with opened(hostile[1], width) as page:
        assert page.locator("script, img, b").count() == 0
        assert page.locator("h2").count() == len(QUESTIONS) + 2
        assert page.locator("figure > svg").count() >= len(QUESTIONS)
        assert "</title><img src=x>" in page.title()
        assert {*NAMES[:2], "<b>"} <= set(page.locator("td").all_text_contents())
        assert NAMES[1] in page.locator("svg text").all_text_contents()


def test_names_stay_text_in_tables_and_terminals(hostile):
    found, _, folder = hostile
    with (folder / "usage.csv").open(encoding="utf-8", newline="") as file:
        assert {NAMES[0], "'=1+1"} <= {row["name"] for row in csv.DictReader(file)}
    assert NAMES[0] in str(found["usage"])
    stored = json.loads((folder / "study.json").read_text())
    assert (stored["format"], list(stored["findings"])) == (1, QUESTIONS)
    assert "<b>" in stored["pack_text"]


@pytest.mark.parametrize(("name", "players"), SETUPS)
def test_every_question_is_answered_for_every_game(name, players, tmp_path):
    game = ms.load(name, players)
    found = studies.study(game, 16, "random", seed=1, quick=True)
    assert list(found) == QUESTIONS
    assert set(found["strength"].table["component"]) == set(game.components)
    assert any("Random play is no evidence" in note for note in found.about["notes"])
    json.dumps(found.summary(), allow_nan=False)
    found.save(tmp_path / "report.html")
    assert "nan" not in (tmp_path / "report.html").read_text().replace("dominant", "")


def test_a_report_names_the_command_that_repeats_it_and_overwrites_nothing(tmp_path):
    args = ["compare", "cave-vs-cave", "--set", "rules.walls=2", "--games", 64, "--json"]
    first = json.loads(command(*args, cwd=tmp_path).stdout)
    again = json.loads(command(*shlex.split(first["command"])[1:], cwd=tmp_path).stdout)
    assert again == first
    assert first["differences"] == [{"key": "rules.walls", "a": 7, "b": 2}]
    assert len(list(tmp_path.glob("compare-cave-vs-cave-2p*.html"))) == 2


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("study cave-vs-cave --out report.pdf", "must end in .html"),
        ("study cave-vs-cave --precision 0", "points of win share"),
        ("study cave-vs-cave --quick --precision 1", "either quick or"),
        ("compare cave-vs-cave", "give a second pack"),
        ("tune cave-vs-cave --vary rules.walls=3-9", "KEY=LOW..HIGH"),
    ],
)
def test_a_mistake_is_a_short_message(args, message, tmp_path):
    done = command(*args.split(), cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert message in done.stderr
