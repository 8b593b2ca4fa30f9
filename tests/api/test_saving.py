"""No save destroys an input, a run or another game, whether from Python or from the command."""

import errno
from pathlib import Path

import openpyxl
import pytest

import meeplesim as ms
from meeplesim._base.outputs import writing
from tests.support.processes import command, command_in_this_process

CAVE = ms.load("cave-vs-cave")
COMPARE = ["compare", CAVE.id, "--set", "rules.walls=6", "--agents", "random", "--games", 8]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def all_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refused(save, message):
    before = all_files()
    with pytest.raises(ms.InputError, match=message):
        save()
    assert all_files() == before


def refused_command(*args, message):
    before = all_files()
    done = command_in_this_process(*args)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert all_files() == before


def seats_of(game):
    return ms.studies.seats(game, 8, "random", seed=1)


def finished(seed):
    return CAVE.simulate(1, seed=seed).replay(0)


@pytest.mark.parametrize("force", [False, True])
def test_nothing_replaces_what_it_was_made_from(force):
    CAVE.pack.save("mine.xlsx")
    CAVE.pack.save("base.toml")
    Path("top.toml").write_text('extends = "base.toml"')
    mine, top = (ms.load(CAVE.id, pack=name) for name in ("mine.xlsx", "top.toml"))
    compared = ms.studies.compare(CAVE, mine, 8, "random", seed=1)
    refused(lambda: seats_of(mine).save("mine.xlsx", force=force), "which it reads")
    refused(lambda: compared.save("./mine.xlsx", force=force), "which it reads")
    refused(lambda: mine.pack.save("mine.xlsx", force=force), "which it reads")
    refused(lambda: top.pack.save("base.toml", force=force), "which it reads")
    derived = ms.load(CAVE.id, pack=top.pack, changes={"rules.walls": 6})
    refused(lambda: derived.pack.save("top.toml", force=force), "which it reads")


def test_a_report_does_not_replace_its_log():
    Path("x-tables").mkdir()
    Path("x-tables/playtests.csv").write_text("game,seat,score\n1,1,57\n1,2,54\n")
    found = ms.studies.playtests(CAVE, "x-tables/playtests.csv", 8, seed=1)
    refused(lambda: found.save("x.html"), "which it reads")


def test_a_training_does_not_replace_its_start():
    ms.train(CAVE, 2, seed=1).save("a.weights")
    training = ms.train(CAVE, 2, start="greedy:weights=a.weights", seed=1)
    refused(lambda: training.save("a.weights"), "which it reads")
    again = ["train", CAVE.id, "--from", "a.weights", "--out", "a.weights", "--force"]
    refused_command(*again, message="which it reads")


@pytest.mark.parametrize("name", ["a.xlsx", "a.toml"])
@pytest.mark.parametrize(
    "words", [["pack", "export"], ["rebalance"], ["tune", "--vary", "rules.walls=5..6"]]
)
def test_no_command_writes_a_pack_over_its_own(words, name):
    CAVE.pack.save(name)
    refused_command(*words, name, "--out", name, "--force", message="which it reads")


def test_a_workbook_of_the_users_is_replaced_only_by_force():
    CAVE.pack.save("mine.xlsx")
    CAVE.pack.save("mine.xlsx")
    refused(lambda: seats_of(CAVE).save("mine.xlsx"), "its contents would be lost")
    book = openpyxl.load_workbook("mine.xlsx")
    book["rooms"]["ZZ1"] = "notes"
    book.save("mine.xlsx")
    refused(lambda: CAVE.pack.save("mine.xlsx"), "its contents would be lost")
    refused(lambda: seats_of(CAVE).save("mine.xlsx"), "its contents would be lost")

    seats_of(CAVE).save("mine.xlsx", force=True)
    ms.studies.points(CAVE, 8, "random", seed=1).save("mine.xlsx")
    assert "points" in openpyxl.load_workbook("mine.xlsx").sheetnames


