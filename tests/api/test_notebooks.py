"""What a notebook shows."""

import json
import pickle
import re

import pytest

import meeplesim as ms
from tests.support.helpers import first_legal

HOSTILE = "<script>alert(1)</script>"
GAME = ms.load("cave-vs-cave", changes={"name": HOSTILE})


def cells_of(shown):
    html = shown._repr_html_()
    assert "<script>" not in html
    return [re.findall("<td>(.*?)</td>", row) for row in html.split("<tr>")[2:]]


def test_results_have_a_row_for_each_seat_and_their_notes():
    results = GAME.simulate(10, [lambda decision: first_legal(decision), "random"], seed=1)
    first, second = cells_of(results)
    assert first[:3] == ["1st", "&lt;lambda&gt;", f"{results.scores[:, 0].mean():.3f}"]
    assert second[:2] == ["2nd", "random"]
    assert "Random play is no evidence" in results._repr_html_()


def test_an_arena_has_a_row_for_each_agent_and_stays_a_dict():
    report = ms.arena(GAME, ["greedy", "random"], 4, seed=1)
    assert [row[:2] for row in cells_of(report)] == [["greedy", "100.0%"], ["random", "0.0%"]]
    assert json.loads(json.dumps(report)) == pickle.loads(pickle.dumps(report)) == report


@pytest.mark.parametrize("games", [0, 4])
def test_an_analysis_has_a_row_for_each_step(games):
    steps = GAME.new_state(1).analyse(games, seed=1)
    rows = cells_of(steps)
    assert [row[:2] for row in rows] == [[it["name"], f"{it['score']:.1f}"] for it in steps]
    assert rows[0][3].endswith("%") == bool(games)


def test_a_rating_has_a_row_for_each_opponent():
    report = ms.rate(ms.load("cave-vs-cave", 1), "random", games=1)
    assert [row[0] for row in cells_of(report)] == [row["opponent"] for row in report["rows"]]


def test_a_pack_is_a_picture():
    assert "sacrificial_altar" in GAME.pack._repr_svg_()
    assert "<script>" not in GAME.pack._repr_svg_()
