"""A damaged run folder names the damage, and the same command mends it."""

import shutil

import pytest

import meeplesim as ms

CAVE = ms.load("cave-vs-cave")


def test_a_damaged_part_is_named_and_played_again(tmp_path, caplog):
    CAVE.simulate(50, seed=1, run=tmp_path)
    checksum = CAVE.simulate(99, run=tmp_path).checksum
    damaged, sound = sorted(tmp_path.glob("parts/*"))
    damaged.write_bytes(damaged.read_bytes()[:-1] + b"?")
    for read in (lambda run: run.checksum, lambda run: run.scan(), lambda run: run.replay(0)):
        with pytest.raises(ms.InputError, match=f"{damaged.name} is damaged; repeat"):
            read(ms.open_run(tmp_path))

    written = sound.stat().st_mtime_ns
    assert CAVE.simulate(99, run=tmp_path).checksum == checksum
    assert "set aside" in caplog.text
    assert sound.stat().st_mtime_ns == written


def test_a_damaged_job_is_named_and_written_again(tmp_path):
    history = CAVE.simulate(5, "greedy", 1, run=tmp_path).replay(4).history
    (job,) = tmp_path.glob("jobs/*")
    job.write_text(job.read_text().replace('"greedy"', '"random"'))
    with pytest.raises(ms.InputError, match=f"{job.name} is damaged; repeat"):
        ms.open_run(tmp_path).replay(4)
    assert CAVE.simulate(5, "greedy", run=tmp_path).replay(4).history == history


def test_a_run_needs_no_weights_to_be_read(tmp_path):
    agent = ms.train(CAVE, 20, members=2, seed=1).agent()
    summary = CAVE.simulate(5, agent, 1, run=tmp_path).summary()
    shutil.rmtree(tmp_path / "weights")

    run = ms.open_run(tmp_path)
    assert run.summary() == summary
    assert run.replay(4).history == CAVE.simulate(5, agent, 1).replay(4).history


@pytest.mark.parametrize("stated", [2, 4])
def test_a_changed_number_of_players_is_named(tmp_path, stated):
    ms.load("carpe-diem", 3).simulate(2, run=tmp_path)
    manifest = tmp_path / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"players": 3', f'"players": {stated}'))
    for read in (ms.Run.summary, list, lambda run: run.replay(0)):
        with pytest.raises(ms.InputError, match="has been changed: its games have 3 players"):
            read(ms.open_run(tmp_path))


def test_a_stored_pack_that_has_lost_a_banned_component_is_named(tmp_path):
    CAVE.simulate(2, bans={0: "rooms.shelf"}, run=tmp_path)
    manifest = tmp_path / "manifest.json"
    manifest.write_text(manifest.read_text().replace("shelf", "ledge"))
    with pytest.raises(ms.InputError, match=r"has been changed: it lacks rooms\.shelf"):
        ms.open_run(tmp_path).replay(0)
