"""What a user types is used as it was meant, or else they are told."""

import json
import re
import subprocess
import sys

import pytest
import typer.main

import meeplesim as ms
from meeplesim._base import memory
from meeplesim._cli import app
from meeplesim._cli.agents import agent_specs
from meeplesim.adapters.gymnasium import Env
from tests.support.helpers import ROOT
from tests.support.processes import command, needs_posix

CAVE = "cave-vs-cave"
SIMULATE = ["simulate", CAVE, "--games", 4]
NEW_ROOM = 'rooms.state_rom = { cost.wood = 1, points = 3, walls = "R---" }'
TYPO = "rooms.spinning_wheel.choices.larg.gain.gold"


def refusal(*args, **options):
    done = command(*args, **options)
    assert done.returncode == 2, done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.fixture
def pack_with(tmp_path):
    def write(text, game=CAVE):
        path = tmp_path / "mine.toml"
        extends = "" if text.startswith("extends") else f'extends = "{game}"\n'
        path.write_text(f"{extends}{text}\n", encoding="utf-8")
        return path

    return write


def names_of_choices():
    keys = [row["key"] for row in ms.load(CAVE).pack.dotted_keys()]
    found = (re.match(r"(.*\.(?:choices|parts\[\d\]))\.(\w+)", key) for key in keys)
    return sorted({each.groups() for each in found if each})


def test_a_slip_in_the_name_of_any_choice_is_refused():
    assert len(names_of_choices()) > 30
    for table, name in names_of_choices():
        typo = name[0] + name[2] + name[1] + name[3:] if name[1] != name[2] else name[:-1]
        with pytest.raises(ms.PackError, match=f"there is no `{typo}`; did you mean"):
            ms.load(CAVE, changes={f"{table}.{typo}.gain.gold": 3})
    assert "did you mean `large`?" in refusal(*SIMULATE, "--set", f"{TYPO}=3")


@pytest.mark.parametrize("name", ["huge", "large_2", "large2", "large_b"])
def test_a_name_that_is_new_on_purpose_is_taken_without_a_word(name):
    game = ms.load(CAVE, changes={TYPO.replace("larg", name): 3})
    assert game.pack.check()["warnings"] == []


def test_a_good_may_name_a_choice_although_food_is_near_wood():
    game = ms.load(CAVE, changes={"cave_entrance.choices.food.gain.food": 1})
    assert game.pack.check()["warnings"] == []


@pytest.mark.parametrize(
    "args",
    [
        ["simulate", "--games", 4],
        ["arena", "--agents", "random,greedy", "--games", 4],
        ["train", "--games", 2, "--out", "x.weights"],
        ["bench", "--games", 10, "--rounds", 1, "--players", 2],
        ["play"],
        ["combos", "--games", 8, "--pairs", 1, "--no-adapt"],
    ],
    ids=lambda args: args[0],
)
@pytest.mark.slow
def test_every_command_warns_of_a_slip_in_a_file_and_of_an_idle_key(args, pack_with, tmp_path):
    pack = pack_with(NEW_ROOM)
    done = command(*args, pack, "--set", "rules.start_points.1p=[9]", cwd=tmp_path)
    said = " ".join((done.stdout + done.stderr).split())
    assert done.returncode == 0, said
    assert "state_rom is new, and stands beside `state_room`" in said
    assert "rules.start_points.1p changes nothing with 2 players; give --players 1" in said


def test_a_slip_stays_known_in_a_stored_pack_and_in_a_components_id(pack_with, tmp_path):
    pack = pack_with(NEW_ROOM)
    for action in ("check", "export", "keys", "show"):
        done = command("pack", action, pack)
        assert "stands beside `state_room`" in done.stdout + done.stderr
    ms.load(CAVE, pack=pack).new_state(1).record().save(tmp_path / "game.json")
    stored = ms.replay(tmp_path / "game.json").game
    assert len(stored.pack.check()["warnings"]) == 1
    # An old slip does not stand in the way of other changes.
    assert ms.load(CAVE, pack=stored.pack, changes={"rules.walls": 4}).pack["rules.walls"] == 4


@pytest.mark.parametrize(
    ("game", "players", "change"),
    [
        ("carpe-diem", 2, {"rules.start_points.3p": [0, 0, 90]}),
        ("carpe-diem", 4, {"grid.2p.draw": {"a": 3, "b": 1, "c": 2, "d": 2}}),
        (CAVE, 2, {"rules.solo.goal": 60}),
        (CAVE, 1, {"rules.start_players": [1, 0]}),
    ],
)
def test_a_key_for_other_players_changes_no_game_and_says_so(game, players, change):
    results = ms.load(game, players, changes=change).simulate(50, seed=1)
    assert results.checksum == ms.load(game, players).simulate(50, seed=1).checksum
    assert any(f"nothing with {players} player" in note for note in results.notes)


