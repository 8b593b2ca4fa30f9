"""Pictures, analysis, and following a table from one seat's sight."""

import pickle
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

import meeplesim as ms
from tests.support.helpers import walk
from tests.support.onlooker import follow


def test_pictures_and_analysis_hold_nothing_that_the_viewer_cannot_know(game, edited):
    for rules in (game, edited):
        for number, state in enumerate(walk(rules, 5)):
            if number % 7 and not state.is_terminal:
                continue
            seat = number % game.players
            world = state.sample_world(seat, number)
            assert (state.text(seat), state.svg(seat)) == (world.text(seat), world.svg(seat))
            assert ElementTree.fromstring(state.svg(seat)).tag.endswith("svg")
            if not state.is_terminal:
                world = state.sample_world(state.current_player, number)
                assert str(state) == str(world)
                assert state.analyse(1, "random", 1) == world.analyse(1, "random", 1)
                assert state.hint("search:20", 1) == world.hint("search:20", 1)


def test_a_pack_shows_every_component_and_its_notice(edited):
    for shown in (
        edited.pack.text(),
        "".join(ElementTree.fromstring(edited.pack.svg()).itertext()),
    ):
        joined = "".join(shown.split())
        assert all(key.partition(".")[2] in joined for key in edited.components)
        assert ("reconstructed" in shown) == bool(edited.pack.notice)


def test_analysis_rates_every_step_and_foresees_the_score(game):
    state, greedy = game.new_state(1), ms.agent("greedy")
    first = state.analyse(games=40, seed=1)
    assert sorted(row["action"] for row in first) == state.legal_actions()
    assert first[0]["win_chance"]["mean"] >= first[-1]["win_chance"]["high"] - 0.3
    assert (
        abs(
            state.analyse()[0]["score"]
            - state.simulate(200, greedy, 1, player=0).scores[:, 0].mean()
        )
        < 6
    )
    while not state.is_terminal:
        last = state.analyse()[0], state.current_player
        state.apply(last[0]["action"])
    assert last[0]["score"] == state.scores()[last[1]] > 40


def test_a_hint_is_legal_and_stops_where_something_turns_up(game):
    state, lengths = game.new_state(2), Counter()
    while not state.is_terminal:
        seat, hint = state.current_player, state.hint("greedy", 1)
        world = state.sample_world(seat, 1)
        for step in hint:
            assert (state.current_player, state.view(seat)) == (seat, world.view(seat))
            state.apply(step)
            world.apply(step)
        lengths[len(hint)] += 1
    assert lengths.total() / 2 > lengths[1]


@pytest.mark.parametrize("agents", ["random", "greedy"])
def test_whole_games_are_followed_from_one_seats_sight(game, agents, tmp_path):
    results = game.simulate(game.players + 1, agents, seed=4)
    for row in range(len(results)):
        played = results.replay(row)
        table = follow(played, row % game.players)
        assert table.state.scores() == ms.replay(table.record()).scores() == played.scores()
        assert table.state.win_shares() == played.win_shares()
    table.save(tmp_path / "table.json")
    assert ms.Table.load(tmp_path / "table.json").record() == table.record()
    assert pickle.loads(pickle.dumps(table)).log == table.log


def test_a_slip_can_be_undone_or_corrected_much_later(game):
    table = follow(game.simulate(1, "greedy", seed=4).replay(0), 0)
    log, scores = table.log, table.state.scores()
    table.undo()
    assert not table.state.is_terminal
    for entry in log[len(table.log) :]:
        (table.apply if isinstance(entry, str) else table.tell)(entry)
    table.correct(0, log[0])
    assert (table.log, table.state.scores()) == (log, scores)
    step = next(place for place, entry in enumerate(log) if isinstance(entry, str))
    for place, entry in ((0, ["nonsense"] * len(log[0])), (step, log[step + 1])):
        with pytest.raises(ms.InputError, match=rf"log\[{place}\]"):
            table.correct(place, entry)
    assert table.log == log


def test_one_of_a_thing_is_singular(game):
    assert re.findall(r"\b1 [a-z]+s\b", game.pack.text() + game.new_state(1).text()) == []


def test_no_name_makes_a_picture_malformed(game):
    name = "a\uffff\ufffe<b"
    svg = ms.load(game.id, changes={"name": name}).pack.svg()
    assert "<b" in "".join(ElementTree.fromstring(svg).itertext())
