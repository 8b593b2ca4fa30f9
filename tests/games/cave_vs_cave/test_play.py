"""Cave vs Cave at a followed table, and in the hands of `greedy`."""

import pytest

import meeplesim as ms
from tests.support.helpers import finish, play
from tests.support.onlooker import follow

GAME = ms.load("cave-vs-cave")


def test_a_correction_reaches_the_position():
    table = GAME.follow(0)
    table.tell("Masonry")
    play(table, "take excavation", "do excavation dig", "dig a2")
    with pytest.raises(ms.InputError, match="first tell the room dug out of a2"):
        table.apply("end turn")
    table.tell("stall")
    table.apply("end turn")

    table.correct(-2, "State Room")
    display = table.state.view(0)["display"]
    assert "state_room" in display
    assert "stall" not in display


def test_a_table_follows_a_pile_room_that_turns_up_after_its_dig():
    # Excavation's dig leaves a second one open here, so the room waits for a later step.
    parts = [{"dig": {"dig": 1}}, {"dig_again": {"pay": {"gold": 19}, "dig": 1}}]
    game = ms.load("cave-vs-cave", players=1, changes={"tiles.excavation.parts": parts})
    played = finish(play(game.new_state(4), "take excavation", "do excavation dig"))
    assert follow(played, seat=0).state.scores() == played.scores()


def after_turns(results, deal, turns):
    steps = results.replay(deal).record().steps
    turn_ends = [place for place, step in enumerate(steps) if step == "end turn"]
    return play(GAME.new_state(results.seed, deal), *steps[: turn_ends[turns - 1] + 1])


def test_greedy_weighs_what_the_opponent_could_do():
    """The opponent's goods other than gold matter only through the opponent's own prospects."""
    greedy = ms.agent("greedy:member=0")
    results = GAME.simulate(200, greedy, seed=1)
    changed_choices = 0
    for deal in range(len(results)):
        state = after_turns(results, deal, turns=20)
        position = state.to_dict()
        opponent = position["players"][1 - state.current_player]
        opponent["goods"] = {"gold": opponent["goods"]["gold"]}
        changed_choices += greedy.choose(GAME.state_from_dict(position)) != greedy.choose(state)
    assert changed_choices > 10
