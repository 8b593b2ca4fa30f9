"""Pairs of components: the screening on synthetic data, and planted pairs in both games."""

import numpy as np
import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._stats.pairs import screen_pairs
from meeplesim.studies._asking import open_experiment
from meeplesim.studies._measure.outcomes import count_events
from meeplesim.studies._measure.rescoring import Rescoring
from tests.support.counts import FULL_COUNTS, scaled
from tests.support.planted import HERB_TRADE, TIMBER, WRECKING

CAVE = ms.load("cave-vs-cave")
CARPE = ms.load("carpe-diem")
PLANTED = {"wrecking": (CAVE, WRECKING), "timber": (CAVE, TIMBER), "herbs": (CARPE, HERB_TRADE)}


def synthetic(seed, bonus):
    """Thirty things of very different worth, of which 3 and 7 have a bonus together."""
    rng = np.random.default_rng(seed)
    has = rng.random((5000, 2, 30)) < np.linspace(0.1, 0.6, 30)
    scores = has @ np.linspace(-5, 5, 30) + bonus * (has[..., 3] & has[..., 7])
    scores += rng.normal(0, 5, scores.shape)
    leads = scores - scores[:, ::-1]
    return screen_pairs(has, leads, (leads > 0).astype(float))


def test_the_screening_ranks_a_planted_pair_first():
    found = synthetic(1, bonus=4)
    scores = np.triu(found.scores, 1)
    assert np.unravel_index(scores.argmax(), scores.shape) == (3, 7)


def test_things_that_only_add_up_get_the_scores_of_chance():
    scores = synthetic(1, bonus=0).scores[np.triu_indices(30, 1)]
    assert scores.std() == pytest.approx(1, abs=0.1)
    assert np.abs(scores).max() < 4


def test_points_are_worth_the_games_that_they_would_turn():
    scores = np.array([[0, 1], [1, 0], [0, 4], [4, 0]], np.int32)
    worths = [Rescoring(scores).worth_of(points) for points in (-9, 0, 1, 1.5, 2, 9)]
    assert worths == [-0.5, 0, 0.125, 0.1875, 0.25, 0.5]


@pytest.mark.parametrize("agent", ["random", "greedy:member=0"])
def test_a_job_can_ask_for_deals_that_lay_out_two_cards(agent):
    cards = ["cards.pond", "cards.market"]
    experiment = open_experiment(CARPE, agent, 1)
    job = experiment.recording(["dealt"], laid_out=tuple(cards))
    [[results]] = experiment.play_jobs("", [job], range(40))
    assert count_events(results, "dealt", cards)[:, :, 0].all()
    assert len({tuple(scores) for scores in results.scores}) > 30

    record = results.replay(7).record()
    assert ms.replay(record).scores() == results.scores[7].tolist()
    without_events = experiment.job(laid_out=tuple(cards)).run(range(40), threads=1)
    assert np.array_equal(without_events.scores, results.scores)


@pytest.mark.parametrize("name", scaled(quick=["wrecking"], full=PLANTED))
@pytest.mark.slow
def test_a_planted_pair_ranks_first(name):
    home, (pair, changes) = PLANTED[name]
    options = scaled(quick={"agents": "greedy:member=0", "games": 1000, "pairs": 2}, full={})
    found = studies.combos(ms.load(home.id, changes=changes), seed=1, **options)
    top = found.table.row(0, named=True)
    assert {top["first"], top["second"]} == set(pair)
    assert top["verdict"] == "better together"
    assert any("worth more together than apart" in it for it in found.sentences[:2])


@pytest.mark.skipif(not FULL_COUNTS, reason="a default study takes minutes")
@pytest.mark.parametrize("name", PLANTED)
def test_a_default_study_names_a_planted_pair_in_its_summary(name):
    home, (pair, changes) = PLANTED[name]
    study = studies.study(ms.load(home.id, changes=changes), seed=1)
    names = [study["usage"].table.filter(component=key)["name"].item() for key in pair]
    [sentence, *_] = [each for each in study.sentences if "worth more together" in each]
    assert all(name in sentence for name in names)


def test_two_rich_frame_parts_only_add_up():
    """Each alone decides many games, so their win shares cannot add up."""
    parts = {"frames.villa_pond": "market", "frames.villa_farm": "bakery"}
    changes = {
        f"{part}.goals": [{"feature": feature, "through": n, "points": 30} for n in (2, 3, 4, 5)]
        for part, feature in parts.items()
    }
    game = ms.load(CARPE.id, changes=changes)
    found = studies.combos(game, 8000, "random", seed=1, components=list(parts))
    row = found.table.row(0, named=True)
    added_up = row["wins_with_first"] + row["wins_with_second"] - row["wins_with_neither"]
    assert added_up > row["wins_with_both"] + 0.05
    assert row["verdict"] == "in line"


@pytest.mark.parametrize(
    "pair",
    [
        ["cards.villa_1_points", "cards.landscapes_2"],
        ["cards.villa_1_points", "light_tiles.bakery"],
        ["cards.villa_1_points", "frames.pond_baker"],
        ["frames.villa_farm", "frames.pond_baker"],
        ["light_tiles.market", "frames.pond_baker"],
        ["boards.board_1", "fountain_cards.pond"],
    ],
    ids=" and ".join,
)
def test_unrelated_components_of_any_roles_are_in_line(pair):
    game = ms.load(CARPE.id, 3)
    row = studies.combos(game, 3000, "random", seed=1, components=pair).table.row(0, named=True)
    assert row["verdict"] in ("in line", "undecided")
    assert abs(row["points"]) < 0.8


def test_chance_flags_no_pair_although_the_most_striking_are_tested():
    tables = [
        studies.combos(CARPE, 150, "random", seed, components="frames.*", tolerance=0.0001).table
        for seed in range(scaled(quick=10, full=100))
    ]
    flagged = [table["verdict"].str.contains("together").any() for table in tables]
    assert np.mean(flagged) <= 0.1


def test_a_solo_pair_is_judged_in_victory_points():
    game = ms.load(CAVE.id, 1)
    found = studies.combos(game, 200, "random", seed=1, pairs=2)
    assert found.table["synergy"].equals(found.table["points"])


def test_components_that_never_meet_give_an_empty_table(tmp_path):
    found = studies.combos(CARPE, 50, "random", seed=1, components="boards.*")
    with_rows = studies.combos(CARPE, 50, "random", seed=1, pairs=1)
    assert found.table.is_empty()
    assert found.table.schema == with_rows.table.schema
    assert "often enough" in found.sentences[0]
    found.save(tmp_path / "report.html")


def test_two_cards_that_all_players_share_have_a_bonus_in_points_only(tmp_path):
    pair = ["cards.villa_1_points", "cards.landscapes_2"]
    found = studies.combos(CARPE, 3000, "random", seed=1, components=pair)
    row = found.table.row(0, named=True)
    assert row["points_low"] < row["points"] < row["points_high"]
    assert (row["synergy"], row["wins_with_both"]) == (None, None)
    found.save(tmp_path / "report.html")


def test_a_named_pair_is_tested_although_nobody_picks_both(tmp_path):
    game = ms.load(CAVE.id, changes={"rooms.state_room.cost.gold": 19})
    pair = ["rooms.state_room", "rooms.treasury"]
    found = studies.combos(game, 100, "random", seed=1, components=pair)
    assert found.table.select("together", "wins_together").rows() == [(0, None)]
    found.save(tmp_path / "report.html")
