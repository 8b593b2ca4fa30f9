"""The page that explains a game, in a browser."""

import re

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._render.replay import Mistake
from meeplesim._sim.review import _Judged, _lasting_mistake, game_page
from tests.support.browser import opened
from tests.support.counts import scaled
from tests.support.helpers import finish
from tests.support.planted import WRECKING
from tests.support.processes import command

MARKUP = "</script><img src=x>"


@pytest.mark.parametrize("width", [1200, 360])
def test_it_moves_by_turn_and_marks_what_changed_with_names_as_text(tmp_path, width):
    game = ms.load("cave-vs-cave", changes={"name": MARKUP, "rooms.shelf.name": MARKUP})
    finished = finish(game.new_state(1))
    turns = len(finished.turns())
    finished.record().save(tmp_path / "game.json")
    assert command("replay", "game.json", "--out", "game.html", cwd=tmp_path).returncode == 0

    with opened(tmp_path / "game.html", width) as page:
        assert "</script>" in page.text_content("#picture")
        assert page.locator(".changed").count() == 0
        page.click("#next")
        page.keyboard.press("ArrowRight")
        assert page.text_content("#told").startswith("2. Round 1, 2nd seat")
        assert page.locator(".changed").count() > 0

        page.locator("#turns button").last.press("Enter")
        assert page.input_value("#turn") == str(turns) == "44"
        assert page.is_visible("#outcome")
        assert page.locator("img").count() == 0


def test_without_a_seat_it_shows_everything_and_calls_nobody_you():
    state = ms.load("carpe-diem").simulate(1, "greedy", seed=1).replay(0)
    state.undo()
    for whole in (state.replay_page(), state.replay_text()):
        assert "(you)" not in whole
        assert "unseen" not in whole
        assert "only this seat sees" not in whole
    assert all(words in state.replay_page(0) for words in ("(you)", "unseen", "this seat sees"))


def test_the_worst_step_of_a_good_player_is_marked():
    game = ms.load("cave-vs-cave", changes={"rooms.shelf.points": -30})
    agent = ms.agent("greedy")
    state = game.new_state(1)
    while not state.is_terminal:
        blunder = game.action_id("furnish shelf")
        state.apply(blunder if blunder in state.legal_actions() else agent.choose(state, 1))
    assert re.search(r"! “Furnish Shelf” gave away about [23]\d VP", state.replay_page())


@pytest.mark.parametrize(("reached", "lost"), [(60, 0), (57, 3), (50, 5)])
def test_a_step_loses_only_what_the_rest_of_its_turn_does_not_make_up(reached, lost):
    doubted = _Judged(Mistake(5, "doubted", "better"), best=60)
    last = _Judged(Mistake(0, "last", "last"), best=reached)
    assert _lasting_mistake([doubted, last]).points == lost


@pytest.mark.slow
def test_one_click_leads_from_a_report_to_a_game_in_which_a_pair_pays_out(tmp_path):
    game = ms.load("cave-vs-cave", changes=WRECKING[1])
    options = scaled(quick={"games": 1000, "pairs": 1, "agents": "greedy:member=0"}, full={})
    found = studies.combos(game, seed=1, **options)
    [(label, record), *_] = found.examples.items()
    assert {"furnish wrecker", "furnish salvage_yard"} <= set(record.steps)
    found.save(tmp_path / "my #1 report.html")

    with opened(tmp_path / "my #1 report.html", 1200) as page:
        page.get_by_text(label).click()
        told = page.text_content("#turns [aria-current]")
        assert "Use Wrecker" in told
        assert re.search(r"Salvage Yard: [^)]*\+\d gold", told)
        page.click("#star")
        assert "★" in page.text_content("#turns [aria-current]")


def test_the_judge_of_a_page_has_practised_on_an_edited_pack():
    state = ms.load("cave-vs-cave", changes={"rooms.shelf.points": -30}).new_state(1)
    judges = [ms.agent(it)._ready_for(state.game)._built_in for it in ("greedy:adapt", "greedy")]
    practised, unpractised = (game_page(state, None, judge=judge) for judge in judges)
    assert state.replay_page() == practised != unpractised
