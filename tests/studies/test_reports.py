"""Whole studies, their commands and their reports."""

import csv
import json
import pickle
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest

import meeplesim as ms
from meeplesim import studies
from tests.support.browser import opened
from tests.support.counts import scaled
from tests.support.helpers import SETUPS, player_counts
from tests.support.processes import command

QUESTIONS = ["seats", "strength", "levels", "usage", "earnings", "points", "leads", "luck", "skill"]
# A study plays two deals of search for each member, so one member is far quicker than all.
ONE_MEMBER = "greedy:member=0"
# Each game with the most players that it takes.
FULL_TABLES = [(game_id, max(player_counts(game_id))) for game_id in ms.games()]

# These names would be taken for HTML, for a spreadsheet's formula, and for matplotlib's maths.
SCRIPT = "<script>alert(1)</script>"
FORMULA = "=1+1"
MATHS = "$x^{$ 部屋"
PACK_NAME = "</title><img src=x>"
ROOM_ID = "<b>"


class Saved(NamedTuple):
    study: studies.Study
    page: Path
    tables: Path


@pytest.fixture(scope="module")
def with_odd_names(tmp_path_factory):
    new_room = {"cost": {}, "points": 1, "walls": "OOOO", "effect": {"gain": {"food": 1}}}
    changes = {
        "name": PACK_NAME,
        "rooms.shelf.name": SCRIPT,
        "rooms.parlor.name": FORMULA,
        "rooms.tunnel.name": MATHS,
        f"rooms.{ROOM_ID}": new_room,
        # This makes a place for the new room.
        "rooms.stall.enabled": False,
    }
    game = ms.load("cave-vs-cave", changes=changes)
    study = studies.study(game, 100, scaled(quick=ONE_MEMBER, full="greedy"), seed=1, quick=True)
    page = tmp_path_factory.mktemp("report") / "report.html"
    return Saved(study, page, tables=study.save(page))


@pytest.mark.parametrize("width", [1200, 360])
def test_a_report_opens_in_a_browser_with_names_as_text(with_odd_names, width):
    with opened(with_odd_names.page, width) as page:
        assert page.locator("script, img, b").count() == 0
        # Methods and limits are folded too.
        assert page.locator("details.part:not([open])").count() == len(QUESTIONS) + 2
        verdict = page.locator("table.stacks td").nth(1).bounding_box()
        assert verdict["x"] + verdict["width"] <= width
        page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
        assert page.locator("figure > svg").count() >= len(QUESTIONS) - 1
        assert PACK_NAME in page.title()
        assert {SCRIPT, FORMULA, ROOM_ID} <= set(page.locator("td").all_text_contents())
        assert FORMULA in page.locator("svg text").all_text_contents()


def test_names_stay_text_in_tables_and_terminals(with_odd_names):
    with (with_odd_names.tables / "usage.csv").open(encoding="utf-8", newline="") as file:
        names = {row["name"] for row in csv.DictReader(file)}
    assert {SCRIPT, f"'{FORMULA}"} <= names
    assert SCRIPT in str(with_odd_names.study["usage"])

    stored = json.loads((with_odd_names.tables / "study.json").read_text())
    assert stored["format"] == 1
    assert list(stored["findings"]) == ["changes", *QUESTIONS]
    assert ROOM_ID in stored["pack_text"]


def check_a_whole_study(game, agent, report):
    study = studies.study(game, 16, agent, seed=1, quick=True)
    assert list(study) == QUESTIONS
    assert set(study["strength"].table["component"]) == set(game.components)
    # Few games leave much unknown, which must show as null or a dash, and never as NaN.
    json.dumps(study.summary(), allow_nan=False)
    study.save(report)
    assert "nan" not in report.read_text().replace("dominant", "")
    return study


@pytest.mark.parametrize(("game_id", "players"), scaled(quick=FULL_TABLES, full=SETUPS))
def test_every_question_is_answered_for_every_game(game_id, players, tmp_path):
    agent = scaled(quick=ONE_MEMBER, full="random")
    check_a_whole_study(ms.load(game_id, players), agent, tmp_path / "report.html")


def test_a_study_of_random_play_says_that_it_is_no_evidence(tmp_path):
    solo = ms.load("cave-vs-cave", players=1)
    study = check_a_whole_study(solo, "random", tmp_path / "report.html")
    assert any("Random play is no evidence" in note for note in study.about["notes"])


def test_a_finding_survives_pickling_and_names_its_origin_everywhere():
    game = ms.load("cave-vs-cave")
    found = pickle.loads(pickle.dumps(studies.seats(game, 64, seed=7)))
    for output in (str(found), found._repr_html_(), found.plot()._repr_svg_()):
        for part in (game.pack.hash, "reconstructed", "greedy", "Seed", ms.__version__):
            assert part in output
    again = eval(found.about["command"], {"studies": studies, "game": game})
    assert again.table.equals(found.table)


def test_a_report_names_the_command_that_repeats_it_and_overwrites_nothing(tmp_path):
    games = scaled(quick=16, full=64)
    arguments = ["compare", "cave-vs-cave", "--set", "rules.walls=2", "--games", games, "--json"]
    first = json.loads(command(*arguments, cwd=tmp_path).stdout)
    assert first["differences"] == [{"key": "rules.walls", "a": 7, "b": 2}]

    _program, *repeated = shlex.split(first["command"])
    assert json.loads(command(*repeated, cwd=tmp_path).stdout) == first
    assert len(list(tmp_path.glob("compare-cave-vs-cave-2p*.html"))) == 2


def test_a_metric_can_tell_the_two_games_of_a_comparison_apart():
    game = ms.load("cave-vs-cave")
    variant = ms.load("cave-vs-cave", changes={"rules.walls": 2})

    def is_variant(results):
        assert results.game is game or results.game is variant
        return [float(results.game is variant)] * len(results)

    found = ms.studies.compare(game, variant, 4, "random", 1, metrics={"is variant": is_variant})
    row = found.table.filter(metric="is variant").row(0, named=True)
    assert (row["a"], row["b"]) == (0, 1)
