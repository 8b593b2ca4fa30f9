"""The lottery of bans: on made-up games whose truth is known, and on real ones."""

import numpy as np
import polars as pl
import pytest

import meeplesim as ms
from meeplesim import studies
from meeplesim._sim.lottery import NOBODY, Lottery
from meeplesim._stats.lottery import loss_terms
from meeplesim._stats.moments import Moments
from meeplesim.studies._asking import open_experiment
from meeplesim.studies._measure.lottery import MIN_GAMES
from tests.support.counts import scaled

CAVE = ms.load("cave-vs-cave")
MEMBERS = 8
STUDIES = 40
# The win share that a seat loses without each made-up component. Many make no difference.
LOSSES = np.array([0.08, 0.05, 0.03, -0.02, *[0.01] * 8, *[0.0] * 12])
LOTTERY = Lottery(tuple(f"rooms.{number}" for number in range(len(LOSSES))), chance=0.25)


def made_up_terms(rng, seed, deals, players):
    """What a seat loses by a ban goes to the other seats in equal parts."""
    is_denied = LOTTERY.denied_seats(seed, deals, players)[:, :, None] == np.arange(players)
    lost = (is_denied * LOSSES[:, None]).sum(1)
    gained = (lost.sum(1, keepdims=True) - lost) / (players - 1)
    chances = 1 / players - lost + gained
    winners = (rng.random((len(deals), 1)) > chances.cumsum(1)).sum(1, keepdims=True)
    surpluses = (winners == np.arange(players)) - 1 / players
    return loss_terms(surpluses, is_denied, LOTTERY.chance, felt=1)


def misses(moments, stopping_near=None):
    found = moments.estimate(stopping_near=stopping_near)
    found = found.never_certain(cases=LOTTERY.chance * moments.deals)
    return np.abs(found.mean - LOSSES) > found.high - found.mean


@pytest.mark.parametrize("players", [2, 3, 4])
def test_planted_losses_are_recovered(players):
    terms = made_up_terms(np.random.default_rng(1), 1, range(300_000), players)
    assert terms.mean(0) == pytest.approx(LOSSES, abs=0.006)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("games", [MIN_GAMES, 4000])
def test_intervals_cover_at_their_nominal_rate(games, players):
    rng = np.random.default_rng(2)
    missed = [
        misses(Moments.of(made_up_terms(rng, seed, range(games), players), MEMBERS))
        for seed in range(STUDIES)
    ]
    assert 0.01 < np.mean(missed) <= 0.06


def test_intervals_survive_stopping_at_the_worst_moment():
    rng = np.random.default_rng(3)
    games_a_look = 160
    ever_missed = np.zeros((STUDIES, len(LOSSES)), bool)
    for seed in range(STUDIES):
        terms = made_up_terms(rng, seed, range(25 * games_a_look), players=2)
        moments = Moments(MEMBERS)
        for first in range(0, len(terms), games_a_look):
            moments.add(first, terms[first : first + games_a_look])
            ever_missed[seed] |= misses(moments, stopping_near=1000)
    assert ever_missed.mean() <= 0.06


def test_a_draw_depends_on_nothing_but_its_seed_deal_and_component():
    whole = LOTTERY.denied_seats(7, range(100), players=3)
    part = Lottery(LOTTERY.keys[5:7], LOTTERY.chance).denied_seats(7, range(40, 60), players=3)
    assert (part == whole[40:60, 5:7]).all()
    assert set(whole.ravel()) == {0, 1, 2, NOBODY}
    assert (LOTTERY.denied_seats(8, range(100), players=3) != whole).any()


@pytest.mark.parametrize("agent", ["random", "greedy"])
@pytest.mark.parametrize(("game_id", "pattern"), [("cave-vs-cave", "rooms."), ("carpe-diem", "")])
def test_a_game_of_the_lottery_is_the_game_with_those_bans(game_id, pattern, agent):
    game = ms.load(game_id)
    keys = [key for key, role in game.components.items() if role != "dealt"]
    lottery = Lottery(tuple(key for key in keys if key.startswith(pattern)), chance=0.25)
    experiment = open_experiment(game, agent, 5, threads=2)
    deals = range(16)
    (played,) = (
        results for (results,) in experiment.play_jobs("", [experiment.job(lottery=lottery)], deals)
    )
    for deal, seats in enumerate(lottery.denied_seats(5, deals, game.players)):
        bans = {seat: np.array(lottery.keys)[seats == seat].tolist() for seat in (0, 1)}
        bans = {seat: denied for seat, denied in bans.items() if denied}
        alone = game.simulate(1, agent, seed=5, first_deal=deal, bans=bans)
        assert alone.replay(0).history == played.replay(deal).history


