"""Playing, following and replaying from the command line."""

import json

import pytest

import meeplesim as ms
from meeplesim._tools.local_game import LocalGame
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


@pytest.mark.parametrize("out", [[], ["--out", "other.json"]])
def test_a_resumed_game_keeps_its_agents(out, tmp_path):
    command("play", "cave-vs-cave", "--agents", "random", "--seed", 1, input=typed(1), cwd=tmp_path)
    command("play", "--resume", "game.json", *out, input=typed(1) * 20, cwd=tmp_path)
    saved = json.loads((tmp_path / (out[1] if out else "game.json")).read_text())
    assert (saved["agents"], len(saved["steps"]) > 20) == ([None, "random"], True)


def test_a_saved_game_starts_no_program(tmp_path):
    command("play", "cave-vs-cave", "--seed", 1, input=typed(1), cwd=tmp_path)
    saved = json.loads((tmp_path / "game.json").read_text()) | {"agents": [None, "bot:touch x"]}
    (tmp_path / "game.json").write_text(json.dumps(saved))
    done = command("play", "--resume", "game.json", input=typed(1) * 20, cwd=tmp_path)
    assert (done.returncode, "give the agents again" in done.stderr) == (2, True)
    assert (
        command("play", "--resume", "game.json", "--agents", "greedy", cwd=tmp_path).returncode == 0
    )


def test_undo_takes_back_a_dig_only_when_asked_twice(tmp_path):
    dig = ["take excavation", "do excavation dig", "dig a2"]
    solo = ["play", "cave-vs-cave", "--seed", 1, "--out", "game.json", "--force"]
    assert "undo anyway" in command(*solo, input=typed(*dig, "undo"), cwd=tmp_path).stdout
    assert ms.replay(tmp_path / "game.json").record().steps == dig
    command(*solo, input=typed(*dig, "undo anyway"), cwd=tmp_path)
    assert ms.replay(tmp_path / "game.json").record().steps == dig[:2]


@pytest.mark.parametrize("game_id", ms.games())
def test_undo_never_crosses_to_another_person(game_id):
    state = ms.load(game_id).new_state(1)
    local_game = LocalGame(state, [None, None], seed=1)
    while local_game.viewer == 0:
        state.apply(state.legal_actions()[0])
        local_game.play_until_a_person_chooses(lambda _action: None)
    history = state.history
    with pytest.raises(ms.InputError, match="another person has moved"):
        local_game.undo(anyway=True)
    assert (state.history, local_game.viewer) == (history, 1)


def test_the_replay_of_an_unfinished_game_keeps_its_secrets(tmp_path):
    state = ms.load("cave-vs-cave").new_state(1)
    state.record().save(tmp_path / "game.json")
    assert state.replay_text(0) != state.replay_text()
    assert command("replay", "game.json", cwd=tmp_path).stdout == f"{state.replay_text(0)}\n"
    everything = command("replay", "game.json", "--all", cwd=tmp_path)
    assert everything.stdout == f"{state.replay_text()}\n"

    stored = json.loads((tmp_path / "game.json").read_text(encoding="utf-8"))
    (tmp_path / "game.json").write_text(json.dumps(stored | {"people": [0, 1]}))
    assert "give --seat or --all" in command("replay", "game.json", cwd=tmp_path).stderr
