"""Studies adapt the agents to an edited pack, cache the result, and say what came of it."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._base import cache
from meeplesim._sim import adapting
from meeplesim.studies._asking import open_experiment
from meeplesim.studies._measure import adaptation
from meeplesim.studies._present.adaptation import opening_topics
from tests.promises.samples import STORED
from tests.support.processes import command_in_this_process, fresh_command

SOLO = ms.load("cave-vs-cave", 1)
EDITED = ms.load("cave-vs-cave", 1, changes={"rooms.shelf.points": 9})
MEMBER = "greedy:member=0"
GAMES = 16


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


def points(game=EDITED, agent=MEMBER, seed=1, **options):
    return studies.points(game, GAMES, agent, seed, **options).summary()


def is_untrained(about):
    return any(note.startswith("Not trained") for note in about["notes"])


def test_a_study_adapts_to_an_edited_pack_unless_told_not_to():
    adapted = points()
    assert adapted["training_games"] > 0
    assert adapted["adaptation"]["members"] == 1
    assert not is_untrained(adapted)

    declined = points(adapt=False)
    assert (declined["training_games"], declined["adaptation"]) == (0, None)
    assert is_untrained(declined)
    assert "adapt=False" in declined["command"]


@pytest.mark.parametrize(
    ("game", "agent"),
    [
        (SOLO, MEMBER),
        (ms.load("cave-vs-cave", 1, changes={"rooms.shelf.name": "Ledge"}), MEMBER),
        (EDITED, "random"),
    ],
)
def test_nothing_is_adapted_without_need_or_means(game, agent, folder):
    assert points(game, agent)["training_games"] == 0
    assert not folder.exists()


def test_training_of_zero_skips_adapting_but_in_strength():
    assert studies.compare(SOLO, EDITED, 4, MEMBER, 1, training=0).about["training_games"] == 0
    ranges = {"rooms.shelf.points": [4]}
    tuned = studies.tune(EDITED, ranges, "score=50", 4, MEMBER, 1, training=0)
    assert tuned.about["training_games"] == 0
    found = studies.strength(EDITED, 4, MEMBER, 1, components="rooms.shelf", training=0)
    assert found.about["training_games"] > 0


def test_a_comparison_adapts_both_sides_for_equally_long():
    about = studies.compare(SOLO, EDITED, GAMES, MEMBER, seed=1).about
    assert about["training_games"] == 2 * points()["training_games"]
    assert about["adaptation"]["members"] == about["variant"]["adaptation"]["members"] == 1


def test_a_larger_edit_begins_with_a_longer_stage():
    rooms = list(SOLO.pack["rooms"])[:16]
    large = ms.load("cave-vs-cave", 1, changes={f"rooms.{room}.points": 1 for room in rooms})
    first_stage = adapting.games_of_first_stage
    assert first_stage(large) == pytest.approx(4 * first_stage(EDITED), abs=2)


@pytest.mark.parametrize(
    ("win_shares", "games", "is_done"),
    [
        ([0.54], 8, True),
        ([0.56, 0.54], 8 + 16, True),
        ([0.99, 0.59], 8 + 16, False),
        ([0.99, 0.99, 0.99], 8 + 16 + 32, False),
    ],
)
def test_adapting_goes_on_while_it_pays_and_its_plan_allows(
    win_shares, games, is_done, monkeypatch
):
    matches = ([{"win_share": share, "improved": True}] for share in win_shares)
    monkeypatch.setattr(adapting, "matches_of", lambda _weights: next(matches))
    plan = adapting.Plan(first_stage=8, most=100)
    adapted = adapting.adapt(EDITED, ms.agent(MEMBER), plan, 1, lambda _stage, _share: None)
    assert (adapted.games, adapted.is_done) == (games, is_done)


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr(adapting, "games_of_first_stage", lambda _game: 64)
    adapting._remembered.cache_clear()
    yield
    adapting._remembered.cache_clear()


def test_the_option_adapt_gives_a_studys_agents_to_every_call(brief, tmp_path):
    weights = points(agent="greedy")["weights"]
    results = EDITED.simulate(8, "greedy:adapt", seed=1, run=tmp_path / "run").summary()
    assert (results["weights"], is_untrained(results)) == (weights, False)
    assert points(agent="greedy:adapt", adapt=False)["weights"] == weights
    report = ms.arena(EDITED, ["search:9:adapt", "greedy"], 4, seed=1)
    assert report["agents"] == ["search:9:adapt", "greedy"]
    assert report["weights"][0] == weights[0] != report["weights"][1]

    state = EDITED.new_state(seed=1)
    score = state.analyse(agent="greedy:adapt")[0]["score"]
    assert score != state.analyse()[0]["score"]
    [action] = EDITED.batch(1, seed=1).choose("greedy:adapt")
    assert action in state.legal_actions()
    assert state.hint("greedy:adapt", seed=1)


def test_the_option_adapt_does_nothing_for_the_built_in_pack(folder):
    plain, adapted = (SOLO.simulate(8, agent, seed=1) for agent in ("greedy", "greedy:adapt"))
    assert adapted.checksum == plain.checksum
    assert not folder.exists()
    with pytest.raises(ms.InputError, match="cannot adapt"):
        ms.agent("mcts:5:adapt")


def test_play_adapts_its_opponent_and_its_hints_to_an_edited_pack(brief, tmp_path, folder):
    def play(*flags, typed):
        edit = ["--set", "rooms.shelf.points=9", "--seed", 1]
        return command_in_this_process(
            "play", "cave-vs-cave", *edit, *flags, input=typed, cwd=tmp_path
        )

    assert "Try: take" in play("--agents", "random", typed="hint\nquit\n").stdout
    assert len(list(folder.iterdir())) == 1
    play("--out", "mine.json", typed="1\nquit\n")
    assert json.loads((tmp_path / "mine.json").read_text())["agents"] == [None, "greedy:adapt"]


def test_tuning_adapts_to_each_setting():
    def training_games(values):
        ranges = {"rules.solo.goal": values}
        return studies.tune(SOLO, ranges, "score=50", 4, MEMBER, seed=1).about["training_games"]

    assert training_games([51, 52]) > training_games([51]) > 0


def test_the_cache_is_found_by_any_seed_and_changes_no_result(folder, monkeypatch):
    first = points()
    (entry,) = folder.iterdir()
    with monkeypatch.context() as patch:
        patch.setattr("meeplesim._sim.adapting.training_job", None)
        assert points() == first
        assert points(seed=2)["weights"] == first["weights"]

    whole = entry.read_bytes()
    for wrong in (b"", whole[:-9], ms.train(SOLO, 1, seed=1).weights):
        entry.write_bytes(wrong)
        assert points() == first
        assert entry.read_bytes() == whole


def test_another_pack_or_member_is_another_entry(folder):
    entries = []
    other = ms.load("cave-vs-cave", 1, changes={"rooms.shelf.points": 10})
    for ask in (points, lambda: points(agent="greedy:member=1"), lambda: points(other)):
        ask()
        entries.append(len(list(folder.iterdir())))
    # Each stage of adapting has an entry.
    assert 0 < entries[0] < entries[1] < entries[2]


def test_a_cache_that_cannot_be_written_only_warns(folder, caplog):
    folder.write_text("in the way")
    assert points()["training_games"] > 0
    assert "cannot be cached" in caplog.text


def test_a_user_without_a_home_folder_only_gets_a_warning(monkeypatch, caplog):
    pytest.importorskip("pwd", reason="on Windows every user has a home folder")
    monkeypatch.delenv(cache.FOLDER_VARIABLE)
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert cache.cached("key", lambda: b"made", bool) == b"made"
    assert "cannot be cached" in caplog.text


def test_the_cache_drops_what_was_used_longest_ago_and_only_its_own_files(folder, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 25)
    folder.mkdir()
    (folder / "notes.txt").write_text("mine" * 100)

    def use(key):
        cache.cached(key, lambda: b"0123456789", bool)

    for age, key in enumerate(["old", "used"]):
        use(key)
        os.utime(folder / f"adapted-{key}.weights", (age, age))
    use("old")
    use("new")
    names = sorted(path.name for path in folder.iterdir())
    assert names == ["adapted-new.weights", "adapted-old.weights", "notes.txt"]


@pytest.mark.slow
def test_two_processes_share_one_cache(tmp_path, folder):
    def compare(name):
        flags = ["--players", 1, "--agents", MEMBER, "--games", GAMES, "--seed", 1, "--json"]
        edit = ["--set", "rooms.shelf.points=9", "--out", tmp_path / name / "report.html"]
        (tmp_path / name).mkdir()
        done = fresh_command("compare", "cave-vs-cave", *flags, *edit)
        assert done.returncode == 0, done.stderr
        return done.stdout.replace(name, "")

    with ThreadPoolExecutor() as pool:
        first, second = pool.map(compare, ["this-one", "that-one"])
    assert first == second
    assert len(list(folder.iterdir())) == 2


def test_a_bad_argument_fails_before_any_training(folder):
    with pytest.raises(ms.InputError, match="unknown component"):
        studies.strength(EDITED, components="rooms.sauna")
    with pytest.raises(ms.InputError, match="a target is"):
        studies.tune(EDITED, {"rooms.shelf.points": [4]}, "best")
    with pytest.raises(ms.InputError, match="adapt is True or False"):
        studies.seats(EDITED, adapt="no")
    assert not folder.exists()


def test_a_finding_opens_with_what_became_of_an_unused_component():
    changes = {"rooms.shelf.points": -30, "rooms.stall.cost": {"gold": 19, "wood": 9, "flax": 9}}
    found = points(ms.load("cave-vs-cave", 1, changes=changes))
    outcomes = {each["component"]: each["outcome"] for each in found["adaptation"]["trials"]}
    assert outcomes == {"rooms.shelf": "weak", "rooms.stall": "out of reach"}
    assert found["sentences"][0].startswith("The agents almost never get to use Stall")
    assert found["sentences"][1].startswith("The changed Shelf is really weak")


def test_agents_that_overlook_a_strong_component_are_caught():
    """A network that has learned nothing does not see that a tile leads to a room."""
    weights = ms.train(SOLO, 1, seed=1).agent()
    jewel = {"start": True, "cost": {}, "points": 40, "walls": "OOOO"}
    game = ms.load("cave-vs-cave", 1, changes={"rooms.jewel": jewel})
    experiment = open_experiment(game, weights, 1)
    trial = adaptation._trial(experiment, "rooms.jewel", taken=0.01)
    assert trial["outcome"] == "not understood"
    assert trial["lead"]["low"] > 0

    about = {"adaptation": {"members": 1, "trials": [trial], "untried": []}}
    (topic,) = opening_topics(about)
    assert topic.sentences[0].startswith("The agents have not understood Jewel")


FORMAT_1 = f"greedy:weights={STORED / '0.1.0/cave-vs-cave/agent.weights'}"
DUEL = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 40})
WALLS = {"rules.walls": [6]}
# Each call that would train its agent, with the keywords that keep it from that.
WOULD_TRAIN = {
    "points": (partial(studies.points, DUEL), {"adapt": False}),
    "study": (partial(studies.study, DUEL, components="rooms.shelf"), {"adapt": False}),
    "compare": (partial(studies.compare, DUEL, DUEL, training=4), {"training": 0}),
    "strength": (
        partial(studies.strength, DUEL, components="rooms.shelf", training=4, adapt=False),
        {"training": 0},
    ),
    "skill": (partial(studies.skill, DUEL, ladder=["greedy", FORMAT_1]), {"adapt": False}),
    "tune": (partial(studies.tune, DUEL, WALLS), {"adapt": False}),
    "tune with training": (partial(studies.tune, DUEL, WALLS, training=4), {"training": 0}),
    "rebalance": (partial(studies.rebalance, DUEL, components="rooms.shelf"), {"adapt": False}),
}


@pytest.mark.parametrize("name", WOULD_TRAIN)
def test_weights_of_format_1_are_refused_at_once_and_the_way_out_works(name, tmp_path):
    ask, way_out = WOULD_TRAIN[name]
    [(keyword, value)] = way_out.items()
    stages = []
    ask = partial(ask, games=4, agents=FORMAT_1, seed=1, run=tmp_path / "run")
    with pytest.raises(ms.InputError, match=f"format 1.*give {keyword}={value}"):
        ask(progress=lambda stage, _: stages.append(stage))
    assert stages == []
    assert not (tmp_path / "run").exists()

    about = ask(**way_out).about
    assert about["games"] > 0
    assert about["training_games"] == 0


def test_weights_of_format_1_learn_no_strategy():
    with pytest.raises(ms.InputError, match="format 1"):
        studies.strategies(DUEL, agents=FORMAT_1, adapt=False)


def test_strength_says_that_weights_of_format_1_did_not_practise():
    found = studies.strength(DUEL, 200, FORMAT_1, 1, components="rooms.s*", adapt=False)
    assert found.table["verdict"][0] == "strong"
    assert any(it.endswith("Their weights cannot train.") for it in found.sentences)
