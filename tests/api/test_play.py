"""Playing, following and replaying from the command line."""

import json

import pytest

import meeplesim as ms
from tests.support.onlooker import follow
from tests.support.processes import command, fresh_command


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


@pytest.mark.parametrize("game_id", ms.games())
def test_a_game_is_played_left_resumed_and_replayed(game_id, tmp_path):
    keys = typed("hint", "analyse", 999, "nonsense", "undo", 1, 1, 1, "undo")
    first = fresh_command("play", game_id, "--seed", 1, input=keys, cwd=tmp_path).stdout
    begun = ms.replay(tmp_path / "game.json")
    verb = begun.game.new_state(1).hint(seed=1)[0].split()[0]
    assert f"Try: {verb}" in first
    assert "Expected score" in first
    assert "numbered 1 to" in first
    assert "no choice to undo" in first
    assert "Saved game.json" in first

    always_the_first_step = typed(1) * begun.game.max_steps
    second = command("play", "--resume", "game.json", input=always_the_first_step, cwd=tmp_path)
    finished = ms.replay(tmp_path / "game.json")
    assert finished.is_terminal
    assert finished.history[: len(begun.history)] == begun.history
    assert "The 2nd seat wins." in second.stdout
    assert "The 2nd seat wins." in command("replay", "game.json", cwd=tmp_path).stdout


@pytest.mark.parametrize("game_id", ms.games())
def test_a_table_is_followed_in_the_terminal(game_id, tmp_path):
    played = ms.load(game_id).simulate(1, "greedy", seed=1).replay(0)
    log = follow(played, seat=1).log
    lines = [entry if isinstance(entry, str) else ", ".join(entry) for entry in log]

    keys = typed(*lines[:30], "log", f"correct 1 {lines[0]}", "hint", "quit")
    assert "Saved" in command("play", game_id, "--follow", "2nd", input=keys, cwd=tmp_path).stdout
    command("play", "--resume", "game.json", input=typed(*lines[30:]), cwd=tmp_path)
    assert ms.Table.load(tmp_path / "game.json").state.scores() == played.scores()


def test_a_resumed_game_keeps_the_persons_seat(tmp_path):
    start = ["cave-vs-cave", "--agents", "greedy,you", "--seed", 1]
    command("play", *start, input="1\nquit\n", cwd=tmp_path)
    saved = (tmp_path / "game.json").read_text()
    assert json.loads(saved)["people"] == [1]
    done = command("play", "--resume", "game.json", input="quit\n", cwd=tmp_path)
    assert done.returncode == 0
    assert (tmp_path / "game.json").read_text() == saved