def strength_of_rooms(game, games, seed, **options):
    found = studies.strength(game, games, "random", seed, components="rooms.*", **options)
    return found.table.sort("component")


def test_a_rich_room_stands_out_alone_and_agrees_with_its_single_ban():
    game = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 12})
    (strong,) = strength_of_rooms(game, 2000, seed=1).filter(verdict="strong").rows(named=True)
    alone = studies.strength(game, 40_000, "random", seed=2, components="rooms.shelf").table
    assert strong["component"] == "rooms.shelf"
    assert strong["low"] < alone["win_share_lost"].item() < strong["high"]


def test_a_huge_loss_is_measured_alone():
    game = ms.load("cave-vs-cave", changes={"rooms.shelf.points": 200})
    options = {"seed": 1, "training": 0, "adapt": False, "agents": "greedy:member=0"}
    among_all = studies.strength(game, 80, components="rooms.*", **options).table
    alone = studies.strength(game, 80, components="rooms.shelf", **options).table
    assert among_all["win_share_lost"][0] == alone["win_share_lost"].item() > 0.3


@pytest.fixture(scope="module")
def truth():
    """From so many games that their own error hardly counts."""
    table = strength_of_rooms(CAVE, 6000, seed=0)
    return table.select("component", truth="win_share_lost", typical="median")


@pytest.mark.parametrize("precision", [None, 0.1])
@pytest.mark.parametrize("games", [2, 16, 200])
def test_few_games_give_sound_intervals_and_hardly_a_false_verdict(games, precision, truth):
    seeds = range(1, scaled(quick=6, full=40))
    rows = pl.concat(strength_of_rooms(CAVE, games, seed, precision=precision) for seed in seeds)
    rows = rows.join(truth, on="component")
    assert rows["truth"].is_between(rows["low"], rows["high"]).mean() >= 0.9
    assert (rows["high"] > rows["low"]).all()
    # Holm's correction allows a false verdict in one study of twenty.
    false_verdicts = rows.filter(pl.col("truth") < pl.col("typical") + 0.01, verdict="strong")
    assert len(false_verdicts) <= len(seeds) / 20


def test_a_precision_stops_the_lottery_early():
    found = studies.strength(CAVE, 10**6, "random", 1, components="rooms.*", precision=0.03)
    assert found.table["sampling_error"].max() < 0.031
    assert found.about["games"] < 100_000


def test_tiles_are_compared_with_their_like():
    table = studies.strength(CAVE, 64, "random", seed=1, components="tiles.*").table
    likes = dict(table.select("component", "like").rows())
    assert likes["tiles.housework"] is likes["tiles.excavation"] is None
    assert likes["tiles.undergrowth"] == "action tile of stage 1"
    assert likes["tiles.drift_mining"] == "action tile of stage 3"


def test_a_tile_is_set_against_as_many_copies_and_its_feature_is_measured():
    game = ms.load("carpe-diem", changes={"features.pond.reward.coins": 20})
    found = studies.strength(game, 4000, "random", seed=1, components="light_tiles.*")
    a_copy = found.table["median"] / found.table["copies"]
    assert found.table["copies"].n_unique() > 1
    assert a_copy.max() == pytest.approx(a_copy.min())
    assert found.figures["feature"][0] == "pond"


def test_a_scoring_card_is_set_against_one_typical_card_however_many_its_deck_has():
    """A deal lays out few cards of a deck, so a game that has the card has about one of it."""
    game = ms.load("carpe-diem", changes={"cards.pond.count": 4})
    table = studies.strength(game, 200, "random", seed=1, components="cards.*").table
    assert table.filter(method="denied")["median"].n_unique() == 1
