"""A study plays only the games that it needs, and plays on while it adds up the last ones."""

import threading
from dataclasses import replace

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._runs.meanwhile import played_meanwhile
from meeplesim._sim.agents import by_seat
from meeplesim._sim.job import Job
from meeplesim.studies._asking import open_experiment
from meeplesim.studies._questions.skill import match_of

GAME = ms.load("cave-vs-cave")
HANDICAP = ms.load("cave-vs-cave", changes={"rules.start_points.2p": [0, 10]})


def games_of_a_match(upper, lower, share_of_study):
    experiment = replace(open_experiment(GAME, "random", 1), share_of_study=share_of_study)
    match_of(experiment, ms.agent(upper), ms.agent(lower), 4000)
    return experiment.count.games


def test_only_a_clear_match_stops_and_only_within_a_study():
    assert games_of_a_match("greedy", "random", share_of_study=1) == 2 * 256
    assert games_of_a_match("greedy", "random", share_of_study=None) == 4000
    assert games_of_a_match("random", "random", share_of_study=1) == 4000


def test_a_study_stops_alike_on_any_threads_and_with_a_run_folder(tmp_path):
    def study(**options):
        options |= {"components": "rooms.s*", "tolerance": 0.1}
        found = studies.study(HANDICAP, 4000, "random", 1, **options)
        return {name: (it.about["games"], it.table.rows()) for name, it in found.items()}, found

    alone, found = study(threads=1)
    assert study(threads=2)[0] == alone
    assert study(run=tmp_path / "run")[0] == alone
    # All games would be 4,000 for the seats and as many for the advice, and 160 deals for a pair.
    assert 4000 < found["seats"].about["games"] < 8000
    assert found["combos"].about["games"] < 8 * 7 * 160
    assert found["seats"].table["confirmed"].to_list() == pytest.approx([0.5, 0.5], abs=0.1)


def requests(agent, count, deals):
    job = Job(GAME, by_seat(agent, 2), 1)
    return [(job, range(number * deals, (number + 1) * deals)) for number in range(count)]


@pytest.mark.parametrize("at_once", [1, 2])
def test_games_that_are_played_meanwhile_come_in_order_and_report_on_this_thread(at_once):
    reports = []
    asked = requests("greedy", count=7, deals=50)

    def report(games):
        reports.append((threading.current_thread(), games))

    played = played_meanwhile(asked, 2, at_once, report)
    assert [it.checksum for it in played] == [job.run(deals, 1).checksum for job, deals in asked]
    threads, games = zip(*reports, strict=True)
    assert set(threads) == {threading.current_thread()}
    assert list(games) == sorted(games)
    assert games[-1] == 350


def test_they_end_when_the_caller_does():
    def interrupt(_games):
        raise KeyboardInterrupt

    before = threading.active_count()
    # These games would take hours.
    with pytest.raises(KeyboardInterrupt):
        next(played_meanwhile(requests("search:100000", count=5, deals=1000), 2, 2, interrupt))
    assert threading.active_count() == before
