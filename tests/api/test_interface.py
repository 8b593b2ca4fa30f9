"""Arguments, errors, records and estimates."""

import json
import pickle
from collections import Counter

import numpy as np
import pytest

import meeplesim as ms
from meeplesim._stats import intervals
from meeplesim._stats.histogram import histogram
from tests.support.helpers import finish

GAME = ms.load("cave-vs-cave")


@pytest.mark.parametrize("kind", [ms.PackError, ms.IllegalActionError, ms.InputError])
def test_errors_are_value_errors_and_cross_processes(kind):
    error = pickle.loads(pickle.dumps(kind("why")))
    assert isinstance(error, ms.Error)
    assert isinstance(error, ValueError)
    assert (type(error), str(error)) == (kind, "why")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ms.load("cave-v-cave"), "did you mean `cave-vs-cave`?"),
        (lambda: ms.load("cave-vs-cave", 3), "for 1 to 2 players, not 3"),
        (lambda: ms.load("cave-vs-cave", pack=3), "expected the path of a file"),
        (lambda: GAME.new_state(-1), "seed must be a whole number from 0 to 2**64 - 1, not -1"),
        (lambda: GAME.new_state(1, 2**64), "deal must be"),
        (lambda: GAME.new_state(1).view(2), "player must be a seat from 0 to 1, not 2"),
        (lambda: GAME.new_state(1).observation(None), "not None"),
        (lambda: GAME.new_state(1).win_shares(), "before the game is over"),
        (lambda: GAME.new_state(1).apply("take masonery"), "did you mean `take masonry`?"),
        (lambda: GAME.new_state(1).apply("end turn"), "legal steps: take housework"),
        (lambda: GAME.action_name(-1), "there is no action -1"),
        (lambda: GAME.simulate(0), "games must be"),
        (lambda: GAME.simulate(1.5), "games must be"),
        (lambda: GAME.simulate(10**13), "more than this machine has"),
        (lambda: GAME.simulate(2, first_deal=2**64 - 1), "first_deal must be"),
        (lambda: GAME.simulate(1, threads=0), "threads must be"),
        (lambda: GAME.simulate(1, "randon"), "did you mean `random`?"),
        (lambda: GAME.simulate(1, ["random"] * 3), "one for each seat (2), not 3"),
        (lambda: GAME.simulate(1, 5), "an agent is a spec"),
        (lambda: GAME.simulate(3).replay(3), "index must be"),
        (lambda: GAME.state_from_dict([]), "expected a table"),
        (lambda: ms.agent("random").choose(finish(GAME.new_state(1))), "the game is over"),
    ],
)
def test_a_bad_argument_names_its_cause(call, message):
    with pytest.raises(ms.Error) as raised:
        call()
    assert message in str(raised.value)
    assert isinstance(raised.value, ValueError)


def test_numbers_and_names_are_taken_as_people_pass_them():
    assert len(GAME.simulate(1e3, seed=np.int64(1), threads=np.int8(1))) == 1000
    assert GAME.action_id(" Take  Masonry") == GAME.action_id("take masonry")
    assert ms.load("Cave vs Cave", changes={"rules.walls": np.int32(7)}) == GAME


def test_progress_rises_to_the_number_of_games():
    calls = []
    GAME.simulate(200_000, seed=1, threads=1, progress=calls.append)
    assert calls == sorted(calls)
    assert calls[-1] == 200_000


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"scores": [99, 0]}, r"not \[99, 0\]: the record has been edited"),
        ({"steps": ["end turn"]}, "step 1 fails, as the record has been edited"),
        ({"scores": [99, 0], "rules_revision": 7}, "played under rules revision 7"),
    ],
)
def test_a_record_opens_even_if_its_replay_would_differ(tmp_path, edit, message):
    path = tmp_path / "game.json"
    finish(GAME.new_state(1)).record().save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | edit), encoding="utf-16")
    assert ms.Record.load(path).start == {"seed": 1, "deal": 0}
    with pytest.raises(ms.InputError, match=message):
        ms.replay(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "not a meeplesim record"),
        ('{"kind": "meeplesim record", "format": 2}', "needs a newer meeplesim"),
        ('{"kind": "meeplesim record", "format": 1, "start": 3}', "start must be an object"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_record_names_its_file_and_cause(tmp_path, text, message):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(ms.InputError, match=rf"game\.json: .*{message}"):
        ms.replay(tmp_path / "game.json")


def test_a_failed_save_keeps_the_old_file(tmp_path):
    (tmp_path / "run.csv").write_text("old")
    (tmp_path / "run.csv.json").mkdir()
    with pytest.raises(ms.InputError, match="it is a folder"):
        GAME.simulate(5).save(tmp_path / "run.csv")
    assert (tmp_path / "run.csv").read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2


def test_intervals_cover_at_their_nominal_rate():
    rng = np.random.default_rng(1)
    means = [intervals.mean(rng.normal(3, 2, 5)) for _ in range(2000)]
    shares = [intervals.share_of(rng.binomial(400, 0.3), 400) for _ in range(2000)]
    for estimates, truth in [(means, 3), (shares, 0.3)]:
        assert 0.93 < np.mean([each["low"] < truth < each["high"] for each in estimates]) < 0.97
    assert intervals.share_of(0, 100)["high"] == pytest.approx(0.037, abs=1e-3)


def test_a_histogram_counts_every_score_once():
    bins = histogram(Counter([-7, 0, 4, 41]))
    assert [(b["low"], b["high"], b["count"]) for b in bins if b["count"]] == [
        (-10, -6, 1),
        (0, 4, 2),
        (40, 44, 1),
    ]
