"""Playing and replaying from the command line."""

import pytest

import meeplesim as ms
from tests.support.browser import opened
from tests.support.helpers import command, finish
from tests.support.onlooker import follow


@pytest.mark.parametrize("name", ms.games())
def test_a_game_is_played_left_resumed_and_replayed(name, tmp_path):
    typed = "hint\nanalyse\n999\nnonsense\nundo\n1\n1\n1\nundo\n"
    first = command("play", name, "--seed", 1, input=typed, cwd=tmp_path).stdout
    for words in (
        "Try: take",
        "Expected score",
        "numbered 1 to",
        "no choice to undo",
        "Saved game.json",
    ):
        assert words in first
    begun = ms.replay(tmp_path / "game.json").history
    second = command("play", "--resume", "game.json", input="1\n" * 400, cwd=tmp_path).stdout
    last = ms.replay(tmp_path / "game.json")
    assert last.is_terminal
    assert last.history[: len(begun)] == begun
    assert "The 2nd seat wins." in second
    assert "2nd seat: return" not in second
    assert "The 2nd seat wins." in command("replay", "game.json", cwd=tmp_path).stdout


@pytest.mark.parametrize("name", ms.games())
def test_a_table_is_followed_in_the_terminal(name, tmp_path):
    played = ms.load(name).simulate(1, "greedy", seed=1).replay(0)
    log = follow(played, 1).log
    lines = [entry if isinstance(entry, str) else ", ".join(entry) for entry in log]
    typed = "\n".join([*lines[:30], "log", f"correct 1 {lines[0]}", "hint", "quit"])
    assert "Saved" in command("play", name, "--follow", "2nd", input=typed, cwd=tmp_path).stdout
    command("play", "--resume", "game.json", input="\n".join(lines[30:]), cwd=tmp_path)
    assert ms.Table.load(tmp_path / "game.json").state.scores() == played.scores()


def test_a_correction_reaches_the_position():
    table = ms.load("cave-vs-cave").follow(0)
    table.tell("Masonry")
    for step in ("take excavation", "do excavation dig", "dig a2"):
        table.apply(step)
    with pytest.raises(ms.InputError, match="first tell the room dug out of a2"):
        table.apply("end turn")
    table.tell("stall")
    table.apply("end turn")
    table.correct(-2, "State Room")
    assert {"stall", "state_room"} & set(table.state.view(0)["display"]) == {"state_room"}


@pytest.mark.parametrize("width", [1000, 360])
def test_a_replay_page_steps_through_a_game_with_names_as_text(tmp_path, width):
    name = "</script><img src=x>"
    last = finish(
        ms.load("cave-vs-cave", changes={"name": name, "rooms.shelf.name": name}).new_state(1)
    )
    last.record().save(tmp_path / "game.json")
    assert command("replay", "game.json", "--out", "game.html", cwd=tmp_path).returncode == 0
    with opened(tmp_path / "game.html", width) as page:
        start = page.inner_html("#picture")
        assert "</script>" in page.text_content("#picture")
        page.click("#next")
        page.keyboard.press("ArrowRight")
        assert page.text_content("#told").startswith(f"2 of {len(last.history)}. 1st seat: ")
        assert page.inner_html("#picture") != start
        page.fill("#step", str(len(last.history)))
        assert page.is_visible("#outcome")
        assert page.locator("img").count() == 0
