"""What is made of people's scores."""

import numpy as np
import openpyxl
import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._stats.moments import Moments
from meeplesim.studies._questions import playtests
from tests.support.counts import scaled
from tests.support.processes import command

CAVE = ms.load("cave-vs-cave")
SCORES = [[57, 54], [48, 61]]


def written(scores, folder):
    rows = [f"{game},{seat},{it}" for game, row in enumerate(scores) for seat, it in enumerate(row)]
    (folder / "log.csv").write_text("\n".join(["game,seat,score", *rows]))
    return folder / "log.csv"


@pytest.mark.parametrize(("game_id", "players"), [(CAVE.id, 2), (CAVE.id, 1), ("carpe-diem", 3)])
def test_a_log_made_by_casual_is_matched_to_casual(game_id, players, tmp_path):
    game = ms.load(game_id, players)
    log = written(game.simulate(60, "casual", seed=5).scores, tmp_path)
    found = studies.playtests(game, log, scaled(quick=160, full=2000), seed=1)
    assert found.table.filter("fits")["agent"].to_list() == ["casual"]
    assert False not in found.figures["within_chance"]
    assert "nearest to casual" in found.sentences[0]


def test_a_real_gap_is_flagged_and_other_tables_are_left_out(tmp_path):
    scores = CAVE.simulate(12, "casual", seed=5).scores + np.array([0, 15])
    found = studies.playtests(CAVE, written([*scores, [50]], tmp_path), 16, seed=1)
    assert "more than chance: see the 2nd seat's lead of +" in " ".join(found.sentences)
    assert found.sentences[-1].endswith("another number of players: 12 (row 26).")


@pytest.mark.parametrize(("games", "seats"), [(1, 2), (2, 2), (4, 2), (10, 2), (3, 4), (10, 3)])
def test_a_gap_of_chance_size_is_seldom_flagged(games, seats):
    rng = np.random.default_rng(1)
    flagged = []
    for _ in range(300):
        scores = rng.normal(50, 4, (games, seats)).round()
        people = Moments.of(playtests._terms(scores), members=1).estimate()
        figures = playtests._figures_of(scores, people)
        flagged.append(False in figures["within_chance"])
    assert np.mean(flagged) <= 0.075


def test_a_study_takes_a_log_and_refuses_a_bad_one_before_it_plays(tmp_path):
    small = ["study", CAVE.id, "--quick", "--games", 16, "--agents", "greedy:member=0"]
    missing = command(*small, "--playtests", "log.csv", cwd=tmp_path)
    assert (missing.returncode, "done" in missing.stderr) == (2, False)
    written(SCORES, tmp_path)
    done = command(*small, "--playtests", "log.csv", "--out", "tables.xlsx", cwd=tmp_path)
    assert "In your 2 logged games, people scored 55.0" in done.stdout
    assert "playtests" in openpyxl.load_workbook(tmp_path / "tables.xlsx").sheetnames


def test_the_output_says_what_was_read_and_what_was_left_out(tmp_path):
    book = openpyxl.Workbook()
    rows = [["Nr", "Game name", "Player", "Final VP"], [1, "Azul", "Al", 80], [1, "Azul", "Bo", 90]]
    for number, scores in enumerate([*SCORES, [None, None]], start=2):
        rows += [[number, "Cave vs Cave", *each] for each in zip(["Al", "Bo"], scores, strict=True)]
    for row in rows:
        book.active.append(row)
    book.active.row_dimensions[4].hidden = True
    book.save(tmp_path / "log.xlsx")

    found = studies.playtests(CAVE, tmp_path / "log.xlsx", 16, seed=1)
    assert found.figures["value"].to_list() == [55]
    assert found.sentences[-5:] == [
        f"We read 2 plays in {tmp_path / 'log.xlsx'}, sheet Sheet, and took the scores from "
        "“Final VP”; the plays from “Nr”.",
        "Left out as plays of another title: Azul.",
        "Left out for lack of scores: 4 (rows 8 to 9).",
        "The log names no seats, so they are not compared.",
        "Hidden rows count too, and hold 1 play. To leave one out, delete its rows.",
    ]
    assert found.about["log"]["left_out"]["as plays of another title"] == ["Azul"]


def test_the_seats_are_compared_only_in_the_plays_that_name_them(tmp_path):
    (tmp_path / "log.csv").write_text("game,seat,score\n1,1,57\n1,2,54\n2,,10\n2,,99\n")
    found = studies.playtests(CAVE, tmp_path / "log.csv", 16, seed=1)
    assert found.figures["value"].to_list() == [55, 3, -3]


def test_the_command_takes_the_column_and_the_title(tmp_path):
    rows = ["title,seat,VP,Total", "Proto,1,1,57", "Proto,2,2,53", "Azul,1,3,80", "Azul,2,4,90"]
    (tmp_path / "log.csv").write_text("\n".join(rows))
    small = ["study", CAVE.id, "--quick", "--games", 16, "--agents", "greedy:member=0"]
    log = ["--playtests", "log.csv", "--score-column", "total", "--log-title", "proto"]
    done = command(*small, *log, "--out", "tables.xlsx", cwd=tmp_path)
    assert "In your 1 logged game, people scored 55.0" in done.stdout