@pytest.mark.parametrize(
    "ending", ["-=1", " -= 1", "+=1", "*=2", "/=2", "==1", "=1 # 2", "=1\nwood=2", "=1,2", "=1 2"]
)
def test_no_part_of_a_setting_is_dropped(ending):
    assert "gold" in refusal(*SIMULATE, "--set", f"rooms.state_room.cost.gold{ending}")


def all_commands(group=None, names=()):
    for name, each in (group or typer.main.get_command(app)).commands.items():
        if hasattr(each, "commands"):
            yield from all_commands(each, (name,))
        else:
            yield (*names, name), each


def test_a_repeated_flag_is_refused_unless_all_its_values_are_used():
    tried = 0
    for names, each in all_commands():
        for param in each.params:
            if param.param_type_name == "option" and not (param.is_flag or param.multiple):
                flag = param.opts[0]
                assert f"{flag} takes one value" in refusal(*names, flag, 1, f"{flag}=2")
                tried += 1
    assert tried > 100
    assert command(*SIMULATE, "--seed", 1, "--seed", 1).returncode == 0


@pytest.mark.parametrize("target", ["score=55%", "rooms.shelf.points_lost=3%"])
def test_a_percentage_is_no_number_of_points(target, tmp_path):
    tune = ["tune", CAVE, "--vary", "rooms.shelf.points=1..3", "--target", target]
    assert "a number of victory points" in refusal(*tune, cwd=tmp_path)


@pytest.mark.parametrize(
    "args",
    [
        ["pack", "export", CAVE, "--out", "rooms.csv"],
        ["pack", "show", CAVE, "--out", "rooms.png"],
        ["simulate", CAVE, "--out", "games.json"],
        ["arena", CAVE, "--agents", "random,greedy", "--out", "arena.xlsx"],
        ["bench", "--out", "speed.csv"],
        ["train", CAVE, "--out", "net.json"],
        ["play", CAVE, "--out", "game.html"],
        ["replay", "game.json", "--out", "game.pdf"],
        ["study", CAVE, "--out", "report.json"],
        ["tune", CAVE, "--vary", "rules.walls=3..5", "--out", "tuned.html"],
        ["rebalance", CAVE, "--out", "second.csv"],
    ],
    ids=lambda args: args[-1],
)
def test_a_suffix_that_promises_another_content_is_refused(args, tmp_path):
    assert "its name must end in" in refusal(*args, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["mine", "mine.txt", "mine.v2"])
def test_a_name_without_the_ending_of_its_content_is_refused(name, tmp_path):
    game = ms.load(CAVE)
    for saved, ending in [
        (game.pack, ".toml or .xlsx"),
        (game.new_state(1).record(), ".json"),
        (game.follow(0), ".json"),
        (ms.train(game, 1, seed=1), ".weights"),
    ]:
        with pytest.raises(ms.InputError, match=f"its name must end in {ending}"):
            saved.save(tmp_path / name)
    assert "must end in" in refusal("pack", "export", CAVE, "--out", tmp_path / name)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "specs",
    [
        ["bot:python my.py --layers 64,64", "greedy"],
        ["random", "bot:a --x 1,two", "bot:b", "search:20"],
        ["bot:my --modes 'quick,random'", "Greedy"],
        ["greedy:weights=a,b.weights", "you"],
        ["bot:my", "gredy"],
    ],
)
def test_a_comma_ends_an_agent_only_where_another_begins(specs):
    assert agent_specs(",".join(specs)) == specs


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r"python C:\bots\my.py", ["python", r"C:\bots\my.py"]),
        (r'"C:\Program Files\py.exe" \\nas\my.py', [r"C:\Program Files\py.exe", r"\\nas\my.py"]),
        (r"python my\ bot.py #1", ["python", "my bot.py", "#1"]),
    ],
)
def test_a_bots_command_keeps_its_backslashes(line, words):
    assert ms.bot(line)._function.command == words


def test_a_bot_with_a_comma_in_its_arguments_plays():
    agents = f"bot:{sys.executable} {ROOT / 'examples/bot.py'} --layers 64,64,random"
    report = json.loads(command("arena", CAVE, "--agents", agents, "--games", 2, "--json").stdout)
    assert report["agents"][0].endswith("64,64")
    assert report["forfeits"] == []


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("[rooms.küche]", "in quotes"),
        ("rooms.State Room.points = 3", "in quotes"),
        (r'extends = "C:\Users\me\base.toml"', "forward slashes"),
        (r'extends = "C:\temp\base.toml"', "forward slashes"),
        ("extends = cave-vs-cave", "put text in quotes"),
        ("rooms.shelf.enabled = False  # für später", "lower case"),
        ("rooms.shelf.points: 3", "equals sign"),
        ("rooms.shelf.cost = { wood: 3 }", "equals sign"),
        ("rooms.shelf.points += 1", "the new value itself"),
        ("rules.start_players = 0, 1", "square brackets"),
        ("// cheaper", "begins with #"),
    ],
)
def test_a_common_mistake_in_a_file_gets_its_remedy(line, remedy, pack_with):
    message = refusal("pack", "check", pack_with(line))
    assert "mine.toml, line" in message
    assert remedy in message


