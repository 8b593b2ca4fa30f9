"""Carpe Diem in the terminal."""

import meeplesim as ms
from tests.support.processes import command


def test_the_terminal_does_not_tell_which_fountain_card_an_opponent_returns(tmp_path):
    many_fountains = ["--set", "light_tiles.fountain.count=40"]
    always_the_first_step = "1\n" * 600
    args = ["play", "carpe-diem", *many_fountains, "--seed", 1]
    shown = command(*args, input=always_the_first_step, cwd=tmp_path).stdout

    record = ms.Record.load(tmp_path / "game.json")
    state = ms.replay(record).game.new_state(**record.start)
    opponents_steps = []
    for step in record.steps:
        if state.current_player == 1:
            opponents_steps.append(step)
        state.apply(step)
    assert any(step.startswith("return") for step in opponents_steps)
    assert "2nd seat: take" in shown
    assert "2nd seat: return" not in shown
