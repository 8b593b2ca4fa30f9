"""The recorder and restricted play."""

import numpy as np
import polars as pl
import pytest

import meeplesim as ms


@pytest.mark.parametrize(
    "agents", ["random", "greedy", lambda decision: decision.legal_actions[-1]]
)
def test_recording_changes_no_game_and_every_point_has_a_source(game, edited, agents):
    for rules in (game, edited):
        results = rules.simulate(12, agents, seed=1, first_deal=5, events=True)
        assert results.checksum == rules.simulate(12, agents, seed=1, first_deal=5).checksum
        events = results.events
        assert events.columns == ["game", "seat", "round", "kind", "component", "amount"]
        for source, points in results.points.items():
            summed = np.zeros(points.shape)
            rows = events.filter(kind="points", component=source)
            for row, seat, amount in rows["game", "seat", "amount"].rows():
                summed[row, seat] += amount
            assert (summed == points).all()
        assert (sum(results.points.values()) == results.scores).all()
        for kind, column in (("score", results.scores), ("win", results.win_shares)):
            assert events.filter(kind=kind)["amount"].to_list() == column.ravel().tolist()
        last = events.filter(kind="standing", round=events["round"].max())
        assert last["amount"].to_list() == results.scores.ravel().tolist()
        picks, offers = events.filter(kind="pick"), events.filter(kind="offer")
        assert picks.join(offers, on=["game", "seat", "round", "component"], how="anti").is_empty()
        assert set(picks["component"]) <= set(rules.components)


def test_threads_do_not_change_events(game):
    one, three = (game.simulate(1100, seed=1, threads=n, events=True).events for n in (1, 3))
    assert one.equals(three)


def test_standings_foresee_the_score(game):
    results = game.simulate(100, "greedy", seed=1, events=True)
    first = results.events.filter(kind="standing", round=1)["amount"]
    assert abs(first.mean() - results.scores.mean()) < 4


@pytest.mark.parametrize("agents", ["random", "greedy", "search:30", "mcts:3"])
def test_a_banned_pick_is_in_no_record_unless_it_was_the_only_step(game, agents):
    free = game.simulate(30, agents, seed=1, events=True).events.filter(kind="pick")
    kinds = pl.col("component").str.split(".").list.first()
    popular = (
        free.group_by("component").len().sort("len", "component").group_by(kinds.alias("kind"))
    )
    keys = popular.last()["component"].to_list()
    results = game.simulate(30, agents, seed=1, events=True, bans={0: keys})
    picks = results.events.filter(pl.col("component").is_in(keys), kind="pick")
    lifted = results.summary()["bans_lifted"]
    assert len(picks.filter(seat=0)) == lifted
    assert lifted < len(free.filter(pl.col("component").is_in(keys), seat=0)) / 2
    assert game.players == 1 or len(picks.filter(seat=1)) > 0
    assert results.replay(3).scores() == results.scores[3].tolist()


def test_a_game_ends_with_everything_banned(game):
    keys = [key for key, role in game.components.items() if role != "dealt"]
    results = game.simulate(5, "greedy", seed=1, bans=dict.fromkeys(range(game.players), keys))
    assert results.summary()["bans_lifted"] >= 5 * 19


def test_an_unrecorded_run_says_how_to_record(game):
    with pytest.raises(ms.InputError, match="events=True"):
        _ = game.simulate(1).events