def test_a_pack_for_only_some_players_names_its_file_and_those_numbers(pack_with):
    lines = "rules.rounds = 8\nrules.takes_per_space = { 2p = 3, 3p = 4, 4p = 4 }"
    pack = pack_with(lines, "carpe-diem")
    for args in (["pack", "check"], ["simulate", "--players", 4]):
        message = refusal(*args, pack)
        assert "mine.toml, line" in message
        assert "valid with 2 and 3 but not with 4 players" in message


@pytest.mark.parametrize(
    "args", [["replay"], ["pack", "check"], [*SIMULATE, "--run"], ["play", CAVE, "--out"]]
)
@needs_posix("list of users' home folders")
def test_an_unknown_home_folder_is_a_short_message(args):
    assert "no home folder ~nobody-here" in refusal(*args, "~nobody-here/game.json")


@pytest.mark.parametrize("args", [f"play {CAVE}", "serve"])
@needs_posix("sh to close an input with")
def test_a_closed_input_is_a_short_message(args, tmp_path):
    line = f"{sys.executable} -m meeplesim {args} <&-"
    done = subprocess.run(line, shell=True, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.endswith("standard input, which is closed\n")


def test_a_folder_with_only_the_systems_own_files_is_empty(tmp_path):
    for name in (".DS_Store", "._run", "Thumbs.db"):
        (tmp_path / name).touch()
    assert command(*SIMULATE, "--run", tmp_path).returncode == 0
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / ".bashrc").touch()
    assert "not empty" in refusal(*SIMULATE, "--run", tmp_path / "other")


def test_work_beyond_the_machines_memory_is_refused(monkeypatch):
    monkeypatch.setattr(memory, "installed_bytes", lambda: 2**28)
    with pytest.raises(ms.InputError, match="more than this machine has"):
        ms.load(CAVE).batch(100_000)


def test_a_new_choice_of_any_name_is_told():
    done = command(*SIMULATE, "--set", TYPO.replace("larg", "big") + "=3")
    assert "the pack has no rooms.spinning_wheel.choices.big, so --set adds it" in done.stderr
    assert command(*SIMULATE, "--set", "rooms.stall.cost.flax=1").stderr == ""


@pytest.mark.parametrize(
    "change", [{"rules.tie_break": "last_seat"}, {"tiles.breach.parts[0].raze.gain.gold": 9}]
)
def test_an_edit_that_no_solo_game_feels_says_so(change):
    solo, duel = (ms.load(CAVE, n, changes=change).simulate(1, seed=1).notes for n in (1, 2))
    assert any("with 1 player" in note for note in solo)
    assert not any("Warning" in note for note in duel)


@pytest.mark.parametrize(
    "other", ["rules.start_points.2p=[0,0],[9,9]", "Rules.start_points.2p[1]=3"]
)
def test_no_varied_key_may_replace_another(other, tmp_path):
    tune = ["tune", CAVE, "--vary", "rules.start_points.2p[1]=1,2", "--vary", other]
    assert "vary only one of them" in refusal(*tune, cwd=tmp_path)


def test_an_error_names_its_plainest_cause(pack_with):
    pack = pack_with("")
    assert "is for cave-vs-cave, not carpe-diem" in refusal(
        "simulate", "carpe-diem", "--pack", pack
    )
    assert "takes no pattern" in refusal(*SIMULATE, "--set", "rooms.*.points=1")
    assert "given twice" in refusal(*SIMULATE, "--agents", "greedy:member=1:member=2")
    ms.load(CAVE).pack.save(pack.with_suffix(".xlsx"))
    pack.with_suffix(".xlsx").replace(pack)
    assert "must end in .xlsx" in refusal("pack", "check", pack)
    assert "is a file" in refusal(*SIMULATE, "--run", pack)
    assert "name a file" in refusal("pack", "export", CAVE, "--out", "-")


def test_an_environment_warns_of_an_idle_key_and_names_a_wrong_option():
    with pytest.warns(UserWarning, match="changes nothing with 2 players"):
        Env("carpe-diem", changes={"rules.start_points.3p": [0, 0, 90]})
    with pytest.raises(ms.InputError, match="no option 'opponent'"):
        Env(CAVE, opponent="greedy")
    with pytest.raises(ms.InputError, match="takes observations and masks"):
        Env(CAVE, opponents=lambda decision: decision.legal_actions[0])