def test_a_game_replaces_another_only_by_force():
    finished(1).record().save("game.json")
    refused(lambda: finished(2).record().save("game.json"), "holds another game")
    refused(lambda: CAVE.follow(0).save("game.json"), "holds another game")
    refused(lambda: CAVE.new_state(1).record().save("game.json"), "holds another game")
    finished(1).record().save("x.csv.json")
    refused(lambda: CAVE.simulate(1).save("x.csv"), "holds a saved game")
    for seed in (1, 2):
        refused(lambda seed=seed: ms.play(CAVE.new_state(seed), out="game.json"), "exists")
    arena = ["arena", CAVE.id, "--agents", "random,random", "--games", 4]
    refused_command(*arena, "--out", "game.json", "--force", message="holds a saved game")

    undone = finished(1)
    undone.undo()
    undone.record().save("game.json")
    finished(2).record().save("game.json", force=True)
    assert ms.replay("game.json").scores() == finished(2).scores()


def test_a_game_of_another_pack_is_another_game():
    begun = CAVE.new_state(1)
    begun.apply(begun.legal_actions()[0])
    begun.record().save("game.json")
    other = ms.load(CAVE.id, changes={"rooms.shelf.points": 9}).new_state(1)
    refused(lambda: other.record().save("game.json"), "holds another game")


def test_a_report_replaces_its_edited_workbook_only_by_force():
    workbook = seats_of(CAVE).save("report.html") / "tables.xlsx"
    seats_of(CAVE).save("report.html")
    book = openpyxl.load_workbook(workbook)
    book.create_sheet("mine")["A1"] = "my notes"
    book.save(workbook)
    refused(lambda: seats_of(CAVE).save("report.html"), "its contents would be lost")
    seats_of(CAVE).save("report.html", force=True)
    assert "mine" not in openpyxl.load_workbook(workbook).sheetnames


def test_a_report_removes_the_scratch_file_of_a_killed_command():
    scratch = seats_of(CAVE).save("report.html") / writing.SCRATCH_PATTERN.replace("*", "0")
    scratch.touch()
    seats_of(CAVE).save("report.html")
    assert not scratch.exists()


def test_a_table_replaces_only_itself():
    tables = [CAVE.follow(0), CAVE.follow(0)]
    tables[0].save("table.json")
    for table, option in zip(tables, tables[0].question.options, strict=False):
        table.tell(option)
    tables[0].save("table.json")
    refused(lambda: tables[1].save("table.json"), "holds another game")


@pytest.mark.parametrize("name", ["manifest.json", "summary.json", "jobs/x.json"])
def test_nothing_replaces_a_file_of_a_run(name):
    results = CAVE.simulate(4, seed=1)
    CAVE.simulate(4, seed=1, run="run")
    path = f"run/{name}"
    refused(lambda: finished(1).record().save(path, force=True), "belongs to a run")
    refused(lambda: CAVE.follow(0).save(path, force=True), "belongs to a run")
    refused(lambda: results.save(next(Path("run/parts").iterdir())), "belongs to a run")
    refused_command("play", CAVE.id, "--out", path, "--force", message="belongs to a run")


def test_a_workbook_that_excel_holds_is_found_before_the_games(monkeypatch):
    assert command(*COMPARE, "--out", "x.html").returncode == 0
    open_file = Path.open

    def open_unless_held(path, mode="r", *args, **options):
        if path.name == "tables.xlsx" and "+" in mode:
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_file(path, mode, *args, **options)

    monkeypatch.setattr(Path, "open", open_unless_held)
    endless = [*COMPARE[:-1], "1e8"]
    refused_command(*endless, "--out", "x.html", "--force", message="such as Excel has it open")
    refused(lambda: seats_of(CAVE).save("x.html"), "such as Excel has it open")


def test_one_that_it_opens_meanwhile_leaves_the_old_report_whole(monkeypatch):
    assert command(*COMPARE, "--out", "x.html").returncode == 0
    before = all_files()
    rename = writing.rename

    def rename_unless_held(old, new):
        if new.match("x-tables/tables.xlsx"):
            raise PermissionError(errno.EACCES, "Access is denied")
        rename(old, new)

    monkeypatch.setattr(writing, "rename", rename_unless_held)
    done = command_in_this_process(*COMPARE, "--out", "x.html", "--force")
    assert "The report is x-2.html" in done.stderr
    assert before.items() < all_files().items()
    assert Path("x-2-tables/tables.xlsx").exists()
